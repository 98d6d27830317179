/* Pads that come and go in the middle of a fight. */
#include "walk.h"

typedef struct {
    SDL_Joystick *joystick;
    int rumbles;
} TestPad;

static int count_rumble(void *pad, Uint16 heavy, Uint16 light) {
    ((TestPad *)pad)->rumbles += heavy || light;
    return 0;
}

static void plug(TestPad *pad) {
    SDL_VirtualJoystickDesc kind = {.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                    .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                    .naxes = 2,
                                    .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                    .userdata = pad,
                                    .Rumble = count_rumble};
    *pad = (TestPad){SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&kind))};
    run(1);
}

static void set(const TestPad *pad, SDL_GameControllerButton button, bool down) {
    SDL_JoystickSetVirtualButton(pad->joystick, button, down);
    run(20);
}

static bool guards(void) { return app_frame(app)->own->move == MOVE_GUARD; }

static void start_online(void) {
    start_server(NULL);
    app->plan.online = app->plan.unattended = true;
    assert_true(invite_parse(server_address.text, &app->plan.invite, &(Error){0}));
    start_solo();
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

    for (int health = app_frame(app)->own->health; app_frame(app)->own->health == health;) { run(1); }
    assert_int_equal(first.rumbles, 0);
    assert_true(second.rumbles > 0);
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
    assert_ptr_equal(app->scene, &GAME_SCENE);
    assert_true(guards());
    pull_pad(used.joystick);
    assert_ptr_equal(app->scene, &PAUSE_SCENE);

    plug(&used);
    set(&used, SDL_CONTROLLER_BUTTON_START, true);
    assert_ptr_equal(app->scene, &GAME_SCENE);
    assert_false(guards());
    pull_pad(used.joystick);
}

TEST(online_a_lost_focus_or_pad_lets_go_and_the_fight_goes_on) {
    static TestPad pad;
    start_online();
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
    assert_ptr_equal(app->scene, &GAME_SCENE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(two_pads_plugged_in_mid_fight_hold_a_button_each_and_only_the_one_in_use_rumbles),
        WALK(only_pulling_the_pad_in_use_pauses_and_it_lets_go),
        WALK(online_a_lost_focus_or_pad_lets_go_and_the_fight_goes_on),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
