/* Text composed with an input method, in the events that SDL makes of it. */
#include "support/test.h"

#include "core/text.h"
#include "platform/text_input.h"
#include "scenes/ui/entry.h"
#include "scenes/window.h"

enum { WIDTH = 640, HEIGHT = 360 };

static const Rect FIELD = {200, 300, 800, 60};

static Path built_in;
static Window window;
static Entry entry;
static SDL_Rect candidates;

/* Stands in for SDL's. */
void SDL_SetTextInputRect(const SDL_Rect *rect) { candidates = *rect; }

static void compose(const char *text) {
    SDL_Event event = {.edit = {.type = SDL_TEXTEDITING}};
    text_copy(event.edit.text, sizeof event.edit.text, text);
    entry_type(&entry, &event);
}

static void commit(const char *text) {
    SDL_Event event = {.text = {.type = SDL_TEXTINPUT}};
    text_copy(event.text.text, sizeof event.text.text, text);
    entry_type(&entry, &event);
}

static bool takes(SDL_Keycode key) {
    return entry_type(&entry, &(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.sym = key}});
}

static int bright_pixels_drawn(void) {
    static Uint32 pixels[WIDTH * HEIGHT];
    Canvas *canvas = view_canvas(window.view);
    SDL_RenderClear(window.renderer);
    canvas_begin(canvas, 1);
    entry_draw_field(&entry, canvas, FIELD, 0);
    canvas_flush(canvas);
    SDL_RenderReadPixels(window.renderer, NULL, SDL_PIXELFORMAT_ARGB8888, pixels, WIDTH * sizeof *pixels);
    int count = 0;
    for (size_t index = 0; index < COUNT_OF(pixels); index++) { count += (pixels[index] >> 8 & 0xFF) > 128; }
    return count;
}

TEST(keys_belong_to_a_composition_until_it_is_committed) {
    compose("けん");
    assert_true(takes(SDLK_BACKSPACE) && takes(SDLK_RETURN) && takes(SDLK_ESCAPE) && takes(SDLK_DOWN));
    assert_string_equal(entry.text, "Zo");
    commit("剣");
    assert_string_equal(entry.text, "Zo剣");
    assert_false(takes(SDLK_RETURN) || takes(SDLK_BACKSPACE));
    assert_string_equal(entry.text, "Zo");
}

TEST(a_composition_that_is_cancelled_or_left_behind_gives_the_keys_back) {
    compose("け");
    compose("");
    assert_false(takes(SDLK_ESCAPE));
    compose("け");
    entry_type(&entry, &(SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    assert_false(takes(SDLK_ESCAPE));
    assert_string_equal(entry.text, "Zo");
}

TEST(a_click_on_the_button_submits_what_is_shown_unless_it_is_too_long) {
    static Menu menu;
    entry_list(&entry, &menu, vec(1280, 720), DEVICE_KEYS, "Save");
    Pick submit = {.id = menu.items[0].id};
    compose("한");
    assert_true(entry_choose(&entry, submit));
    assert_string_equal(entry.text, "Zo한");
    char sentence[] = "きょうはとてもいいてんきですね";
    entry_type(&entry, &(SDL_Event){.editExt = {.type = SDL_TEXTEDITING_EXT, .text = sentence}});
    assert_false(entry_choose(&entry, submit));
    assert_contains(entry.problem.text, "too long");
}

TEST(the_composition_is_drawn_and_its_candidates_are_listed_at_it) {
    int plain = bright_pixels_drawn();
    SDL_Rect at_caret = candidates;
    assert_in_range(at_caret.x, FIELD.x / 2 + 20, FIELD.x / 2 + 60);
    assert_true(at_caret.y == FIELD.y / 2 && at_caret.h == FIELD.height / 2);
    compose("nihao");
    assert_true(bright_pixels_drawn() > plain + 40);
    assert_in_range(candidates.x, at_caret.x - 2, at_caret.x + 2);
    assert_true(candidates.w > at_caret.w + 20);
}

static int set_up(void **state) {
    (void)state;
    entry_start(&entry, "Zo", 32, false);
    text_input_enable(true);
    return 0;
}

static int open_window(void **state) {
    (void)state;
    built_in = path_of_built_in_content();
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    WindowConfig config = {.width = WIDTH, .height = HEIGHT, .folders = {built_in.text}};
    return window_open(&window, &config, &(Error){0}) ? 0 : 1;
}

static int close_window(void **state) {
    (void)state;
    window_close(&window);
    return 0;
}

#define CASE(name) cmocka_unit_test_setup(name, set_up)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(keys_belong_to_a_composition_until_it_is_committed),
        CASE(a_composition_that_is_cancelled_or_left_behind_gives_the_keys_back),
        CASE(a_click_on_the_button_submits_what_is_shown_unless_it_is_too_long),
        CASE(the_composition_is_drawn_and_its_candidates_are_listed_at_it),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
