/* New levels, a new password and a new message in a running server, on the simulated clock. */
#include "server/reloading.h"
#include "support/room_bench.h"
#include "support/venue.h"

static const JoinRequest LOBBY = {JOIN_NEW_ROOM, .level = {"drill"}},
                         FIGHT = {JOIN_NEW_ROOM, .level = {"drill"}, .party = 1};

static int health_seen_by(const Visitor *visitor) {
    return (int)client_frame(visitor->client)->content->enemies[0].health;
}

TEST(a_fight_keeps_its_version_and_a_lobby_moves_to_the_new_one) {
    RoomBench *bench = room_bench_create((ServerConfig){.rooms_max = 4});
    Visitor *fighter = room_bench_join(bench, 1, FIGHT), *waiter = room_bench_join(bench, 2, LOBBY);
    int before = health_seen_by(fighter);
    Catalog fresh = test_catalog(&(Drill){.health = 7});
    server_reload(bench->server, &fresh, NULL, "Welcome back");
    room_bench_pass(bench, 2);
    assert_int_equal(health_seen_by(waiter), 7);
    assert_int_equal(client_frame(waiter->client)->run, RUN_WAITING);
    assert_int_equal(health_seen_by(room_bench_join(bench, 3, FIGHT)), 7);
    assert_int_equal(health_seen_by(room_bench_join(bench, 4, (JoinRequest){JOIN_BY_CODE, visitor_code(fighter)})),
                     before);
    assert_int_equal(client_frame(fighter->client)->run, RUN_FIGHTING);
    assert_true(has_heard(fighter->client, "Welcome back"));

    assert_true(server_uses_catalog(bench->server, &bench->catalog));
    client_choose_level(fighter->client, (LevelChoice){{"drill"}});
    room_bench_pass(bench, 2);
    assert_int_equal(health_seen_by(fighter), 7);
    assert_false(server_uses_catalog(bench->server, &bench->catalog));
    room_bench_destroy(bench);
    catalog_free(&fresh);
}

TEST(a_lobby_whose_level_is_unchanged_or_gone_stays_and_hears_the_new_list) {
    RoomBench *bench = room_bench_create((ServerConfig){.rooms_max = 4});
    Visitor *on_drill = room_bench_join(bench, 1, LOBBY);
    Visitor *on_cinder = room_bench_join(bench, 2, (JoinRequest){JOIN_NEW_ROOM, .level = {"cinder"}});
    client_ask_for_levels(on_drill->client);
    room_bench_pass(bench, 1);
    int listed = client_talk(on_drill->client)->level_count;
    Catalog without_drill = test_catalog(NULL);
    const Catalog *const catalogs[] = {&without_drill, &bench->catalog};
    for (size_t index = 0; index < COUNT_OF(catalogs); index++) {
        server_reload(bench->server, catalogs[index], NULL, "");
        room_bench_pass(bench, 1);
        assert_int_equal(client_talk(on_drill->client)->level_count, listed - (index == 0));
        assert_true(visitor_plays(on_drill));
        assert_int_equal(client_talk(on_drill->client)->line_count + client_talk(on_cinder->client)->line_count, 0);
    }
    room_bench_destroy(bench);
    catalog_free(&without_drill);
}

TEST(a_gauntlet_keeps_its_catalog_from_its_first_fight_on) {
    RoomBench *bench = room_bench_create((ServerConfig){.rooms_max = 1});
    Visitor *leader = room_bench_join(bench, 1, (JoinRequest){JOIN_NEW_ROOM, .level = {GAUNTLET_LEVEL}});
    Catalog later[] = {test_catalog(NULL), test_catalog(NULL)};
    later[0].gauntlet.pick_ticks++;
    server_reload(bench->server, &later[0], NULL, "");
    room_bench_pass(bench, 1);
    assert_false(server_uses_catalog(bench->server, &bench->catalog));

    client_start_run(leader->client);
    room_bench_run(bench, 1);
    while (strcmp(server_world(bench->server, visitor_code(leader))->content->level.id.text, GAUNTLET_LEVEL) == 0) {
        assert_true(bench->now < 10 * MICROS_PER_SECOND);
        room_bench_run(bench, 1);
    }
    leader->stalled_until = bench->now + MICROS_PER_SECOND; /* So that the fight still waits for it to load. */
    server_reload(bench->server, &later[1], NULL, "");
    room_bench_pass(bench, 5);
    assert_int_equal(client_frame(leader->client)->run, RUN_FIGHTING);
    assert_true(server_uses_catalog(bench->server, &later[0]));
    room_bench_destroy(bench);
    catalog_free(&later[0]);
    catalog_free(&later[1]);
}

TEST(a_new_password_is_asked_of_newcomers_and_not_of_one_who_holds_a_seat) {
    RoomBench *bench = room_bench_create((ServerConfig){.rooms_max = 4, .password = "old"});
    Visitor *seated = room_bench_join(bench, 1, (JoinRequest){JOIN_NEW_ROOM, .password = "old"});
    server_reload(bench->server, &bench->catalog, "new", "");
    Visitor *late = room_bench_join(bench, 2, (JoinRequest){JOIN_NEW_ROOM, .password = "old"});
    assert_true(visitor_was_refused(late, DISCONNECT_WRONG_PASSWORD));
    assert_true(visitor_plays(room_bench_join(bench, 2, (JoinRequest){JOIN_NEW_ROOM, .password = "new"})));
    link_set_memory_faults(seated->link, (Faults){.loss = 1});
    room_bench_pass(bench, 15);
    link_set_memory_faults(seated->link, (Faults){0});
    room_bench_pass(bench, 8);
    assert_true(visitor_plays(seated));
    assert_int_equal(client_stats(seated->client)->reconnects, 1);
    room_bench_destroy(bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fight_keeps_its_version_and_a_lobby_moves_to_the_new_one),
        cmocka_unit_test(a_lobby_whose_level_is_unchanged_or_gone_stays_and_hears_the_new_list),
        cmocka_unit_test(a_gauntlet_keeps_its_catalog_from_its_first_fight_on),
        cmocka_unit_test(a_new_password_is_asked_of_newcomers_and_not_of_one_who_holds_a_seat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
