/* Walks the screens with each device, on a simulated clock, against the embedded server and one on loopback. */
#include "walk.h"

#include "core/random.h"
#include "scenes/frame_watch.h"

static void join(const char *invite) {
    touch("Play together");
    touch("Enter an invite");
    type(invite);
    press(SDL_SCANCODE_RETURN);
}

TEST(the_menu_stops_solo_time) {
    start_solo();
    press(SDL_SCANCODE_ESCAPE);
    reach(&PAUSE_SCREEN);
    Tick paused_at = own_frame()->tick;
    run(120);
    assert_int_equal(own_frame()->tick, paused_at);

    press(SDL_SCANCODE_SPACE);
    run(6);
    assert_ptr_equal(top()->type, &FIGHT_SCREEN);
    assert_in_range(own_frame()->tick, paused_at + 5, paused_at + 7);
    assert_true(own_frame()->own->grounded);
    press(SDL_SCANCODE_SPACE);
    run(2);
    assert_false(own_frame()->own->grounded);

    send_event((SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    assert_ptr_equal(top()->type, &PAUSE_SCREEN);
}

TEST(f3_shows_and_hides_the_network_graph) {
    start_solo();
    press(SDL_SCANCODE_F3);
    run(2 * TICKS_PER_SECOND);
    draw();
    const NetGraph *graph = &game->workshop.net_graph;
    assert_true(graph->shown);
    assert_true(graph->samples[(graph->count - 1) % NET_GRAPH_SAMPLES].bytes_in > 0);
    press(SDL_SCANCODE_F3);
    assert_false(graph->shown);
}

static float jump_height(void) {
    float floor = own_frame()->own->position.y, top = floor;
    for (int tick = 0; tick < 55; tick++) {
        run(1);
        top = MAX(top, own_frame()->own->position.y);
    }
    return top - floor;
}

TEST(a_swipe_jumps_as_high_as_a_held_key) {
    start_solo();
    press(SDL_SCANCODE_SPACE);
    float tapped = jump_height();
    send_event((SDL_Event){.tfinger = {.type = SDL_FINGERDOWN, .x = 0.7F, .y = 0.7F}});
    run(3);
    send_event((SDL_Event){.tfinger = {.type = SDL_FINGERUP, .x = 0.7F, .y = 0.5F}});
    float swiped = jump_height();
    send_event((SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.scancode = SDL_SCANCODE_SPACE}});
    assert_float_equal(swiped, jump_height(), 0.001F);
    assert_true(swiped > tapped + 1);
}

TEST(a_two_finger_tap_shoots_out_of_the_guard_that_it_began) {
    start_solo();
    int energy = own_frame()->own->energy;
    send_event((SDL_Event){.tfinger = {.type = SDL_FINGERDOWN, .fingerId = 1, .x = 0.7F, .y = 0.7F}});
    run(3);
    assert_int_equal(own_frame()->own->move, MOVE_GUARD);
    touch_at(vec(0.8F, 0.7F));
    run(3);
    assert_true(own_frame()->own->energy < energy);
}

TEST(a_slow_frame_keeps_a_press_on_its_own_tick) {
    start_solo();
    SDL_Event guard = {.key = {.type = SDL_KEYDOWN, .keysym.scancode = SDL_SCANCODE_K}};
    shell_handle(game->shell, &guard, game->now + micros_of(4));
    update_to(game->now + micros_of(12));
    assert_int_equal(own_frame()->own->move, MOVE_GUARD);
    assert_in_range(own_frame()->own->move_age, 7, 8);
}

TEST(after_defeat_one_press_retries_within_two_seconds) {
    start_solo();
    while (is_at(&FIGHT_SCREEN)) { run(1); }
    int attempt = own_frame()->attempt;
    Micros lost_at = game->now;
    press(SDL_SCANCODE_SPACE); /* Meant for the fight. */
    reach(&DEFEAT_SCREEN);
    assert_int_equal(own_frame()->attempt, attempt);
    press(SDL_SCANCODE_RETURN);
    reach(&FIGHT_SCREEN);
    while (!player_is_standing(own_frame()->own)) { run(1); }
    assert_int_equal(own_frame()->attempt, attempt + 1);
    assert_true(game->now - lost_at < 2 * MICROS_PER_SECOND);
}

TEST(touch_alone_wins_with_allies_and_leaves) {
    game->options.autoplay = true;
    touch("Levels");
    touch("Difficulty"); /* Its middle is on its left arrow. */
    touch("Bot allies");
    touch("Cinder");
    assert_ptr_equal(top()->type, &LEVELS_SCREEN);
    touch("The Forgemaster");
    touch("The Forgemaster");
    reach(&FIGHT_SCREEN);
    assert_true(own_frame()->avatars[PLAYERS_MAX - 1].seated);
    assert_int_equal(own_frame()->difficulty, DIFFICULTY_STORY);
    touch("II");
    touch("Resume");
    reach(&VICTORY_SCREEN);
    touch("Quit to title");
    touch("Quit");
    assert_true(shell_has_quit(game->shell));
}

TEST(a_click_must_begin_and_end_on_its_button) {
    mouse(SDL_MOUSEBUTTONDOWN, "Start");
    mouse(SDL_MOUSEBUTTONUP, "Quit");
    assert_false(shell_has_quit(game->shell));
    mouse(SDL_MOUSEBUTTONDOWN, "Quit");
    mouse(SDL_MOUSEBUTTONUP, "Quit");
    assert_true(shell_has_quit(game->shell));
}

static void hover(const char *label) {
    Vec at = place_of(label);
    send_event((SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = (int)(at.x * 320), .y = (int)(at.y * 240)}});
}

TEST(the_mouse_takes_the_focus_only_by_moving) {
    hover("Quit");
    hover("Quit");
    assert_string_equal(menu_focused(&top()->menu)->label, "Start");
    hover("Play together");
    assert_string_equal(menu_focused(&top()->menu)->label, "Play together");
}

TEST(a_pad_alone_types_plays_and_pauses_by_being_pulled) {
    SDL_Joystick *pad = plug_pad();
    push(pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN, 2);
    push(pad, SDL_CONTROLLER_BUTTON_A, 1);
    push(pad, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, 1);
    push(pad, SDL_CONTROLLER_BUTTON_A, 1);
    reach(&INVITE_SCREEN);
    push(pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN, 1);
    push(pad, SDL_CONTROLLER_BUTTON_A, 1);
    push(pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN, 1);
    push(pad, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, 1);
    push(pad, SDL_CONTROLLER_BUTTON_A, 1);
    assert_string_equal(typed()->text, "2e");
    push(pad, SDL_CONTROLLER_BUTTON_B, 2);
    push(pad, SDL_CONTROLLER_BUTTON_DPAD_UP, 2);
    push(pad, SDL_CONTROLLER_BUTTON_A, 1);
    reach(&FIGHT_SCREEN);
    push(pad, SDL_CONTROLLER_BUTTON_B, 1);
    assert_ptr_equal(top()->type, &FIGHT_SCREEN);
    pull_pad(pad);
    assert_ptr_equal(top()->type, &PAUSE_SCREEN);
}

TEST(a_bad_invite_is_explained_and_kept_for_mending) {
    join("127.0.0.1:0é");
    reach(&INVITE_SCREEN);
    assert_contains(typed()->problem.text, "is not a server address");
    press(SDL_SCANCODE_BACKSPACE);
    assert_string_equal(typed()->text, "127.0.0.1:0");

    char flood[1000] = "";
    memset(flood, 'x', sizeof flood - 1);
    SDL_SetClipboardText(flood);
    touch("Paste");
    assert_contains(typed()->problem.text, "too long");
    assert_string_equal(typed()->text, "127.0.0.1:0");
    SDL_SetClipboardText("127.0.0.1/ABCDEFGH23\r\nsee you there");
    touch("Paste");
    assert_string_equal(typed()->text, "127.0.0.1/ABCDEFGH23");
}

TEST(online_the_leader_starts_the_menu_stops_nothing_and_the_end_is_explained) {
    start_server(NULL);
    join(server_address.text);
    reach(&ROOM_LIST_SCREEN);
    touch("Quick match");
    reach(&LOBBY_SCREEN);
    touch("Copy invite");
    char *copied = SDL_GetClipboardText();
    Invite invite;
    assert_true(invite_is_link(copied));
    assert_true(invite_parse(copied, &invite, &(Error){0}));
    assert_int_equal(strlen(invite.code.text), ROOM_CODE_LENGTH);
    SDL_free(copied);

    touch("Start");
    reach(&FIGHT_SCREEN);
    press(SDL_SCANCODE_ESCAPE);
    reach(&PAUSE_SCREEN);
    Tick opened_at = own_frame()->tick;
    run(60);
    assert_true(own_frame()->tick > opened_at + 50);

    stop_server();
    reach(&FAILURE_SCREEN); /* Once it has waited in vain for a restart. */
    assert_string_equal(failure_text(), disconnect_explain(DISCONNECT_SERVER_STOPPING, 0).text);
    press(SDL_SCANCODE_ESCAPE);
    assert_ptr_equal(top()->type, &TITLE_SCREEN);
}

TEST(a_locked_server_asks_for_its_password) {
    start_server("sesame");
    join(server_address.text);
    reach(&PASSWORD_SCREEN);
    assert_string_equal(typed()->problem.text, "");
    type("barley");
    press(SDL_SCANCODE_RETURN);
    reach(&PASSWORD_SCREEN);
    assert_contains(typed()->problem.text, "wrong");
    type("sesame");
    press(SDL_SCANCODE_RETURN);
    reach(&ROOM_LIST_SCREEN);
    touch("Quick match");
    reach(&LOBBY_SCREEN);
}

TEST(no_storm_of_input_breaks_a_screen) {
    static const SDL_Scancode KEYS[] = {SDL_SCANCODE_UP,       SDL_SCANCODE_DOWN,   SDL_SCANCODE_LEFT,
                                        SDL_SCANCODE_RIGHT,    SDL_SCANCODE_RETURN, SDL_SCANCODE_ESCAPE,
                                        SDL_SCANCODE_BACKSPACE};
    Random random = random_stream(1, 0);
    for (int step = 0; step < 1500; step++) {
        /* A hosted room keeps real time, which this clock would outrun. */
        if (is_at(&JOIN_MENU_SCREEN)) { touch(step % 2 ? "Back" : "Enter an invite"); }
        /* Keeps whatever is typed from being an address. */
        if (is_at(&INVITE_SCREEN)) { entry_start(typed(), "?????", 64, false); }
        if (random_chance(&random, 0.3F) && !is_at(&INVITE_SCREEN)) {
            touch_at(vec(random_between(&random, 0, 1), random_between(&random, 0, 1)));
        } else {
            press(KEYS[random_below(&random, COUNT_OF(KEYS))]);
        }
        if (step % 3 == 0) { run(is_at(&LOADING_SCREEN) && step % 60 ? 0 : 4); }
        assert_true(!top()->type->shows_fight || own_frame());
        assert_string_equal(failure_text(), "");
    }
}

TEST(only_a_steadily_slow_renderer_counts_as_slow) {
    FrameWatch stalls = {0}, waits = {0}, crawls = {0};
    bool noticed = false;
    for (int frame = 0; frame < 100; frame++) {
        assert_false(frame_watch_is_slow(&stalls, frame % 10 < 3 ? 500000 : 16700, 16667));
        assert_false(frame_watch_is_slow(&waits, 33400, 33333));
        noticed = frame < 10 ? frame_watch_is_slow(&crawls, 40000, 16667) : noticed;
    }
    assert_true(noticed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(the_menu_stops_solo_time),
        WALK(f3_shows_and_hides_the_network_graph),
        WALK(a_swipe_jumps_as_high_as_a_held_key),
        WALK(a_two_finger_tap_shoots_out_of_the_guard_that_it_began),
        WALK(a_slow_frame_keeps_a_press_on_its_own_tick),
        WALK(after_defeat_one_press_retries_within_two_seconds),
        WALK(touch_alone_wins_with_allies_and_leaves),
        WALK(a_click_must_begin_and_end_on_its_button),
        WALK(the_mouse_takes_the_focus_only_by_moving),
        WALK(a_pad_alone_types_plays_and_pauses_by_being_pulled),
        WALK(a_bad_invite_is_explained_and_kept_for_mending),
        WALK(online_the_leader_starts_the_menu_stops_nothing_and_the_end_is_explained),
        WALK(a_locked_server_asks_for_its_password),
        WALK(no_storm_of_input_breaks_a_screen),
        cmocka_unit_test(only_a_steadily_slow_renderer_counts_as_slow),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
