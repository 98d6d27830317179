/* Cinder's fight, on its own level as it ships. */
#include "common/sim/sparring.h"
#include "sim/enemy_pose.h"
#include "sim/movers.h"
#include "sim/world_input.h"

#include <string.h>

enum { PLATFORMS = 4, STOOD_ON = 1, SEEDS = 12, SECOND = TICKS_PER_SECOND };

static const Mover *platform(const Arena *arena, int index) { return &arena->content->level.movers[index]; }

static MoverState state_at(const Arena *arena, int index, Tick tick) {
    return mover_trip(&arena->world.timeline, index, tick).state;
}

static Vec cinder_at(Arena *arena, Tick tick) {
    const Record *latest = &partner(arena)->latest;
    return record_position(arena->content, latest, (float)(tick - latest->from));
}

static void stand_on(Arena *arena, int seat, int index) {
    Box box = mover_box(platform(arena, index), arena->world.tick, 0);
    arena_player(arena, seat)->position = vec(box.centre.x, standing_height(box, arena->rules->size, 1) + 0.1F);
}

static Arena *open_level(int players, uint64_t seed) {
    Arena *arena = arena_create(&(ArenaPlan){.level = "cinder", .players = players, .seed = seed});
    assert_int_equal(arena->content->level.mover_count, PLATFORMS);
    for (int seat = 0; seat < players; seat++) { stand_on(arena, seat, STOOD_ON); }
    return arena;
}

/* Of the first phase's choices, only that of this one action is left, with no cooldown. */
static Arena *facing_only(const char *name, int players, uint64_t seed) {
    Arena *arena = open_level(players, seed);
    Phase *phase = &partner(arena)->enemy->phases[0];
    for (int index = 0; index < phase->choice_count; index++) {
        if (strcmp(arena->content->actions[phase->choices[index].actions[0]].name.text, name) != 0) { continue; }
        phase->choices[0] = phase->choices[index];
        phase->choices[0].cooldown = 0;
        phase->choice_count = 1;
    }
    assert_int_equal(phase->choice_count, 1);
    return arena;
}

/* Cinder throws one fireball, then rests. Returns the tick at which it would land. */
static Tick await_one_fireball(Arena *arena) {
    Record record = arena_await_action(arena, "fireball");
    partner(arena)->enemy->phases[0].choice_count = 0;
    const Shot *shot = arena->content->actions[record.enemy.index].shots;
    return record.from + shot->tick + shot->ticks;
}

TEST(it_hovers_on_a_sine_over_the_pit) {
    Arena *arena = facing_only("idle", 1, 1);
    const EnemyState *boss = partner(arena);
    Hover hover = boss->enemy->hover;
    assert_true(hover.height > 0);
    for (int tick = 0; tick < 2 * hover.period; tick++) {
        arena_wait(arena, 1);
        float wave = sinf(6.2831853F * (float)arena->world.tick / (float)hover.period);
        assert_float_equal(cinder_at(arena, arena->world.tick).y, boss->home.y + hover.height * wave, 0.02F);
    }
    assert_false(floor_under(arena->content, &arena->world.timeline, arena->world.tick, boss->home, 1, 32).found);
    arena_destroy(arena);
}

TEST(platforms_bob_more_gently_and_carry_their_riders) {
    Arena *arena = facing_only("idle", 1, 1);
    Hover hover = partner(arena)->enemy->hover;
    for (int index = 0; index < PLATFORMS; index++) {
        assert_true(platform(arena, index)->swing.y < hover.height && platform(arena, index)->period > hover.period);
    }
    arena_wait(arena, SECOND);
    float low = INFINITY, high = -INFINITY;
    for (int tick = 0; tick < platform(arena, STOOD_ON)->period; tick++) {
        arena_wait(arena, 1);
        assert_true(arena_player(arena, 0)->grounded);
        low = MIN(low, arena_player(arena, 0)->position.y);
        high = MAX(high, arena_player(arena, 0)->position.y);
    }
    assert_true(high > low);
    assert_float_equal(high - low, 2 * platform(arena, STOOD_ON)->swing.y, 0.02F);
    arena_destroy(arena);
}

TEST(a_struck_platform_shakes_falls_waits_and_bears_again_only_at_home) {
    static const struct {
        MoverState state;
        int ticks;
    } TRIP[] = {{MOVER_SHAKING, 75},
                {MOVER_FALLING, MOVER_FALL_TICKS},
                {MOVER_WAITING, 4 * SECOND},
                {MOVER_RISING, MOVER_RISE_TICKS},
                {MOVER_HOME, SECOND}};
    Arena *arena = facing_only("fireball", 1, 1);
    arena_wait_for(arena, 0, await_one_fireball(arena));
    assert_int_equal(state_at(arena, STOOD_ON, arena->world.tick), MOVER_HOME);
    Vec above = vec_add(platform(arena, STOOD_ON)->home.centre, vec(0, 2));
    for (size_t leg = 0; leg < COUNT_OF(TRIP); leg++) {
        for (int tick = 0; tick < TRIP[leg].ticks; tick++) {
            arena_wait(arena, 1);
            assert_int_equal(state_at(arena, STOOD_ON, arena->world.tick), TRIP[leg].state);
            Floor floor = floor_under(arena->content, &arena->world.timeline, arena->world.tick, above, 1, 32);
            assert_int_equal(floor.found, TRIP[leg].state == MOVER_SHAKING || TRIP[leg].state == MOVER_HOME);
        }
    }
    arena_destroy(arena);
}

static void deflect_and_keep_the_platform(int lag) {
    Arena *arena = facing_only("fireball", 1, 1);
    arena->lag[0] = lag;
    Tick impact = await_one_fireball(arena);
    press_at(arena, 0, impact - 14, TAP_AND_HOLD);
    assert_true(arena_run_until(arena, 0, HOLD_GUARD, DEED_DEFLECT).tick < impact);
    /* With lag, the impact has been and gone before the deflection is heard of. */
    assert_int_equal(arena->world.tick > impact, lag > 0);
    arena_wait(arena, 2 * SECOND);
    assert_int_equal(state_at(arena, STOOD_ON, arena->world.tick), MOVER_HOME);
    assert_int_equal(arena_player(arena, 0)->mover, STOOD_ON + 1);
    arena_destroy(arena);
}

TEST(a_deflection_cancels_the_fall) { deflect_and_keep_the_platform(0); }
TEST(a_deflection_that_is_heard_of_late_cancels_it_too) { deflect_and_keep_the_platform(20); }

TEST(it_never_aims_at_the_last_platform_nor_at_one_that_is_away) {
    Arena *arena = facing_only("fireball", 1, 1);
    int fewest = PLATFORMS;
    for (int tick = 0; tick < 40 * SECOND; tick++) {
        endure(arena, 1);
        Tick now = arena->world.tick;
        int standing = 0;
        for (int index = 0; index < PLATFORMS; index++) { standing += state_at(arena, index, now) == MOVER_HOME; }
        fewest = MIN(fewest, standing);
        for (const Impact *impact = arena->world.impacts; impact < arena->world.impacts + IMPACTS_MAX; impact++) {
            if (impact->action && impact->tick > now) {
                assert_int_equal(state_at(arena, impact->mover, now), MOVER_HOME);
            }
        }
    }
    assert_int_equal(fewest, 1);
    arena_destroy(arena);
}

/* Returns the posture gained, apart from what a unison adds. */
static double parry_the_eclipse(int parriers) {
    Arena *arena = facing_only("eclipse", PLAYERS_MAX, 1);
    stand_on(arena, 1, 0);
    stand_on(arena, 2, PLATFORMS - 1);
    Record record = arena_await_action(arena, "eclipse");
    arena_wait_for(arena, 0, record.from + arena->content->actions[record.enemy.index].wind_up - 4);
    Command commands[PLAYERS_MAX] = {0};
    for (int seat = 0; seat < parriers; seat++) { commands[seat] = PRESS_GUARD; }
    arena_step(arena, commands);
    arena_wait(arena, 12);
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        assert_int_equal(arena_count(arena, seat, DEED_HURT), seat >= parriers);
    }
    double posture = partner(arena)->posture / (parriers > 1 ? 1 + arena->rules->team.unison_posture : 1);
    arena_destroy(arena);
    return posture;
}

TEST(the_eclipse_spares_whoever_parries_and_each_parry_adds_posture) {
    double one = parry_the_eclipse(1);
    assert_true(one > 0);
    assert_true(fabs(parry_the_eclipse(3) - 3 * one) < 0.01);
}

static bool sword_reaches(Arena *arena, Vec feet) {
    Box blade = arena->rules->slashes[0].shape.bounds;
    Box sweep = {vec(feet.x, feet.y + blade.centre.y), vec(blade.centre.x + blade.half.x, blade.half.y)};
    return boxes_overlap(sweep, body_box(cinder_at(arena, arena->world.tick), partner(arena)->enemy->size));
}

static bool is_in_reach_from_a_platform(Arena *arena) {
    for (int index = 0; index < PLATFORMS; index++) {
        Box box = mover_box(platform(arena, index), arena->world.tick, 0);
        Vec feet = vec(box_nearest_point(box, cinder_at(arena, arena->world.tick)).x, box.centre.y + box.half.y);
        if (state_at(arena, index, arena->world.tick) == MOVER_HOME && sword_reaches(arena, feet)) { return true; }
    }
    return false;
}

/* Whoever the pit has returned to a ledge goes back out, as a player would. */
static void leave_the_ledge(Arena *arena) {
    if (!arena_player(arena, 0)->grounded || arena_player(arena, 0)->mover > 0) { return; }
    for (int index = 0; index < PLATFORMS; index++) {
        if (state_at(arena, index, arena->world.tick) == MOVER_HOME) { stand_on(arena, 0, index); }
    }
}

TEST(most_of_the_time_it_can_be_cut_from_a_platform_without_a_jump) {
    int in_reach = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Arena *arena = open_level(1, seed);
        for (int tick = 0; tick < 30 * SECOND; tick++) {
            leave_the_ledge(arena);
            endure(arena, 1);
            in_reach += is_in_reach_from_a_platform(arena);
        }
        arena_destroy(arena);
    }
    assert_in_range(100 * in_reach / (SEEDS * 30 * SECOND), 70, 100);
}

TEST(a_stun_brings_it_down_to_the_player) {
    Arena *arena = facing_only("fireball", 1, 1);
    Tick impact = await_one_fireball(arena);
    arena_wait_for(arena, 0, impact - 14);
    assert_false(sword_reaches(arena, arena_player(arena, 0)->position));
    partner(arena)->posture = partner(arena)->enemy->posture - 1;
    partner(arena)->posture_raised = arena->world.tick;
    arena_run(arena, 0, PRESS_GUARD | HOLD_GUARD, 1);
    arena_run_until(arena, 0, HOLD_GUARD, DEED_DEFLECT);
    arena_wait(arena, SECOND / 2);
    assert_int_equal(partner(arena)->latest.kind, RECORD_STUN);
    assert_true(sword_reaches(arena, arena_player(arena, 0)->position));
    arena_destroy(arena);
}

TEST(at_zero_health_it_plummets_out_of_the_level) {
    Arena *arena = facing_only("idle", 1, 1);
    arena_await_action(arena, "idle");
    EnemyState *boss = partner(arena);
    boss->phase = boss->enemy->phase_count - 1;
    boss->health = 1;
    arena_run(arena, 0, PRESS_SHOOT, 1);
    arena_wait(arena, SECOND / 2);
    const Record *death = arena_last_record(arena, RECORD_DEATH);
    assert_non_null(death);
    float head = record_position(arena->content, death, (float)boss->enemy->death_ticks).y + boss->enemy->size.y;
    assert_true(head < box_bottom(arena->content->level.bounds));
    arena_destroy(arena);
}

/* Cinder brands the party once, with each player on the platform of their seat's number. */
static int platforms_felled_by_marks(int players) {
    Arena *arena = facing_only("idle", players, 1);
    Phase *phase = &partner(arena)->enemy->phases[0];
    while (strcmp(arena->content->actions[phase->choices[0].actions[0]].name.text, "brand") != 0) {
        phase->choices[0].actions[0] = (phase->choices[0].actions[0] + 1) % arena->content->action_count;
    }
    for (int seat = 0; seat < players; seat++) { stand_on(arena, seat, seat); }
    Record record = arena_await_action(arena, "brand");
    arena_wait_for(arena, 0, record.from + action_of(arena, record)->locking_marks.lock + VERDICT_TICKS + SECOND / 2);
    int felled = 0;
    for (int index = 0; index < PLATFORMS; index++) {
        bool shakes = state_at(arena, index, arena->world.tick) == MOVER_SHAKING;
        assert_true(index < players || !shakes);
        felled += shakes;
    }
    arena_destroy(arena);
    return felled;
}

TEST(each_mark_fells_the_platform_under_it_but_never_the_last) {
    for (int players = 1; players <= PLAYERS_MAX; players++) {
        assert_int_equal(platforms_felled_by_marks(players), MIN(players, PLATFORMS - 1));
    }
}

TEST(a_fireball_that_a_stun_keeps_from_being_thrown_fells_nothing) {
    Arena *arena = facing_only("fireball", 1, 1);
    arena_await_action(arena, "fireball");
    assert_true(world_take_input(&arena->world, (WorldInput){INPUT_SET_POSTURE, .share = 1}, NULL));
    endure(arena, 2 * SECOND);
    assert_int_equal(arena_count_records(arena, RECORD_FALL), 0);
    arena_destroy(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_hovers_on_a_sine_over_the_pit),
        cmocka_unit_test(platforms_bob_more_gently_and_carry_their_riders),
        cmocka_unit_test(a_struck_platform_shakes_falls_waits_and_bears_again_only_at_home),
        cmocka_unit_test(a_deflection_cancels_the_fall),
        cmocka_unit_test(a_deflection_that_is_heard_of_late_cancels_it_too),
        cmocka_unit_test(it_never_aims_at_the_last_platform_nor_at_one_that_is_away),
        cmocka_unit_test(the_eclipse_spares_whoever_parries_and_each_parry_adds_posture),
        cmocka_unit_test(most_of_the_time_it_can_be_cut_from_a_platform_without_a_jump),
        cmocka_unit_test(a_stun_brings_it_down_to_the_player),
        cmocka_unit_test(at_zero_health_it_plummets_out_of_the_level),
        cmocka_unit_test(each_mark_fells_the_platform_under_it_but_never_the_last),
        cmocka_unit_test(a_fireball_that_a_stun_keeps_from_being_thrown_fells_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
