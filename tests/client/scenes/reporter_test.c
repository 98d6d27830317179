/* Saving a report from the game. */
#include "couch.h"

#include "qa/verify.h"
#include "replay/player_report.h"
#include "scenes/reporter.h"

#include <sodium.h>

/* The path that the notice gives. */
static Path reported_path(void) {
    assert_contains(game->notice.text.text, reports_folder().text);
    assert_false(game->notice.is_problem);
    Path path = path_format("%s", strstr(game->notice.text.text, reports_folder().text));
    game->notice.text = (Line){""};
    return path;
}

static json_t *note_of(const Path *path) {
    Bytes file = bytes_of_file(path->text);
    ReportHead head;
    assert_true(player_report_read(file, &head, &(Error){0}) && head.note);
    free(file.data);
    return head.note;
}

static const char *text_of(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static Error finding_of(const Path *path) {
    Error finding;
    Replay *replay = replay_open(path->text, &finding);
    if (!replay || replay_verify(replay, &finding) != VERIFIED) { fail_msg("%s", finding.text); }
    assert_true(replay->is_whole);
    replay_close(replay);
    return finding;
}

TEST(a_key_saves_a_solo_fight_that_can_be_run_again_whole_and_watched) {
    profile_open(game->profile);
    game->profile->settings.values[SETTING_SHAKE] = 25;
    game->setup.allies = 1;
    start_solo();
    press(SDL_SCANCODE_J);
    run(30);
    press(SDL_SCANCODE_F8);
    assert_true(is_at(&FIGHT_SCREEN));
    Path path = reported_path();
    assert_contains(finding_of(&path).text, "all ");
    json_t *note = note_of(&path);
    assert_string_equal(text_of(note, "version"), RIPOSTE_VERSION);
    assert_int_equal(json_integer_value(json_object_get(json_object_get(note, "settings"), "shake")), 25);
    json_decref(note);

    go(next_is(NEXT_TITLE));
    send_event((SDL_Event){.drop = {.type = SDL_DROPFILE, .file = path.text}});
    assert_non_null(viewer_in(top()));
}

TEST(a_finger_and_a_pad_each_save_another_from_the_menu) {
    profile_open(game->profile);
    start_solo();
    go(next_is(NEXT_PAUSE));
    reach(&PAUSE_SCREEN);
    touch("Report");
    Path first = reported_path();
    go(next_is(NEXT_PAUSE));
    SDL_Joystick *pad = plug_pad();
    for (int step = 0; strcmp(menu_focused(&top()->menu)->label, "Report") != 0; step++) {
        assert_true(step < 4);
        push(pad, SDL_CONTROLLER_BUTTON_DPAD_UP, 1);
    }
    push(pad, SDL_CONTROLLER_BUTTON_A, 1);
    Path second = reported_path();
    pull_pad(pad);
    assert_string_not_equal(first.text, second.text);
    finding_of(&first);
    finding_of(&second);
}

static bool holds(Bytes file, const void *bytes, size_t size) {
    for (size_t at = 0; at + size <= file.size; at++) {
        if (memcmp(file.data + at, bytes, size) == 0) { return true; }
    }
    return false;
}

/* As it is, or as the player's files spell it. */
static void assert_lacks(Bytes file, const void *secret, size_t size) {
    char hex[129];
    assert_false(sodium_is_zero(secret, size));
    assert_false(holds(file, secret, size));
    assert_false(holds(file, sodium_bin2hex(hex, sizeof hex, secret, size), 2 * size));
}

TEST(an_online_couch_is_reported_with_both_parts_and_no_secret) {
    static const char PASSWORD[] = "open sesame", SAID[] = "meet me in the other room";
    profile_open(game->profile);
    gather(2);
    assert_true(game->profile->couch.players[0].device[0]);
    start_server(PASSWORD);
    text_copy(game->keyring.password, sizeof game->keyring.password, PASSWORD);
    game->options.unattended = true;
    go(next_play(
        (SessionSetup){SESSION_JOIN, {"tutorial"}, .invite = invite_of(server_address.text), .opens_private = true}));
    await_all_ready();
    client_say(session_client(own_session()), SAID);
    hold_for(1, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, TICKS_PER_SECOND);
    ClientStatus status = *session_status(own_session());
    press(SDL_SCANCODE_F8);
    Path during = reported_path();
    assert_contains(finding_of(&during).text, " and player 2's");

    go(next_is(NEXT_TITLE));
    Invite wrong = invite_of(server_address.text);
    wrong.code = (RoomCode){"ZZZZZZ"};
    join_by(wrong);
    await(&FAILURE_SCREEN);
    touch("Report");
    Path after = reported_path();
    const Path *paths[] = {&during, &after};
    for (size_t index = 0; index < COUNT_OF(paths); index++) {
        json_t *note = note_of(paths[index]), *network = json_object_get(note, "network");
        assert_string_equal(text_of(network, "state"), index ? "closed" : "playing");
        assert_int_equal(json_array_size(json_object_get(json_object_get(network, "last_seconds"), "bytes_in")) > 0,
                         !index);
        json_decref(note);
        Bytes file = bytes_of_file(paths[index]->text);
        assert_true(holds(file, game->profile->name, strlen(game->profile->name))); /* The search can find. */
        Fingerprint fingerprint = fingerprint_of(&status.server_key);
        const char *texts[] = {PASSWORD,         SAID,
                               status.code.text, wrong.code.text,
                               "127.0.0.1",      fingerprint.text,
                               home.text,        game->profile->couch.players[0].device};
        for (size_t text = 0; text < COUNT_OF(texts); text++) { assert_lacks(file, texts[text], strlen(texts[text])); }
        assert_lacks(file, &status.token, sizeof status.token);
        assert_lacks(file, &status.server_key, sizeof status.server_key);
        assert_lacks(file, game->profile->book.host_secret, sizeof game->profile->book.host_secret);
        free(file.data);
    }
}

TEST(before_any_run_it_holds_only_the_note_and_a_folder_that_cannot_be_made_is_reported) {
    profile_open(game->profile);
    Path blocker = scratch_file(&home, "riposte/reports", "");
    press(SDL_SCANCODE_F8);
    assert_true(game->notice.is_problem);
    assert_contains(game->notice.text.text, "The report was not saved");
    file_remove(blocker.text);
    press(SDL_SCANCODE_F8);
    Error error;
    assert_null(replay_open(reported_path().text, &error));
    assert_contains(error.text, "the report holds no replay");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TOGETHER(a_key_saves_a_solo_fight_that_can_be_run_again_whole_and_watched),
        TOGETHER(a_finger_and_a_pad_each_save_another_from_the_menu),
        TOGETHER(an_online_couch_is_reported_with_both_parts_and_no_secret),
        TOGETHER(before_any_run_it_holds_only_the_note_and_a_folder_that_cannot_be_made_is_reported),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
