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
static Record demand(Arena *arena, const char *name) {
    EnemyState *boss = &arena->world.enemies[0];
    const Phase *phase = &boss->enemy->phases[boss->phase];
    for (int index = 0; index < phase->choice_count; index++) {
        const Choice *choice = &phase->choices[index];
        bool wanted = strcmp(arena->content->actions[choice->actions[0]].name.text, name) == 0;
        boss->offered_at[index] = wanted || choice->priority > 0 ? 0 : TICK_NEVER;
    }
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

TEST(every_attack_is_made_from_the_surface_opposite_the_players) {
    int from_ceiling = 0, from_floor = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Arena *arena = enter(1, seed);
        for (int tick = 0; tick < FIGHT_TICKS; tick++) {
            arena_wait(arena, 1);
            EnemyPose pose = boss_pose(arena);
            if (!pose.action || pose.action->wind_up == 0 || pose.age != pose.action->wind_up) { continue; }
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
    arena_run(arena, 0, HOLD_JUMP, arena->rules->air_slash.ticks);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gravity_flips_after_a_second_of_warning_and_the_next_flip_restores_it),
        cmocka_unit_test(every_attack_is_made_from_the_surface_opposite_the_players),
        cmocka_unit_test(a_player_who_crosses_in_mid_air_can_strike_it_twice),
        cmocka_unit_test(hanging_it_is_beyond_a_standing_slash_but_not_a_jumping_one),
        cmocka_unit_test(the_verdict_spares_all_who_parry_and_each_parry_adds_posture),
        cmocka_unit_test(a_stun_brings_it_to_the_players_surface_and_then_it_crosses_back),
        cmocka_unit_test(the_change_of_phase_sets_gravity_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
