#include "scenes/screens/credits.h"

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

static void list(const Screen *screen, Menu *menu) { menu_add_back(menu, screen->size); }

static void draw(const Screen *screen, Canvas *canvas) {
    float age = screen_age(screen);
    draw_curtain(canvas);
    draw_heading(canvas, "Riposte", page_at(screen->size, -270), 56, COLOR_PARRY, age);
    for (size_t row = 0; row < COUNT_OF(CREDITS); row++) {
        float shown = ease_out(saturate(age * 2 - (float)row / 2));
        Vec at = page_at(screen->size, -160 + 78 * (float)row + 14 * (1 - shown));
        draw_capitals(canvas, CREDITS[row].role, at, style_caption(ALIGN_CENTRE, color_fade(COLOR_ACCENT, shown)));
        TextStyle style = {FONT_TEXT, 22, 0, ALIGN_CENTRE, color_fade(COLOR_TEXT, shown), page_width(screen->size)};
        draw_text_to_fit(canvas, CREDITS[row].names, vec(at.x, at.y + 25), style);
    }
    canvas_text(canvas, "THANK YOU FOR PLAYING", page_at(screen->size, 256),
                (TextStyle){FONT_BOLD, 16, 5, ALIGN_CENTRE, color_fade(COLOR_PARRY, progress(age, 1.4F, 2.2F)), 0});
}

const ScreenType CREDITS_SCREEN = {
    .title = "Credits", .pauses = true, .list = list, .back = screen_close, .back_label = "Back", .draw = draw};

Screen *credits_screen(void) { return screen_create(&CREDITS_SCREEN, NULL, 0); }
