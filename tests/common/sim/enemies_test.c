/* What enemies choose, and what their actions do. */
#include "common/sim/sparring.h"

#include <string.h>

#define BOSS "'boss': true, 'health': 1000, 'posture': 10"
#define PAUSE(name) "'" name "': {'stages': [{'ticks': 1, 'pose': 'idle'}]},"
#define SWIPE(name, harm)                                                                                              \
    "'" name "': {'stages': [{'ticks': 80, 'pose': 'strike', 'hits': [" HIT(                                           \
        70, 70, harm) "]}, {'ticks': 40, 'pose': 'idle', 'recovery': true}]},"
#define HARMLESS "'damage': 0, 'parryable': true, 'posture': 10"
#define MINION                                                                                                         \
    { .name = "minion", ARENA_ENEMY("'health': 1", "", "") }
#define WALKER(traits)                                                                                                 \
    ARENA_ENEMY(traits,                                                                                                \
                "'walk': {'travel': {'kind': 'to_target', 'distance': 5, 'gap': 3},"                                   \
                "'stages': [{'ticks': 20, 'pose': 'walk', 'travel': 1}]},",                                            \
                "{'actions': ['walk']}")
#define SECOND_PHASE ", {'health': 0.5, 'opening': 'change', 'rest': 'enter', 'choices': [{'actions': ['attack']}]}"

static Arena *facing(const char *json, float x, int players) {
    return arena_create(&(ArenaPlan){.enemies = {{"enemy", json, x}, MINION}, .players = players});
}

static EnemyPoses poses_now(const Arena *arena) {
    EnemyPoses poses;
    enemy_poses_at(arena->content, &arena->world.timeline, arena->world.tick, &poses);
    return poses;
}

static Threats threats_now(const Arena *arena) {
    Threats threats;
    threats_at(arena->content, &arena->world.timeline, arena->world.tick, arena->content->level.bounds, &threats);
    return threats;
}

/* How often the first enemy starts the action in that many ticks. */
static int count_starts(Arena *arena, const char *name, int ticks) {
    int count = 0;
    for (int tick = 0; tick < ticks; tick++) {
        arena_wait(arena, 1);
        count += partner(arena)->latest.from == arena->world.tick && is_doing(arena, name);
    }
    return count;
}

TEST(an_enemy_chooses_only_when_its_action_is_over) {
    Arena *arena = spar((Sparring){0});
    Record first = arena_await_action(arena, "attack");
    slash(arena, 0);
    assert_int_equal(first.until - first.from, WIND_UP + 120);
    assert_int_equal(arena_await_action(arena, "attack").from, first.until);
    arena_destroy(arena);
}

TEST(a_hit_window_has_its_ticks_its_shape_and_its_offset_ahead_of_the_enemy) {
    Arena *arena =
        spar((Sparring){.hits = "{'first': 3, 'last': 5, 'box': [2, 1], 'at': [4, 1], 'damage': 1}", .x = 40});
    Tick strike = next_strike(arena);
    arena_wait_for(arena, 0, strike);
    for (int tick = 0; tick < 10; tick++) {
        arena_wait(arena, 1);
        Threats threats = threats_now(arena);
        assert_int_equal(threats.count, tick >= 3 && tick <= 5);
        assert_string_equal(poses_now(arena).items[0].stage->pose.text, "strike");
        if (threats.count == 0) { continue; }
        assert_near(threats.items[0].shape.bounds.centre.x, 36);
        assert_near(threats.items[0].shape.bounds.centre.y, ARENA_FLOOR + 1);
        assert_near(threats.items[0].shape.bounds.half.x, 1);
    }
    assert_int_equal(arena_count(arena, 0, DEED_HURT), 0);
    arena_destroy(arena);
}

TEST(an_enemy_faces_its_target_before_it_commits_and_not_after) {
    Arena *arena = spar((Sparring){0});
    assert_true(arena_await_action(arena, "attack").enemy.facing == -1);
    arena_run(arena, 0, HOLD_RIGHT, 90);
    assert_true(arena_player(arena, 0)->position.x > SPAR_X + 2);
    assert_true(poses_now(arena).items[0].facing == -1);
    assert_true(arena_await_action(arena, "attack").enemy.facing == 1);
    arena_destroy(arena);
}

TEST(an_enemy_walks_up_to_its_target_and_never_through_a_wall) {
    for (int walled = 0; walled <= 1; walled++) {
        Arena *arena = arena_create(&(ArenaPlan){.enemies = {{"walker", WALKER(BOSS), 50}},
                                                 .objects = {{.type = "solid", walled ? 30 : 2, ARENA_FLOOR, 1, 9}}});
        arena_wait(arena, 200);
        assert_near(poses_now(arena).items[0].position.x, walled ? 32 : ARENA_START + 3);
        arena_destroy(arena);
    }
}

TEST(each_shot_is_fired_exactly_once_on_its_tick) {
    Arena *arena = spar((Sparring){.shots = SHOT(0) "," SHOT(7) "," SHOT(7), .x = 60});
    arena_wait_for(arena, 0, next_strike(arena) - 5);
    for (int tick = -5; tick < 220; tick++) {
        arena_wait(arena, 1);
        assert_int_equal(threats_now(arena).count, (tick >= 0 && tick < 200) + 2 * (tick >= 7 && tick < 207));
    }
    arena_destroy(arena);
}

TEST(a_stun_cancels_the_hits_and_only_the_shots_not_yet_fired) {
    Arena *arena = spar((Sparring){.hits = STUNNING(10) "," RED(11), .shots = SHOT(10) "," SHOT(11), .x = 40});
    press_at(arena, 0, next_strike(arena) + 10, PRESS_GUARD);
    for (int tick = 0; tick < 60; tick++) {
        arena_wait(arena, 1);
        assert_int_equal(threats_now(arena).count, 1);
        assert_true(poses_now(arena).items[0].stunned);
    }
    assert_int_equal(hit_index(arena_run_until(arena, 0, 0, DEED_HURT).deed.hit), 2);
    arena_destroy(arena);
}

TEST(a_chain_skips_every_recovery_but_the_last_and_aims_afresh) {
    Arena *arena =
        facing(ARENA_ENEMY(BOSS, SWIPE("one", HARMLESS) SWIPE("two", HARMLESS), "{'actions': ['one', 'two']}"), 30, 1);
    Record one = arena_await_action(arena, "one");
    arena_player(arena, 0)->position.x = 40;
    Record two = arena_await_action(arena, "two");
    assert_int_equal(two.from - one.from, 80);
    assert_true(one.enemy.facing == -1 && two.enemy.facing == 1);
    assert_int_equal(arena_await_action(arena, "one").from - two.from, 120);
    arena_destroy(arena);
}

TEST(a_stun_breaks_a_chain) {
    Arena *arena =
        facing(ARENA_ENEMY(BOSS, SWIPE("one", HARMLESS) SWIPE("two", HARMLESS), "{'actions': ['one', 'two']}"), 30, 1);
    press_at(arena, 0, arena_await_action(arena, "one").from + 70, PRESS_GUARD);
    Tick recovered = arena_last_record(arena, RECORD_STUN)->until;
    assert_int_equal(arena_await_action(arena, "one").from, recovered);
    arena_destroy(arena);
}

TEST(choices_follow_their_weights_among_those_in_range) {
    enum { DRAWS = 3000 };
    const char *json =
        ARENA_ENEMY(BOSS, PAUSE("a") PAUSE("b") PAUSE("c") PAUSE("near") PAUSE("far"),
                    "{'actions': ['a'], 'weight': 1}, {'actions': ['near'], 'weight': 50, 'range': [0, 9]},"
                    "{'actions': ['b'], 'weight': 3, 'range': [9, 11]}, {'actions': ['c'], 'weight': 6},"
                    "{'actions': ['far'], 'weight': 50, 'range': [11, 60]}");
    Arena *arena = facing(json, ARENA_START + 10, 1);
    /* Four standard deviations either way. */
    assert_in_range(count_starts(arena, "a", DRAWS), 300 - 66, 300 + 66);
    assert_in_range(count_starts(arena, "b", DRAWS), 900 - 100, 900 + 100);
    assert_in_range(count_starts(arena, "c", DRAWS), 1800 - 107, 1800 + 107);
    assert_int_equal(count_starts(arena, "near", 100) + count_starts(arena, "far", 100), 0);
    arena_destroy(arena);
}

TEST(a_choice_waits_out_its_cooldown_while_the_enemy_rests) {
    Arena *arena = facing(ARENA_ENEMY(BOSS, PAUSE("rare"), "{'actions': ['rare'], 'cooldown': 51}"), 30, 1);
    Tick first = arena_await_action(arena, "rare").from;
    assert_int_equal(count_starts(arena, "rest", 50), 5);
    assert_int_equal(arena_await_action(arena, "rare").from - first, 51);
    arena_destroy(arena);
}

TEST(a_boss_shares_its_attention_among_those_who_stand) {
    Arena *arena = spar((Sparring){.hits = HIT(0, 0, HARMLESS), .plan.players = PLAYERS_MAX});
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { arena_player(arena, seat)->position.x -= (float)(4 * seat); }
    world_set_absent(&arena->world, 2, true);
    int attacks[PLAYERS_MAX] = {0};
    for (int attack = 0; attack < 6; attack++) {
        Record record = arena_await_action(arena, "attack");
        attacks[record.enemy.target_seat]++;
        assert_near(vec_of(record.enemy.aim).x, arena_player(arena, record.enemy.target_seat)->position.x);
    }
    assert_memory_equal(attacks, ((int[]){2, 2, 0, 2}), sizeof attacks);
    arena_destroy(arena);
}

TEST(a_boss_leaves_the_downed_alone) {
    Arena *arena = spar((Sparring){.hits = LETHAL(0), .plan.players = 2});
    press_at(arena, 0, next_strike(arena), PRESS_GUARD);
    assert_int_equal(arena_await_action(arena, "attack").enemy.target_seat, 0);
    arena_destroy(arena);
}

TEST(minions_come_on_their_tick_and_only_while_too_few_live) {
    const char *json = ARENA_ENEMY(BOSS,
                                   "'call': {'stages': [{'ticks': 20, 'pose': 'call',"
                                   "'summons': [{'tick': 15, 'enemy': 'minion', 'at': [8, 0]}]}]},",
                                   "{'actions': ['call'], 'minions_below': 1}");
    Arena *arena = facing(json, SPAR_X + 8, PLAYERS_MAX);
    arena_wait(arena, 200);
    assert_int_equal(poses_now(arena).count, 2);
    assert_near(poses_now(arena).items[1].position.x, SPAR_X);
    slash(arena, 0);
    Tick called = arena_await_action(arena, "call").from;
    assert_int_equal(poses_now(arena).count, 1);
    arena_wait(arena, 100);
    assert_int_equal(poses_now(arena).count, 2);
    assert_int_equal(arena_last_record(arena, RECORD_ENEMY)->from, called + 15);
    assert_int_equal(arena->world.run.state, RUN_FIGHTING);
    arena_destroy(arena);
}

TEST(a_lesser_enemy_slain_by_one_player_cannot_hit_them_from_the_past) {
    Arena *arena =
        facing(ARENA_ENEMY("'health': 1", SWIPE("swipe", "'damage': 1"), "{'actions': ['swipe']}"), SPAR_X, 2);
    arena->lag[0] = arena->lag[1] = 30;
    Tick strike = arena_await_action(arena, "swipe").from + 70;
    arena_wait_for(arena, 0, strike - 15);
    slash(arena, 0);
    assert_int_equal(outcome_at(arena, 0, strike, 0), NO_OUTCOME);
    assert_int_equal(outcome_at(arena, 1, strike, 0), DEED_HURT);
    arena_destroy(arena);
}

TEST(a_phase_change_is_staged_clears_the_field_and_raises_the_downed) {
    Arena *arena =
        spar((Sparring){.hits = LETHAL(0) "," RED(60),
                        .shots = "{'tick': 0, 'ticks': 200, 'at': [0, 9], 'speed': 1, 'radius': 1, 'damage': 1}",
                        .summons = "{'tick': 0, 'enemy': 'minion', 'at': [-9, 0]}",
                        .later_phase = SECOND_PHASE,
                        .plan = {.enemies = {[1] = MINION}, .players = 2}});
    press_at(arena, 0, next_strike(arena), PRESS_GUARD);
    assert_true(threats_now(arena).count > 0 && poses_now(arena).count == 2);
    partner(arena)->health = SPAR_HEALTH / 2.0 + 1;
    partner(arena)->posture = SPAR_POSTURE - 1;
    slash(arena, 0);
    for (int tick = 0; tick < 60; tick++) {
        arena_run(arena, 0, PRESS_SLASH, 1);
        assert_int_equal(threats_now(arena).count, 0);
        assert_int_equal(poses_now(arena).count, 1);
        assert_string_equal(poses_now(arena).items[0].action->name.text, "change");
    }
    assert_near(partner(arena)->health, SPAR_HEALTH / 2.0);
    assert_near(partner(arena)->posture, 0);
    assert_int_equal(arena_player(arena, 1)->health, arena->rules->revive.health);
    arena_destroy(arena);
}

TEST(a_phase_change_resets_cooldowns_and_drops_the_old_phases_late_hits) {
    const char *json = "{'version': 1, 'size': [2, 4], " BOSS ", 'actions': {" PAUSE(
        "rare") "'rest': {'stages': [{'ticks': 10, 'pose': 'idle'}]}}, 'phases': ["
                "{'rest': 'rest', 'choices': [{'actions': ['rare'], 'cooldown': 9000}]},"
                "{'health': 0.5, 'rest': 'rest', 'choices': [{'actions': ['rare'], 'cooldown': 9000}]}]}";
    Arena *arena = facing(json, SPAR_X, 2);
    arena_player(arena, 1)->position.x = ARENA_START;
    arena->lag[1] = 30;
    assert_int_equal(count_starts(arena, "rare", 100), 0);
    partner(arena)->health = 501;
    slash(arena, 0);
    assert_int_equal(count_starts(arena, "rare", 5), 1);
    slash(arena, 1);
    assert_near(partner(arena)->health, 500);
    arena_destroy(arena);
}

TEST(past_its_last_record_an_enemy_holds_still_however_much_is_forgotten) {
    Arena *arena = facing(ARENA_ENEMY(BOSS,
                                      "'step': {'travel': {'kind': 'back', 'distance': 2}, 'stages': [{'ticks': 20, "
                                      "'pose': 'walk', 'travel': 1}]},",
                                      "{'actions': ['step']}"),
                          30, 1);
    Record step = arena_await_action(arena, "step");
    arena->world.tick += 5000;
    timeline_forget(&arena->world.timeline, arena->content, arena->world.tick);
    assert_int_equal(arena_count_records(arena, RECORD_ACTION), 1);
    assert_near(poses_now(arena).items[0].position.x, vec_of(step.enemy.origin).x + 2);
    arena_destroy(arena);
}

TEST(an_enemy_stops_at_a_ledge) {
    Arena *arena =
        arena_create(&(ArenaPlan){.enemies = {{"walker", WALKER(BOSS), 50}},
                                  .no_floor = true,
                                  .objects = {{"solid", 0, 0, 25, ARENA_FLOOR}, {"solid", 35, 0, 29, ARENA_FLOOR}}});
    arena_wait(arena, 200);
    assert_float_equal(poses_now(arena).items[0].position.x, 36, 0.3F);
    arena_destroy(arena);
}

TEST(a_lesser_enemy_leaves_alone_a_player_who_is_over_a_screen_away) {
    Arena *arena = facing(WALKER("'health': 1"), 60, 1);
    assert_int_equal(count_starts(arena, "walk", 100), 0);
    arena_player(arena, 0)->position.x = 40;
    assert_true(count_starts(arena, "walk", 100) > 0);
    arena_destroy(arena);
}

TEST(only_an_aimed_shot_leaves_its_line_for_the_target) {
    for (int aimed = 0; aimed <= 1; aimed++) {
        Path shot = path_format(
            "{'tick': 0, 'ticks': 100, 'at': [0, 9], 'aim': '%s', 'speed': 12, 'radius': 0.3, " RED_HARM "}",
            aimed ? "target" : "forward");
        Arena *arena = spar((Sparring){.shots = shot.text, .x = 30});
        arena_wait_for(arena, 0, next_strike(arena) + 100);
        assert_int_equal(arena_count(arena, 0, DEED_HURT), aimed);
        arena_destroy(arena);
    }
}

TEST(a_lesser_enemy_with_nobody_in_sight_makes_no_new_records) {
    Arena *arena = arena_create(&(ArenaPlan){.enemies = {{"guard", ARENA_ENEMY("'health': 1", "", ""), 62}}});
    arena_player(arena, 0)->position.x = 2;
    arena_wait(arena, 30);
    RecordId latest = arena->world.enemies[0].latest.id;
    arena_wait(arena, 60);
    assert_int_equal(arena->world.enemies[0].latest.id, latest);
    arena_destroy(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_enemy_chooses_only_when_its_action_is_over),
        cmocka_unit_test(a_hit_window_has_its_ticks_its_shape_and_its_offset_ahead_of_the_enemy),
        cmocka_unit_test(an_enemy_faces_its_target_before_it_commits_and_not_after),
        cmocka_unit_test(an_enemy_walks_up_to_its_target_and_never_through_a_wall),
        cmocka_unit_test(each_shot_is_fired_exactly_once_on_its_tick),
        cmocka_unit_test(a_stun_cancels_the_hits_and_only_the_shots_not_yet_fired),
        cmocka_unit_test(a_chain_skips_every_recovery_but_the_last_and_aims_afresh),
        cmocka_unit_test(a_stun_breaks_a_chain),
        cmocka_unit_test(choices_follow_their_weights_among_those_in_range),
        cmocka_unit_test(a_choice_waits_out_its_cooldown_while_the_enemy_rests),
        cmocka_unit_test(a_boss_shares_its_attention_among_those_who_stand),
        cmocka_unit_test(a_boss_leaves_the_downed_alone),
        cmocka_unit_test(minions_come_on_their_tick_and_only_while_too_few_live),
        cmocka_unit_test(a_lesser_enemy_slain_by_one_player_cannot_hit_them_from_the_past),
        cmocka_unit_test(a_phase_change_is_staged_clears_the_field_and_raises_the_downed),
        cmocka_unit_test(a_phase_change_resets_cooldowns_and_drops_the_old_phases_late_hits),
        cmocka_unit_test(past_its_last_record_an_enemy_holds_still_however_much_is_forgotten),
        cmocka_unit_test(an_enemy_stops_at_a_ledge),
        cmocka_unit_test(a_lesser_enemy_leaves_alone_a_player_who_is_over_a_screen_away),
        cmocka_unit_test(only_an_aimed_shot_leaves_its_line_for_the_target),
        cmocka_unit_test(a_lesser_enemy_with_nobody_in_sight_makes_no_new_records),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
