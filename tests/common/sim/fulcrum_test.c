/* Fulcrum's fight, on its own level as it ships. */
#include "common/sim/sparring.h"
#include "sim/enemy_pose.h"
#include "sim/field.h"

#include <string.h>

enum { FLOOR = 2, CEILING = 14, SEEDS = 12, FIGHT_TICKS = 60 * TICKS_PER_SECOND };

static Arena *enter(int players, uint64_t seed) {
    Arena *arena = arena_create(&(ArenaPlan){.level = "fulcrum", .players = players, .seed = seed});
    for (int seat = 0; seat < players; seat++) { arena_player(arena, seat)->immunity = 100 * FIGHT_TICKS; }
    return arena;
}

static EnemyPose boss_pose(const Arena *arena) {
    EnemyPoses poses;
    enemy_poses_at(arena->content, &arena->world.timeline, arena->world.tick, &poses);
    assert_true(poses.count > 0 && poses.items[0].enemy->boss);
    return poses.items[0];
}

static Box boss_body(const Arena *arena) {
    EnemyPose pose = boss_pose(arena);
    return enemy_body(&pose);
}

/* Puts every other ordinary choice on an endless cooldown, so that no test depends on the draw. */
static void offer_only(Arena *arena, const char *name) {
    EnemyState *boss = &arena->world.enemies[0];
    const Phase *phase = &boss->enemy->phases[boss->phase];
    for (int index = 0; index < phase->choice_count; index++) {
        const Choice *choice = &phase->choices[index];
        bool wanted = strcmp(arena->content->actions[choice->actions[0]].name.text, name) == 0;
        boss->offered_at[index] = wanted || choice->priority > 0 ? 0 : TICK_NEVER;
    }
}

static Record demand(Arena *arena, const char *name) {
    offer_only(arena, name);
    return arena_await_action(arena, name);
}

static float surface_under(int up) { return up > 0 ? FLOOR : CEILING; }

static void stand_beside_the_boss(Arena *arena) {
    Box body = boss_body(arena);
    arena_player(arena, 0)->position.x = body.centre.x - body.half.x;
    arena_player(arena, 0)->facing = 1;
}

TEST(gravity_flips_after_a_second_of_warning_and_the_next_flip_restores_it) {
    Arena *arena = enter(1, 1);
    for (int up = 1; up >= -1; up -= 2) {
        Record flip = demand(arena, "flip");
        Tick turns = flip.from + action_of(arena, flip)->flip;
        assert_true(turns - arena->world.tick >= TICKS_PER_SECOND);
        assert_int_equal(field_at(arena->content, &arena->world.timeline, turns).flipped, up > 0);
        arena_wait_for(arena, 0, turns);
        assert_int_equal(player_up(arena_player(arena, 0)), up);
        arena_run_until(arena, 0, 0, DEED_LAND);
        assert_int_equal(player_up(arena_player(arena, 0)), -up);
        assert_float_equal(player_feet(arena_player(arena, 0), arena->rules).y, surface_under(-up), 0.05);
    }
    arena_destroy(arena);
}

TEST(every_attack_on_one_surface_is_made_from_the_other) {
    int from_ceiling = 0, from_floor = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Arena *arena = enter(1, seed);
        for (int tick = 0; tick < FIGHT_TICKS; tick++) {
            arena_wait(arena, 1);
            EnemyPose pose = boss_pose(arena);
            if (!pose.action || pose.action->wind_up == 0 || pose.age != pose.action->wind_up) { continue; }
            /* These two strike both surfaces, from between them. */
            if (is_doing(arena, "divide") || is_doing(arena, "clamp")) { continue; }
            int up = record_up(pose.record);
            assert_int_equal(up, -player_up(arena_player(arena, 0)));
            assert_float_equal(pose.position.y, surface_under(up), 0.05);
            *(up > 0 ? &from_floor : &from_ceiling) += 1;
        }
        arena_destroy(arena);
    }
    assert_true(from_floor > 5 * SEEDS && from_ceiling > 5 * SEEDS);
}

TEST(a_player_who_crosses_in_mid_air_can_strike_it_twice) {
    Arena *arena = enter(1, 1);
    Record flip = demand(arena, "flip");
    arena_wait_for(arena, 0, flip.from + action_of(arena, flip)->flip);
    stand_beside_the_boss(arena);
    do {
        arena_run(arena, 0, PRESS_SLASH, 1);
    } while (!arena_player(arena, 0)->grounded || arena_count(arena, 0, DEED_LAND) == 0);
    assert_true(arena_player(arena, 0)->inverted);
    assert_true(arena_count(arena, 0, DEED_STRIKE) >= 2);
    arena_destroy(arena);
}

TEST(hanging_it_is_beyond_a_standing_slash_but_not_a_jumping_one) {
    Arena *arena = enter(1, 1);
    demand(arena, "cogs");
    stand_beside_the_boss(arena);
    arena_run(arena, 0, PRESS_SLASH, 1);
    arena_wait(arena, arena->rules->slashes[0].ticks);
    assert_int_equal(arena_count(arena, 0, DEED_STRIKE), 0);
    arena_run(arena, 0, PRESS_JUMP | HOLD_JUMP, 1);
    arena_run(arena, 0, HOLD_JUMP, 12);
    arena_run(arena, 0, PRESS_SLASH | HOLD_JUMP, 1);
    arena_run(arena, 0, HOLD_JUMP, arena->rules->air_slashes[0].ticks);
    assert_int_equal(arena_count(arena, 0, DEED_STRIKE), 1);
    arena_destroy(arena);
}

/* The first `parriers` seats parry the next verdict; the others stand open to it. */
static void face_the_verdict(Arena *arena, int parriers, double posture) {
    Record verdict = demand(arena, "verdict");
    arena_wait_for(arena, 0, verdict.from + action_of(arena, verdict)->wind_up - 4);
    arena->world.enemies[0].posture = posture;
    arena->world.enemies[0].posture_raised = arena->world.tick;
    Command commands[PLAYERS_MAX] = {0};
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        arena_player(arena, seat)->immunity = 0;
        commands[seat] = seat < parriers ? PRESS_GUARD : 0;
    }
    arena_step(arena, commands);
    arena_wait(arena, 10);
}

TEST(the_verdict_spares_all_who_parry_and_each_parry_adds_posture) {
    double posture = 0;
    for (int parriers = 1; parriers <= PLAYERS_MAX; parriers++) {
        Arena *arena = enter(PLAYERS_MAX, 1);
        face_the_verdict(arena, parriers, 0);
        for (int seat = 0; seat < PLAYERS_MAX; seat++) {
            assert_int_equal(arena_count(arena, seat, DEED_HURT), seat >= parriers);
        }
        assert_true(arena->world.enemies[0].posture > posture);
        posture = arena->world.enemies[0].posture;
        arena_destroy(arena);
    }
}

TEST(a_stun_brings_it_to_the_players_surface_and_then_it_crosses_back) {
    Arena *arena = enter(1, 1);
    face_the_verdict(arena, 1, arena->world.enemies[0].enemy->posture - 1);
    arena_wait(arena, 30);
    int up = player_up(arena_player(arena, 0));
    EnemyPose stunned = boss_pose(arena);
    assert_true(stunned.stunned);
    assert_int_equal(record_up(stunned.record), up);
    assert_float_equal(stunned.position.y, surface_under(up), 0.05);

    Tick recovers = stunned.record->until;
    Record cross = arena_await_action(arena, "cross");
    assert_int_equal(cross.from, recovers);
    arena_wait_for(arena, 0, cross.until);
    assert_float_equal(boss_pose(arena).position.y, surface_under(-up), 0.05);
    arena_destroy(arena);
}

TEST(the_change_of_phase_sets_gravity_right) {
    Arena *arena = enter(1, 1);
    Record flip = demand(arena, "flip");
    arena_wait_for(arena, 0, flip.from + action_of(arena, flip)->flip + 8);
    assert_true(arena_player(arena, 0)->inverted);
    EnemyState *boss = &arena->world.enemies[0];
    boss->health = boss->enemy->health * (double)boss->enemy->phases[1].health + 1;
    stand_beside_the_boss(arena);
    arena_run_until(arena, 0, PRESS_SLASH, DEED_STRIKE);
    assert_string_equal(action_of(arena, boss->latest)->name.text, "unhinge");
    arena_wait_for(arena, 0, boss->latest.until);
    assert_false(arena_player(arena, 0)->inverted);
    arena_destroy(arena);
}

/* Any input keeps a player among the heads. */
static void stay_active(Arena *arena, Tick until) {
    while (arena->world.tick < until) { everyone(arena, arena->world.tick % 2 ? HOLD_DOWN : 0); }
}

/* As demand(), with everyone counted as a head. */
static Record demand_of_party(Arena *arena, const char *name) {
    offer_only(arena, name);
    while (partner(arena)->latest.kind != RECORD_ACTION || !is_doing(arena, name)) {
        partner(arena)->attack_ended = arena->world.tick; /* The scales only follow another attack. */
        stay_active(arena, arena->world.tick + 1);
        assert_true(arena->world.tick < FIGHT_TICKS);
    }
    return partner(arena)->latest;
}

static int count_inverted(Arena *arena, int players) {
    int count = 0;
    for (int seat = 0; seat < players; seat++) { count += arena_player(arena, seat)->inverted; }
    return count;
}

TEST(the_scales_want_everyone_on_a_pan_and_the_pans_level_to_within_one) {
    static const struct {
        int players, left, right;
        const char *follows;
    } CASES[] = {{1, 1, 0, "yield"}, {1, 0, 1, "yield"}, {1, 0, 0, "topple"}, {2, 1, 1, "yield"}, {2, 2, 0, "topple"},
                 {3, 1, 2, "yield"}, {4, 2, 2, "yield"}, {4, 3, 1, "topple"}, {4, 2, 1, "topple"}};
    for (size_t index = 0; index < sizeof CASES / sizeof *CASES; index++) {
        Arena *arena = enter(CASES[index].players, 1);
        Record weigh = demand_of_party(arena, "weigh");
        for (int seat = 0; seat < CASES[index].players; seat++) {
            int side = seat < CASES[index].left ? -1 : seat < CASES[index].left + CASES[index].right ? 1 : 0;
            arena_player(arena, seat)->position.x = partner(arena)->home.x + 7 * (float)side;
        }
        stay_active(arena, weigh.until + 2);
        assert_string_equal(doing(arena)->name.text, CASES[index].follows);
        arena_destroy(arena);
    }
}

/* The first `parriers` seats parry every beat. */
static void face_the_divide(int players, int parriers, const char *follows) {
    Arena *arena = enter(players, 1);
    Record divide = demand_of_party(arena, "divide");
    const Action *action = action_of(arena, divide);
    for (const HitWindow *hit = action->hits; hit < action->hits + action->hit_count; hit++) {
        stay_active(arena, divide.from + hit->first - 4);
        assert_int_equal(count_inverted(arena, players), players / 2);
        Command commands[PLAYERS_MAX] = {0};
        for (int seat = 0; seat < parriers; seat++) {
            arena_player(arena, seat)->position.x = partner(arena)->home.x;
            arena_player(arena, seat)->immunity = 0;
            commands[seat] = PRESS_GUARD;
        }
        arena_step(arena, commands);
    }
    stay_active(arena, divide.until + 2);
    assert_string_equal(doing(arena)->name.text, follows);
    stay_active(arena, partner(arena)->latest.until);
    assert_int_equal(count_inverted(arena, players), 0);
    arena_destroy(arena);
}

TEST(the_divide_needs_parries_on_both_surfaces_unless_one_plays_alone) {
    face_the_divide(1, 1, "rejoin");
    face_the_divide(1, 0, "clamp");
    face_the_divide(2, 1, "clamp");
    face_the_divide(4, 4, "rejoin");
    face_the_divide(4, 1, "clamp");
}

TEST(a_stun_during_the_divide_does_not_leave_the_party_split) {
    Arena *arena = enter(PLAYERS_MAX, 1);
    Record divide = demand_of_party(arena, "divide");
    stay_active(arena, divide.from + action_of(arena, divide)->wind_up - 4);
    partner(arena)->posture = partner(arena)->enemy->posture - 1;
    partner(arena)->posture_raised = arena->world.tick;
    arena_player(arena, 0)->position.x = partner(arena)->home.x;
    arena_player(arena, 0)->immunity = 0;
    arena_run(arena, 0, PRESS_GUARD, 1);
    arena_wait(arena, 30);
    assert_true(boss_pose(arena).stunned);
    assert_int_equal(count_inverted(arena, PLAYERS_MAX), 2);
    stay_active(arena, arena_await_action(arena, "cross").until + 1);
    assert_int_equal(count_inverted(arena, PLAYERS_MAX), 0);
    arena_destroy(arena);
}

TEST(crossing_announces_no_change_of_gravity_to_a_party_that_is_whole) {
    Arena *arena = enter(1, 1);
    demand(arena, "flip");
    arena_wait_for(arena, 0, arena_await_action(arena, "cross").until);
    assert_int_equal(arena_count_records(arena, RECORD_SETTING), 0);
    arena_destroy(arena);
}

TEST(the_escapement_is_seven_parries_from_one_spot) {
    for (int players = 1; players <= PLAYERS_MAX; players += PLAYERS_MAX - 1) {
        Arena *arena = enter(players, 1);
        Record string = demand_of_party(arena, "escapement");
        const Action *action = action_of(arena, string);
        int seat = string.enemy.target_seat;
        arena_player(arena, seat)->immunity = 0;
        for (int index = 0; index < action->hit_count; index++) {
            press_at(arena, seat, string.from + action->hits[index].first - 3, PRESS_GUARD);
        }
        arena_wait(arena, 10);
        assert_int_equal(arena_count(arena, seat, DEED_PARRY), 7);
        assert_int_equal(arena_count(arena, seat, DEED_HURT), 0);
        arena_destroy(arena);
    }
}

TEST(in_the_last_phase_gravity_swings_both_ways_and_no_action_stops_it) {
    Arena *arena = enter(1, 1);
    arena_wait(arena, 4 * TICKS_PER_SECOND);
    EnemyState *boss = partner(arena);
    boss->phase = 1;
    boss->health = boss->enemy->health * (double)boss->enemy->phases[2].health + 1;
    Record flip = demand(arena, "flip");
    arena_wait_for(arena, 0, flip.from + action_of(arena, flip)->flip + 8);
    stand_beside_the_boss(arena);
    arena_run_until(arena, 0, PRESS_SLASH, DEED_STRIKE);
    assert_string_equal(doing(arena)->name.text, "break_loose");
    arena_wait_for(arena, 0, boss->latest.until);
    for (int swing = 0; swing < 12; swing++) {
        float least = 0, most = 0;
        for (int tick = 0; tick < 5 * TICKS_PER_SECOND; tick++) {
            arena_wait(arena, 1);
            float pull = field_at(arena->content, &arena->world.timeline, arena->world.tick).pull;
            least = MIN(least, pull);
            most = MAX(most, pull);
        }
        assert_true(least < 0 && most > 0);
    }
    arena_destroy(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gravity_flips_after_a_second_of_warning_and_the_next_flip_restores_it),
        cmocka_unit_test(every_attack_on_one_surface_is_made_from_the_other),
        cmocka_unit_test(a_player_who_crosses_in_mid_air_can_strike_it_twice),
        cmocka_unit_test(hanging_it_is_beyond_a_standing_slash_but_not_a_jumping_one),
        cmocka_unit_test(the_verdict_spares_all_who_parry_and_each_parry_adds_posture),
        cmocka_unit_test(a_stun_brings_it_to_the_players_surface_and_then_it_crosses_back),
        cmocka_unit_test(the_change_of_phase_sets_gravity_right),
        cmocka_unit_test(the_scales_want_everyone_on_a_pan_and_the_pans_level_to_within_one),
        cmocka_unit_test(the_divide_needs_parries_on_both_surfaces_unless_one_plays_alone),
        cmocka_unit_test(a_stun_during_the_divide_does_not_leave_the_party_split),
        cmocka_unit_test(crossing_announces_no_change_of_gravity_to_a_party_that_is_whole),
        cmocka_unit_test(the_escapement_is_seven_parries_from_one_spot),
        cmocka_unit_test(in_the_last_phase_gravity_swings_both_ways_and_no_action_stops_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
