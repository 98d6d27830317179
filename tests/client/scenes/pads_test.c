/* Pads that rumble, and that come and go in the middle of a fight. */
#include "walk.h"

typedef struct {
    SDL_Joystick *joystick;
    int strongest_rumble;
} TestPad;

static int note_rumble(void *context, Uint16 heavy, Uint16 light) {
    TestPad *pad = context;
    pad->strongest_rumble = MAX(pad->strongest_rumble, MAX(heavy, light));
    return 0;
}

static void plug(TestPad *pad) {
    SDL_VirtualJoystickDesc kind = {.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                    .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                    .naxes = 2,
                                    .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                    .userdata = pad,
                                    .Rumble = note_rumble};
    *pad = (TestPad){SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&kind))};
    run(1);
}

static void set(const TestPad *pad, SDL_GameControllerButton button, bool down) {
    SDL_JoystickSetVirtualButton(pad->joystick, button, down);
    run(20);
}

static bool guards(void) { return own_frame()->own->move == MOVE_GUARD; }

static void run_until_hurt(void) {
    for (int health = own_frame()->own->health; own_frame()->own->health == health;) { run(1); }
}

TEST(a_hit_rumbles_the_pad_in_use_unless_rumble_is_off) {
    static TestPad pad;
    start_solo();
    plug(&pad);
    push(pad.joystick, SDL_CONTROLLER_BUTTON_DPAD_DOWN, 1);
    game->profile->settings.values[SETTING_RUMBLE] = 0;
    run_until_hurt();
    assert_int_equal(pad.strongest_rumble, 0);
    game->profile->settings.values[SETTING_RUMBLE] = 100;
    run_until_hurt();
    assert_true(pad.strongest_rumble > UINT16_MAX / 2);
    pull_pad(pad.joystick);
}

TEST(two_pads_plugged_in_mid_fight_hold_a_button_each_and_only_the_one_in_use_rumbles) {
    static TestPad first, second;
    start_solo();
    plug(&first);
    plug(&second);
    set(&first, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, true);
    set(&second, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, true);
    set(&first, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, false);
    assert_true(guards());
    set(&second, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, false);
    assert_false(guards());

    run_until_hurt();
    assert_int_equal(first.strongest_rumble, 0);
    assert_true(second.strongest_rumble > 0);
    pull_pad(second.joystick);
    pull_pad(first.joystick);
}

TEST(only_pulling_the_pad_in_use_pauses_and_it_lets_go) {
    static TestPad used, spare;
    start_solo();
    plug(&used);
    plug(&spare);
    set(&used, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, true);
    pull_pad(spare.joystick);
    assert_ptr_equal(top()->type, &FIGHT_SCREEN);
    assert_true(guards());
    pull_pad(used.joystick);
    assert_ptr_equal(top()->type, &PAUSE_SCREEN);

    plug(&used);
    set(&used, SDL_CONTROLLER_BUTTON_START, true);
    assert_ptr_equal(top()->type, &FIGHT_SCREEN);
    assert_false(guards());
    pull_pad(used.joystick);
}

TEST(online_a_lost_focus_or_pad_lets_go_and_the_fight_goes_on) {
    static TestPad pad;
    plan_to_play_online();
    start_solo();
    plug(&pad);
    set(&pad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, true);
    assert_true(guards());
    send_event((SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    run(20);
    assert_false(guards());

    set(&pad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, false);
    set(&pad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, true);
    assert_true(guards());
    pull_pad(pad.joystick);
    run(20);
    assert_false(guards());
    assert_ptr_equal(top()->type, &FIGHT_SCREEN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(a_hit_rumbles_the_pad_in_use_unless_rumble_is_off),
        WALK(two_pads_plugged_in_mid_fight_hold_a_button_each_and_only_the_one_in_use_rumbles),
        WALK(only_pulling_the_pad_in_use_pauses_and_it_lets_go),
        WALK(online_a_lost_focus_or_pad_lets_go_and_the_fight_goes_on),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
