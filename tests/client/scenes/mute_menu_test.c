/* Muting another player for oneself. */
#include "friends.h"

#include "scenes/online/mute_menu.h"

static const char *last_shown(void) {
    Chat chat = {.session = own_session(), .profile = game->profile};
    chat_follow(&chat, window.audio, game->now);
    return chat_last_said(&chat) ? chat_last_said(&chat)->text : "";
}

static void hear(Client *speaker, const char *text) {
    client_say(speaker, text);
    UNTIL(client_talk(session_client(own_session()))->line_count &&
          strcmp(latest_line(session_client(own_session()))->text, text) == 0);
}

TEST(a_muted_player_stays_unseen_under_a_new_name_and_in_the_next_launch) {
    profile_open(game->profile);
    start_server(NULL);
    join_by(invite_of(server_address.text));
    await(&LOBBY_SCREEN);
    Client *pest = bring_friend(server_address.text, "Pest", ""), *bo = bring_friend(server_address.text, "Bo", "");
    hear(session_client(own_session()), "mine");
    assert_int_equal(item_labelled("Mute"), NO_ITEM);
    hear(bo, "hello");
    hear(pest, "spam");
    touch("Mute");
    await(&MUTE_MENU_SCREEN);
    draw();
    touch("Pest");
    assert_string_equal(last_shown(), "hello");
    client_rename(pest, "Angel");
    hear(pest, "more spam");
    assert_string_equal(last_shown(), "hello");
    UNTIL(strcmp(latest_line(bo)->text, "more spam") == 0);

    Profile *later = profile_create(&game->notice);
    profile_open(later);
    assert_true(mutes_include(&later->book.mutes, latest_line(bo)->from));
    profile_destroy(later);
    touch("Pest");
    assert_string_equal(last_shown(), "more spam");
}

TEST(two_windows_keep_each_others_mutes) {
    static Mutes stored, before, after;
    const MutedPlayer kept = {{"kept"}}, lifted = {{"lifted"}}, added = {{"added"}};
    mutes_set(&before, &lifted, true);
    stored = before;
    mutes_set(&stored, &kept, true);
    mutes_set(&after, &added, true);
    mutes_merge(&stored, &before, &after);
    assert_true(stored.count == 2 && mutes_include(&stored, kept.identity) && mutes_include(&stored, added.identity));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TOGETHER(a_muted_player_stays_unseen_under_a_new_name_and_in_the_next_launch),
        TOGETHER(two_windows_keep_each_others_mutes),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
