#include "scenes/gauntlet/replace_run.h"

#include "core/text.h"
#include "scenes/ui/question.h"
#include "scenes/ui/widgets.h"

typedef struct {
    SessionSetup saved, asked;
    Line progress;
} ReplaceRunScreen;

static void list(const Screen *screen, Menu *menu) { list_answers(screen, menu, 80, "Continue it", "Replace it"); }

static Next choose(Screen *screen, Pick pick) {
    const ReplaceRunScreen *self = screen->state;
    return next_play(pick.id == FIRST_ANSWER ? self->saved : self->asked);
}

static void draw(const Screen *screen, Canvas *canvas) {
    const ReplaceRunScreen *self = screen->state;
    draw_question(screen, canvas, -180, "You have a saved run", COLOR_ACCENT, self->progress.text,
                  "It was set up differently from the one that you asked for. A new run replaces it.");
}

const ScreenType REPLACE_RUN_SCREEN = {
    .title = "Saved run", .list = list, .choose = choose, .back = screen_to_title, .back_label = "Back", .draw = draw};

Next play_unless_run_is_saved(const Profile *profile, const SessionSetup *asked) {
    SavedGauntlet saved = setup_begins_solo_gauntlet(asked) ? gauntlet_save_load(profile, false) : (SavedGauntlet){0};
    if (!saved.exists) { return next_play(*asked); }
    ReplaceRunScreen state = {
        gauntlet_save_setup(&saved), *asked,
        line_of("Fight %d of %d, on %s", saved.reached + 1, saved.fights, DIFFICULTY_NAMES[saved.difficulty])};
    return next_show(screen_create(&REPLACE_RUN_SCREEN, &state, sizeof state));
}
