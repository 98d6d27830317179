/* Undertow keeps to its design, whatever its numbers. */
#include "common/sim/sparring.h"
#include "sim/world_parts.h"

#include <string.h>

enum { DRAWS = 3000 };
static const float DISTANCES[] = {2, 8, 13}; /* Close, middle and far. */

static Arena *nave(void) { return arena_create(&(ArenaPlan){.level = "undertow", .seed = 7}); }

static bool holds(const Choice *choice, float distance) {
    return distance >= choice->nearest && distance <= choice->farthest;
}

static bool is_on_offer(const Choice *choice, float distance) {
    return holds(choice, distance) && span_holds(choice->party, 1);
}

/* Has the boss choose now, with no cooldown running and the player that far to its left. */
static const Choice *choose_at(Arena *arena, float distance) {
    EnemyState *boss = partner(arena);
    enemy_interrupt(&arena->world, boss);
    memset(boss->offered_at, 0, sizeof boss->offered_at);
    arena_player(arena, 0)->position.x = enemy_feet(&arena->world, boss).x - distance;
    enemy_think(&arena->world, boss);
    assert_non_null(boss->choice);
    return boss->choice;
}

/* Checks how often each choice of the phase is drawn against its weight among those on offer. */
static void assert_odds(int phase_index, float distance) {
    Arena *arena = nave();
    enemy_enter_phase(&arena->world, partner(arena), phase_index);
    const Phase *phase = &partner(arena)->enemy->phases[phase_index];
    const EnemyState before = *partner(arena);
    int records = arena->world.timeline.count, counts[PHASE_CHOICES_MAX] = {0}, total = 0, offered = 0;
    for (int draw = 0; draw < DRAWS; draw++) {
        counts[choose_at(arena, distance) - phase->choices]++;
        *partner(arena) = before;
        arena->world.timeline.count = records;
    }
    for (const Choice *choice = phase->choices; choice < phase->choices + phase->choice_count; choice++) {
        total += is_on_offer(choice, distance) ? choice->weight : 0;
        offered += is_on_offer(choice, distance);
    }
    assert_true(offered >= 3);
    for (int index = 0; index < phase->choice_count; index++) {
        const Choice *choice = &phase->choices[index];
        if (is_on_offer(choice, distance)) {
            assert_float_equal((float)counts[index] / DRAWS, (float)choice->weight / (float)total, 0.03F);
        } else {
            assert_int_equal(counts[index], 0);
        }
    }
    arena_destroy(arena);
}

/* Draws in the second bar until a move comes up whose own range holds the distance, or does not. */
static const Choice *await_move(Arena *arena, float distance, bool in_range) {
    enemy_enter_phase(&arena->world, partner(arena), 1);
    const Choice *choice = choose_at(arena, distance);
    for (int draw = 0; draw < 50 && span_holds(choice->reach, distance) != in_range; draw++) {
        choice = choose_at(arena, distance);
    }
    assert_int_equal(span_holds(choice->reach, distance), in_range);
    return choice;
}

TEST(emptying_the_first_of_two_bars_starts_the_second_with_its_timers_reset) {
    Arena *arena = nave();
    EnemyState *boss = partner(arena);
    assert_true(boss->enemy->bar_per_phase);
    assert_int_equal(boss->enemy->phase_count, 2);
    arena_wait_for(arena, 0, boss->free_at);
    for (int index = 0; index < PHASE_CHOICES_MAX; index++) { boss->offered_at[index] = TICK_NEVER; }
    boss->health = boss->enemy->health * (double)boss->enemy->phases[1].health + 1;
    arena_player(arena, 0)->position.x = boss->home.x - 1;
    slash(arena, 0);
    assert_int_equal(boss->phase, 1);
    for (int index = 0; index < PHASE_CHOICES_MAX; index++) {
        assert_true(boss->offered_at[index] <= arena->world.tick);
    }
    arena_destroy(arena);
}

TEST(in_the_first_bar_every_move_in_range_is_as_likely_and_no_other_is_picked) {
    Arena *arena = nave();
    const Phase *phase = partner(arena)->enemy->phases;
    for (int index = 0; index < phase->choice_count; index++) {
        assert_int_equal(phase->choices[index].weight, phase->choices[0].weight);
    }
    arena_destroy(arena);
    for (size_t index = 0; index < COUNT_OF(DISTANCES); index++) { assert_odds(0, DISTANCES[index]); }
}

TEST(in_the_second_bar_it_picks_from_the_one_pool_that_holds_the_distance) {
    Arena *arena = nave();
    const Phase *phase = &partner(arena)->enemy->phases[1];
    for (const Choice *choice = phase->choices; choice < phase->choices + phase->choice_count; choice++) {
        int pools = 0;
        for (size_t index = 0; index < COUNT_OF(DISTANCES); index++) { pools += holds(choice, DISTANCES[index]); }
        assert_int_equal(pools, 1);
        assert_true(choice->approach >= 0 && span_holds(choice->reach, choice->ideal));
    }
    arena_destroy(arena);
    for (size_t index = 0; index < COUNT_OF(DISTANCES); index++) { assert_odds(1, DISTANCES[index]); }
}

TEST(a_move_out_of_range_makes_it_submerge_and_surface_at_the_ideal_distance) {
    for (size_t index = 0; index < COUNT_OF(DISTANCES); index++) {
        Arena *arena = nave();
        const Choice *choice = await_move(arena, DISTANCES[index], false);
        assert_string_equal(doing(arena)->name.text, "submerge");
        Record move = arena_await_action(arena, arena->content->actions[choice->actions[0]].name.text);
        float gap = fabsf(vec_of(move.enemy.origin).x - arena_player(arena, 0)->position.x);
        assert_float_equal(gap, choice->ideal, 0.05F);
        arena_destroy(arena);
    }
}

TEST(a_move_in_range_starts_at_once) {
    for (size_t index = 0; index < COUNT_OF(DISTANCES); index++) {
        Arena *arena = nave();
        const Choice *choice = await_move(arena, DISTANCES[index], true);
        assert_int_equal(partner(arena)->latest.enemy.index, choice->actions[0]);
        arena_destroy(arena);
    }
}

TEST(it_crosses_the_floor_only_while_untouchable) {
    Arena *arena = nave();
    await_move(arena, DISTANCES[2], false);
    const Action *submerge = doing(arena);
    float hidden_share = 0;
    for (const Stage *stage = submerge->stages; stage < submerge->stages + submerge->stage_count; stage++) {
        hidden_share += stage->untouchable ? stage->travel_to - stage->travel_from : 0;
    }
    assert_near(hidden_share, 1);
    arena_destroy(arena);
}

TEST(the_lure_is_harmless_and_its_whirlpool_stays_where_it_locked) {
    Arena *arena = nave();
    const Content *content = arena->content;
    for (int draw = 0; draw < 100 && !doing(arena)->marks; draw++) { choose_at(arena, DISTANCES[1]); }
    assert_true(doing(arena)->marks);
    assert_null(action_first_harm(doing(arena)));
    arena_run(arena, 0, HOLD_LEFT, 20);
    Record lock = arena_await_action(arena, "whirlpool");
    assert_near(vec_of(lock.enemy.aim).x, arena_player(arena, 0)->position.x);
    assert_true(content->actions[lock.enemy.index].wind_up >= ANNOUNCE_TICKS);
    arena_player(arena, 0)->immunity = 0;
    arena_run(arena, 0, HOLD_RIGHT, (int)(lock.until - lock.from));
    assert_int_equal(arena_count(arena, 0, DEED_HURT), 0);
    arena_destroy(arena);
}

TEST(a_party_that_keeps_moving_sees_every_action) {
    Arena *arena = arena_create(&(ArenaPlan){.level = "undertow", .players = PLAYERS_MAX, .seed = 7});
    bool used[ENEMY_ACTIONS_MAX * 2] = {0};
    for (int phase = 0; phase < 2; phase++) {
        enemy_enter_phase(&arena->world, partner(arena), phase);
        for (int tick = 0; tick < 4 * 60 * TICKS_PER_SECOND; tick++) {
            for (int seat = 0; seat < PLAYERS_MAX; seat++) { arena_player(arena, seat)->immunity = 2; }
            /* Minions that it no longer counts as its own leave it free to call more. */
            for (int slot = 1; slot < arena->world.enemy_count; slot++) { arena->world.enemies[slot].summoner = 0; }
            everyone(arena, tick / 170 % 2 ? HOLD_LEFT : HOLD_RIGHT);
            used[partner(arena)->latest.enemy.index] = true;
        }
    }
    const Content *content = arena->content;
    for (int index = 0; index < content->action_count; index++) {
        const Action *action = &content->actions[index];
        bool is_rest = index == partner(arena)->enemy->phases[0].rest;
        if (content->enemies[action->enemy].boss && !is_rest && !used[index]) {
            fail_msg("it never did \"%s\"", action->name.text);
        }
    }
    arena_destroy(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(emptying_the_first_of_two_bars_starts_the_second_with_its_timers_reset),
        cmocka_unit_test(in_the_first_bar_every_move_in_range_is_as_likely_and_no_other_is_picked),
        cmocka_unit_test(in_the_second_bar_it_picks_from_the_one_pool_that_holds_the_distance),
        cmocka_unit_test(a_move_out_of_range_makes_it_submerge_and_surface_at_the_ideal_distance),
        cmocka_unit_test(a_move_in_range_starts_at_once),
        cmocka_unit_test(it_crosses_the_floor_only_while_untouchable),
        cmocka_unit_test(the_lure_is_harmless_and_its_whirlpool_stays_where_it_locked),
        cmocka_unit_test(a_party_that_keeps_moving_sees_every_action),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
