/* Seats whose players left unheard or never got in, and those of players who did drop. */
#include "core/text.h"
#include "link/memory_network.h"
#include "server/server.h"
#include "support/drill.h"
#include "support/idle.h"
#include "sync/client.h"

#include <string.h>

enum { PEOPLE_MAX = 8 };
static const Faults CUT = {.loss = 1};

typedef struct {
    Client *client;
    Link *link;
} Person;

static Catalog catalog;
static struct {
    MemoryNetwork *network;
    Server *server;
    Micros now;
    Person people[PEOPLE_MAX];
    int count;
    SeatToken token; /* That the next to dial shows. */
} bench;

static void open_bench(int rooms_max, AddressCap cap) {
    ServerKey key = server_key_generate();
    memset(&bench, 0, sizeof bench);
    bench.network = memory_network_create(1);
    bench.server = server_create(&(ServerConfig){.catalog = &catalog, .rooms_max = rooms_max, .per_address = cap},
                                 link_listen_memory(bench.network, server_peers_for(rooms_max), &key), 0);
}

static void close_bench(void) {
    for (int index = 0; index < bench.count; index++) { client_destroy(bench.people[index].client); }
    server_destroy(bench.server, bench.now);
    memory_network_destroy(bench.network);
}

static void run(int ticks) {
    for (; ticks > 0; ticks--) {
        for (const Person *person = bench.people; person < bench.people + bench.count; person++) {
            if (person->client) { client_update(person->client, bench.now, IDLE_CONTROLS); }
        }
        bench.now = server_update(bench.server, bench.now);
    }
}

static void pass(int seconds) { run(seconds * TICKS_PER_SECOND); }
static const ClientStatus *status_of(const Person *person) { return client_status(person->client); }
static bool plays(const Person *person) { return status_of(person)->state == CLIENT_PLAYING; }

/* By the first person's code, when the mode needs one. */
static Person *dial(const char *name, JoinMode mode, Faults faults) {
    ClientConfig config = {.join = {.mode = mode, .token = bench.token, .level = {"drill"}}, .catalog = &catalog};
    if (mode == JOIN_BY_CODE) { config.join.code = status_of(bench.people)->code; }
    text_copy(config.join.name, sizeof config.join.name, name);
    Person *person = &bench.people[bench.count++];
    person->link = link_create_memory(bench.network, faults);
    person->client = client_create(&config, person->link, bench.now);
    return person;
}

static Person *join(const char *name, JoinMode mode) {
    Person *person = dial(name, mode, (Faults){0});
    pass(1);
    return person;
}

static void leave_unheard(Person *person) {
    link_set_memory_faults(person->link, CUT);
    client_destroy(person->client);
    person->client = NULL;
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
            leave_unheard(join("Di", JOIN_BY_CODE));
            pass(ABSENCES[absence]);
            assert_true(plays(join("Di", quick ? JOIN_QUICK : JOIN_BY_CODE)));
            assert_int_equal(server_counts(bench.server).players, PLAYERS_MAX);
            close_bench();
        }
    }
}

TEST(a_token_gives_up_its_seat_for_any_other_whatever_the_name) {
    static const JoinMode MODES[] = {JOIN_QUICK, JOIN_NEW_ROOM};
    for (size_t absence = 0; absence < COUNT_OF(ABSENCES); absence++) {
        for (size_t mode = 0; mode < COUNT_OF(MODES); mode++) {
            open_bench(1, (AddressCap){0});
            Person *gone = join(DEFAULT_PLAYER_NAME, JOIN_NEW_ROOM);
            SeatToken token = status_of(gone)->token;
            leave_unheard(gone);
            pass(ABSENCES[absence]);
            bench.token = token;
            bench.token.bytes[0] ^= 1;
            if (absence == 0) {
                assert_int_equal(status_of(join(DEFAULT_PLAYER_NAME, MODES[mode]))->reason, DISCONNECT_SERVER_FULL);
            }
            bench.token = token;
            assert_true(plays(join(DEFAULT_PLAYER_NAME, MODES[mode])));
            close_bench();
        }
    }
}

TEST(a_player_who_came_back_to_another_seat_does_not_hold_two) {
    seat_three();
    leave_unheard(&bench.people[2]);
    assert_true(plays(join("Cy", JOIN_BY_CODE)));
    pass(2);
    assert_true(plays(join("Di", JOIN_BY_CODE)));
    assert_int_equal(server_counts(bench.server).players, PLAYERS_MAX);
    close_bench();
}

TEST(a_seat_whose_welcome_was_lost_is_not_held) {
    seat_three();
    Person *unlucky = dial("Di", JOIN_BY_CODE, (Faults){.round_trip = 200 * MICROS_PER_MILLI});
    while (server_counts(bench.server).players < PLAYERS_MAX) { run(1); }
    leave_unheard(unlucky);
    pass(13);
    assert_true(plays(join("Eve", JOIN_BY_CODE)));
    close_bench();
}

TEST(a_stale_seats_room_does_not_keep_its_player_from_making_another) {
    for (size_t absence = 0; absence < COUNT_OF(ABSENCES); absence++) {
        for (int capped = 0; capped <= 1; capped++) {
            open_bench(capped ? 4 : 1, (AddressCap){capped ? 2 : 0});
            leave_unheard(join("Ada", JOIN_NEW_ROOM));
            pass(ABSENCES[absence]);
            if (absence == 0) {
                assert_int_equal(status_of(join("Bo", JOIN_NEW_ROOM))->reason,
                                 capped ? DISCONNECT_TOO_MANY : DISCONNECT_SERVER_FULL);
            }
            assert_true(plays(join("Ada", JOIN_NEW_ROOM)));
            close_bench();
        }
    }
}

TEST(a_dropped_players_seat_is_kept_from_others_even_of_the_same_default_name) {
    static const char *const NAMES[][2] = {{"Di", "Eve"}, {DEFAULT_PLAYER_NAME, DEFAULT_PLAYER_NAME}};
    for (size_t pair = 0; pair < COUNT_OF(NAMES); pair++) {
        seat_three();
        const Person *dropped = join(NAMES[pair][0], JOIN_BY_CODE);
        link_set_memory_faults(dropped->link, CUT);
        pass(100);
        assert_int_equal(status_of(join(NAMES[pair][1], JOIN_BY_CODE))->reason, DISCONNECT_ROOM_FULL);
        link_set_memory_faults(dropped->link, (Faults){0});
        pass(8);
        assert_true(plays(dropped));
        close_bench();
    }
}

TEST(namesakes_who_both_play_are_two_players) {
    seat_three();
    assert_true(plays(join("Cy", JOIN_BY_CODE)));
    assert_int_equal(status_of(join("Cy", JOIN_BY_CODE))->reason, DISCONNECT_ROOM_FULL);
    link_set_memory_faults(bench.people[2].link, CUT);
    pass(20);
    assert_int_equal(status_of(join("Eve", JOIN_BY_CODE))->reason, DISCONNECT_ROOM_FULL);
    close_bench();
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
    catalog = test_catalog(&(Drill){0});
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    catalog_free(&catalog);
    return failed;
}
