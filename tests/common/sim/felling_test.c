/* Shots that fell platforms, and platforms that crumble. */
#include "common/sim/forcing.h"
#include "sim/movers.h"

#define FELLING(tick)                                                                                                  \
    "{'tick': " #tick                                                                                                  \
    ", 'ticks': 100, 'aim': 'lob', 'at': [0, 6], 'radius': 0.5, 'fells': true, 'damage': 0, 'parryable': true}"

enum { LEFT, RIGHT, SPARE, LEFT_X = 12, RIGHT_X = 34, TOP = 9, LANDS = 130 };

/* clang-format off */
static const char ACTIONS[] =
    ACTION("lob", "", PAUSE(30) "," STAGE(5, "'shots': [" FELLING(0) "]"))
    ACTION("feint", "", PAUSE(30) "," STAGE(5, "'shots': [" FELLING(4) ", {'tick': 0, 'ticks': 100, 'at': [0, 6], "
                                               "'aim': 'target', 'speed': 30, 'radius': 0.5, 'damage': 0, 'parryable': true}]"));
/* clang-format on */

static Arena *open_room(int platforms, const char *first_phase) {
    Coaching coaching = {1, .actions = ACTIONS, first_phase};
    static const float PLACES[] = {LEFT_X, RIGHT_X, 50};
    for (int index = 0; index < platforms; index++) {
        coaching.plan.objects[index] = (ArenaObject){.type = "mover", PLACES[index] - 2, TOP - 0.5F, 4, 0.5F};
    }
    return coach(coaching);
}

static void stand_at(Arena *arena, float x) {
    arena_player(arena, 0)->position = vec(x, TOP + 0.1F);
    pass(arena, 10);
}

static bool has_fallen(const Arena *arena, int mover) {
    return mover_trip(&arena->world.timeline, mover, arena->world.tick).state != MOVER_HOME;
}

TEST(two_shots_in_the_air_each_fell_their_own_platform) {
    Arena *arena = open_room(3, NULL);
    stand_at(arena, LEFT_X);
    until(arena, force(arena, "lob").until);
    stand_at(arena, RIGHT_X);
    until(arena, force(arena, "lob").from + LANDS + 5);
    assert_true(has_fallen(arena, LEFT) && has_fallen(arena, RIGHT) && !has_fallen(arena, SPARE));
    arena_destroy(arena);
}

TEST(deflecting_another_shot_does_not_save_the_platform) {
    Arena *arena = open_room(2, NULL);
    stand_at(arena, LEFT_X);
    Record action = force(arena, "feint");
    parry_at(arena, action.from + 51, 1);
    until(arena, action.from + LANDS + 10);
    assert_int_equal(arena_count(arena, 0, DEED_DEFLECT), 1);
    assert_true(has_fallen(arena, LEFT));
    arena_destroy(arena);
}

TEST(a_felling_shot_is_not_chosen_while_only_one_platform_stands) {
    for (int platforms = 1; platforms <= 2; platforms++) {
        Arena *arena = open_room(platforms, "'choices': [{'actions': ['lob']}],");
        int lobs = 0;
        for (int tick = 0; tick < 20 * TICKS_PER_SECOND; tick++, pass(arena, 1)) { lobs += is_doing(arena, "lob"); }
        assert_int_equal(lobs > 0, platforms == 2);
        arena_destroy(arena);
    }
}

TEST(a_shot_with_no_platform_within_reach_lands_on_its_target) {
    Arena *arena = coach(
        (Coaching){1, .actions = ACTIONS, .plan.objects = {{"mover", 58, 28, 2, 0.5F}, {"mover", 61, 28, 2, 0.5F}}});
    put(arena, 0, 3);
    Record action = force(arena, "lob");
    assert_near(vec_of(action.enemy.aim).x, 3);
    assert_true(action.enemy.drop == 0 && arena->world.impacts[0].action == 0);
    arena_destroy(arena);
}

TEST(a_tread_that_is_heard_of_late_does_not_crumble_a_platform_twice) {
    Arena *arena = coach(
        (Coaching){2, .plan.objects = {{"mover", LEFT_X - 2, TOP - 0.5F, 4, 0.5F, .properties = "crumbles=true"}}});
    arena->lag[1] = 20;
    pass(arena, 30);
    arena_player(arena, 1)->position = vec(LEFT_X, TOP + 0.1F);
    stand_at(arena, LEFT_X);
    pass(arena, 30);
    assert_true(arena_count(arena, 0, DEED_TREAD) > 0 && arena_count(arena, 1, DEED_TREAD) > 0);
    assert_int_equal(arena_count_records(arena, RECORD_FALL), 1);
    arena_destroy(arena);
}

TEST(a_shot_is_aimed_at_the_nearest_platform_that_no_other_is_to_fell) {
    Arena *arena = open_room(3, NULL);
    put(arena, 0, LEFT_X);
    const Vec landings[] = {{LEFT_X, TOP}, {RIGHT_X - 2, TOP}};
    for (size_t index = 0; index < COUNT_OF(landings); index++) {
        Record action = force(arena, "lob");
        assert_near(vec_length(vec_sub(vec_of(action.enemy.aim), landings[index])), 0);
        until(arena, action.until);
    }
    arena_destroy(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_shots_in_the_air_each_fell_their_own_platform),
        cmocka_unit_test(deflecting_another_shot_does_not_save_the_platform),
        cmocka_unit_test(a_felling_shot_is_not_chosen_while_only_one_platform_stands),
        cmocka_unit_test(a_shot_with_no_platform_within_reach_lands_on_its_target),
        cmocka_unit_test(a_tread_that_is_heard_of_late_does_not_crumble_a_platform_twice),
        cmocka_unit_test(a_shot_is_aimed_at_the_nearest_platform_that_no_other_is_to_fell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
