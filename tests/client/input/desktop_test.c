/* A real window on a small X display with a window manager, and real keyboard layouts. */
#include "support/display.h"

#include "input/controller.h"
#include "input/keys.h"
#include "input/navigation.h"
#include "platform/clipboard.h"
#include "platform/clock.h"
#include "platform/events.h"
#include "platform/text_input.h"
#include "scenes/ui/entry.h"
#include "scenes/window.h"

#define Window XWindow
#define Font XFont
#include <SDL_syswm.h>
#undef Window
#undef Font

enum { SCREEN_WIDTH = 1024, SCREEN_HEIGHT = 600 };

/* X's numbers for the keys in these places, on any layout. */
#define ESCAPE "09" /* xdotool takes a single digit for its character. */
#define Q "24"
#define W "25"
#define E "26"
#define LEFT_BRACKET "34"
#define LEFT_CTRL "37"
#define V "55"
#define CAPS_LOCK "66"
#define KEYPAD_2 "88"
#define KEYPAD_ENTER "104"
#define RIGHT_CTRL "105"
#define RIGHT_ALT "108"

static Path built_in;
static Process manager;
static Window window;
static EventQueue events;
static Devices devices;
static Entry entry;
static Bindings bindings;
static Controller *controller;
static Signal pressed;
static Micros deadline;
static bool asked_for_full_screen;

static void open_window(WindowConfig config) {
    config.folders = (ContentFolders){built_in.text};
    Error error;
    if (!window_open(&window, &config, &error)) { fail_msg("%s", error.text); }
    events = event_queue_open();
    deadline = clock_now() + 120 * MICROS_PER_SECOND;
}

static void close_window(void) {
    event_queue_close(&events);
    window_close(&window);
}

static void collect_events(void) {
    assert_true(clock_now() < deadline);
    clock_sleep_until(clock_now() + micros_of(1));
    event_queue_collect(&events);
}

static void open_with_layout(const char *layout, const char *option) {
    assert_exits(WORDS("setxkbmap", "-layout", layout, "-option", "", "-option", option), 0, "");
    open_window((WindowConfig){.width = 320, .height = 240});
    while (!SDL_GetKeyboardFocus()) { collect_events(); }
    entry_start(&entry, "", 32, false);
    text_input_enable(true);
}

/* Pause follows them, to show when all have arrived. */
#define KEYS(...)                                                                                                      \
    do {                                                                                                               \
        XDO(__VA_ARGS__, "key", "127");                                                                                \
        read_until_pause();                                                                                            \
    } while (false)

static void handle(const SDL_Event *event) {
    entry_type(&entry, event);
    asked_for_full_screen = asked_for_full_screen || key_asks_for_full_screen(event);
    Signals signals = devices_read(&devices, event, vec(320, 240));
    if (!signals.count) { return; }
    controller_read(controller, &signals.items[0], 0);
    if (signals.items[0].kind == SIGNAL_DOWN) { pressed = signals.items[0]; }
}

static void read_until_pause(void) {
    for (;;) {
        collect_events();
        for (int index = 0; index < events.count; index++) {
            const SDL_Event *event = &events.items[index].event;
            bool is_pause = event->key.keysym.scancode == SDL_SCANCODE_PAUSE;
            if (event->type == SDL_KEYUP && is_pause) { return; }
            if (event->type != SDL_KEYDOWN || !is_pause) { handle(event); }
        }
    }
}

TEST(caps_lock_as_escape_goes_back_and_cannot_be_bound) {
    static const char *const OPTIONS[] = {"caps:escape", "caps:swapescape"};
    for (size_t index = 0; index < COUNT_OF(OPTIONS); index++) {
        if (index > 0) { close_window(); }
        open_with_layout("us", OPTIONS[index]);
        KEYS("key", CAPS_LOCK);
        assert_int_equal(navigation_of(&pressed, true), NAVIGATE_ESCAPE);
        assert_false(signal_can_be_bound(&pressed));
    }
    KEYS("key", ESCAPE, ESCAPE);
    assert_int_equal(navigation_of(&pressed, true), NAVIGATE_NONE);
}

TEST(a_french_keyboard_plays_by_place_and_its_dead_key_writes_an_accent) {
    open_with_layout("fr", "");
    KEYS("key", W);
    assert_true(bindings_presses(&bindings, &pressed, CONTROL_JUMP));
    assert_int_equal(navigation_of(&pressed, false), NAVIGATE_UP);
    assert_string_equal(button_label(&devices, DEVICE_KEYS, pressed.code).text, "Z");
    KEYS("key", LEFT_BRACKET, E, Q);
    assert_string_equal(entry.text, "zêa");
}

TEST(a_russian_keyboard_pastes_with_either_ctrl) {
    open_with_layout("ru", "");
    assert_true(clipboard_write("left", &(Error){0}));
    KEYS("keydown", LEFT_CTRL, "key", V, "keyup", LEFT_CTRL);
    assert_string_equal(entry.text, "left");
    assert_true(clipboard_write("right", &(Error){0}));
    KEYS("keydown", RIGHT_CTRL, "key", V, "keyup", RIGHT_CTRL);
    assert_string_equal(entry.text, "right");
}

TEST(either_key_of_a_pair_plays_and_one_of_two_held_keeps_the_guard_up) {
    open_with_layout("us", "");
    bindings_add(&bindings, (Binding){CONTROL_GUARD, DEVICE_KEYS, SDL_SCANCODE_LCTRL});
    bindings_add(&bindings, (Binding){CONTROL_SHOOT, DEVICE_KEYS, SDL_SCANCODE_RETURN});
    KEYS("keydown", RIGHT_CTRL);
    assert_int_equal(controller_command(controller, 0), PRESS_GUARD | HOLD_GUARD);
    KEYS("keydown", LEFT_CTRL, "keyup", RIGHT_CTRL);
    controller_command(controller, 0);
    assert_int_equal(controller_command(controller, 0), HOLD_GUARD);
    KEYS("keyup", LEFT_CTRL, "key", KEYPAD_ENTER);
    assert_int_equal(controller_command(controller, 0), PRESS_SHOOT);

    bindings_add(&bindings, (Binding){CONTROL_SLASH, DEVICE_KEYS, SDL_SCANCODE_KP_ENTER});
    KEYS("key", KEYPAD_ENTER);
    assert_int_equal(controller_command(controller, 0), PRESS_SLASH);
}

TEST(the_keypad_works_menus_and_either_alt_with_either_enter_asks_for_full_screen) {
    open_with_layout("us", "");
    KEYS("key", KEYPAD_2);
    assert_int_equal(navigation_of(&pressed, false), NAVIGATE_DOWN);
    KEYS("key", KEYPAD_ENTER);
    assert_int_equal(navigation_of(&pressed, true), NAVIGATE_CONFIRM);
    assert_false(asked_for_full_screen);
    KEYS("keydown", RIGHT_ALT, "key", KEYPAD_ENTER, "keyup", RIGHT_ALT);
    assert_true(asked_for_full_screen);
}

static Path window_id(void) {
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    assert_true(SDL_GetWindowWMInfo(window.handle, &info));
    return path_format("%lu", info.info.x11.window);
}

TEST(a_window_too_large_for_the_screen_fits_it_with_its_title_bar_and_keeps_its_shape) {
    static const SDL_Point SIZES[] = {{1280, 720}, {SCREEN_WIDTH, SCREEN_HEIGHT}, {720, 1280}, {8192, 2048}};
    for (size_t index = 0; index < COUNT_OF(SIZES); index++) {
        if (index > 0) { close_window(); }
        open_window((WindowConfig){.width = SIZES[index].x, .height = SIZES[index].y});
        collect_events();
        SDL_Rect place;
        int top = 0, left = 0, bottom = 0, right = 0;
        SDL_GetWindowPosition(window.handle, &place.x, &place.y);
        SDL_GetWindowSize(window.handle, &place.w, &place.h);
        SDL_GetWindowBordersSize(window.handle, &top, &left, &bottom, &right);
        assert_true(top > 0);
        assert_in_range(place.x, left, SCREEN_WIDTH - place.w - right);
        assert_in_range(place.y, top, SCREEN_HEIGHT - place.h - bottom);
        assert_true(place.w + left + right == SCREEN_WIDTH || place.h + top + bottom == SCREEN_HEIGHT);
        assert_float_equal((float)place.w / (float)place.h, (float)SIZES[index].x / (float)SIZES[index].y, 0.02);
    }
}

TEST(a_window_that_fits_keeps_its_size_and_leaves_the_desktop_alone) {
    open_window((WindowConfig){.width = 640, .height = 480});
    int width = 0, height = 0;
    SDL_GetWindowSize(window.handle, &width, &height);
    assert_true(width == 640 && height == 480);
    Process xprop;
    assert_int_equal(process_run(&xprop, WORDS("xprop", "-id", window_id().text)), 0);
    assert_contains(process_stdout(&xprop), "Riposte");
    assert_null(strstr(process_stdout(&xprop), "_NET_WM_BYPASS_COMPOSITOR"));
    process_free(&xprop);
    assert_true(SDL_IsScreenSaverEnabled());
    window_keep_awake(true);
    assert_false(SDL_IsScreenSaverEnabled());
    window_keep_awake(false);
    assert_true(SDL_IsScreenSaverEnabled());
}

static int set_up(void **state) {
    (void)state;
    bindings = bindings_default();
    controller = controller_create(&bindings);
    asked_for_full_screen = false;
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    controller_destroy(controller);
    close_window();
    return 0;
}

static int start_desktop(void **state) {
    (void)state;
    built_in = path_of_built_in_content();
    display_start(path_format("%dx%d", SCREEN_WIDTH, SCREEN_HEIGHT).text);
    /* Graphics drivers leak as they unload. */
    setenv("SDL_RENDER_DRIVER", "software", 1);
    setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", 1);
    manager = process_start(WORDS("openbox", "--startup", "echo managing"), NULL);
    process_await(&manager, "managing");
    return 0;
}

static int stop_desktop(void **state) {
    (void)state;
    process_free(&manager);
    display_stop();
    return 0;
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(caps_lock_as_escape_goes_back_and_cannot_be_bound),
        CASE(a_french_keyboard_plays_by_place_and_its_dead_key_writes_an_accent),
        CASE(a_russian_keyboard_pastes_with_either_ctrl),
        CASE(either_key_of_a_pair_plays_and_one_of_two_held_keeps_the_guard_up),
        CASE(the_keypad_works_menus_and_either_alt_with_either_enter_asks_for_full_screen),
        CASE(a_window_too_large_for_the_screen_fits_it_with_its_title_bar_and_keeps_its_shape),
        CASE(a_window_that_fits_keeps_its_size_and_leaves_the_desktop_alone),
    };
    return cmocka_run_group_tests(tests, start_desktop, stop_desktop);
}
