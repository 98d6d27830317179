/* Rooms in which nobody is connected give way to a newcomer. */
#include "core/random.h"
#include "support/room_bench.h"

static const JoinRequest NEW_ROOM = {JOIN_NEW_ROOM, .level = {"drill"}};
enum { NOTICED_SECONDS = 13 }; /* Until the server has given a silent connection up. */

static bool exists(const RoomBench *bench, RoomCode code) { return server_world(bench->server, code) != NULL; }

TEST(one_private_address_cannot_hold_every_room_with_dead_seats) {
    enum { ROOMS = 256 };
    RoomBench *bench = room_bench_create((ServerConfig){.rooms_max = ROOMS, .per_address = {16, true}});
    for (int room = 0; room < ROOMS; room++) {
        Visitor *visitor = room_bench_dial(bench, (ClientConfig){.join = NEW_ROOM});
        room_bench_run(bench, 10);
        assert_true(visitor_plays(visitor));
        visitor_vanish(visitor);
    }
    assert_int_equal(server_counts(bench->server).rooms, ROOMS);
    assert_true(visitor_plays(room_bench_join(bench, 1, (JoinRequest){JOIN_QUICK, .level = {"cinder"}})));
    assert_int_equal(server_counts(bench->server).rooms, ROOMS);
    room_bench_destroy(bench);
}

TEST(the_longest_abandoned_goes_first_and_never_one_with_somebody_connected) {
    enum { ROOMS = 5 };
    for (uint64_t seed = 0; seed < 6; seed++) {
        bool capped = seed % 2;
        RoomBench *bench = room_bench_create(
            (ServerConfig){.rooms_max = capped ? 2 * ROOMS : ROOMS, .per_address = {capped ? 2 * ROOMS : 0}});
        Random random = random_stream(seed, 1);
        Visitor *makers[ROOMS];
        for (int room = 0; room < ROOMS; room++) { makers[room] = room_bench_join(bench, 0, NEW_ROOM); }
        RoomCode codes[ROOMS];
        int abandoned = 1 + (int)random_below(&random, ROOMS - 1);
        for (int room = 0; room < ROOMS; room++) {
            int pick = room + (int)random_below(&random, (uint32_t)(ROOMS - room));
            Visitor *maker = makers[pick];
            makers[pick] = makers[room];
            codes[room] = visitor_code(maker);
            if (room < abandoned) { visitor_vanish(maker); }
            room_bench_pass(bench, 1);
        }
        room_bench_pass(bench, NOTICED_SECONDS);
        for (int newcomer = 0; newcomer < abandoned; newcomer++) {
            assert_true(visitor_plays(room_bench_join(bench, 0, NEW_ROOM)));
            for (int room = 0; room < ROOMS; room++) { assert_int_equal(exists(bench, codes[room]), room > newcomer); }
        }
        assert_true(visitor_was_refused(room_bench_join(bench, 0, NEW_ROOM),
                                        capped ? DISCONNECT_TOO_MANY : DISCONNECT_SERVER_FULL));
        room_bench_destroy(bench);
    }
}

TEST(a_room_stays_for_a_spectator_and_is_not_given_up_for_a_request_that_fails_anyway) {
    RoomBench *bench = room_bench_create((ServerConfig){.rooms_max = 1});
    Visitor *player = room_bench_join(bench, 1, NEW_ROOM);
    RoomCode code = visitor_code(player);
    Visitor *spectator = room_bench_join(bench, 2, (JoinRequest){JOIN_BY_CODE, code, .spectates = true});
    visitor_vanish(player);
    room_bench_pass(bench, NOTICED_SECONDS);
    assert_true(visitor_was_refused(room_bench_join(bench, 3, NEW_ROOM), DISCONNECT_SERVER_FULL));
    visitor_leave(spectator);
    room_bench_join(bench, 3, (JoinRequest){JOIN_NEW_ROOM, .level = {"nowhere"}});
    room_bench_join(bench, 3, (JoinRequest){JOIN_BY_CODE, {"AAAAAAAAAA"}});
    assert_true(exists(bench, code));
    room_bench_destroy(bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_private_address_cannot_hold_every_room_with_dead_seats),
        cmocka_unit_test(the_longest_abandoned_goes_first_and_never_one_with_somebody_connected),
        cmocka_unit_test(a_room_stays_for_a_spectator_and_is_not_given_up_for_a_request_that_fails_anyway),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
