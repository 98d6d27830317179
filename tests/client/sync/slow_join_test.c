/* A game that stalls while it joins, as on a first frame that compiles shaders. */
#include "core/random.h"
#include "support/room_bench.h"

static const Catalog NO_LEVELS;
static const ClientConfig DOWNLOADER = {.join = {JOIN_NEW_ROOM, .level = {"drill"}, .password = "sesame"},
                                        .catalog = &NO_LEVELS};

static void stall(RoomBench *bench, Visitor *visitor, Micros span) {
    visitor->stalled_until = bench->now + span;
    room_bench_run(bench, ticks_in(span) + 1);
}

static void assert_gets_in(RoomBench *bench, Visitor *visitor) {
    room_bench_pass(bench, 8);
    assert_true(visitor_plays(visitor));
    visitor_leave(visitor);
}

static void stall_at_each_step(RoomBench *bench) {
    static const int SECONDS[] = {2, 3, 4, 7, 11, 20};
    for (size_t length = 0; length < COUNT_OF(SECONDS); length++) {
        bool was_in = false;
        for (int step = 0; !was_in; step++) {
            Visitor *visitor = room_bench_dial(bench, DOWNLOADER);
            room_bench_run(bench, step);
            was_in = visitor_plays(visitor);
            stall(bench, visitor, SECONDS[length] * MICROS_PER_SECOND);
            assert_gets_in(bench, visitor);
        }
    }
    room_bench_destroy(bench);
}

TEST(a_stall_at_any_step_does_not_fail_the_join) {
    ServerConfig config = {.rooms_max = 4, .password = "sesame"};
    stall_at_each_step(room_bench_create(config));
    stall_at_each_step(room_bench_create_udp(config));
}

TEST(several_stalls_on_a_slow_line_do_not_either) {
    RoomBench *bench = room_bench_create((ServerConfig){.rooms_max = 4});
    Random random = random_stream(1, 1);
    for (int round = 0; round < 30; round++) {
        Visitor *visitor = room_bench_dial(bench, DOWNLOADER);
        link_set_memory_faults(visitor->link, (Faults){.round_trip = random_below(&random, 200) * MICROS_PER_MILLI});
        for (int stalls = 0; stalls < 3; stalls++) {
            room_bench_run(bench, 1 + random_below(&random, 20));
            stall(bench, visitor, (2000 + random_below(&random, 13000)) * MICROS_PER_MILLI);
        }
        assert_gets_in(bench, visitor);
    }
    room_bench_destroy(bench);
}

TEST(art_that_takes_longer_than_a_connection_lasts_is_loaded_only_once) {
    RoomBench *bench = room_bench_create((ServerConfig){.rooms_max = 1});
    ClientConfig config = DOWNLOADER;
    config.loads_art = true;
    Visitor *visitor = room_bench_dial(bench, config);
    room_bench_pass(bench, 2);
    stall(bench, visitor, 20 * MICROS_PER_SECOND);
    client_art_loaded(visitor->client);
    assert_gets_in(bench, visitor);
    room_bench_destroy(bench);
}

TEST(a_game_whose_every_frame_is_slow_gets_in) {
    for (Micros frame = MICROS_PER_SECOND / 2; frame < 3 * MICROS_PER_SECOND; frame += MICROS_PER_SECOND) {
        RoomBench *bench = room_bench_create_udp((ServerConfig){.rooms_max = 1, .password = "sesame"});
        Visitor *visitor = room_bench_dial(bench, DOWNLOADER);
        for (int frames = 0; !visitor_plays(visitor); frames++) {
            assert_true(frames < 30);
            stall(bench, visitor, frame);
        }
        room_bench_destroy(bench);
    }
}

TEST(a_server_that_is_not_there_is_still_reported) {
    RoomBench *bench = room_bench_create((ServerConfig){.rooms_max = 1});
    room_bench_stop_server(bench, true);
    Visitor *visitor = room_bench_dial(bench, DOWNLOADER);
    stall(bench, visitor, 4 * MICROS_PER_SECOND);
    room_bench_pass(bench, 12);
    assert_true(visitor_was_refused(visitor, DISCONNECT_NO_ANSWER));
    room_bench_destroy(bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stall_at_any_step_does_not_fail_the_join),
        cmocka_unit_test(several_stalls_on_a_slow_line_do_not_either),
        cmocka_unit_test(art_that_takes_longer_than_a_connection_lasts_is_loaded_only_once),
        cmocka_unit_test(a_game_whose_every_frame_is_slow_gets_in),
        cmocka_unit_test(a_server_that_is_not_there_is_still_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
