/* Pads of other makes, and pads that SDL does not know. */
#include "support/test.h"

#include "input/bindings.h"
#include "input/navigation.h"
#include "scenes/ui/entry.h"
#include "scenes/window.h"

enum { SOUTH = SDL_CONTROLLER_BUTTON_A, EAST, WEST, NORTH };

static Path built_in;
static Window window;
static Devices devices;
static Entry entry;
static SDL_Joystick *pad;
static Signal pressed;

static void read_events(void) {
    pressed = (Signal){.kind = SIGNAL_UP, .code = -1};
    for (SDL_Event event; SDL_PollEvent(&event);) {
        entry_type(&entry, &event);
        Signals signals = devices_read(&devices, &event, vec(320, 240));
        if (signals.count && signals.items[0].kind == SIGNAL_DOWN) { pressed = signals.items[0]; }
    }
}

static void plug(SDL_VirtualJoystickDesc description) {
    description.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
    pad = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&description));
    assert_non_null(pad);
    read_events();
}

static void plug_known(Uint16 vendor, Uint16 product) {
    plug((SDL_VirtualJoystickDesc){.type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                   .naxes = 2,
                                   .nbuttons = 15,
                                   .vendor_id = vendor,
                                   .product_id = product});
}

static void plug_unknown(const char *name, Uint16 axes, Uint16 buttons, Uint16 hats) {
    plug((SDL_VirtualJoystickDesc){.name = name, .naxes = axes, .nbuttons = buttons, .nhats = hats});
}

static int pull(void **state) {
    (void)state;
    SDL_JoystickClose(pad);
    SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1);
    read_events();
    assert_null(devices_latest_pad(&devices));
    return 0;
}

static Signal tap(int button) {
    SDL_JoystickSetVirtualButton(pad, button, 1);
    read_events();
    Signal signal = pressed;
    SDL_JoystickSetVirtualButton(pad, button, 0);
    read_events();
    return signal;
}

static Navigation in_menu(int button) {
    Signal signal = tap(button);
    return navigation_of(&signal, false);
}

static void assert_plays(int button, Control control, const char *label) {
    Bindings bindings = bindings_default();
    Signal signal = tap(button);
    assert_true(bindings_presses(&bindings, &signal, control));
    assert_string_equal(bindings_label(&bindings, &devices, control, DEVICE_PAD).text, label);
}

static void assert_works_as_nintendos(void) {
    assert_plays(SOUTH, CONTROL_JUMP, "B");
    assert_plays(EAST, CONTROL_DASH, "A");
    assert_plays(WEST, CONTROL_SLASH, "Y");
    assert_int_equal(in_menu(EAST), NAVIGATE_CONFIRM);
    assert_int_equal(in_menu(SOUTH), NAVIGATE_BACK);
    entry_start(&entry, "ab", 8, false);
    tap(NORTH);
    assert_string_equal(entry.text, "a");
}

TEST(a_nintendo_pad_plays_by_place_and_confirms_with_its_own_a) {
    plug_known(0x057e, 0x2009);
    assert_works_as_nintendos();
    assert_plays(SDL_CONTROLLER_BUTTON_LEFTSHOULDER, CONTROL_GUARD, "L");
}

/* As SDL's own list has them: one mapping by letters, and one by places. */
TEST(so_does_another_makers_pad_with_nintendos_letters) {
    static const char *const MAPPINGS[] = {"a:b0,b:b1,x:b2,y:b3,hint:!", "a:b1,b:b0,x:b3,y:b2,hint:"};
    plug_known(0x1234, 0x5678);
    char guid[33];
    SDL_JoystickGetGUIDString(SDL_JoystickGetGUID(pad), guid, sizeof guid);
    pull(NULL);
    for (size_t index = 0; index < COUNT_OF(MAPPINGS); index++) {
        SDL_GameControllerAddMapping(
            path_format("%s,Retro,%sSDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1,", guid, MAPPINGS[index]).text);
    }
    plug_known(0x1234, 0x5678);
    assert_works_as_nintendos();
}

TEST(a_playstation_pad_is_prompted_by_its_shapes) {
    plug_known(0x054c, 0x05c4);
    assert_plays(SOUTH, CONTROL_JUMP, "Cross");
    assert_plays(NORTH, CONTROL_SHOOT, "Triangle");
    assert_int_equal(in_menu(SOUTH), NAVIGATE_CONFIRM);
    assert_int_equal(in_menu(EAST), NAVIGATE_BACK);
}

TEST(a_pad_with_no_mapping_moves_fights_and_works_menus_each_time_it_is_plugged_in) {
    for (int time = 0; time < 2; time++) {
        if (time > 0) { pull(NULL); }
        plug_unknown("Plain pad", 4, 12, 1);
        assert_plays(0, CONTROL_JUMP, "Button 1");
        assert_plays(4, CONTROL_GUARD, "Button 5");
        assert_int_equal(in_menu(0), NAVIGATE_CONFIRM);
        assert_int_equal(in_menu(9), NAVIGATE_ESCAPE);
        SDL_JoystickSetVirtualHat(pad, 0, SDL_HAT_DOWN);
        read_events();
        assert_int_equal(navigation_of(&pressed, false), NAVIGATE_DOWN);
        SDL_JoystickSetVirtualAxis(pad, 0, SDL_JOYSTICK_AXIS_MIN);
        read_events();
        assert_int_equal(pressed.code, PAD_STICK_LEFT);
    }
}

TEST(every_button_of_such_a_pad_can_be_bound_but_the_one_for_the_menu) {
    for (Uint16 buttons = 7; buttons <= 18; buttons++) {
        if (buttons > 7) { pull(NULL); }
        plug_unknown(path_format("Pad of %d", buttons).text, 2, buttons, buttons % 2);
        int for_the_menu = 0;
        for (int button = 0; button < buttons; button++) {
            Signal signal = tap(button);
            assert_int_equal(signal.kind, SIGNAL_DOWN);
            assert_string_equal(button_label(&devices, DEVICE_PAD, signal.code).text,
                                path_format("Button %d", button + 1).text);
            assert_true(signal_can_be_bound(&signal) != (navigation_of(&signal, false) == NAVIGATE_ESCAPE));
            for_the_menu += !signal_can_be_bound(&signal);
        }
        assert_int_equal(for_the_menu, 1);
    }
}

TEST(a_tilt_sensor_is_not_taken_for_a_pad) {
    plug_unknown("Accelerometer", 3, 0, 0);
    assert_null(devices_latest_pad(&devices));
}

static int open_window(void **state) {
    (void)state;
    built_in = path_of_built_in_content();
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    entry_start(&entry, "", 8, false);
    WindowConfig config = {.width = 320, .height = 240, .folders = {built_in.text}};
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    return window_open(&window, &config, &(Error){0}) ? 0 : 1;
}

static int close_window(void **state) {
    (void)state;
    window_close(&window);
    return 0;
}

#define CASE(name) cmocka_unit_test_teardown(name, pull)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_nintendo_pad_plays_by_place_and_confirms_with_its_own_a),
        CASE(so_does_another_makers_pad_with_nintendos_letters),
        CASE(a_playstation_pad_is_prompted_by_its_shapes),
        CASE(a_pad_with_no_mapping_moves_fights_and_works_menus_each_time_it_is_plugged_in),
        CASE(every_button_of_such_a_pad_can_be_bound_but_the_one_for_the_menu),
        CASE(a_tilt_sensor_is_not_taken_for_a_pad),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
