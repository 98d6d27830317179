#include "scenes/screens/replays.h"

#include "core/text.h"
#include "platform/browser.h"
#include "platform/clock.h"
#include "replay/replay_file.h"
#include "scenes/profile/recent_replays.h"
#include "scenes/screens/viewer.h"
#include "scenes/ui/corner_button.h"
#include "scenes/ui/widgets.h"

#include <stdio.h>

enum { ROW_HEIGHT = 42, ROW_PITCH = 47, SAVE_WIDTH = 96 };

/* A replay's id is its index, and that plus SAVE for its download. */
enum { SAVE = REPLAYS_KEPT, OPEN_FILE = 2 * REPLAYS_KEPT, REPORT };

typedef struct {
    ReplayName name;
    char title[64], when[24], note[64];
} ReplayRow;

typedef struct {
    View *view;
    int row_count;
    ReplayRow rows[REPLAYS_KEPT];
} ReplaysScreen;

static Path path_of(const ReplayRow *row) { return path_format("%s/%s", recent_replays_folder().text, row->name.text); }

static const char *title_of(const Replay *replay) {
    return replay->gauntlet.stage == GAUNTLET_NONE ? replay->content->level.title : "The Gauntlet";
}

static void describe(ReplayRow *row) {
    Error error;
    Replay *replay = replay_open(path_of(row).text, &error);
    text_copy(row->title, sizeof row->title, replay ? title_of(replay) : "Cannot be read");
    int64_t began = 0;
    if (stamp_read(row->name.text, &began)) {
        text_copy(row->when, sizeof row->when, date_format(began, DATE_LOCAL).text);
    }
    row->note[0] = '\0';
    if (replay) {
        const char *flaw = replay_flaw(replay);
        snprintf(row->note, sizeof row->note, "%s long, on %s%s%s",
                 run_time_format(millis_of(replay_ticks(replay))).text, DIFFICULTY_NAMES[replay->header.difficulty],
                 flaw ? ", " : "", flaw ? flaw : "");
    }
    replay_close(replay);
}

static Rect row_place(const Screen *screen, int index) {
    return page_band(screen->size, (float)(index * ROW_PITCH - 200), ROW_HEIGHT);
}

static void list(const Screen *screen, Menu *menu) {
    const ReplaysScreen *self = screen->state;
    for (int index = 0; index < self->row_count; index++) {
        const ReplayRow *row = &self->rows[index];
        Rect place = row_place(screen, index);
        if (browser_in_use()) { place.width -= SAVE_WIDTH; }
        menu_add(menu,
                 (MenuItem){.id = index, .place = place, .label = row->title, .value = row->when, .hint = row->note});
        if (!browser_in_use()) { continue; }
        menu_add(menu, (MenuItem){.id = SAVE + index,
                                  .kind = ITEM_KEY,
                                  .place = {place.x + place.width, place.y, SAVE_WIDTH, place.height},
                                  .label = "Save",
                                  .hint = "Downloads it as a file, to keep or to send."});
    }
    if (browser_in_use()) {
        menu_add(menu, (MenuItem){.id = OPEN_FILE,
                                  .kind = ITEM_KEY,
                                  .place = rect_column(page_band(screen->size, -246, 36), 1, 3),
                                  .label = "Open a file",
                                  .hint = "Watch a replay that you saved or were sent."});
    }
    menu_add_back(menu, screen->size);
    menu_add_report(menu, screen->size, REPORT);
}

static Next choose(Screen *screen, Pick pick) {
    ReplaysScreen *self = screen->state;
    if (pick.id == REPORT) { return next_is(NEXT_REPORT); }
    if (pick.id == OPEN_FILE) {
        browser_ask_for_replay();
        return STAY;
    }
    if (pick.id >= SAVE) {
        browser_download(path_of(&self->rows[pick.id - SAVE]).text);
        return STAY;
    }
    Error error;
    Screen *viewer = viewer_screen(self->view, path_of(&self->rows[pick.id]).text, NEXT_REPLAYS, &error);
    if (viewer) { return next_show(viewer); }
    notice_problem(screen->notice, &error);
    return STAY;
}

static void draw(const Screen *screen, Canvas *canvas) {
    const ReplaysScreen *self = screen->state;
    draw_curtain(canvas);
    draw_heading(canvas, "Replays", page_at(screen->size, browser_in_use() ? -322 : -290), 40, COLOR_ACCENT,
                 screen_age(screen));
    if (self->row_count == 0) {
        draw_star(canvas, page_at(screen->size, -70), 22, COLOR_ACCENT);
        draw_prose(canvas, "No runs yet. The game records each one, alone or online, and keeps the last ten here.", 0,
                   19, COLOR_TEXT);
    }
    draw_hint(canvas, menu_focused(&screen->menu)->hint, rect_centre(row_place(screen, self->row_count)));
}

const ScreenType REPLAYS_SCREEN = {
    .title = "Replays", .list = list, .choose = choose, .back = screen_to_title, .back_label = "Back", .draw = draw};

Screen *replays_screen(View *view) {
    ReplayName names[REPLAYS_KEPT];
    ReplaysScreen state = {.view = view, .row_count = recent_replays_list(names)};
    for (int index = 0; index < state.row_count; index++) {
        state.rows[index].name = names[index];
        describe(&state.rows[index]);
    }
    return screen_create(&REPLAYS_SCREEN, &state, sizeof state);
}
