/* A dedicated server sleeps through the tick between two snapshots, and no player may be able to tell. */
#include "support/idle.h"
#include "support/room_bench.h"

enum { ROOMS = 4, WATCHED_TICKS = 4 * TICKS_PER_SECOND };

typedef struct {
    int wakes;
    Tick trail;         /* Of the screens behind their rooms, summed over each second tick. */
    int64_t round_trip; /* As the server measures it: the sum of its histogram. */
} Watch;

/* Screens are updated on every tick, and the server only when it has asked to be. */
static void watch_for(RoomBench *bench, Tick ticks, Watch *watch) {
    for (Tick tick = ticks_in(bench->now), end = tick + ticks; tick < end; tick++) {
        if (micros_of(tick) >= bench->now) {
            bench->now = server_update(bench->server, micros_of(tick));
            watch->wakes++;
        }
        for (const Visitor *visitor = bench->visitors; visitor < bench->visitors + bench->count; visitor++) {
            client_update(visitor->client, micros_of(tick), IDLE_CONTROLS);
            if (!visitor_plays(visitor) || tick % 2) { continue; }
            watch->trail +=
                server_world(bench->server, visitor_code(visitor))->tick - client_frame(visitor->client)->tick;
        }
    }
}

/* The rooms open on odd and even ticks, and each has another route. */
static Watch watch_rooms(bool pairs_ticks) {
    RoomBench *bench = room_bench_create((ServerConfig){.rooms_max = ROOMS, .pairs_ticks = pairs_ticks});
    Watch watch = {0};
    for (int room = 0; room < ROOMS; room++) {
        Visitor *visitor = room_bench_dial(bench, (ClientConfig){.join = {JOIN_NEW_ROOM, .level = {"drill"}}});
        link_set_memory_faults(visitor->link, (Faults){.round_trip = (100 + 17 * room) * MICROS_PER_MILLI});
        watch_for(bench, 2 * TICKS_PER_SECOND + 1, &watch);
    }
    watch_for(bench, WATCHED_TICKS, &watch);
    watch = (Watch){.round_trip = -server_counts(bench->server).round_trips.sum};
    watch_for(bench, WATCHED_TICKS, &watch);
    watch.round_trip += server_counts(bench->server).round_trips.sum;
    assert_int_equal(server_counts(bench->server).ticks_late, 0);
    for (int room = 0; room < ROOMS; room++) {
        assert_true(visitor_plays(&bench->visitors[room]));
        assert_int_equal(client_stats(bench->visitors[room].client)->ticks_mispredicted, 0);
    }
    room_bench_destroy(bench);
    return watch;
}

TEST(it_wakes_half_as_often_and_no_screen_is_further_behind) {
    Watch plain = watch_rooms(false), paired = watch_rooms(true);
    assert_int_equal(plain.wakes, WATCHED_TICKS);
    assert_int_equal(paired.wakes, WATCHED_TICKS / 2);
    assert_in_range(paired.trail, 1,
                    plain.trail + WATCHED_TICKS / 4); /* One room a tick behind would add twice that. */
    assert_in_range(paired.round_trip, plain.round_trip * 95 / 100, plain.round_trip * 105 / 100);
}

TEST(a_newcomer_is_answered_on_every_tick) {
    RoomBench *bench = room_bench_create((ServerConfig){.rooms_max = ROOMS, .pairs_ticks = true});
    room_bench_join(bench, 0, (JoinRequest){JOIN_NEW_ROOM, .level = {"drill"}});
    Micros before = bench->now;
    room_bench_run(bench, 1);
    assert_int_equal(ticks_in(bench->now) - ticks_in(before), 2);
    room_bench_dial(bench, (ClientConfig){.join = {JOIN_NEW_ROOM, .level = {"drill"}}});
    before = bench->now;
    room_bench_run(bench, 1);
    assert_int_equal(ticks_in(bench->now) - ticks_in(before), 1);
    room_bench_destroy(bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_wakes_half_as_often_and_no_screen_is_further_behind),
        cmocka_unit_test(a_newcomer_is_answered_on_every_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
