/* The last boss keeps to its design. */
#include "common/sim/sparring.h"
#include "sim/enemy_pose.h"
#include "sim/setting.h"
#include "sim/threats.h"
#include "sim/world_input.h"
#include "sim/world_parts.h"

#include <string.h>

enum { GROUND, AIR };
enum { LAST_PHASE = 2 };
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
            for (int seat = 0; seat < PLAYERS_MAX; seat++) {
                arena->world.seats[seat].quiet_ticks = 0;
                arena_player(arena, seat)->health = 2 * arena->rules->health; /* Or the beam would down them. */
            }
            arena_wait(arena, 1);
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

/* Everyone shows that they are there, and is kept in health. */
static void stand_by(Arena *arena, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        for (int seat = 0; seat < PLAYERS_MAX; seat++) { arena_player(arena, seat)->health = arena->rules->health; }
        everyone(arena, HOLD_DOWN);
    }
}

static Arena *party_in_phase(int players, int phase) {
    Arena *arena = arena_create(&(ArenaPlan){.level = "janus", .players = players, .seed = 11});
    assert_true(world_take_input(&arena->world, (WorldInput){INPUT_SET_PHASE, .value = phase}, NULL));
    stand_by(arena, doing(arena)->ticks - 2);
    return arena;
}

static Record make_it(Arena *arena, const char *name) {
    int index = 0;
    while (strcmp(arena->content->actions[index].name.text, name) != 0) { index++; }
    assert_true(world_take_input(&arena->world, (WorldInput){INPUT_FORCE_ACTION, .index = index}, NULL));
    stand_by(arena, 1);
    assert_true(is_doing(arena, name));
    return partner(arena)->latest;
}

/* `x` is from where Janus first stood. */
static void line_up(Arena *arena, float x) {
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        arena_player(arena, seat)->position = vec_add(partner(arena)->home, vec(x, 0));
    }
}

TEST(a_beam_laid_across_it_scorches_it_and_any_other_is_turned_on_the_party) {
    static const float ENDS[] = {5, -3, -1}; /* Beyond it, short of it, and only touching it. */
    for (int players = 1; players <= PLAYERS_MAX; players++) {
        for (size_t end = 0; end < COUNT_OF(ENDS); end++) {
            Arena *arena = party_in_phase(players, 0);
            line_up(arena, -6);
            double health = partner(arena)->health;
            Record refract = make_it(arena, "refract");
            arena_player(arena, refract.enemy.target_seat)->position.x = partner(arena)->home.x + ENDS[end];
            stand_by(arena, (int)(refract.until - arena->world.tick));
            assert_true(is_doing(arena, end == 0 ? "scorched" : "backlash"));
            assert_int_equal(partner(arena)->health < health, end == 0);
            line_up(arena, -12);
            stand_by(arena, doing(arena)->ticks - 1);
            for (int seat = 0; seat < players; seat++) {
                assert_int_equal(arena_count(arena, seat, DEED_HURT), end != 0);
            }
            arena_destroy(arena);
        }
    }
}

TEST(the_palindrome_is_seven_parries_with_the_same_rhythm_backward) {
    for (int players = 1; players <= PLAYERS_MAX; players += PLAYERS_MAX - 1) {
        Arena *arena = party_in_phase(players, 0);
        line_up(arena, -3);
        Tick from = make_it(arena, "palindrome").from;
        const Action *string = doing(arena);
        const HitWindow *hits = string->hits;
        assert_int_equal(string->hit_count, 7);
        for (int hit = 0; hit < 7; hit++) {
            assert_int_equal(hits[hit].first - hits[0].first, hits[6].first - hits[6 - hit].first);
            stand_by(arena, (int)(from + hits[hit].first - 3 - arena->world.tick));
            everyone(arena, PRESS_GUARD);
        }
        stand_by(arena, 10);
        for (int seat = 0; seat < players; seat++) {
            assert_int_equal(arena_count(arena, seat, DEED_PARRY), 7);
            assert_int_equal(arena_count(arena, seat, DEED_HURT), 0);
        }
        arena_destroy(arena);
    }
}

/* Whether a slash at the face wounds Janus. */
static bool can_wound(Arena *arena, int seat, const EnemyState *face) {
    double health = partner(arena)->health;
    arena_player(arena, seat)->position = enemy_feet(&arena->world, face);
    arena_run(arena, seat, PRESS_SLASH, 1);
    stand_by(arena, 8);
    arena_player(arena, seat)->position.x = LEFT_SIDE;
    return partner(arena)->health < health;
}

TEST(split_in_two_each_face_is_open_only_to_those_whom_the_other_hunts) {
    for (int players = 1; players <= PLAYERS_MAX; players++) {
        for (int trial = 0; trial < 2 * players; trial++) {
            int seat = trial / 2, dark = trial % 2;
            Arena *arena = party_in_phase(players, LAST_PHASE);
            const EnemyState *face = &arena->world.enemies[dark];
            make_it(arena, "idle");
            stand_by(arena, 12);
            assert_int_equal(arena->world.enemy_count, 2);
            bool hunted = targets_among(&arena->world, face->enemy->hunts) >> seat & 1;
            assert_int_equal(hunted, players == 1 || seat % 2 == dark);
            assert_int_equal(can_wound(arena, seat, face), players == 1 || !hunted);
            arena_destroy(arena);
        }
    }
}

TEST(the_last_phase_lines_the_walls_with_shards_and_one_posture_bar_stuns_both_faces) {
    for (int phase = 0; phase <= LAST_PHASE; phase += LAST_PHASE) {
        Arena *arena = party_in_phase(1, phase);
        assert_int_equal(group_at(&arena->content->level, &arena->world.timeline, 1, arena->world.tick, 0).present,
                         phase > 0);
        assert_true(world_take_input(&arena->world, (WorldInput){INPUT_SET_POSTURE, .share = 1}, NULL));
        assert_int_equal(arena_count_records(arena, RECORD_STUN), phase > 0 ? 2 : 1);
        arena_destroy(arena);
    }
}

TEST(the_shears_and_the_mark_on_everyone_are_kept_for_brutal) {
    Arena *arena = terrace();
    const Enemy *janus = partner(arena)->enemy;
    for (const Phase *phase = janus->phases; phase < janus->phases + janus->phase_count; phase++) {
        int offered = 0;
        for (const Choice *choice = phase->choices; choice < phase->choices + phase->choice_count; choice++) {
            const char *name = arena->content->actions[choice->actions[0]].name.text;
            bool is_brutal = strcmp(name, "shears") == 0 || strcmp(name, "every_eye") == 0;
            assert_int_equal(choice->difficulties == 1 << DIFFICULTY_BRUTAL, is_brutal);
            offered += is_brutal;
        }
        assert_true(offered > 0);
    }
    arena_destroy(arena);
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
        cmocka_unit_test(a_beam_laid_across_it_scorches_it_and_any_other_is_turned_on_the_party),
        cmocka_unit_test(the_palindrome_is_seven_parries_with_the_same_rhythm_backward),
        cmocka_unit_test(split_in_two_each_face_is_open_only_to_those_whom_the_other_hunts),
        cmocka_unit_test(the_last_phase_lines_the_walls_with_shards_and_one_posture_bar_stuns_both_faces),
        cmocka_unit_test(the_shears_and_the_mark_on_everyone_are_kept_for_brutal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
