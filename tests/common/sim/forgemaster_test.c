/* The first boss keeps to its design, whatever its numbers. */
#include "common/sim/sparring.h"

#include <string.h>

static const Action *action_named(const Content *content, const char *name) {
    for (const Action *action = content->actions; action < content->actions + content->action_count; action++) {
        if (content->enemies[action->enemy].boss && strcmp(action->name.text, name) == 0) { return action; }
    }
    fail_msg("the boss has no \"%s\"", name);
    return content->actions;
}

static Arena *forge(void) { return arena_create(&(ArenaPlan){.level = "forgemaster", .seed = 7}); }

typedef struct {
    bool used[ENEMY_ACTIONS_MAX * 2];
    bool chained, summoned;
} Seen;

/* Five minutes against a player who cannot fall and keeps changing their distance. */
static Seen watch(Arena *arena) {
    Seen seen = {0};
    for (int tick = 0; tick < 5 * 60 * TICKS_PER_SECOND; tick++) {
        arena_player(arena, 0)->immunity = 2;
        arena_run(arena, 0, tick / 400 % 2 ? HOLD_LEFT : HOLD_RIGHT, 1);
        const Record *latest = &partner(arena)->latest;
        const Action *action = &arena->content->actions[latest->enemy.index];
        seen.used[latest->enemy.index] = true;
        seen.chained |= action->wind_up > 0 && latest->until - latest->from < action->ticks;
        seen.summoned |= arena->world.enemy_count > 1;
    }
    return seen;
}

TEST(it_idles_walks_slams_stabs_shoots_and_explodes_without_chains_or_minions) {
    static const char *const NAMES[] = {"entrance", "idle", "walk", "slam", "stab", "shoot", "explosion"};
    Arena *arena = forge();
    Seen seen = watch(arena);
    for (size_t index = 0; index < COUNT_OF(NAMES); index++) {
        if (!seen.used[action_named(arena->content, NAMES[index]) - arena->content->actions]) {
            fail_msg("it never did \"%s\"", NAMES[index]);
        }
    }
    assert_false(seen.chained || seen.summoned);
    arena_destroy(arena);
}

TEST(below_half_health_it_chains_attacks_and_calls_minions) {
    Arena *arena = forge();
    EnemyState *boss = partner(arena);
    arena_wait_for(arena, 0, boss->free_at);
    boss->health = boss->enemy->health / 2.0 + 1;
    arena_player(arena, 0)->position.x = boss->home.x - 1;
    slash(arena, 0);
    assert_int_equal(boss->phase, 1);
    Seen seen = watch(arena);
    assert_true(seen.chained && seen.summoned);
    arena_destroy(arena);
}

TEST(its_explosion_is_seen_on_the_tick_that_it_hits) {
    Arena *arena = forge();
    const Action *explosion = action_named(arena->content, "explosion");
    int bursts = 0;
    for (const Effect *effect = explosion->effects; effect < explosion->effects + explosion->effect_count; effect++) {
        bursts += strcmp(effect->name.text, "explosion") == 0 && effect->tick == explosion->hits[0].first;
    }
    assert_int_equal(bursts, 1);
    arena_destroy(arena);
}

TEST(each_attack_has_a_wind_up_a_recovery_and_10_ticks_between_hits) {
    Arena *arena = forge();
    const Content *content = arena->content;
    for (const Action *action = content->actions; action < content->actions + content->action_count; action++) {
        if (action->hit_count + action->shot_count == 0) { continue; }
        assert_true(action->wind_up >= 30);
        assert_true(action->chained_ticks < action->ticks);
        for (int hit = 1; hit < action->hit_count; hit++) {
            int gap = action->hits[hit].first - action->hits[hit - 1].first;
            assert_true(gap == 0 || gap >= 10);
        }
    }
    arena_destroy(arena);
}

TEST(its_team_blow_reaches_everyone_and_is_safe_for_all_who_parry) {
    Arena *arena = arena_create(&(ArenaPlan){.level = "forgemaster", .players = PLAYERS_MAX, .seed = 7});
    const Action *anvil = action_named(arena->content, "anvil");
    const Record *latest = &partner(arena)->latest;
    while (&arena->content->actions[latest->enemy.index] != anvil ||
           arena->world.tick < latest->from + anvil->wind_up - 1) {
        assert_true(arena->world.tick < 30000);
        for (int seat = 0; seat < PLAYERS_MAX; seat++) { arena_player(arena, seat)->immunity = 2; }
        arena_step(arena, (Command[PLAYERS_MAX]){HOLD_LEFT, HOLD_RIGHT});
    }
    everyone(arena, PRESS_GUARD);
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { assert_int_equal(arena_count(arena, seat, DEED_PARRY), 1); }
    arena_destroy(arena);
}

TEST(it_works_the_bellows_only_on_brutal) {
    for (int is_brutal = 0; is_brutal <= 1; is_brutal++) {
        Arena *arena =
            arena_create(&(ArenaPlan){.level = "forgemaster", .difficulty = is_brutal ? "brutal" : NULL, .seed = 7});
        assert_int_equal(watch(arena).used[action_named(arena->content, "bellows") - arena->content->actions],
                         is_brutal);
        arena_destroy(arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_idles_walks_slams_stabs_shoots_and_explodes_without_chains_or_minions),
        cmocka_unit_test(below_half_health_it_chains_attacks_and_calls_minions),
        cmocka_unit_test(its_explosion_is_seen_on_the_tick_that_it_hits),
        cmocka_unit_test(each_attack_has_a_wind_up_a_recovery_and_10_ticks_between_hits),
        cmocka_unit_test(its_team_blow_reaches_everyone_and_is_safe_for_all_who_parry),
        cmocka_unit_test(it_works_the_bellows_only_on_brutal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
