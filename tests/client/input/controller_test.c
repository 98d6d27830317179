/* From SDL's events to the Command of each tick. */
#include "support/test.h"

#include "core/random.h"
#include "input/controller.h"
#include "input/gestures.h"

static struct {
    Bindings bindings;
    Devices devices;
    Controller *controller;
    Vec window;
    Tick tick;
    Micros now;
} rig;

static int set_up(void **state) {
    (void)state;
    rig.bindings = bindings_default();
    rig.controller = controller_create(&rig.bindings);
    rig.window = vec(1280, 720);
    rig.tick = 0;
    rig.now = 0;
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    controller_destroy(rig.controller);
    devices_close(&rig.devices);
    return 0;
}

static void send(SDL_Event event) {
    Signals signals = devices_read(&rig.devices, &event, rig.window);
    for (int index = 0; index < signals.count; index++) {
        controller_read(rig.controller, &signals.items[index], rig.now);
    }
}

static Command next(void) {
    rig.now = micros_of(++rig.tick);
    return controller_command(rig.controller, rig.now);
}

static void key(Uint32 type, SDL_Scancode code) { send((SDL_Event){.key = {.type = type, .keysym.scancode = code}}); }
static void tap(SDL_Scancode code) {
    key(SDL_KEYDOWN, code);
    key(SDL_KEYUP, code);
}
static void finger(Uint32 type, int id, float x, float y) {
    send((SDL_Event){.tfinger = {.type = type, .fingerId = id, .x = x, .y = y}});
}
static void mouse(Uint32 type, Uint8 button, int x, int y) {
    send((SDL_Event){.button = {.type = type, .button = button, .x = x, .y = y}});
}

TEST(each_key_acts_once_however_short_the_tap) {
    static const struct {
        SDL_Scancode code;
        Command command;
    } KEYS[] = {
        {SDL_SCANCODE_A, HOLD_LEFT},
        {SDL_SCANCODE_LEFT, HOLD_LEFT},
        {SDL_SCANCODE_D, HOLD_RIGHT},
        {SDL_SCANCODE_RIGHT, HOLD_RIGHT},
        {SDL_SCANCODE_S, HOLD_DOWN},
        {SDL_SCANCODE_DOWN, HOLD_DOWN},
        {SDL_SCANCODE_SPACE, PRESS_JUMP | HOLD_JUMP},
        {SDL_SCANCODE_W, PRESS_JUMP | HOLD_JUMP},
        {SDL_SCANCODE_LSHIFT, PRESS_DASH},
        {SDL_SCANCODE_L, PRESS_DASH},
        {SDL_SCANCODE_K, PRESS_GUARD | HOLD_GUARD},
        {SDL_SCANCODE_J, PRESS_SLASH},
        {SDL_SCANCODE_I, PRESS_SHOOT},
        {SDL_SCANCODE_P, 0},
    };
    for (size_t index = 0; index < COUNT_OF(KEYS); index++) {
        tap(KEYS[index].code);
        assert_int_equal(next(), KEYS[index].command);
        assert_int_equal(next(), 0);
    }
}

TEST(taps_land_on_their_own_ticks_at_any_frame_rate) {
    Random random = random_stream(1, 0);
    for (int frame = 0; frame < 2000; frame++) {
        bool tapped[30];
        int ticks = 1 + (int)random_below(&random, COUNT_OF(tapped));
        for (int tick = 0; tick < ticks; tick++) {
            rig.now = micros_of(rig.tick + tick) + 1 + random_below(&random, 16000);
            tapped[tick] = random_chance(&random, 0.3F);
            if (tapped[tick]) { tap(SDL_SCANCODE_K); }
        }
        for (int tick = 0; tick < ticks; tick++) {
            assert_int_equal(next(), tapped[tick] ? PRESS_GUARD | HOLD_GUARD : 0);
        }
    }
}

TEST(taps_that_would_hide_each_other_take_a_tick_each) {
    tap(SDL_SCANCODE_J);
    tap(SDL_SCANCODE_J);
    tap(SDL_SCANCODE_A);
    tap(SDL_SCANCODE_D);
    assert_int_equal(next(), PRESS_SLASH);
    assert_int_equal(next(), PRESS_SLASH | HOLD_LEFT);
    assert_int_equal(next(), HOLD_RIGHT);
    assert_int_equal(next(), 0);
}

TEST(the_later_of_left_and_right_wins_and_repeats_do_not_press) {
    key(SDL_KEYDOWN, SDL_SCANCODE_A);
    key(SDL_KEYDOWN, SDL_SCANCODE_K);
    assert_int_equal(next(), HOLD_LEFT | PRESS_GUARD | HOLD_GUARD);
    key(SDL_KEYDOWN, SDL_SCANCODE_D);
    send((SDL_Event){.key = {.type = SDL_KEYDOWN, .repeat = 1, .keysym.scancode = SDL_SCANCODE_K}});
    assert_int_equal(next(), HOLD_RIGHT | HOLD_GUARD);
    key(SDL_KEYUP, SDL_SCANCODE_D);
    assert_int_equal(next(), HOLD_LEFT | HOLD_GUARD);
}

TEST(a_changed_table_rebinds_even_a_held_key) {
    key(SDL_KEYDOWN, SDL_SCANCODE_A);
    assert_int_equal(next(), HOLD_LEFT);
    rig.bindings = (Bindings){{{CONTROL_SLASH, DEVICE_KEYS, SDL_SCANCODE_A}}, 1};
    key(SDL_KEYUP, SDL_SCANCODE_A);
    assert_int_equal(next(), 0);
    tap(SDL_SCANCODE_A);
    assert_int_equal(next(), PRESS_SLASH);
}

TEST(a_click_guards_at_once_anywhere_and_a_swipe_ends_the_guard) {
    mouse(SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, 200, 300);
    assert_int_equal(next(), PRESS_GUARD | HOLD_GUARD);
    assert_int_equal(next(), HOLD_GUARD);
    send((SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = 140, .y = 300}});
    assert_int_equal(next(), PRESS_DASH_LEFT);
    mouse(SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, 20, 300);
    mouse(SDL_MOUSEBUTTONDOWN, SDL_BUTTON_RIGHT, 20, 300);
    assert_int_equal(next(), PRESS_SHOOT);
}

TEST(a_swipe_inside_one_tick_never_guards_and_holds_the_jump) {
    mouse(SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, 600, 400);
    mouse(SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, 600, 300);
    assert_int_equal(next(), PRESS_JUMP | HOLD_JUMP);
    for (int tick = 0; tick < 30; tick++) { assert_int_equal(next(), HOLD_JUMP); }
    tap(SDL_SCANCODE_SPACE);
    assert_int_equal(next(), PRESS_JUMP | HOLD_JUMP);
    assert_int_equal(next(), 0);
}

TEST(the_same_pixels_are_a_swipe_in_a_small_window_and_a_tap_in_a_large_one) {
    for (int large = 0; large < 2; large++) {
        rig.window = large ? vec(3840, 2160) : vec(640, 360);
        mouse(SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, 300, 100);
        mouse(SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, 300, 130);
        assert_int_equal(next(), large ? PRESS_GUARD | HOLD_GUARD : PRESS_SLASH);
    }
}

TEST(a_resize_under_a_held_button_is_no_swipe_and_the_stroke_can_still_make_one) {
    mouse(SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, 600, 400);
    assert_int_equal(next(), PRESS_GUARD | HOLD_GUARD);
    rig.window = vec(1920, 1080);
    send((SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = 601, .y = 400}});
    assert_int_equal(next(), HOLD_GUARD);
    mouse(SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, 700, 400);
    assert_int_equal(next(), PRESS_DASH_RIGHT);
}

TEST(more_fingers_than_are_followed_lift_in_any_order_and_leave_nothing_held) {
    enum { FINGERS = STROKES_MAX + 3 };
    Random random = random_stream(2, 0);
    for (int round = 0; round < 200; round++) {
        bool down[FINGERS] = {0};
        for (int step = 0; step < 100; step++) {
            int id = (int)random_below(&random, FINGERS);
            Uint32 type = !down[id] ? SDL_FINGERDOWN : random_chance(&random, 0.2F) ? SDL_FINGERUP : SDL_FINGERMOTION;
            finger(type, id, random_between(&random, 0, 1), random_between(&random, 0, 1));
            down[id] = type != SDL_FINGERUP;
            next();
        }
        for (int id = 0; id < FINGERS; id++) { finger(SDL_FINGERUP, id, 0.5F, 0.5F); }
        for (int tick = 0; tick < TICKS_PER_SECOND; tick++) { next(); }
        assert_int_equal(next(), 0);
    }
}

TEST(one_thumb_runs_while_the_other_fights) {
    finger(SDL_FINGERDOWN, 1, 0.1F, 0.7F);
    assert_int_equal(next(), 0);
    finger(SDL_FINGERMOTION, 1, 0.5F, 0.7F);
    finger(SDL_FINGERDOWN, 2, 0.8F, 0.5F);
    assert_int_equal(next(), HOLD_RIGHT | PRESS_GUARD | HOLD_GUARD);
    finger(SDL_FINGERMOTION, 2, 0.8F, 0.6F);
    assert_int_equal(next(), HOLD_RIGHT | PRESS_SLASH);
    finger(SDL_FINGERMOTION, 1, 0.45F, 0.85F);
    assert_int_equal(next(), HOLD_LEFT | HOLD_DOWN);
    finger(SDL_FINGERUP, 1, 0.45F, 0.85F);
    assert_int_equal(next(), 0);
}

TEST(two_fingers_together_shoot_and_apart_parry_twice) {
    finger(SDL_FINGERDOWN, 1, 0.7F, 0.5F);
    assert_int_equal(next(), PRESS_GUARD | HOLD_GUARD);
    finger(SDL_FINGERDOWN, 2, 0.8F, 0.5F);
    assert_int_equal(next(), PRESS_SHOOT);
    finger(SDL_FINGERUP, 1, 0.7F, 0.5F);
    finger(SDL_FINGERUP, 2, 0.8F, 0.5F);
    assert_int_equal(next(), 0);

    finger(SDL_FINGERDOWN, 1, 0.7F, 0.5F);
    for (int tick = 0; tick < 10; tick++) { next(); }
    finger(SDL_FINGERDOWN, 2, 0.8F, 0.5F);
    assert_int_equal(next(), PRESS_GUARD | HOLD_GUARD);
}

TEST(the_mouse_echo_of_a_touch_is_ignored) {
    send((SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN, .which = SDL_TOUCH_MOUSEID, .button = SDL_BUTTON_LEFT}});
    assert_int_equal(next(), 0);
}

TEST(losing_focus_releases_everything) {
    key(SDL_KEYDOWN, SDL_SCANCODE_S);
    finger(SDL_FINGERDOWN, 1, 0.1F, 0.5F);
    finger(SDL_FINGERMOTION, 1, 0.2F, 0.5F);
    mouse(SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, 600, 400);
    assert_int_equal(next(), HOLD_DOWN | HOLD_RIGHT | PRESS_GUARD | HOLD_GUARD);
    send((SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    assert_int_equal(next(), 0);
}

TEST(presses_under_a_menu_or_long_ago_never_reach_the_fight) {
    controller_mute(rig.controller, true);
    key(SDL_KEYDOWN, SDL_SCANCODE_D);
    tap(SDL_SCANCODE_SPACE);
    mouse(SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, 600, 400);
    assert_int_equal(next(), 0);
    controller_mute(rig.controller, false);
    mouse(SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, 100, 400);
    assert_int_equal(next(), HOLD_RIGHT);

    for (int count = 0; count < 1000; count++) { tap(SDL_SCANCODE_K); }
    rig.tick += 2 * TICKS_PER_SECOND;
    assert_int_equal(next(), HOLD_RIGHT);
}

static Command next_after_pumping(void) {
    for (SDL_Event event; SDL_PollEvent(&event);) { send(event); }
    return next();
}

TEST(a_pad_works_once_plugged_and_lets_go_when_pulled) {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    assert_int_equal(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
    for (int round = 0; round < PADS_MAX + 1; round++) {
        int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                              SDL_CONTROLLER_BUTTON_MAX, 0);
        SDL_Joystick *pad = SDL_JoystickOpen(index);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, 5000);
        assert_int_equal(next_after_pumping(), 0);

        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, -30000);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, 14000);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
        SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, 1);
        assert_int_equal(next_after_pumping(), HOLD_LEFT | PRESS_SHOOT | PRESS_GUARD | HOLD_GUARD);
        assert_int_equal(next_after_pumping(), HOLD_LEFT | HOLD_GUARD);
        assert_int_equal(rig.devices.in_use, DEVICE_PAD);

        SDL_JoystickClose(pad);
        SDL_JoystickDetachVirtual(index);
        assert_int_equal(next_after_pumping(), 0);
    }
    devices_close(&rig.devices);
    SDL_Quit();
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(each_key_acts_once_however_short_the_tap),
        CASE(taps_land_on_their_own_ticks_at_any_frame_rate),
        CASE(taps_that_would_hide_each_other_take_a_tick_each),
        CASE(the_later_of_left_and_right_wins_and_repeats_do_not_press),
        CASE(a_changed_table_rebinds_even_a_held_key),
        CASE(a_click_guards_at_once_anywhere_and_a_swipe_ends_the_guard),
        CASE(a_swipe_inside_one_tick_never_guards_and_holds_the_jump),
        CASE(the_same_pixels_are_a_swipe_in_a_small_window_and_a_tap_in_a_large_one),
        CASE(a_resize_under_a_held_button_is_no_swipe_and_the_stroke_can_still_make_one),
        CASE(more_fingers_than_are_followed_lift_in_any_order_and_leave_nothing_held),
        CASE(one_thumb_runs_while_the_other_fights),
        CASE(two_fingers_together_shoot_and_apart_parry_twice),
        CASE(the_mouse_echo_of_a_touch_is_ignored),
        CASE(losing_focus_releases_everything),
        CASE(presses_under_a_menu_or_long_ago_never_reach_the_fight),
        CASE(a_pad_works_once_plugged_and_lets_go_when_pulled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
