/* Undertow keeps to its design, whatever its numbers. */
#include "common/sim/sparring.h"
#include "sim/world_parts.h"

#include <string.h>

enum { DRAWS = 3000, SQUEEZE_TICKS = 48 };
static const float DISTANCES[] = {2, 8, 13}; /* Close, middle and far. */

static Arena *nave(void) { return arena_create(&(ArenaPlan){.level = "undertow", .seed = 7}); }

static bool holds(const Choice *choice, float distance) {
    return distance >= choice->nearest && distance <= choice->farthest;
}

static bool is_on_offer(const Choice *choice, float distance) {
    return holds(choice, distance) && span_holds(choice->party, 1) && span_holds(choice->heads, 1) &&
           choice->difficulties >> DIFFICULTY_NORMAL & 1;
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

static void note_actions(int players, bool used[]) {
    Arena *arena =
        arena_create(&(ArenaPlan){.level = "undertow", .players = players, .difficulty = "brutal", .seed = 7});
    for (int phase = 0; phase < 2; phase++) {
        enemy_enter_phase(&arena->world, partner(arena), phase);
        for (int tick = 0; tick < 6 * 60 * TICKS_PER_SECOND; tick++) {
            for (int seat = 0; seat < players; seat++) { arena_player(arena, seat)->immunity = 2; }
            /* Minions that it no longer counts as its own leave it free to call more. */
            for (int slot = 1; slot < arena->world.enemy_count; slot++) { arena->world.enemies[slot].summoner = 0; }
            everyone(arena, tick / 170 % 2 ? HOLD_LEFT : HOLD_RIGHT);
            used[partner(arena)->latest.enemy.index] = true;
            const Record *remote = arena_last_record(arena, RECORD_REMOTE);
            if (remote) { used[remote->enemy.index] = true; }
        }
    }
    arena_destroy(arena);
}

TEST(players_who_keep_moving_see_every_action_but_that_of_a_won_check) {
    bool used[ENEMY_ACTIONS_MAX * 2] = {0};
    note_actions(1, used);
    note_actions(PLAYERS_MAX, used);
    Arena *arena = nave();
    const Content *content = arena->content;
    for (int index = 0; index < content->action_count; index++) {
        const Action *action = &content->actions[index];
        bool is_rest = index == partner(arena)->enemy->phases[0].rest;
        if (content->enemies[action->enemy].boss && !is_rest && !used[index] && strcmp(action->name.text, "gag") != 0) {
            fail_msg("it never did \"%s\"", action->name.text);
        }
    }
    arena_destroy(arena);
}

/* Everyone holds down, which shows that they are there. */
static void wait_until(Arena *arena, Tick tick) {
    while (arena->world.tick < tick) { everyone(arena, HOLD_DOWN); }
}

static void put(Arena *arena, int seat, float from_home) {
    arena_player(arena, seat)->position.x = partner(arena)->home.x + from_home;
}

/* A party that stands 4 units to the left of the boss, whose entrance is just ending. */
static Arena *party_of(int players) {
    Arena *arena = arena_create(&(ArenaPlan){.level = "undertow", .players = players, .seed = 7});
    wait_until(arena, partner(arena)->free_at - ANNOUNCE_TICKS - 2);
    for (int seat = 0; seat < players; seat++) { put(arena, seat, -4); }
    return arena;
}

static Record force(Arena *arena, const char *name) {
    int index = 0;
    while (strcmp(arena->content->actions[index].name.text, name) != 0) { index++; }
    enemy_interrupt(&arena->world, partner(arena));
    partner(arena)->target = 0;
    enemy_start_action(&arena->world, partner(arena), index, arena->content->actions[index].travel, false);
    return partner(arena)->latest;
}

static void parry_at(Arena *arena, Tick tick) {
    wait_until(arena, tick - 2);
    everyone(arena, PRESS_GUARD);
    wait_until(arena, tick + 4);
}

static void assert_followed_by(Arena *arena, Record action, const char *next) {
    wait_until(arena, action.until);
    assert_string_equal(doing(arena)->name.text, next);
}

TEST(a_party_must_parry_both_head_and_tail_or_all_are_hurt) {
    for (int players = 2; players <= PLAYERS_MAX; players++) {
        for (int splits = 0; splits <= 1; splits++) {
            Arena *arena = party_of(players);
            for (int seat = 0; seat < players; seat++) { put(arena, seat, splits && seat == 0 ? 7 : -7); }
            Record pincer = force(arena, "pincer");
            parry_at(arena, pincer.from + doing(arena)->wind_up);
            assert_followed_by(arena, pincer, splits ? "gag" : "riptide");
            wait_until(arena, partner(arena)->latest.until);
            for (int seat = 0; seat < players; seat++) {
                assert_int_equal(arena_count(arena, seat, DEED_HURT), !splits);
            }
            arena_destroy(arena);
        }
    }
}

TEST(a_lone_player_has_time_to_run_from_the_head_to_the_tail) {
    for (int runs = 0; runs <= 1; runs++) {
        Arena *arena = party_of(1);
        put(arena, 0, 7);
        Record pincer = force(arena, "pincer_in_turn");
        const HitWindow *hits = doing(arena)->hits;
        parry_at(arena, pincer.from + hits[0].first);
        arena_run(arena, 0, runs ? HOLD_LEFT : HOLD_DOWN, 100);
        parry_at(arena, pincer.from + hits[1].first);
        assert_followed_by(arena, pincer, runs ? "gag" : "riptide");
        arena_destroy(arena);
    }
}

TEST(teammates_cut_a_swallowed_player_free_at_the_gills) {
    for (int players = 2; players <= PLAYERS_MAX; players++) {
        Arena *arena = party_of(players);
        Record swallow = force(arena, "swallow");
        wait_until(arena, swallow.from + doing(arena)->check.first);
        assert_int_equal(arena_player(arena, 0)->held_by, swallow.id);
        while (is_doing(arena, "swallow")) {
            for (int seat = 1; seat < players; seat++) {
                arena_player(arena, seat)->position.x = enemy_feet(&arena->world, partner(arena)).x - 2;
            }
            everyone(arena, arena->world.tick % 8 ? HOLD_RIGHT : PRESS_SLASH);
        }
        assert_string_equal(doing(arena)->name.text, "gag");
        wait_until(arena, arena->world.tick + ANNOUNCE_TICKS + 2);
        assert_int_equal(arena_player(arena, 0)->held_by, 0);
        assert_true(arena->world.tick < swallow.until);
        arena_destroy(arena);
    }
}

TEST(a_lone_player_parries_out_of_its_throat_in_time_to_cut_the_gills) {
    Arena *arena = party_of(1);
    Record swallow = force(arena, "swallow");
    Tick caught = swallow.from + doing(arena)->wind_up;
    for (int squeeze = 1; squeeze <= 3; squeeze++) {
        wait_until(arena, caught + squeeze * SQUEEZE_TICKS - 3);
        assert_int_equal(arena_player(arena, 0)->held_by, swallow.id);
        parry_at(arena, caught + squeeze * SQUEEZE_TICKS);
    }
    assert_int_equal(arena_player(arena, 0)->held_by, 0);
    while (is_doing(arena, "swallow")) { everyone(arena, arena->world.tick % 8 ? 0 : PRESS_SLASH); }
    assert_string_equal(doing(arena)->name.text, "gag");
    arena_destroy(arena);
}

TEST(all_seven_waves_can_be_parried_from_one_place) {
    Arena *arena = party_of(1);
    Record waves = force(arena, "seven_waves");
    const Action *action = doing(arena);
    for (int index = 0; index < action->hit_count; index++) { parry_at(arena, waves.from + action->hits[index].first); }
    assert_int_equal(arena_count(arena, 0, DEED_PARRY), 7);
    assert_int_equal(arena_count(arena, 0, DEED_HURT), 0);
    arena_destroy(arena);
}

TEST(the_flood_lifts_the_boss_and_those_on_the_raft_and_hurts_the_rest) {
    static const float PLACES[PLAYERS_MAX] = {-7, 7, 14, -14};
    Arena *arena = party_of(PLAYERS_MAX);
    EnemyState *boss = partner(arena);
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { put(arena, seat, PLACES[seat]); }
    enemy_enter_phase(&arena->world, boss, 1);
    arena_wait(arena, (int)(boss->free_at - arena->world.tick));
    float height = enemy_feet(&arena->world, boss).y;
    assert_true(height > boss->home.y + 4);
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        bool is_on_raft = seat < 2;
        assert_int_equal(arena_count(arena, seat, DEED_HURT) == 0, is_on_raft);
        if (is_on_raft) { assert_float_equal(arena_player(arena, seat)->position.y, height, 0.1F); }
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
        cmocka_unit_test(players_who_keep_moving_see_every_action_but_that_of_a_won_check),
        cmocka_unit_test(a_party_must_parry_both_head_and_tail_or_all_are_hurt),
        cmocka_unit_test(a_lone_player_has_time_to_run_from_the_head_to_the_tail),
        cmocka_unit_test(teammates_cut_a_swallowed_player_free_at_the_gills),
        cmocka_unit_test(a_lone_player_parries_out_of_its_throat_in_time_to_cut_the_gills),
        cmocka_unit_test(all_seven_waves_can_be_parried_from_one_place),
        cmocka_unit_test(the_flood_lifts_the_boss_and_those_on_the_raft_and_hurts_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
