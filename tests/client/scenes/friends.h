/* Other players in the game's room, and waiting for what they do. A hosted room and bot allies keep real time, so
 * walks that have them do too. */
#pragma once

#include "walk.h"

#include "support/idle.h"

static Client *friends[PLAYERS_MAX];
static bool keeps_real_time;

static inline void update_friends(void) {
    for (int index = 0; index < PLAYERS_MAX; index++) {
        if (friends[index]) { client_update(friends[index], game->now, IDLE_CONTROLS); }
    }
}

static inline void pass(void) {
    if (keeps_real_time) { clock_sleep_until(clock_now() + micros_of(1)); }
    run(1);
    update_friends();
}

#define UNTIL(condition)                                                                                               \
    for (int waited = 0; !(condition); pass()) {                                                                       \
        if (waited++ > 60 * TICKS_PER_SECOND) { fail_msg("at '%s'. %s", top()->type->title, failure_text()); }         \
    }

static inline void await(const ScreenType *screen) { UNTIL(is_at(screen) && screen_age(top()) >= screen->menu_delay); }

/* Always by loopback, whatever host the invite names. */
static inline Client *bring_friend(const char *invite_text, const char *name, const char *password) {
    Invite invite = invite_of(invite_text);
    ClientConfig config = {.join = {.mode = invite.code.text[0] ? JOIN_BY_CODE : JOIN_QUICK, .code = invite.code},
                           .server = {IP_V4_LOOPBACK, invite.port},
                           .catalog = game->catalog};
    text_copy(config.join.name, sizeof config.join.name, name);
    text_copy(config.join.password, sizeof config.join.password, password);
    int index = 0;
    while (index < PLAYERS_MAX - 1 && friends[index]) { index++; }
    assert_null(friends[index]);
    friends[index] = client_create(&config, link_create_udp(&(Error){0}), game->now);
    UNTIL(client_frame(friends[index]));
    return friends[index];
}

static inline void dismiss_friends(void) {
    for (int index = 0; index < PLAYERS_MAX; index++) {
        client_destroy(friends[index]);
        friends[index] = NULL;
    }
}

static inline const ChatLine *latest_line(const Client *client) {
    const RoomTalk *talk = client_talk(client);
    return &talk->lines[(talk->line_count - 1) % CHAT_LINES_KEPT];
}

static inline int part_ways(void **state) {
    dismiss_friends();
    keeps_real_time = false;
    return tear_down(state);
}

#define TOGETHER(name) cmocka_unit_test_setup_teardown(name, set_up, part_ways)
