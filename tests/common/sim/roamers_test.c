/* Patrollers, crawlers and flyers, whose routes are baked at load. */
#include "common/sim/sparring.h"

#define ROAMER(kind)                                                                                                   \
    "{'version': 1, 'size': [1, 1], 'health': 16, 'route': {'kind': '" kind "', 'speed': 3, 'contact': {'damage': "    \
    "9}}}"

static Arena *with_roamer(const char *json, ArenaPlan plan) {
    plan.enemies[0] = (ArenaEnemy){.name = "roamer", json};
    return arena_create(&plan);
}

typedef struct {
    Vec low, high;
    int turns;
    bool clings[4]; /* To a floor, a ceiling, and a wall on either hand. */
} Travels;

/* Also checks that it never jumps, and always faces the way that it goes. */
static Travels follow(const Arena *arena, int ticks) {
    EnemyPose before = roamer_pose(arena->content, 0, 0, 0);
    Travels travels = {enemy_body(&before).centre, enemy_body(&before).centre, 0, {0}};
    for (Tick tick = 1; tick < ticks; tick++) {
        EnemyPose pose = roamer_pose(arena->content, 0, tick, 0);
        Vec centre = enemy_body(&pose).centre;
        Vec moved = vec_sub(centre, enemy_body(&before).centre);
        assert_true(vec_length(moved) < 0.08F);
        if (pose.facing == before.facing) {
            assert_true(vec_dot(moved, vec(pose.normal.y, -pose.normal.x)) * (float)pose.facing > -0.02F);
        }
        travels.low = vec(MIN(travels.low.x, centre.x), MIN(travels.low.y, centre.y));
        travels.high = vec(MAX(travels.high.x, centre.x), MAX(travels.high.y, centre.y));
        travels.turns += pose.facing != before.facing;
        const float pulls[] = {pose.normal.y, -pose.normal.y, pose.normal.x, -pose.normal.x};
        for (int side = 0; side < 4; side++) { travels.clings[side] |= pulls[side] > 0.99F; }
        before = pose;
    }
    return travels;
}

#define assert_about(value, expected) assert_float_equal(value, expected, 0.6F)

TEST(a_patroller_turns_at_a_wall_and_at_a_ledge) {
    Arena *arena = with_roamer(ROAMER("patrol"), (ArenaPlan){.objects = {{"solid", 40, 10, 10, 1},
                                                                         {"solid", 49, 11, 1, 3},
                                                                         {"enemy", 44, 11, .name = "roamer"}}});
    Travels travels = follow(arena, 1200);
    assert_true(travels.low.x >= 40 && travels.high.x <= 48.5F);
    assert_about(travels.low.x, 40.5F);
    assert_about(travels.high.x, 48.2F);
    assert_near(travels.low.y, 11.5F);
    assert_near(travels.high.y, 11.5F);
    assert_true(travels.turns >= 4);
    arena_destroy(arena);
}

TEST(a_patroller_walks_up_a_slope_and_keeps_to_its_range) {
    Arena *arena = with_roamer(
        ROAMER("patrol"),
        (ArenaPlan){.objects = {{"enemy", 39, ARENA_FLOOR, .name = "roamer", "range=6"}},
                    .tmx_objects =
                        "<object type='solid' x='1280' y='896'><polygon points='0,0 320,0 320,-160'/></object>"});
    Travels travels = follow(arena, 1200);
    assert_about(travels.low.x, 33);
    assert_about(travels.high.y, ARENA_FLOOR + 2.8F);
    arena_destroy(arena);
}

TEST(a_crawler_goes_round_and_round_outer_corners) {
    Arena *arena = with_roamer(ROAMER("crawl"),
                               (ArenaPlan){.objects = {{"solid", 40, 12, 3, 2}, {"enemy", 41, 14, .name = "roamer"}}});
    Travels travels = follow(arena, 1200);
    assert_true(travels.clings[0] && travels.clings[1] && travels.clings[2] && travels.clings[3]);
    assert_int_equal(travels.turns, 0);
    assert_near(travels.low.x, 39.5F);
    assert_near(travels.high.y, 14.5F);
    arena_destroy(arena);
}

TEST(a_crawler_goes_round_and_round_inner_corners) {
    Arena *arena = with_roamer(ROAMER("crawl"), (ArenaPlan){.objects = {{"solid", 39, ARENA_FLOOR, 1, 4},
                                                                        {"solid", 44, ARENA_FLOOR, 1, 4},
                                                                        {"solid", 39, ARENA_FLOOR + 4, 6, 1},
                                                                        {"enemy", 42, ARENA_FLOOR, .name = "roamer"}}});
    Travels travels = follow(arena, 1200);
    assert_true(travels.clings[0] && travels.clings[1] && travels.clings[2] && travels.clings[3]);
    assert_int_equal(travels.turns, 0);
    assert_true(travels.low.x > 40.35F && travels.high.x < 43.65F && travels.high.y < ARENA_FLOOR + 3.65F);
    arena_destroy(arena);
}

TEST(a_flyer_flies_straight_and_reverses_on_contact) {
    Arena *arena =
        with_roamer(ROAMER("fly"),
                    (ArenaPlan){.objects = {{"solid", 38, 14, 8, 1}, {"enemy", 42, 8, .name = "roamer", "angle=90"}}});
    Travels travels = follow(arena, 1200);
    assert_near(travels.low.x, travels.high.x);
    assert_float_equal(travels.low.y, ARENA_FLOOR + 0.5F, 0.15F);
    assert_float_equal(travels.high.y, 13.5F, 0.15F);
    arena_destroy(arena);
}

TEST(a_roamer_hurts_by_touch_and_once_slain_is_gone_for_everyone) {
    Arena *arena =
        with_roamer(ROAMER("patrol"),
                    (ArenaPlan){.players = 2, .objects = {{"enemy", 26, ARENA_FLOOR, .name = "roamer", "range=0"}}});
    assert_int_equal(arena_run_until(arena, 1, HOLD_RIGHT, DEED_HURT).deed.amount, 9);
    while (arena_player(arena, 0)->position.x < 23) { arena_run(arena, 0, HOLD_RIGHT, 1); }
    while (!arena_last_record(arena, RECORD_SLAIN)) { slash(arena, 0); }
    assert_int_equal(arena_last_record(arena, RECORD_DEATH)->subject, roamer_life(0));

    arena_wait(arena, 2000);
    arena_run(arena, 1, HOLD_RIGHT, 120);
    assert_true(arena_player(arena, 1)->position.x > 30);
    assert_int_equal(arena_count(arena, 1, DEED_HURT), 1);
    arena_destroy(arena);
}

TEST(a_roamer_dies_only_when_its_health_is_spent_and_a_retry_brings_it_back) {
    Arena *arena =
        with_roamer(ROAMER("patrol"),
                    (ArenaPlan){.objects = {{"enemy", ARENA_START + 2.5F, ARENA_FLOOR, .name = "roamer", "range=0"}}});
    assert_int_equal(slash(arena, 0).deed.amount, 16 / 2);
    assert_null(arena_last_record(arena, RECORD_SLAIN));
    slash(arena, 0);
    assert_non_null(arena_last_record(arena, RECORD_SLAIN));

    strike_down(arena, 0);
    arena_wait(arena, 2);
    world_start_run(&arena->world);
    arena_wait(arena, TICKS_PER_SECOND);
    assert_int_equal(arena_run_until(arena, 0, HOLD_RIGHT, DEED_HURT).deed.amount, 9);
    arena_destroy(arena);
}

TEST(a_lagging_cut_at_a_slain_roamer_adds_no_damage) {
    Arena *arena =
        with_roamer(ROAMER("patrol"),
                    (ArenaPlan){.players = 2,
                                .objects = {{"enemy", ARENA_START + 2.5F, ARENA_FLOOR, .name = "roamer", "range=0"}}});
    arena_player(arena, 0)->position.x = arena_player(arena, 1)->position.x = ARENA_START;
    slash(arena, 0);
    arena->lag[1] = 20;
    arena_wait(arena, 30);
    slash(arena, 0);
    assert_non_null(arena_last_record(arena, RECORD_SLAIN));
    slash(arena, 1);
    assert_int_equal(arena->world.run.result.tallies[1].damage_dealt, 0);
    arena_destroy(arena);
}

TEST(a_roamer_dies_once_however_late_another_cut_is_heard_of) {
    Arena *arena = with_roamer(ROAMER("patrol"), (ArenaPlan){.players = 2,
                                                             .objects = {{"enemy", 40, ARENA_FLOOR, .name = "roamer"},
                                                                         {"exit", 60, ARENA_FLOOR, 1, 4}}});
    arena->lag[1] = 50;
    arena_wait(arena, 60);
    arena->world.roamer_damage[0] = 15;
    for (int seat = 0; seat < 2; seat++) {
        arena_player(arena, seat)->position.x =
            roamer_pose(arena->content, 0, arena_cursor(arena, seat), 0).position.x - 1.8F;
        slash(arena, seat);
    }
    assert_int_equal(arena->world.run.result.tallies[1].damage_dealt, 0);
    assert_int_equal(arena_count_records(arena, RECORD_SLAIN), 1);
    arena_destroy(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_patroller_turns_at_a_wall_and_at_a_ledge),
        cmocka_unit_test(a_patroller_walks_up_a_slope_and_keeps_to_its_range),
        cmocka_unit_test(a_crawler_goes_round_and_round_outer_corners),
        cmocka_unit_test(a_crawler_goes_round_and_round_inner_corners),
        cmocka_unit_test(a_flyer_flies_straight_and_reverses_on_contact),
        cmocka_unit_test(a_roamer_hurts_by_touch_and_once_slain_is_gone_for_everyone),
        cmocka_unit_test(a_roamer_dies_only_when_its_health_is_spent_and_a_retry_brings_it_back),
        cmocka_unit_test(a_lagging_cut_at_a_slain_roamer_adds_no_damage),
        cmocka_unit_test(a_roamer_dies_once_however_late_another_cut_is_heard_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
