/* When a change to the level is announced, how it comes and goes, and what undoes it. */
#include "common/sim/forcing.h"
#include "sim/movers.h"
#include "sim/setting.h"

#define CHANGE(members) PAUSE(100) "," STAGE(200, "'changes': [{'tick': 0, " members "}]")

enum { RAFT, BRIDGE, DUE = 100 };

/* clang-format off */
static const char ACTIONS[] =
    ACTION("sink", "", CHANGE("'group': 'raft', 'present': false"))
    ACTION("raise", "", CHANGE("'group': 'raft', 'present': true"))
    ACTION("lift", "", CHANGE("'group': 'raft', 'move': [0, 2], 'ticks': 20"))
    ACTION("swing", "", CHANGE("'gravity': 'swing', 'ticks': 600, 'pull': 3"))
    ACTION("dusk", "", CHANGE("'light': 0.5"))
    ACTION("dawn", "", CHANGE("'light': 1"));
/* clang-format on */

static Arena *open_room(const char *first_phase) {
    return coach((Coaching){1, .actions = ACTIONS, first_phase,
                            .plan.objects = {{"mover", 4, 10, 4, 0.5F, .properties = "group=raft"},
                                             {"mover", 40, 10, 4, 0.5F, .properties = "group=bridge hidden=true"},
                                             {"plate", 10, ARENA_FLOOR, 1, 1, .properties = "group=bridge"}}});
}

static MoverState state_of(Arena *arena, int mover, Tick tick) {
    until(arena, tick);
    return mover_state(&arena->content->level, &arena->world.timeline, mover, tick).state;
}

static float light(Arena *arena) { return light_at(arena->content, &arena->world.timeline, arena->world.tick); }

TEST(a_platform_shakes_before_it_goes_and_rises_before_it_comes) {
    Arena *arena = open_room(NULL);
    Tick due = force(arena, "sink").from + DUE;
    assert_int_equal(state_of(arena, RAFT, due - SETTING_WARNING_TICKS - 1), MOVER_HOME);
    assert_int_equal(arena_count_records(arena, RECORD_GROUP), 0);
    assert_int_equal(state_of(arena, RAFT, due - SETTING_WARNING_TICKS), MOVER_SHAKING);
    assert_int_equal(state_of(arena, RAFT, due), MOVER_FALLING);
    assert_int_equal(state_of(arena, RAFT, due + MOVER_FALL_TICKS), MOVER_WAITING);
    due = force(arena, "raise").from + DUE;
    assert_int_equal(state_of(arena, RAFT, due - MOVER_RISE_TICKS - 1), MOVER_WAITING);
    assert_int_equal(state_of(arena, RAFT, due - 1), MOVER_RISING);
    assert_int_equal(state_of(arena, RAFT, due), MOVER_HOME);
    arena_destroy(arena);
}

TEST(a_platform_that_only_moves_neither_shakes_nor_falls_again) {
    Arena *arena = open_room(NULL);
    assert_int_equal(state_of(arena, RAFT, force(arena, "lift").from + DUE - 1), MOVER_HOME);
    until(arena, force(arena, "sink").until);
    assert_int_equal(state_of(arena, RAFT, force(arena, "lift").from + DUE + 1), MOVER_WAITING);
    arena_destroy(arena);
}

TEST(a_change_takes_the_place_of_the_last_of_its_kind) {
    Arena *arena = open_room(NULL);
    until(arena, force(arena, "dusk").until);
    until(arena, force(arena, "dawn").until);
    assert_near(light(arena), 1);
    assert_int_equal(arena_count_records(arena, RECORD_SETTING), 1);
    arena_destroy(arena);
}

TEST(a_retry_or_the_death_of_the_boss_undoes_its_changes_but_not_those_of_plates) {
    for (int wins = 0; wins < 2; wins++) {
        Arena *arena = open_room(NULL);
        put(arena, 0, 10.5F);
        until(arena, force(arena, "dusk").until);
        until(arena, force(arena, "sink").until);
        assert_near(light(arena), 0.5);
        if (wins) {
            partner(arena)->phase = 1;
            set(arena, (WorldInput){INPUT_SET_HEALTH, .share = 0});
        } else {
            strike_down(arena, 0);
            pass(arena, 2);
            set(arena, (WorldInput){INPUT_START});
        }
        Tick undone = arena->world.tick + ANNOUNCE_TICKS + 1;
        assert_int_equal(state_of(arena, RAFT, undone), MOVER_HOME);
        assert_int_equal(state_of(arena, BRIDGE, undone), MOVER_HOME);
        assert_near(light(arena), 1);
        arena_destroy(arena);
    }
}

TEST(a_later_phase_begins_with_the_level_as_the_earlier_openings_leave_it) {
    Arena *arena = open_room("'opening': 'dusk',");
    assert_near(light(arena), 1);
    set(arena, (WorldInput){INPUT_SET_PHASE, .value = 1});
    pass(arena, 120);
    assert_near(light(arena), 0.5);
    arena_destroy(arena);
}

TEST(swinging_gravity_does_not_drag_a_fallen_player_from_their_body) {
    Arena *arena = coach((Coaching){2, .actions = ACTIONS});
    strike_down(arena, 1);
    float lies = arena_player(arena, 1)->position.x;
    until(arena, force(arena, "swing").until);
    assert_true(arena_player(arena, 0)->position.x > HOME);
    assert_near(arena_player(arena, 1)->position.x, lies);
    arena_destroy(arena);
}

TEST(the_death_of_a_minion_undoes_nothing) {
    Arena *arena = coach((Coaching){1, .actions = ACTIONS,
                                    .plan = {.enemies[1] = {"imp", ARENA_ENEMY("'health': 1", "", ""), 50},
                                             .objects = {{"mover", 4, 10, 4, 0.5F, .properties = "group=raft"}}}});
    until(arena, force(arena, "sink").until);
    put(arena, 0, 48);
    arena_player(arena, 0)->facing = 1;
    slash(arena, 0);
    assert_int_equal(arena_count_records(arena, RECORD_DEATH), 1);
    assert_int_equal(state_of(arena, RAFT, arena->world.tick + 200), MOVER_WAITING);
    arena_destroy(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_platform_shakes_before_it_goes_and_rises_before_it_comes),
        cmocka_unit_test(a_platform_that_only_moves_neither_shakes_nor_falls_again),
        cmocka_unit_test(a_change_takes_the_place_of_the_last_of_its_kind),
        cmocka_unit_test(a_retry_or_the_death_of_the_boss_undoes_its_changes_but_not_those_of_plates),
        cmocka_unit_test(a_later_phase_begins_with_the_level_as_the_earlier_openings_leave_it),
        cmocka_unit_test(swinging_gravity_does_not_drag_a_fallen_player_from_their_body),
        cmocka_unit_test(the_death_of_a_minion_undoes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
