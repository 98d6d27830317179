/* Each device alone reaches every screen, and leaves it again. */
#include "tour.h"

static void assert_no_other_device(const char *name) {
    bool is_helped = hand.device == DEVICE_MOUSE || strcmp(name, "Title") == 0;
    assert_true(is_helped || game->player.devices.in_use == hand.device);
}

TEST(a_pad_alone_tours_the_game) { tour(DEVICE_PAD, assert_no_other_device); }
TEST(keys_alone_tour_the_game) { tour(DEVICE_KEYS, assert_no_other_device); }
TEST(a_mouse_tours_the_game_with_keys_for_the_fight) { tour(DEVICE_MOUSE, assert_no_other_device); }

TEST(touch_alone_tours_the_game_at_the_largest_size) {
    game->profile->settings.values[SETTING_UI_SCALE] = SETTING_RULES[SETTING_UI_SCALE].max;
    tour(DEVICE_TOUCH, assert_no_other_device);
}

TEST(the_keys_on_the_screen_write_any_ascii_password) {
    char ascii['~' - ' ' + 2] = "";
    for (size_t at = 0; at + 1 < sizeof ascii; at++) { ascii[at] = (char)(' ' + at); }
    take_up(DEVICE_TOUCH);
    pick("Play together");
    pick("Enter an invite");
    spell(ascii);
    spell("Çş");
    assert_memory_equal(typed()->text, ascii, sizeof ascii - 1);
    assert_string_equal(typed()->text + sizeof ascii - 1, "Çş");
}

TEST(a_held_direction_moves_on_until_it_is_let_go_and_turns_no_switch_twice) {
    take_up(DEVICE_PAD);
    SDL_JoystickSetVirtualButton(hand.pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN, 1);
    run(20);
    assert_string_equal(menu_focused(&top()->menu)->label, "Levels");
    run(14);
    SDL_JoystickSetVirtualButton(hand.pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN, 0);
    run(60);
    assert_string_equal(menu_focused(&top()->menu)->label, "Settings");

    pick("Settings");
    pick("Guard");
    SDL_JoystickSetVirtualButton(hand.pad, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, 1);
    for (int tick = 0; tick < 60; tick++) {
        run(1);
        assert_false(game->profile->settings.values[SETTING_TOGGLE_GUARD]);
    }
    put_down();
}

static void finger(Uint32 type, SDL_FingerID id, Vec at) {
    send_event((SDL_Event){.tfinger = {.type = type, .fingerId = id, .x = at.x, .y = at.y}});
    for (int tick = 0; tick < 3; tick++) { pass(); }
}

TEST(a_finger_pings_without_guarding_while_another_steers) {
    start_server(NULL);
    join_by(invite_of(server_address.text));
    await(&LOBBY_SCREEN);
    touch("Start");
    UNTIL(is_at(&FIGHT_SCREEN) && own_frame()->own->move == MOVE_FREE);
    finger(SDL_FINGERDOWN, 1, vec(0.2F, 0.7F));
    finger(SDL_FINGERDOWN, 2, place_of("Ping"));
    assert_int_equal(own_frame()->own->move, MOVE_FREE);
    float before = own_frame()->own->position.x;
    finger(SDL_FINGERMOTION, 1, vec(0.3F, 0.7F));
    finger(SDL_FINGERUP, 2, place_of("Ping"));
    UNTIL(lines_heard() == 1);
    assert_true(own_frame()->own->position.x > before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TOGETHER(a_pad_alone_tours_the_game),
        TOGETHER(keys_alone_tour_the_game),
        TOGETHER(a_mouse_tours_the_game_with_keys_for_the_fight),
        TOGETHER(touch_alone_tours_the_game_at_the_largest_size),
        TOGETHER(a_finger_pings_without_guarding_while_another_steers),
        TOGETHER(the_keys_on_the_screen_write_any_ascii_password),
        TOGETHER(a_held_direction_moves_on_until_it_is_let_go_and_turns_no_switch_twice),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
