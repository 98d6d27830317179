/* The quick lines through the last stage can be taken. */
#include "sim/enemy_pose.h"
#include "support/arena.h"

static Arena *stage_at(Vec at) {
    Arena *arena = arena_create(&(ArenaPlan){.level = "stage-5"});
    arena_player(arena, 0)->position = at;
    arena_player(arena, 0)->immunity = 0;
    arena_wait(arena, 2);
    return arena;
}

static bool is_over_a_flyer(Arena *arena) {
    EnemyPoses poses;
    poses.count = 0;
    Box below = {vec_add(arena_player(arena, 0)->position, vec(0, -2)), {0.4F, 2}};
    add_roamer_poses(arena->content, &arena->world.timeline, arena_cursor(arena, 0), below, &poses);
    return poses.count > 0 && fabsf(poses.items[0].position.x - below.centre.x - 0.3F) < 0.3F;
}

TEST(each_line_of_flyers_can_be_crossed_by_diving) {
    static const struct {
        Vec from, to;
    } LINES[] = {{{73.5F, 13}, {90, 10}}, {{177.5F, 16}, {203.5F, 15}}, {{577.5F, 28.4F}, {610.5F, 22}}};
    for (size_t line = 0; line < COUNT_OF(LINES); line++) {
        Arena *arena = stage_at(LINES[line].from);
        const PlayerState *player = arena_player(arena, 0);
        arena_run(arena, 0, HOLD_RIGHT | PRESS_JUMP | HOLD_JUMP, 1);
        while (!player->grounded) {
            bool dives = player->move == MOVE_FREE && player->velocity.y < 0.1F && is_over_a_flyer(arena);
            arena_run(arena, 0, dives ? PRESS_SLASH | HOLD_DOWN : HOLD_RIGHT | HOLD_JUMP, 1);
        }
        assert_int_equal(player->health, arena->rules->health);
        assert_true(player->position.x >= LINES[line].to.x && player->position.y >= LINES[line].to.y - 0.01F);
        arena_destroy(arena);
    }
}

TEST(each_long_gap_can_be_crossed_by_parrying_its_flyer_for_a_second_dash) {
    static const struct { Vec from, to; } GAPS[] = {{{107.5F, 13}, {121.5F, 13}}, {{403.5F, 11}, {418.5F, 11}}};
    for (size_t gap = 0; gap < COUNT_OF(GAPS); gap++) {
        Arena *arena = stage_at(GAPS[gap].from);
        const PlayerState *player = arena_player(arena, 0);
        arena_run(arena, 0, HOLD_RIGHT | PRESS_JUMP | HOLD_JUMP, 1);
        arena_run(arena, 0, HOLD_RIGHT | HOLD_JUMP, 18);
        arena_run(arena, 0, HOLD_RIGHT | PRESS_DASH, 1);
        arena_run(arena, 0, HOLD_RIGHT, arena->rules->dash.ticks + arena->rules->dash.cooldown);
        arena_run(arena, 0, HOLD_RIGHT | PRESS_GUARD, 1);
        while (!player->grounded) { arena_run(arena, 0, HOLD_RIGHT | (player->air_dash_spent ? 0 : PRESS_DASH), 1); }
        assert_int_equal(arena_count(arena, 0, DEED_PARRY), 1);
        assert_int_equal(player->health, arena->rules->health);
        assert_true(player->position.x >= GAPS[gap].to.x && player->position.y >= GAPS[gap].to.y - 0.01F);
        arena_destroy(arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_line_of_flyers_can_be_crossed_by_diving),
        cmocka_unit_test(each_long_gap_can_be_crossed_by_parrying_its_flyer_for_a_second_dash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
