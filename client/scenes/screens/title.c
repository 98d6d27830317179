#include "scenes/screens/title.h"

#include "platform/browser.h"
#include "scenes/profile/campaign.h"
#include "scenes/screens/credits.h"
#include "scenes/ui/widgets.h"

enum { PLAY, LEVELS, GAUNTLET, TOGETHER, SETTINGS, RECORDS, CREDITS, REPLAYS, QUIT };

typedef struct {
    const Catalog *catalog;
    const Profile *profile;
} TitleScreen;

/* The backdrop's figures stand in the right half, which a narrow window cannot spare. */
static bool is_wide(Vec size) { return size.x >= 1.39F * size.y; }

static Vec in_column(Vec size, float y) {
    Vec at = page_at(size, y);
    if (is_wide(size)) { at.x = MAX(at.x - 340, 280 * page_squeeze(size) + 20); }
    return at;
}

static Rect row_place(Vec size, int row) {
    float squeeze = page_squeeze(size);
    return rect_around(in_column(size, (float)(row * BUTTON_PITCH - 40)), BUTTON_WIDTH, BUTTON_HEIGHT * squeeze);
}

static const Level *level_to_resume(const Screen *screen) {
    const TitleScreen *self = screen->state;
    return &campaign_resume_at(self->catalog, &self->profile->clears)->level;
}

/* To the right of the button before it. */
static bool stands_beside(int id) { return id == GAUNTLET || id == RECORDS || id == REPLAYS; }

static void list(const Screen *screen, Menu *menu) {
    const TitleScreen *self = screen->state;
    const MenuItem items[] = {
        {.id = PLAY,
         .label = self->profile->clears.count ? "Continue" : "Start",
         .value = level_to_resume(screen)->title},
        {.id = LEVELS, .label = "Levels", .hint = "Any stage or boss, alone or with bot allies."},
        {.id = GAUNTLET, .label = "Gauntlet", .hint = "One life, a drawn order of fights, and a boon after each."},
        {.id = TOGETHER,
         .label = "Play together",
         .hint = browser_in_use() ? "Open a room, or join friends online." : "Host a room, or join friends online."},
        {.id = SETTINGS, .label = "Settings", .hint = "Your name, picture, sound and controls."},
        {.id = RECORDS, .label = "Records", .hint = "Your times, grades and medals, and what they unlock."},
        {.id = CREDITS, .label = "Credits"},
        {.id = REPLAYS, .label = "Replays", .hint = "Watch your last ten runs."},
        {.id = QUIT, .label = "Quit"},
    };
    for (int id = 0, row = 0; id <= QUIT - (browser_in_use() != NULL); id++) {
        MenuItem item = items[id];
        bool is_left = stands_beside(id + 1);
        item.place = row_place(screen->size, is_left ? row : row++);
        if (is_left || stands_beside(id)) { /* The focus enters a shared row by the wider. */
            item.place.width = BUTTON_WIDTH * (is_left ? 0.495F : 0.485F);
            item.place.x += is_left ? 0 : BUTTON_WIDTH - item.place.width;
        }
        menu_add(menu, item);
    }
}

static Next choose(Screen *screen, Pick pick) {
    const TitleScreen *self = screen->state;
    switch (pick.id) {
    case PLAY: return next_play(campaign_setup(self->profile, level_to_resume(screen)->id));
    case LEVELS: return next_is(NEXT_LEVELS);
    case GAUNTLET: return next_is(NEXT_GAUNTLET);
    case RECORDS: return next_is(NEXT_RECORDS);
    case TOGETHER: return next_is(NEXT_JOIN_MENU);
    case SETTINGS: return next_is(NEXT_SETTINGS);
    case CREDITS: return next_open(credits_screen());
    case REPLAYS: return next_is(NEXT_REPLAYS);
    default: return next_is(NEXT_QUIT);
    }
}

/* The name over a blade's cut, with the parry's star on it. */
static void draw_logo(Canvas *canvas, Vec at, float age) {
    float shown = ease_out(progress(age, 0, 0.6F)), scale = MIN(page_squeeze(canvas->size), canvas->size.x / 600);
    TextStyle style = {FONT_TITLE, 88 * scale, 10 * scale, ALIGN_CENTRE, color_fade(color_hex(0x3A3AA0), shown), 0};
    canvas_glow(canvas, at, vec(380, 130), color_light(color_hex(0x7458D4), 0.3F * shown));
    canvas_flush(canvas);
    canvas_text(canvas, "RIPOSTE", vec_add(at, vec(3, 4)), style);
    style.color = color_fade(COLOR_TEXT, shown);
    canvas_text(canvas, "RIPOSTE", at, style);

    Vec from = vec_add(at, vec_scale(vec(-235, 60), scale)),
        to = vec_lerp(from, vec_add(at, vec_scale(vec(265, 44), scale)), shown);
    Vec star = vec_lerp(from, to, 0.86F);
    const StrokePoint cut[] = {{from, 0, COLOR_PARRY_TRAIL}, {star, 5, COLOR_PARRY}, {to, 0, COLOR_WHITE}};
    canvas_stroke(canvas, cut, COUNT_OF(cut), EDGE_CRISP);
    canvas_glow(canvas, star, vec(80, 46), color_light(COLOR_PARRY_TRAIL, 0.5F * shown));
    draw_star(canvas, star, (27 + 2 * sinf(age * 2.4F)) * shown * scale, COLOR_PARRY);
    draw_star(canvas, star, 17 * shown * scale, COLOR_WHITE);
    canvas_text(canvas, "PARRY TOGETHER. STRIKE AS ONE.", vec_add(at, vec(0, 96 * scale)),
                (TextStyle){FONT_BOLD, 15, 5 * scale, ALIGN_CENTRE, color_fade(COLOR_ACCENT, shown), 0});
}

static void draw(const Screen *screen, Canvas *canvas) {
    Vec centre = in_column(screen->size, -210);
    if (is_wide(screen->size)) {
        canvas_gradient_across(canvas, (Rect){0, 0, centre.x + 420, screen->size.y}, color_fade(COLOR_INK, 0.9F),
                               color_fade(COLOR_INK, 0));
    } else {
        draw_veil(canvas, 0.7F);
    }
    draw_logo(canvas, centre, screen_age(screen));
    draw_hint(canvas, menu_focused(&screen->menu)->hint, in_column(screen->size, 294));
    Rect footer = page_footer(screen->size);
    canvas_text(canvas, "v" RIPOSTE_VERSION, vec(footer.x, rect_centre(footer).y),
                style_caption(ALIGN_LEFT, COLOR_TEXT_DIM));
}

const ScreenType TITLE_SCREEN = {.title = "", .list = list, .choose = choose, .draw = draw};

Screen *title_screen(const Catalog *catalog, const Profile *profile) {
    TitleScreen state = {catalog, profile};
    return screen_create(&TITLE_SCREEN, &state, sizeof state);
}
