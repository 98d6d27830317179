/* The client's platform layer on Windows: frames while the window is held, text, and SVG. */
#include "support/test.h"

#include "core/text.h"
#include "platform/clock.h"
#include "platform/font.h"
#include "platform/frame_loop.h"
#include "platform/svg_renderer.h"
#include "platform/windows/win32.h"

#include <SDL_syswm.h>
#include <utf8proc.h>

static Error error;

typedef struct {
    HWND window;
    int frames, frames_held;
} HeldWindow;

/* Starts to move the window as its menu does, which is the loop that a drag runs, and lets go after ten frames. */
static Micros run_held_frame(void *context) {
    HeldWindow *held = context;
    GUITHREADINFO thread = {.cbSize = sizeof thread};
    GetGUIThreadInfo(GetCurrentThreadId(), &thread);
    if (held->frames++ == 0) { PostMessageW(held->window, WM_SYSCOMMAND, SC_MOVE, 0); }
    if (!(thread.flags & GUI_INMOVESIZE) && held->frames_held > 0) { return FRAME_LOOP_END; }
    if (thread.flags & GUI_INMOVESIZE && ++held->frames_held == 10) {
        PostMessageW(held->window, WM_KEYDOWN, VK_ESCAPE, 0);
    }
    return clock_now() + micros_of(1);
}

TEST(frames_go_on_while_the_window_is_being_moved) {
    assert_int_equal(SDL_Init(SDL_INIT_VIDEO), 0);
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    assert_true(SDL_GetWindowWMInfo(SDL_CreateWindow("Held", 50, 50, 200, 200, 0), &info));
    HeldWindow held = {.window = info.info.win.window};
    frame_loop_run((FrameLoop){&held, run_held_frame});
    assert_true(held.frames_held >= 10);
    SDL_Quit();
}

static DrawnText draw_text(SystemFonts *fonts, Font font, const char *text) {
    int32_t characters[16];
    int count = (int)utf8proc_decompose((const uint8_t *)text, 0, characters, COUNT_OF(characters), UTF8PROC_NULLTERM);
    DrawnText drawn = font_draw(fonts, font, 32, (TextPiece){(uint32_t *)characters, count}, text);
    assert_non_null(drawn.image);
    return drawn;
}

static bool look_alike(const SDL_Surface *a, const SDL_Surface *b) {
    return a->w == b->w && a->h == b->h && memcmp(a->pixels, b->pixels, (size_t)(a->pitch * a->h)) == 0;
}

/* A font that lacked them would draw both of a pair as the same box. */
TEST(letters_of_any_script_are_drawn) {
    static const char *const PAIRS[][2] = {{"A", "é"}, {"Ж", "Я"}, {"剣", "火"}, {"한", "글"},
                                           {"ع", "ش"}, {"א", "ש"}, {"क", "म"}};
    SystemFonts *fonts = font_open_all(&error);
    if (!fonts) { fail_msg("%s", error.text); }
    for (Font font = 0; font < FONT_COUNT; font++) {
        for (size_t i = 0; i < COUNT_OF(PAIRS); i++) {
            if (look_alike(draw_text(fonts, font, PAIRS[i][0]).image, draw_text(fonts, font, PAIRS[i][1]).image)) {
                fail_msg("%s is not drawn in font %d", PAIRS[i][0], font);
            }
        }
    }
    assert_true(draw_text(fonts, FONT_TEXT, " ").advance > 0);
    assert_true(draw_text(fonts, FONT_TEXT, "ببب").advance <
                2 * draw_text(fonts, FONT_TEXT, "ب").advance); /* Joined. */
    font_close_all(fonts);
}

TEST(each_script_is_told) {
    static const struct {
        uint32_t character;
        char code[5];
    } KNOWN[] = {{U'é', "Latn"}, {U'Ж', "Cyrl"}, {U'剣', "Hani"}, {U'ع', "Arab"}, {U'ש', "Hebr"}, {U'7', "Zyyy"}};
    for (size_t i = 0; i < COUNT_OF(KNOWN); i++) {
        const char *code = KNOWN[i].code;
        assert_int_equal(font_script_of(KNOWN[i].character), FONT_SCRIPT(code[0], code[1], code[2], code[3]));
    }
}

/* Returns the last pixel of the picture, stretched to another shape. */
static uint32_t draw_svg(const char *body) {
    SDL_Surface *image = SDL_CreateRGBSurfaceWithFormat(0, 30, 8, 32, SDL_PIXELFORMAT_ARGB8888);
    error = (Error){0};
    Line document = line_of("<svg width='4' height='4' viewBox='0 0 4 4' preserveAspectRatio='none'>%s</svg>", body);
    assert_true(svg_renderer_draw(document.text, image, &error));
    uint32_t pixel = ((uint32_t *)image->pixels)[30 * 8 - 1];
    SDL_FreeSurface(image);
    return pixel;
}

#define SQUARE "<rect width='4' height='4' "

TEST(shapes_are_stretched_and_premultiplied) {
    assert_int_equal(draw_svg(SQUARE "fill='#f00' style='filter:none'/>"), 0xFFFF0000);
    assert_string_equal(error.text, "");
    assert_int_equal(draw_svg("<style>.a{fill:#00f}</style>" SQUARE "class='a'/>"), 0xFF0000FF);
    uint32_t half = draw_svg(SQUARE "fill='#fff' opacity='0.5'/>");
    assert_in_range(half >> 24, 125, 129);
    assert_in_range(half & 0xFF, 125, 129);
}

TEST(what_cannot_be_drawn_is_named_and_its_definitions_stay_unseen) {
    assert_int_equal(draw_svg("<clipPath id='c'>" SQUARE "/></clipPath><defs><defs/>" SQUARE "/></defs>"), 0);
    assert_string_equal(error.text, "");
    draw_svg("<use/><text>a</text><use/><g clip-path='url(#c)' style='filter:url(#f)'/>");
    assert_string_equal(error.text, "Windows draws it without <use>, <text>, clip-path, filter");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(letters_of_any_script_are_drawn),
        cmocka_unit_test(each_script_is_told),
        cmocka_unit_test(shapes_are_stretched_and_premultiplied),
        cmocka_unit_test(what_cannot_be_drawn_is_named_and_its_definitions_stay_unseen),
        cmocka_unit_test(frames_go_on_while_the_window_is_being_moved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
