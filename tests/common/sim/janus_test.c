/* The last boss keeps to its design. */
#include "common/sim/sparring.h"
#include "sim/enemy_pose.h"
#include "sim/threats.h"
#include "sim/world_parts.h"

#include <string.h>

enum { GROUND, AIR };
enum { DRAWS = 3000, CALM_TICKS = 3 * TICKS_PER_SECOND, SETTLED = 60, WALK_TICKS = 60, LEFT_SIDE = 10 };
static const float TOLERANCE = 0.035F; /* Nearly four standard deviations of a share of DRAWS. */

/* Where Janus is when it chooses, and where its target is. */
typedef struct {
    int form;
    float distance, altitude, target_altitude;
    int calm;
} Moment;

static Arena *terrace(void) { return arena_create(&(ArenaPlan){.level = "janus", .seed = 11}); }

/* Makes Janus choose. Its specials, which have cooldowns, are kept out of the draw. */
static void choose_at(Arena *arena, Moment moment) {
    World *world = &arena->world;
    EnemyState *boss = partner(arena);
    arena_player(arena, 0)->health = arena->rules->health;
    arena_player(arena, 0)->position = vec(LEFT_SIDE, boss->home.y + moment.target_altitude);
    enemy_interrupt(world, boss);
    boss->latest.kind = RECORD_ENEMY;
    boss->latest.enemy.origin = point_of(vec(LEFT_SIDE + moment.distance, boss->home.y + moment.altitude));
    boss->latest.enemy.travel = boss->latest.enemy.climb = 0;
    boss->form = moment.form;
    boss->attack_ended = world_present(world) - moment.calm;
    const Phase *phase = &boss->enemy->phases[boss->phase];
    for (int index = 0; index < phase->choice_count; index++) {
        boss->offered_at[index] = phase->choices[index].cooldown > 0 ? TICK_NEVER : 0;
    }
    enemy_think(world, boss);
}

typedef struct {
    const char *action;
    float share;
    int times; /* In a row; 0 for once. */
} Odds;

#define assert_odds(arena, moment, ...) check_odds(arena, moment, (const Odds[]){__VA_ARGS__, {NULL, 0, 0}})

/* Nothing else may be drawn. */
static void check_odds(Arena *arena, Moment moment, const Odds *odds) {
    int counts[PHASE_CHOICES_MAX] = {0};
    Timeline *timeline = &arena->world.timeline;
    int records = timeline->count;
    for (int draw = 0; draw < DRAWS; draw++) {
        timeline->count = records;
        choose_at(arena, moment);
        const Odds *drawn = odds;
        while (drawn->action &&
               !(is_doing(arena, drawn->action) && partner(arena)->choice->action_count == MAX(drawn->times, 1))) {
            drawn++;
        }
        if (!drawn->action) { fail_msg("it drew \"%s\"", doing(arena)->name.text); }
        counts[drawn - odds]++;
    }
    for (int index = 0; odds[index].action; index++) {
        assert_float_equal((float)counts[index] / DRAWS, odds[index].share, TOLERANCE);
    }
}

static const Action *draw_until(Arena *arena, Moment moment, const char *name) {
    for (int draw = 0; draw < 100; draw++) {
        choose_at(arena, moment);
        if (is_doing(arena, name)) { return doing(arena); }
    }
    fail_msg("it never drew \"%s\"", name);
    return doing(arena);
}

static Vec travel_of(Arena *arena) {
    const Record *record = &partner(arena)->latest;
    return vec_of((Point){record->enemy.travel, record->enemy.climb});
}

/* Parries whatever gold would land next, until that stuns it. */
static void parry_until_stunned(Arena *arena) {
    for (int tick = 0; partner(arena)->latest.kind != RECORD_STUN; tick++) {
        assert_true(tick < 180 * TICKS_PER_SECOND);
        PlayerState *player = arena_player(arena, 0);
        player->health = arena->rules->health;
        Threats threats;
        threats_at(arena->content, &arena->world.timeline, arena_cursor(arena, 0) + 3,
                   body_box(player->position, arena->rules->size), &threats);
        bool meets = threats.count > 0 && threats.items[0].harm->parryable && player->move == MOVE_FREE;
        arena_run(arena, 0, meets ? PRESS_GUARD : 0, 1);
    }
}

TEST(parries_stun_it_in_either_form_and_it_recovers_in_the_other) {
    Arena *arena = terrace();
    const EnemyState *boss = partner(arena);
    for (int stun = 0; stun < 3; stun++) {
        assert_int_equal(boss->form, stun % 2 ? AIR : GROUND);
        parry_until_stunned(arena);
        endure(arena, boss->enemy->stun_ticks / 2);
        assert_near(enemy_altitude(&arena->world, boss), 0);
        endure(arena, boss->enemy->stun_ticks / 2 + 2);
        assert_true(is_doing(arena, stun % 2 ? "fold" : "spread"));
    }
    arena_destroy(arena);
}

TEST(close_on_the_ground_it_uppercuts_slams_or_jumps_equally) {
    Arena *arena = terrace();
    assert_odds(arena, ((Moment){GROUND, 4, 0, 0, SETTLED}), {"uppercut", 1 / 3.0F, 0}, {"slam", 1 / 3.0F, 0},
                {"jump", 1 / 3.0F, 0});
    arena_destroy(arena);
}

TEST(far_on_the_ground_it_dashes_one_time_in_three_and_otherwise_jumps) {
    Arena *arena = terrace();
    assert_odds(arena, ((Moment){GROUND, 12, 0, 0, SETTLED}), {"dash", 1 / 3.0F, 0}, {"jump", 2 / 3.0F, 0});
    arena_destroy(arena);
}

/* Still and harmless, then all of its travel with a hit, then still. */
static void assert_moves_in_its_middle_stage(const Action *action) {
    const Stage *middle = &action->stages[1];
    assert_true(action->stage_count >= 3);
    assert_true(middle->travel_from == 0 && middle->travel_to == 1);
    assert_in_range(action->wind_up, middle->start, middle->start + middle->ticks - 1);
    assert_int_equal(action->hits[0].anchor, ANCHOR_SELF);
}

TEST(a_jump_is_a_start_a_flight_at_the_target_that_hurts_and_a_landing) {
    Arena *arena = terrace();
    const Action *jump = draw_until(arena, (Moment){GROUND, 12, 0, 0, SETTLED}, "jump");
    assert_moves_in_its_middle_stage(jump);
    assert_true(jump->stages[1].arc > arena->rules->size.y);
    assert_near(travel_of(arena).x, -12);
    Tick landing = partner(arena)->latest.from + jump->stages[2].start;
    arena_player(arena, 0)->immunity = 0;
    assert_true(arena_run_until(arena, 0, 0, DEED_HURT).tick < landing);
    arena_destroy(arena);
}

TEST(to_dash_it_transforms_crosses_the_target_and_transforms_back) {
    Arena *arena = terrace();
    const Action *dash = draw_until(arena, (Moment){GROUND, 12, 0, 0, SETTLED}, "dash");
    assert_moves_in_its_middle_stage(dash);
    assert_string_equal(dash->stages[0].pose.text, "lance_form");
    assert_string_equal(dash->stages[2].pose.text, "lance_unform");
    assert_true(travel_of(arena).x < -12);
    arena_destroy(arena);
}

TEST(between_attacks_it_may_walk_toward_or_away) {
    Arena *arena = terrace();
    Moment just_attacked = {GROUND, 12, 0, 0, 0};
    assert_int_equal(draw_until(arena, just_attacked, "walk_in")->ticks, WALK_TICKS);
    assert_true(travel_of(arena).x < 0);
    assert_int_equal(draw_until(arena, just_attacked, "walk_away")->ticks, WALK_TICKS);
    assert_true(travel_of(arena).x > 0);
    arena_destroy(arena);
}

TEST(level_with_its_target_in_the_air_it_dashes_one_time_in_four) {
    Arena *arena = terrace();
    for (int side = -1; side <= 1; side += 2) {
        assert_odds(arena, ((Moment){AIR, 8, 4 + 1.4F * (float)side, 4, SETTLED}), {"air_dash", 0.25F, 0},
                    {"approach", 0.375F, 0}, {"retreat", 0.375F, 0});
    }
    arena_destroy(arena);
}

TEST(at_other_heights_it_approaches_or_retreats_equally) {
    Arena *arena = terrace();
    assert_odds(arena, ((Moment){AIR, 8, 1.6F, 0, SETTLED}), {"approach", 0.5F, 0}, {"retreat", 0.5F, 0});
    Moment almost_high = {AIR, 8, 7.9F, 0, SETTLED};
    assert_odds(arena, almost_high, {"approach", 0.5F, 0}, {"retreat", 0.5F, 0});
    assert_int_equal(draw_until(arena, almost_high, "approach")->ticks, WALK_TICKS);
    assert_true(travel_of(arena).x < 0);
    assert_int_equal(draw_until(arena, almost_high, "retreat")->ticks, WALK_TICKS);
    assert_true(travel_of(arena).x > 0);
    arena_destroy(arena);
}

TEST(high_above_it_also_shoots_one_volley_near_and_three_far_or_half_the_time_a_laser) {
    Arena *arena = terrace();
    for (int far = 0; far < 2; far++) {
        assert_odds(arena, ((Moment){AIR, far ? 14 : 4, 8, 0, SETTLED}), {"approach", 1 / 3.0F, 0},
                    {"retreat", 1 / 3.0F, 0}, {"volley", 1 / 6.0F, far ? 3 : 1}, {"laser", 1 / 6.0F, 0});
    }
    arena_destroy(arena);
}

TEST(the_laser_surges_forward_over_its_target) {
    Arena *arena = terrace();
    const Action *laser = draw_until(arena, (Moment){AIR, 8, 8.6F, 0, SETTLED}, "laser");
    assert_string_equal(laser->hits[0].look.text, "laser");
    assert_moves_in_its_middle_stage(laser);
    arena_player(arena, 0)->immunity = 0;
    assert_int_equal(arena_run_until(arena, 0, 0, DEED_HURT).deed.record, partner(arena)->latest.id);
    assert_true(is_doing(arena, "laser") && travel_of(arena).x < -8);
    arena_destroy(arena);
}

TEST(near_the_ceiling_it_drops_fast) {
    Arena *arena = terrace();
    assert_odds(arena, ((Moment){AIR, 8, partner(arena)->enemy->band.high, 0, CALM_TICKS}), {"drop", 1, 0});
    assert_true(travel_of(arena).y < -8 && doing(arena)->ticks < WALK_TICKS / 2);
    arena_destroy(arena);
}

TEST(in_the_air_it_never_falls_or_leaves_its_band) {
    Arena *arena = terrace();
    const EnemyState *boss = partner(arena);
    choose_at(arena, (Moment){AIR, 8, 5, 0, 0});
    memset(partner(arena)->offered_at, 0, sizeof boss->offered_at);
    Span seen = {5, 5};
    for (int tick = 0; tick < 120 * TICKS_PER_SECOND; tick++) {
        endure(arena, 1);
        float altitude = enemy_altitude(&arena->world, boss);
        seen = (Span){MIN(seen.low, altitude), MAX(seen.high, altitude)};
    }
    assert_near(seen.low, boss->enemy->band.low);
    assert_near(seen.high, boss->enemy->band.high);
    arena_destroy(arena);
}

TEST(after_three_seconds_without_an_attack_it_moves_to_a_height_that_has_one) {
    Arena *arena = terrace();
    assert_odds(arena, ((Moment){AIR, 8, 5, 0, CALM_TICKS - 1}), {"approach", 0.5F, 0}, {"retreat", 0.5F, 0});
    static const char *const MOVES[] = {"soar", "swoop"};
    for (size_t index = 0; index < COUNT_OF(MOVES); index++) {
        endure(arena, draw_until(arena, (Moment){AIR, 8, 5, 0, CALM_TICKS}, MOVES[index])->ticks + 1);
        assert_true(doing(arena)->wind_up > 0);
    }
    arena_destroy(arena);
}

TEST(its_mark_is_harmless_and_bursts_wider_for_a_team) {
    float radii[2];
    for (int team = 0; team < 2; team++) {
        Arena *arena = arena_create(&(ArenaPlan){.level = "janus", .players = team ? PLAYERS_MAX : 1, .seed = 11});
        for (int tick = 0; !doing(arena)->marks; tick++) {
            assert_true(tick < 60 * TICKS_PER_SECOND);
            for (int seat = 0; seat < PLAYERS_MAX; seat++) { arena->world.seats[seat].quiet_ticks = 0; }
            endure(arena, 1);
        }
        assert_int_equal(doing(arena)->wind_up, 0);
        int marked = partner(arena)->target;
        endure(arena, doing(arena)->ticks + 1);
        assert_int_equal(partner(arena)->latest.enemy.target_seat, marked);
        assert_int_equal(doing(arena)->hits[0].anchor, ANCHOR_TARGET);
        radii[team] = doing(arena)->hits[0].shape.bounds.half.x;
        arena_destroy(arena);
    }
    assert_true(radii[1] > radii[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parries_stun_it_in_either_form_and_it_recovers_in_the_other),
        cmocka_unit_test(close_on_the_ground_it_uppercuts_slams_or_jumps_equally),
        cmocka_unit_test(far_on_the_ground_it_dashes_one_time_in_three_and_otherwise_jumps),
        cmocka_unit_test(a_jump_is_a_start_a_flight_at_the_target_that_hurts_and_a_landing),
        cmocka_unit_test(to_dash_it_transforms_crosses_the_target_and_transforms_back),
        cmocka_unit_test(between_attacks_it_may_walk_toward_or_away),
        cmocka_unit_test(level_with_its_target_in_the_air_it_dashes_one_time_in_four),
        cmocka_unit_test(at_other_heights_it_approaches_or_retreats_equally),
        cmocka_unit_test(high_above_it_also_shoots_one_volley_near_and_three_far_or_half_the_time_a_laser),
        cmocka_unit_test(the_laser_surges_forward_over_its_target),
        cmocka_unit_test(near_the_ceiling_it_drops_fast),
        cmocka_unit_test(in_the_air_it_never_falls_or_leaves_its_band),
        cmocka_unit_test(after_three_seconds_without_an_attack_it_moves_to_a_height_that_has_one),
        cmocka_unit_test(its_mark_is_harmless_and_bursts_wider_for_a_team),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
