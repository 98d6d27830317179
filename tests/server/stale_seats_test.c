/* Seats whose players left unheard or never got in, and those of players who did drop. */
#include "core/text.h"
#include "support/room_bench.h"

static const Faults CUT = {.loss = 1};

static RoomBench *bench;
static SeatToken next_token; /* That the next to dial shows. */

static void open_bench(int rooms_max, AddressCap cap) {
    bench = room_bench_create((ServerConfig){.rooms_max = rooms_max, .per_address = cap});
    next_token = (SeatToken){0};
}

/* By the first visitor's code, when the mode needs one. */
static Visitor *dial(const char *name, JoinMode mode, Faults faults) {
    ClientConfig config = {.join = {.mode = mode, .token = next_token, .level = {"drill"}}};
    if (mode == JOIN_BY_CODE) { config.join.code = visitor_code(bench->visitors); }
    text_copy(config.join.name, sizeof config.join.name, name);
    Visitor *visitor = room_bench_dial(bench, config);
    link_set_memory_faults(visitor->link, faults);
    return visitor;
}

static Visitor *join(const char *name, JoinMode mode) {
    Visitor *visitor = dial(name, mode, (Faults){0});
    room_bench_pass(bench, 1);
    return visitor;
}

static void seat_three(void) {
    open_bench(1, (AddressCap){0});
    join("Ada", JOIN_QUICK);
    join("Bo", JOIN_BY_CODE);
    join("Cy", JOIN_BY_CODE);
}

/* Before and after the server has given the connection up. After, a room left empty gives way to anyone. */
static const int ABSENCES[] = {3, 20};

TEST(a_player_whose_goodbye_was_lost_gets_back_into_the_full_room) {
    for (size_t absence = 0; absence < COUNT_OF(ABSENCES); absence++) {
        for (int quick = 0; quick <= 1; quick++) {
            seat_three();
            visitor_vanish(join("Di", JOIN_BY_CODE));
            room_bench_pass(bench, ABSENCES[absence]);
            assert_true(visitor_plays(join("Di", quick ? JOIN_QUICK : JOIN_BY_CODE)));
            assert_int_equal(server_counts(bench->server).players, PLAYERS_MAX);
            room_bench_destroy(bench);
        }
    }
}

TEST(a_token_gives_up_its_seat_for_any_other_whatever_the_name) {
    static const JoinMode MODES[] = {JOIN_QUICK, JOIN_NEW_ROOM};
    for (size_t absence = 0; absence < COUNT_OF(ABSENCES); absence++) {
        for (size_t mode = 0; mode < COUNT_OF(MODES); mode++) {
            open_bench(1, (AddressCap){0});
            Visitor *gone = join(DEFAULT_PLAYER_NAME, JOIN_NEW_ROOM);
            SeatToken token = visitor_status(gone)->token;
            visitor_vanish(gone);
            room_bench_pass(bench, ABSENCES[absence]);
            next_token = token;
            next_token.bytes[0] ^= 1;
            if (absence == 0) {
                assert_int_equal(visitor_status(join(DEFAULT_PLAYER_NAME, MODES[mode]))->reason,
                                 DISCONNECT_SERVER_FULL);
            }
            next_token = token;
            assert_true(visitor_plays(join(DEFAULT_PLAYER_NAME, MODES[mode])));
            room_bench_destroy(bench);
        }
    }
}

TEST(a_player_who_came_back_to_another_seat_does_not_hold_two) {
    seat_three();
    visitor_vanish(&bench->visitors[2]);
    assert_true(visitor_plays(join("Cy", JOIN_BY_CODE)));
    room_bench_pass(bench, 2);
    assert_true(visitor_plays(join("Di", JOIN_BY_CODE)));
    assert_int_equal(server_counts(bench->server).players, PLAYERS_MAX);
    room_bench_destroy(bench);
}

TEST(a_seat_whose_welcome_was_lost_is_not_held) {
    seat_three();
    Visitor *unlucky = dial("Di", JOIN_BY_CODE, (Faults){.round_trip = 200 * MICROS_PER_MILLI});
    while (server_counts(bench->server).players < PLAYERS_MAX) { room_bench_run(bench, 1); }
    visitor_vanish(unlucky);
    room_bench_pass(bench, 13);
    assert_true(visitor_plays(join("Eve", JOIN_BY_CODE)));
    room_bench_destroy(bench);
}

TEST(a_stale_seats_room_does_not_keep_its_player_from_making_another) {
    for (size_t absence = 0; absence < COUNT_OF(ABSENCES); absence++) {
        for (int capped = 0; capped <= 1; capped++) {
            open_bench(capped ? 4 : 1, (AddressCap){capped ? 2 : 0});
            visitor_vanish(join("Ada", JOIN_NEW_ROOM));
            room_bench_pass(bench, ABSENCES[absence]);
            if (absence == 0) {
                assert_int_equal(visitor_status(join("Bo", JOIN_NEW_ROOM))->reason,
                                 capped ? DISCONNECT_TOO_MANY : DISCONNECT_SERVER_FULL);
            }
            assert_true(visitor_plays(join("Ada", JOIN_NEW_ROOM)));
            room_bench_destroy(bench);
        }
    }
}

TEST(a_dropped_players_seat_is_kept_from_others_even_of_the_same_default_name) {
    static const char *const NAMES[][2] = {{"Di", "Eve"}, {DEFAULT_PLAYER_NAME, DEFAULT_PLAYER_NAME}};
    for (size_t pair = 0; pair < COUNT_OF(NAMES); pair++) {
        seat_three();
        const Visitor *dropped = join(NAMES[pair][0], JOIN_BY_CODE);
        link_set_memory_faults(dropped->link, CUT);
        room_bench_pass(bench, 100);
        assert_int_equal(visitor_status(join(NAMES[pair][1], JOIN_BY_CODE))->reason, DISCONNECT_ROOM_FULL);
        link_set_memory_faults(dropped->link, (Faults){0});
        room_bench_pass(bench, 8);
        assert_true(visitor_plays(dropped));
        room_bench_destroy(bench);
    }
}

TEST(namesakes_who_both_play_are_two_players) {
    seat_three();
    assert_true(visitor_plays(join("Cy", JOIN_BY_CODE)));
    assert_int_equal(visitor_status(join("Cy", JOIN_BY_CODE))->reason, DISCONNECT_ROOM_FULL);
    link_set_memory_faults(bench->visitors[2].link, CUT);
    room_bench_pass(bench, 20);
    assert_int_equal(visitor_status(join("Eve", JOIN_BY_CODE))->reason, DISCONNECT_ROOM_FULL);
    room_bench_destroy(bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_player_whose_goodbye_was_lost_gets_back_into_the_full_room),
        cmocka_unit_test(a_token_gives_up_its_seat_for_any_other_whatever_the_name),
        cmocka_unit_test(a_player_who_came_back_to_another_seat_does_not_hold_two),
        cmocka_unit_test(a_seat_whose_welcome_was_lost_is_not_held),
        cmocka_unit_test(a_stale_seats_room_does_not_keep_its_player_from_making_another),
        cmocka_unit_test(a_dropped_players_seat_is_kept_from_others_even_of_the_same_default_name),
        cmocka_unit_test(namesakes_who_both_play_are_two_players),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
