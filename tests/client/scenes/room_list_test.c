/* The screen of a server's open rooms. */
#include "hand.h"

static void browse(void) {
    pick("Play together");
    pick("Enter an invite");
    type(server_address.text);
    pick("Join");
    await(&ROOM_LIST_SCREEN);
}

static const char *title_of(const Client *client) { return client_frame(client)->content->level.title; }

static bool is_with(const Client *client) {
    return strcmp(client_status(client)->code.text, session_status(own_session())->code.text) == 0;
}

/* The lobby would have to load each level's art. */
static void await_welcome(void) { UNTIL(session_status(own_session())->code.text[0]); }

static void leave(void) { go(next_is(NEXT_TITLE)); }

static Client *open_room_at(const char *level) {
    Client *leader = bring_friend(server_address.text, "Ada", "");
    LevelChoice choice = {.difficulty = DIFFICULTY_STORY};
    name_set(&choice.level, level);
    client_choose_level(leader, choice);
    client_set_open(leader, false);
    UNTIL(!client_status(leader)->is_open && client_frame(leader) &&
          strcmp(client_frame(leader)->content->level.id.text, level) == 0);
    return leader;
}

TEST(each_device_alone_joins_watches_and_opens_a_private_room) {
    start_server_as(server_key_generate(), 8, 0, NULL);
    Client *first = open_room_at("cinder"), *second = open_room_at("janus");
    client_set_open(first, true);
    client_set_open(second, true);
    static const Device DEVICES[] = {DEVICE_KEYS, DEVICE_PAD, DEVICE_TOUCH};
    for (size_t index = 0; index < COUNT_OF(DEVICES); index++) {
        take_up(DEVICES[index]);
        browse();
        pick(title_of(second));
        await_welcome();
        assert_true(is_with(second) && client_frame(second)->spectators == 0);
        leave();
        browse();
        pick("Last room");
        await_welcome();
        assert_true(is_with(second));
        leave();
        browse();
        pick("Private room");
        await_welcome();
        assert_false(is_with(first) || is_with(second) || session_status(own_session())->is_open);
        leave();
        browse();
        pick("Watch");
        await_welcome();
        assert_true(is_with(first));
        UNTIL(client_frame(first)->spectators == 1);
        leave();
        put_down();
    }
}

TEST(the_list_follows_the_server_and_the_focus_stays_with_its_room) {
    start_server_as(server_key_generate(), 8, 0, NULL);
    Client *first = open_room_at("cinder"), *second = open_room_at("janus");
    client_set_open(second, true);
    take_up(DEVICE_KEYS);
    browse();
    top()->menu.focus = item_labelled(title_of(second));
    client_set_open(first, true);
    UNTIL(item_labelled(title_of(first)) != NO_ITEM);
    for (int tick = 0; tick < 20 * TICKS_PER_SECOND; tick++) { pass(); } /* Longer than the server waits in silence. */
    navigate(NAVIGATE_CONFIRM);
    await_welcome();
    assert_true(is_with(second));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TOGETHER(each_device_alone_joins_watches_and_opens_a_private_room),
        TOGETHER(the_list_follows_the_server_and_the_focus_stays_with_its_room),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
