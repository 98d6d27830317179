#include "scenes/app.h"

#include "scenes/widgets.h"

enum { PLAY, LEVELS, TOGETHER, SETTINGS, CREDITS, REPLAYS, QUIT };

/* The backdrop's figures stand in the right half, which a narrow window cannot spare. */
static bool is_wide(Vec screen) { return screen.x >= 1000; }

static Vec column_centre(Vec screen) {
    return vec(is_wide(screen) ? MAX(screen.x / 2 - 340, 280) : screen.x / 2, screen.y / 2);
}

static void list(const App *app, Menu *menu) {
    const MenuItem items[] = {
        {.id = PLAY, .label = app->clears.count ? "Continue" : "Start", .value = campaign_resume_at(app)->level.title},
        {.id = LEVELS, .label = "Levels", .hint = "Any stage or boss, alone or with bot allies."},
        {.id = TOGETHER, .label = "Play together", .hint = "Host a room, or join friends online."},
        {.id = SETTINGS, .label = "Settings", .hint = "Your name, picture, sound and controls."},
        {.id = CREDITS, .label = "Credits"},
        {.id = REPLAYS, .label = "Replays", .hint = "Watch your last ten runs."},
        {.id = QUIT, .label = "Quit"},
    };
    for (size_t index = 0; index < COUNT_OF(items); index++) {
        MenuItem item = items[index];
        item.place = button_in_column(vec_add(column_centre(app->screen), vec(0, -40)), item.id - (item.id >= REPLAYS));
        if (item.id == CREDITS || item.id == REPLAYS) { /* They share a row, which the focus enters by the wider. */
            item.place.width = BUTTON_WIDTH * (item.id == CREDITS ? 0.495F : 0.485F);
            item.place.x += item.id == REPLAYS ? BUTTON_WIDTH - item.place.width : 0;
        }
        menu_add(menu, item);
    }
}

static void choose(App *app, Pick pick) {
    const Plan *plan = &app->plan;
    switch (pick.id) {
    case PLAY: campaign_play(app, campaign_resume_at(app)->level.id); break;
    case LEVELS:
        level_select_open_local(app, plan->level.text[0] ? plan->level : campaign_resume_at(app)->level.id);
        break;
    case TOGETHER: app_open(app, &TOGETHER_SCENE); break;
    case SETTINGS: app_open(app, &SETTINGS_SCENE); break;
    case CREDITS: app_open(app, &CREDITS_SCENE); break;
    case REPLAYS: replays_show(app); break;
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
    Rect below = button_in_column(vec(centre.x, centre.y - 48), app->menu.count - 1);
    draw_hint(canvas, menu_focused(&app->menu)->hint, rect_centre(below));
    canvas_text(canvas, "v" RIPOSTE_VERSION, vec(40, app->screen.y - 32), style_caption(ALIGN_LEFT, COLOR_TEXT_DIM));
}

const Scene TITLE_SCENE = {.title = "", .list = list, .choose = choose, .draw = draw};
