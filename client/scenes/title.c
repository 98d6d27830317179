#include "scenes/app.h"

#include "scenes/widgets.h"

enum { PLAY_SOLO, PLAY_WITH_ALLIES, JOIN, LEVEL, DIFFICULTY, QUIT };

static const char *const DIFFICULTY_HINTS[DIFFICULTY_COUNT] = {
    [DIFFICULTY_STORY] = "Lighter blows, and more time to parry.",
    [DIFFICULTY_NORMAL] = "The duel as it was meant to be.",
    [DIFFICULTY_BRUTAL] = "Heavier blows, and less time to parry.",
};

/* The backdrop's figures stand in the right half, which a narrow window cannot spare. */
static bool is_wide(Vec screen) { return screen.x >= 1000; }

static Vec column_centre(Vec screen) {
    return vec(is_wide(screen) ? MAX(screen.x / 2 - 340, 280) : screen.x / 2, screen.y / 2);
}

static int chosen_level(const App *app) {
    for (int index = 0; index < app->catalog->level_count; index++) {
        if (strcmp(app->catalog->levels[index]->level.id.text, app->plan.level.text) == 0) { return index; }
    }
    return 0;
}

static void list(const App *app, Menu *menu) {
    const Level *level = &app->catalog->levels[chosen_level(app)]->level;
    Difficulty difficulty = app->plan.difficulty;
    const MenuItem items[] = {
        {.id = PLAY_SOLO, .label = "Play solo", .hint = "One blade, and nobody to revive you."},
        {.id = PLAY_WITH_ALLIES, .label = "Play with bot allies", .hint = "Three bots fight beside you."},
        {.id = JOIN, .label = "Join online", .hint = "Fight beside friends, by invite or server address."},
        {.id = LEVEL, .kind = ITEM_CHOICE, .label = "Level", .value = level->id.text, .hint = level->title},
        {.id = DIFFICULTY,
         .kind = ITEM_CHOICE,
         .label = "Difficulty",
         .value = DIFFICULTY_NAMES[difficulty],
         .hint = DIFFICULTY_HINTS[difficulty]},
        {.id = QUIT, .label = "Quit"},
    };
    for (size_t index = 0; index < COUNT_OF(items); index++) {
        MenuItem item = items[index];
        item.place = button_in_column(vec_add(column_centre(app->screen), vec(0, -40)), menu->count);
        if (item.id != LEVEL || app->catalog->level_count > 1) { menu_add(menu, item); }
    }
}

static void choose(App *app, Pick pick) {
    Plan *plan = &app->plan;
    Content *const *levels = app->catalog->levels;
    switch (pick.id) {
    case PLAY_SOLO:
    case PLAY_WITH_ALLIES:
        plan->online = false;
        plan->allies = pick.id == PLAY_SOLO ? 0 : PLAYERS_MAX - 1;
        plan->level = levels[chosen_level(app)]->level.id;
        app_play(app);
        break;
    case JOIN:
        entry_start(&app->entry, plan->invite.host[0] ? invite_format(&plan->invite).text : "", sizeof(InviteText),
                    false);
        app_show(app, &JOIN_SCENE);
        break;
    case LEVEL: plan->level = levels[pick_turn(pick, chosen_level(app), app->catalog->level_count)]->level.id; break;
    case DIFFICULTY: plan->difficulty = (Difficulty)pick_turn(pick, (int)plan->difficulty, DIFFICULTY_COUNT); break;
    default: app->quit = true;
    }
}

/* The name over a blade's cut, with the parry's star on it. */
static void draw_logo(Canvas *canvas, Vec at, float age) {
    float shown = ease_out(progress(age, 0, 0.6F));
    TextStyle style = {FONT_TITLE, 88, 10, ALIGN_CENTRE, color_fade(color_hex(0x3A3AA0), shown), 0};
    canvas_glow(canvas, at, vec(380, 130), color_light(color_hex(0x7458D4), 0.3F * shown));
    canvas_flush(canvas);
    canvas_text(canvas, "RIPOSTE", vec_add(at, vec(3, 4)), style);
    style.color = color_fade(COLOR_TEXT, shown);
    canvas_text(canvas, "RIPOSTE", at, style);

    Vec from = vec_add(at, vec(-235, 60)), to = vec_lerp(from, vec_add(at, vec(265, 44)), shown);
    Vec star = vec_lerp(from, to, 0.86F);
    const StrokePoint cut[] = {{from, 0, COLOR_PARRY_TRAIL}, {star, 5, COLOR_PARRY}, {to, 0, COLOR_WHITE}};
    canvas_stroke(canvas, cut, COUNT_OF(cut), EDGE_CRISP);
    canvas_glow(canvas, star, vec(80, 46), color_light(COLOR_PARRY_TRAIL, 0.5F * shown));
    draw_star(canvas, star, (27 + 2 * sinf(age * 2.4F)) * shown, COLOR_PARRY);
    draw_star(canvas, star, 17 * shown, COLOR_WHITE);
    canvas_text(canvas, "PARRY TOGETHER. STRIKE AS ONE.", vec_add(at, vec(0, 92)),
                (TextStyle){FONT_BOLD, 15, 5, ALIGN_CENTRE, color_fade(COLOR_ACCENT, shown), 0});
}

static void draw(const App *app, Canvas *canvas) {
    Vec centre = column_centre(app->screen);
    if (is_wide(app->screen)) {
        canvas_gradient_across(canvas, (Rect){0, 0, centre.x + 420, app->screen.y}, color_fade(COLOR_INK, 0.9F),
                               color_fade(COLOR_INK, 0));
    } else {
        draw_veil(canvas, 0.7F);
    }
    draw_logo(canvas, vec(centre.x, centre.y - 210), app_scene_age(app));
    const MenuItem *focused = menu_focused(&app->menu);
    if (focused && focused->hint) {
        Rect below = button_in_column(vec(centre.x, centre.y - 48), app->menu.count);
        canvas_text(canvas, focused->hint, rect_centre(below),
                    (TextStyle){FONT_TEXT, 17, 0, ALIGN_CENTRE, COLOR_TEXT, 0});
    }
    canvas_text(canvas, "v" RIPOSTE_VERSION, vec(40, app->screen.y - 32), style_caption(ALIGN_LEFT, COLOR_TEXT_DIM));
}

const Scene TITLE_SCENE = {.title = "", .list = list, .choose = choose, .draw = draw};
