/* Boards, caps, draining and floods: the real server and clients over UDP on loopback, on a simulated clock. */
#include "bot/bot.h"
#include "core/random.h"
#include "platform/clock.h"
#include "platform/udp.h"
#include "protocol/join_messages.h"
#include "protocol/room_messages.h"
#include "server/server_admin.h"
#include "support/throwaway_proof.h"
#include "support/udp_link.h"
#include "support/venue.h"

#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static Catalog catalog;
static struct {
    Server *server;
    Address address;
    Micros now;
    int count;
    Client *clients[GUESTS_MAX];
    Bot *bots[GUESTS_MAX];
} bench;

static void open_bench(AddressCap cap, int rooms_max) {
    Error error;
    ServerKey key = server_key_generate();
    Link *link = link_listen_udp((Address){.host = IP_V4_LOOPBACK}, server_peers_for(rooms_max), &key, &error);
    link_guard(link, cap);
    memset(&bench, 0, sizeof bench);
    bench.address = link_address(link);
    bench.now = MICROS_PER_SECOND;
    bench.server = server_create(&(ServerConfig){.catalog = &catalog, .rooms_max = rooms_max, .per_address = cap}, link,
                                 bench.now);
}

static void close_bench(void) {
    for (int index = 0; index < bench.count; index++) {
        client_destroy(bench.clients[index]);
        bot_destroy(bench.bots[index]);
    }
    server_destroy(bench.server, bench.now);
}

static void update_clients(void) {
    for (int index = 0; index < bench.count; index++) {
        client_update(bench.clients[index], bench.now, bot_controls(bench.bots[index]));
    }
}

static void run(int ticks) {
    for (; ticks > 0; ticks--) {
        update_clients();
        bench.now = server_update(bench.server, bench.now);
    }
}

static Client *join(Skill skill) {
    Error error;
    ClientConfig config = {
        .join = {JOIN_QUICK, .level = {"drill"}, .party = 1}, .server = bench.address, .catalog = &catalog};
    Client *client = client_create(&config, link_create_udp(&error), bench.now);
    bench.bots[bench.count] = bot_create((BotConfig){.skill = skill});
    bench.clients[bench.count++] = client;
    run(20);
    return client;
}

static Link *dial(void) {
    Error error;
    Link *link = link_create_udp(&error);
    link_dial(link, bench.address, bench.now);
    return link;
}

TEST(a_full_board_of_the_longest_names_arrives_in_order_and_the_last_question_is_answered) {
    open_bench((AddressCap){0}, 1);
    for (int run = 0; run < 25; run++) {
        BestTime time = {
            catalog_find(&catalog, "drill")->board, DIFFICULTY_BRUTAL, PLAYERS_MAX, {INT32_MAX - run * 7 % 25}};
        for (int seat = 0; seat < PLAYERS_MAX; seat++) {
            snprintf(time.entry.names[seat], PLAYER_NAME_SIZE, "%047d", seat);
        }
        server_post_time(bench.server, &time);
    }
    Client *client = join(SKILL_IDLE);
    const RoomTalk *talk = client_talk(client);
    for (int question = 0; question < 100; question++) {
        client_ask_for_board(client, (BoardChoice){{"nowhere"}, DIFFICULTY_BRUTAL, 1});
    }
    client_ask_for_board(client, (BoardChoice){{"drill"}, DIFFICULTY_BRUTAL, PLAYERS_MAX});
    run(40);
    assert_in_range(talk->board_count, 1, 3);
    assert_int_equal(talk->board.count, BOARD_SIZE);
    for (int place = 0; place < BOARD_SIZE; place++) {
        assert_int_equal(talk->board.entries[place].millis, INT32_MAX - 24 + place);
        assert_string_equal(talk->board.entries[place].names[3], path_format("%047d", 3).text);
    }
    client_ask_for_board(client, (BoardChoice){{"drill"}, DIFFICULTY_STORY, PLAYERS_MAX});
    run(40);
    assert_int_equal(talk->board.count, 0);
    close_bench();
}

TEST(a_connection_past_the_cap_is_told_so) {
    open_bench((AddressCap){2}, 4);
    assert_false(is_closed(join(SKILL_IDLE)) || is_closed(join(SKILL_IDLE)));
    assert_int_equal(client_status(join(SKILL_IDLE))->reason, DISCONNECT_TOO_MANY);
    assert_int_equal(server_counts(bench.server).refusals[DISCONNECT_TOO_MANY], 1);
    close_bench();
}

static int count_answered(AddressCap cap) {
    open_bench(cap, 4);
    Link *links[30];
    for (size_t index = 0; index < COUNT_OF(links); index++) { links[index] = dial(); }
    run(5 * TICKS_PER_SECOND);
    assert_int_equal(client_status(join(SKILL_IDLE))->state, CLIENT_PLAYING);
    int answered = 0;
    for (size_t index = 0; index < COUNT_OF(links); index++) {
        link_poll(links[index], bench.now, &(LinkEvent){0});
        answered += link_traffic(links[index]).bytes_in > 0;
        link_destroy(links[index]);
    }
    close_bench();
    return answered;
}

TEST(half_open_connections_count_against_their_address_until_they_are_reaped) {
    assert_int_equal(count_answered((AddressCap){2}), 2 + 8);
    assert_int_equal(count_answered((AddressCap){2, .spares_private = true}), 30);
}

TEST(a_drain_lets_the_fight_end_and_lets_no_other_begin) {
    open_bench((AddressCap){0}, 4);
    Client *fighter = join(SKILL_EXPERT);
    server_drain(bench.server, bench.now);
    assert_int_equal(client_status(join(SKILL_IDLE))->reason, DISCONNECT_SERVER_STOPPING);
    int ticks = 0;
    for (; client_frame(fighter)->run == RUN_FIGHTING && !is_closed(fighter) && ticks < 10000; ticks++) { run(1); }
    assert_int_equal(client_frame(fighter)->run, RUN_VICTORY);
    assert_true(ticks > 5 * TICKS_PER_SECOND);
    client_start_run(fighter);
    run(4 * TICKS_PER_SECOND);
    assert_int_equal(client_status(fighter)->reason, DISCONNECT_SERVER_STOPPING);
    close_bench();
}

static void send_junk(UdpSocket *socket, Random *random) {
    uint8_t junk[200];
    for (size_t at = 0; at < sizeof junk; at++) { junk[at] = (uint8_t)random_below(random, 256); }
    if (junk[2] & 1) { junk[0] = junk[1] = UINT8_MAX; } /* As a request to connect begins. */
    udp_send(socket, bench.address, junk, (size_t)junk[3] % sizeof junk);
}

/* Makes a room, leaves it, and comes straight back. */
static int churn(Link *link) {
    for (LinkEvent event; link_poll(link, bench.now, &event);) {
        if (event.kind != LINK_OPENED) {
            link_dial(link, bench.address, bench.now);
            return event.kind == LINK_MESSAGE;
        }
        Message message;
        wire_join(message_begin(&message, TAG_JOIN), &(JoinRequest){JOIN_NEW_ROOM, .proof = throwaway_proof(&event)});
        message_send(&message, link, 0, CHANNEL_CONTROL);
    }
    return 0;
}

TEST(a_fight_stays_on_time_in_a_flood_of_junk_and_joins) {
    enum { TICKS = 120, JUNK_PER_TICK = 100, JOINERS = 100 };
    open_bench((AddressCap){0}, 256);
    Client *fighter = join(SKILL_MASHER);
    run(TICKS_PER_SECOND);
    const World *world = server_world(bench.server, client_status(fighter)->code);
    Error error;
    UdpSocket *socket = udp_open((Address){.host = IP_V4_LOOPBACK}, &error);
    Random random = random_stream(1, 1);
    Link *joiners[JOINERS];
    for (int index = 0; index < JOINERS; index++) { joiners[index] = dial(); }
    int joins = 0;
    Micros spent = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        for (int index = 0; index < JOINERS; index++) { joins += churn(joiners[index]); }
        for (int index = 0; index < JUNK_PER_TICK; index++) { send_junk(socket, &random); }
        update_clients();
        Micros before = clock_thread_time();
        bench.now = server_update(bench.server, bench.now);
        spent += clock_thread_time() - before;
        assert_in_range(world->tick - world->seats[0].cursor, 0, 8);
    }
    print_message("%d joins; %d us of processor time a tick\n", joins, (int)(spent / TICKS));
    assert_true(joins > 2 * JOINERS);
    assert_true(spent < micros_of(TICKS));
    assert_int_equal(client_stats(fighter)->reconnects, 0);
    for (int index = 0; index < JOINERS; index++) { link_destroy(joiners[index]); }
    udp_close(socket);
    close_bench();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_board_of_the_longest_names_arrives_in_order_and_the_last_question_is_answered),
        cmocka_unit_test(a_connection_past_the_cap_is_told_so),
        cmocka_unit_test(half_open_connections_count_against_their_address_until_they_are_reaped),
        cmocka_unit_test(a_drain_lets_the_fight_end_and_lets_no_other_begin),
        cmocka_unit_test(a_fight_stays_on_time_in_a_flood_of_junk_and_joins),
    };
    catalog = test_catalog(&(Drill){.health = 600});
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    catalog_free(&catalog);
    return failures;
}
