/* A hand-made client that says whatever it likes, against the real server. */
#include "link/memory_network.h"
#include "protocol/commands.h"
#include "protocol/join_messages.h"
#include "protocol/room_messages.h"
#include "server/server.h"
#include "support/drill.h"
#include "support/throwaway_proof.h"

#include <stdlib.h>

enum { DAMAGE = 10 };

typedef struct {
    Link *link;
    RoomCode code;
    int seat, visit;
    bool welcomed, closed;
    DisconnectReason reason;
} Rogue;

static struct {
    Catalog catalog;
    MemoryNetwork *network;
    Server *server;
    Micros now;
    Rogue rogues[3];
    int count;
    const World *world;
} bench;

static void listen_to(Rogue *rogue) {
    for (LinkEvent event; link_poll(rogue->link, bench.now, &event);) {
        Message message;
        Wire wire;
        if (event.kind == LINK_OPENED) {
            JoinRequest join = {.mode = JOIN_QUICK,
                                .level = {"drill"},
                                .difficulty = DIFFICULTY_NORMAL,
                                .proof = throwaway_proof(&event)};
            wire_join(message_begin(&message, TAG_JOIN), &join);
            message_send(&message, rogue->link, 0, CHANNEL_CONTROL);
        } else if (event.kind == LINK_CLOSED) {
            rogue->closed = true;
            rogue->reason = event.reason;
        } else if (message_open(&wire, &event) == TAG_WELCOME) {
            Welcome welcome = {0};
            wire_welcome(&wire, &welcome);
            *rogue = (Rogue){rogue->link, welcome.code, welcome.seat, welcome.visit, .welcomed = true};
            message_send_number(TAG_READY, welcome.visit, rogue->link, 0);
        }
    }
}

static void run(int ticks) {
    for (; ticks > 0; ticks--) {
        for (int index = 0; index < bench.count; index++) { link_flush(bench.rogues[index].link, bench.now); }
        Micros next = server_update(bench.server, bench.now);
        for (int index = 0; index < bench.count; index++) { listen_to(&bench.rogues[index]); }
        bench.now = next;
    }
}

static Rogue *join(void) {
    Rogue *rogue = &bench.rogues[bench.count++];
    *rogue = (Rogue){.link = link_create_memory(bench.network, (Faults){0})};
    link_dial(rogue->link, (Address){0}, bench.now);
    run(10);
    assert_true(rogue->welcomed);
    bench.world = server_world(bench.server, rogue->code);
    return rogue;
}

static const Seat *seat_of(const Rogue *rogue) { return &bench.world->seats[rogue->seat]; }

/* `count` copies of the command, the last for `ahead` ticks past the server's. */
static void send_commands(const Rogue *rogue, Command command, int count, Tick ahead) {
    CommandBatch batch = {.last = bench.world->tick + ahead, .snapshot = bench.world->tick, .count = count};
    for (int index = 0; index < count; index++) { batch.commands[index] = command; }
    Message message;
    wire_commands(message_begin(&message, TAG_COMMANDS), &batch, 0);
    message_send(&message, rogue->link, 0, CHANNEL_PLAY);
}

static void idle(int ticks) {
    for (; ticks > 0; ticks--) {
        for (int index = 0; index < bench.count; index++) { send_commands(&bench.rogues[index], 0, 1, 0); }
        run(1);
    }
}

/* Two players on the field, `lead` ticks before the first blow. */
static void open_bench(int lead) {
    bench.catalog = test_catalog(&(Drill){.damage = DAMAGE});
    bench.network = memory_network_create(1);
    bench.now = bench.count = 0;
    ServerKey key = server_key_generate();
    bench.server = server_create(&(ServerConfig){.catalog = &bench.catalog, .rooms_max = 1},
                                 link_listen_memory(bench.network, server_peers_for(1), &key), 0);
    join();
    join();
    idle(30);
    message_send_bare(TAG_START_RUN, bench.rogues[0].link, 0, CHANNEL_CONTROL);
    idle(60);
    idle((int)(world_boss(bench.world)->latest.from + DRILL_WIND_UP - lead - bench.world->tick));
}

static void close_bench(void) {
    for (int index = 0; index < bench.count; index++) { link_destroy(bench.rogues[index].link); }
    server_destroy(bench.server, bench.now);
    memory_network_destroy(bench.network);
    catalog_free(&bench.catalog);
}

static const Command CHARGE = HOLD_RIGHT | PRESS_SHOOT;

static void send_honestly(const Rogue *rogue) { send_commands(rogue, CHARGE, 1, 0); }

static void send_too_fast(const Rogue *rogue) {
    for (int ahead = 0; ahead < 20; ahead++) { send_commands(rogue, CHARGE, 1, ahead); }
}

static void send_for_the_future(const Rogue *rogue) {
    send_commands(rogue, CHARGE, COMMANDS_MAX, COMMANDS_MAX - 1);
    send_commands(rogue, PRESS_GUARD, COMMANDS_MAX, 30000);
}

static void send_twice(const Rogue *rogue) {
    send_honestly(rogue);
    send_honestly(rogue);
    send_commands(rogue, PRESS_DASH, COMMANDS_MAX, 0);
}

/* Runs and shoots through the first blow. Returns a digest of all that came of it. */
static uint64_t charge(void (*send)(const Rogue *)) {
    open_bench(30);
    for (int tick = 0; tick < 200; tick++) {
        send(&bench.rogues[0]);
        run(1);
        assert_int_equal(seat_of(&bench.rogues[0])->cursor, bench.world->tick - 1);
    }
    assert_true(bench.world->run.result.tallies[0].damage_dealt > 0);
    assert_int_equal(bench.world->run.result.tallies[0].damage_taken, DAMAGE);
    uint64_t hash = world_hash(bench.world);
    close_bench();
    return hash;
}

TEST(commands_sent_too_fast_gain_nothing) { assert_int_equal(charge(send_too_fast), charge(send_honestly)); }
TEST(commands_for_the_future_gain_nothing) { assert_int_equal(charge(send_for_the_future), charge(send_honestly)); }
TEST(commands_sent_twice_or_changed_gain_nothing) { assert_int_equal(charge(send_twice), charge(send_honestly)); }

TEST(an_impossible_command_ends_the_connection) {
    open_bench(100);
    send_commands(&bench.rogues[0], COMMAND_BITS + 1, 1, 0);
    run(3);
    assert_int_equal(bench.rogues[0].reason, DISCONNECT_BAD_MESSAGE);
    assert_false(bench.world->seats[0].taken);
    assert_false(bench.rogues[1].closed);
    close_bench();
}

TEST(a_client_cannot_send_its_own_state) {
    open_bench(100);
    Message message;
    wire_state(message_begin(&message, TAG_STATE), &(OwnState){bench.world->tick, seat_of(&bench.rogues[0])->state});
    message_send(&message, bench.rogues[0].link, 0, CHANNEL_PLAY);
    run(3);
    assert_int_equal(bench.rogues[0].reason, DISCONNECT_BAD_MESSAGE);
    close_bench();
}

TEST(holding_every_button_gains_no_speed_and_no_lasting_immunity) {
    open_bench(100);
    const PlayerState *player = &seat_of(&bench.rogues[0])->state;
    int exposed = 0;
    for (int tick = 0; tick < 90; tick++) {
        float before = player->position.x;
        send_commands(&bench.rogues[0], COMMAND_BITS, 1, 0);
        run(1);
        assert_true(fabsf(player->position.x - before) < bench.world->content->player.dash.speed + 0.01F);
        exposed += player->move != MOVE_DASH && player->parry_window == 0 && player->immunity == 0;
    }
    assert_true(exposed > 30);
    close_bench();
}

TEST(silence_is_no_shield_and_a_late_parry_undoes_nothing) {
    open_bench(60);
    const Rogue *rogue = &bench.rogues[0];
    int wounded = seat_of(rogue)->state.health - DAMAGE;
    run(60 + PAST_TICKS + 2);
    assert_int_equal(seat_of(rogue)->state.health, wounded);
    send_commands(rogue, PRESS_GUARD, COMMANDS_MAX, 0);
    run(4 * TICKS_PER_SECOND);
    assert_int_equal(seat_of(rogue)->state.move, MOVE_ABSENT);
    idle(30);
    assert_true(player_is_standing(&seat_of(rogue)->state));
    assert_int_equal(seat_of(rogue)->state.health, wounded);
    close_bench();
}

TEST(leaving_and_joining_again_does_not_undo_a_blow) {
    open_bench(5);
    int wounded = seat_of(&bench.rogues[1])->state.health - DAMAGE;
    for (int tick = 0; tick < 20; tick++) {
        send_commands(&bench.rogues[0], PRESS_GUARD, 1, 0);
        run(1);
    }
    assert_int_equal(bench.world->run.result.tallies[0].damage_taken, 0);
    link_close(bench.rogues[1].link, 0, DISCONNECT_LEFT);
    run(3);
    const Rogue *again = join();
    idle(30);
    assert_int_equal(seat_of(again)->state.health, wounded);
    close_bench();
}

TEST(random_commands_never_pass_the_present_or_leave_the_past) {
    open_bench(100);
    Random random = random_stream(1, 0);
    for (int tick = 0; tick < 3000; tick++) {
        send_commands(&bench.rogues[0], random_bits(&random) & COMMAND_BITS,
                      (int)random_below(&random, COMMANDS_MAX + 1), (Tick)random_below(&random, 400) - 200);
        send_commands(&bench.rogues[1], 0, 1, 0);
        run(1);
        assert_in_range(bench.world->tick - seat_of(&bench.rogues[0])->cursor, 0, PAST_TICKS + 1);
    }
    close_bench();
}

TEST(joining_over_and_over_cannot_fill_the_timeline) {
    open_bench(100);
    for (int visit = 0; visit < 100; visit++) {
        Rogue *rogue = &bench.rogues[bench.count++];
        *rogue = (Rogue){.link = link_create_memory(bench.network, (Faults){0})};
        link_dial(rogue->link, (Address){0}, bench.now);
        for (int waited = 0; !rogue->welcomed || !seat_of(rogue)->taken; run(1)) { assert_true(waited++ < 60); }
        link_close(rogue->link, 0, DISCONNECT_LEFT);
        run(1);
        link_destroy(bench.rogues[--bench.count].link);
        idle(1);
        int spawns = 0;
        for (int index = 0; index < bench.world->timeline.count; index++) {
            spawns += bench.world->timeline.records[index].kind == ORDER_SPAWN;
        }
        assert_in_range(spawns, 1, 8);
    }
    close_bench();
}

TEST(a_leader_who_claims_to_have_loaded_cannot_change_the_level_without_pause) {
    open_bench(100);
    Link *link = bench.rogues[0].link;
    for (int visit = 1; visit <= 50; visit++) {
        Message message;
        wire_level_choice(message_begin(&message, TAG_CHOOSE_LEVEL), &(LevelChoice){{"drill"}});
        message_send(&message, link, 0, CHANNEL_CONTROL);
        message_send_number(TAG_READY, visit, link, 0);
    }
    run(3);
    assert_in_range(bench.rogues[1].visit, 1, 8);
    close_bench();
}

TEST(a_client_that_acknowledges_nothing_is_dismissed_before_its_news_is_too_old_to_send) {
    open_bench(100);
    Rogue *rogue = &bench.rogues[1];
    for (int tick = 0; tick < 70 * TICKS_PER_SECOND && !rogue->closed; tick++) {
        send_commands(&bench.rogues[0], 0, 1, 0);
        message_send_bare(TAG_NEED_STATE, rogue->link, 0, CHANNEL_PLAY);
        run(1);
    }
    assert_true(rogue->closed && !bench.rogues[0].closed);
    assert_int_equal(rogue->reason, DISCONNECT_TOO_SLOW);
    close_bench();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commands_sent_too_fast_gain_nothing),
        cmocka_unit_test(commands_for_the_future_gain_nothing),
        cmocka_unit_test(commands_sent_twice_or_changed_gain_nothing),
        cmocka_unit_test(an_impossible_command_ends_the_connection),
        cmocka_unit_test(a_client_cannot_send_its_own_state),
        cmocka_unit_test(holding_every_button_gains_no_speed_and_no_lasting_immunity),
        cmocka_unit_test(silence_is_no_shield_and_a_late_parry_undoes_nothing),
        cmocka_unit_test(leaving_and_joining_again_does_not_undo_a_blow),
        cmocka_unit_test(random_commands_never_pass_the_present_or_leave_the_past),
        cmocka_unit_test(joining_over_and_over_cannot_fill_the_timeline),
        cmocka_unit_test(a_leader_who_claims_to_have_loaded_cannot_change_the_level_without_pause),
        cmocka_unit_test(a_client_that_acknowledges_nothing_is_dismissed_before_its_news_is_too_old_to_send),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
