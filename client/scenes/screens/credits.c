#include "scenes/app.h"

#include "scenes/ui/widgets.h"

static const struct {
    const char *role, *names;
} CREDITS[] = {
    {"Design, code, art and sound", "The Riposte maintainers"},
    {"Window, pictures and text", "SDL, librsvg, Fontconfig, HarfBuzz and FriBidi"},
    {"Network", "ENet, libsodium and MessagePack"},
    {"Geometry and data", "Chipmunk2D, Jansson, Expat, utf8proc, zlib and Zstandard"},
    {"Typefaces", "League Spartan, Play and Noto Sans"},
};

static void list(const App *app, Menu *menu) { menu_add_back(menu, app->screen); }

static void draw(const App *app, Canvas *canvas) {
    float age = app_scene_age(app);
    draw_curtain(canvas);
    draw_heading(canvas, "Riposte", page_at(app->screen, -270), 56, COLOR_PARRY, age);
    for (size_t row = 0; row < COUNT_OF(CREDITS); row++) {
        float shown = ease_out(saturate(age * 2 - (float)row / 2));
        Vec at = page_at(app->screen, -160 + 78 * (float)row + 14 * (1 - shown));
        draw_capitals(canvas, CREDITS[row].role, at, style_caption(ALIGN_CENTRE, color_fade(COLOR_ACCENT, shown)));
        TextStyle style = {FONT_TEXT, 22, 0, ALIGN_CENTRE, color_fade(COLOR_TEXT, shown), page_width(app->screen)};
        canvas_text(canvas, CREDITS[row].names, vec(at.x, at.y + 25), style_to_fit(canvas, CREDITS[row].names, style));
    }
    canvas_text(canvas, "THANK YOU FOR PLAYING", page_at(app->screen, 256),
                (TextStyle){FONT_BOLD, 16, 5, ALIGN_CENTRE, color_fade(COLOR_PARRY, progress(age, 1.4F, 2.2F)), 0});
}

const Scene CREDITS_SCENE = {
    .title = "Credits", .pauses = true, .list = list, .back = app_close, .back_label = "Back", .draw = draw};
