/* Whom an enemy's actions, marks and remotes go for, and where they land. */
#include "common/sim/forcing.h"

#define SPOT "{'first': 0, 'last': 0, 'anchor': 'target', 'at': [0, 1], 'circle': 0.6, " RED_HARM "}"
#define LINE "{'first': 0, 'last': 0, 'beam': 0.5, 'at': [0, 1], " RED_HARM "}"
#define LEG(ticks)                                                                                                     \
    "{'tick': 0, 'ticks': " #ticks ", 'at': [0, 1], 'speed': 12, 'radius': 0.3, 'then': 'burst', " GOLD_HARM "}"

/* clang-format off */
static const char ACTIONS[] =
    ACTION("nearest", "'target': 'nearest',", PAUSE(10))
    ACTION("farthest", "'target': 'farthest',", PAUSE(10))
    ACTION("first_half", "'target': 'first_half',", PAUSE(10))
    ACTION("second_half", "'target': 'second_half',", PAUSE(10))
    ACTION("burst", "", PAUSE(30) "," STAGE(5, "'hits': [" SPOT "]"))
    ACTION("gust", "'faces': 'right',", PAUSE(30) "," STAGE(5, "'hits': [" SPOT "]"))
    ACTION("line", "", PAUSE(30) "," STAGE(5, "'hits': [" LINE "]"))
    ACTION("mark_one", "", STAGE(60, "'lock': {'then': 'burst'}") "," PAUSE(45))
    ACTION("mark_all", "", STAGE(60, "'lock': {'who': 'all', 'then': 'gust'}") "," PAUSE(45))
    ACTION("join", "", STAGE(60, "'lock': {'joined': true, 'then': 'line'}") "," PAUSE(45))
    ACTION("send", "", STAGE(100, "'remotes': [{'action': 'burst'}, {'action': 'gust', 'tick': 5}]"))
    ACTION("short_leg", "'faces': 'left',", PAUSE(30) "," STAGE(200, "'shots': [" LEG(20) "]"))
    ACTION("long_leg", "'faces': 'right',", PAUSE(30) "," STAGE(200, "'shots': [" LEG(100) "]"));
/* clang-format on */

static Arena *party_of(int players) {
    Arena *arena = coach((Coaching){players, .actions = ACTIONS, .second_phase = "'halves': true,",
                                    .plan.objects = {{"solid", 40, ARENA_FLOOR, 1, 10}}});
    static const float PLACES[] = {HOME - 6, HOME - 3, HOME + 12};
    for (int seat = 0; seat < 3; seat++) { put(arena, seat, PLACES[seat]); }
    return arena;
}

static const Record *remote(Arena *arena) { return arena_last_record(arena, RECORD_REMOTE); }

TEST(an_action_can_go_for_the_nearest_the_farthest_or_either_half) {
    Arena *arena = party_of(3);
    assert_int_equal(force(arena, "farthest").enemy.target_seat, 2);
    force(arena, "burst"); /* Its own choice is now another. */
    assert_int_equal(force(arena, "nearest").enemy.target_seat, 1);
    set(arena, (WorldInput){INPUT_SET_PHASE, .value = 1});
    pass(arena, 2);
    put(arena, 0, HOME - 2);
    assert_int_equal(force(arena, "second_half").enemy.target_seat, 1);
    assert_int_equal(force(arena, "first_half").enemy.target_seat, 0);
    arena_destroy(arena);
}

TEST(only_an_attack_counts_as_a_players_turn) {
    Arena *arena = party_of(2);
    assert_int_equal(force(arena, "won").enemy.target_seat, 1);
    assert_int_equal(force(arena, "burst").enemy.target_seat, 1);
    assert_int_equal(force(arena, "burst").enemy.target_seat, 0);
    arena_destroy(arena);
}

TEST(a_chain_keeps_to_one_target) {
    Arena *arena =
        coach((Coaching){2, .actions = ACTIONS, .second_phase = "'choices': [{'actions': ['burst', 'gust']}],"});
    set(arena, (WorldInput){INPUT_SET_PHASE, .value = 1});
    int first = arena_await_action(arena, "burst").enemy.target_seat;
    assert_int_equal(arena_await_action(arena, "gust").enemy.target_seat, first);
    assert_int_equal(arena_await_action(arena, "burst").enemy.target_seat, 1 - first);
    arena_destroy(arena);
}

TEST(a_choice_counts_only_the_heads_that_stand) {
    Arena *arena = coach((Coaching){3, .first_phase = "'choices': [{'actions': ['won'], 'heads': [2, 2]}],"});
    assert_true(is_doing(arena, "idle"));
    strike_down(arena, 2);
    arena_await_action(arena, "won");
    arena_destroy(arena);
}

TEST(a_stun_does_not_turn_an_enemy_to_its_target) {
    Arena *arena = party_of(1);
    force(arena, "long_leg");
    set(arena, (WorldInput){INPUT_SET_POSTURE, .share = 1});
    assert_true(partner(arena)->latest.enemy.facing == 1 && partner(arena)->latest.enemy.target_seat == NO_SEAT);
    arena_destroy(arena);
}

TEST(a_mark_is_only_on_those_meant_and_its_burst_faces_it) {
    Arena *arena = party_of(3);
    Record action = force(arena, "mark_one");
    assert_int_equal(count_holding(arena, RECORD_MARK), 1);
    put(arena, 1, HOME + 3);
    until(arena, action.until + 40);
    assert_true(hurts(arena, 0) == 0 && hurts(arena, 1) == 1 && hurts(arena, 2) == 0);
    assert_true(action.enemy.facing == -1 && remote(arena)->enemy.facing == 1);
    arena_destroy(arena);
}

TEST(the_mark_of_a_player_who_falls_before_it_locks_is_gone) {
    Arena *arena = party_of(2);
    Record action = force(arena, "mark_all");
    strike_down(arena, 0);
    pass(arena, 2);
    assert_int_equal(count_holding(arena, RECORD_MARK), 1);
    until(arena, action.until + 2);
    assert_true(arena_count_records(arena, RECORD_REMOTE) == 1 && remote(arena)->enemy.facing == 1);
    arena_destroy(arena);
}

TEST(a_mark_fells_no_platform_unless_it_says_so) {
    Arena *arena = coach(
        (Coaching){1, .actions = ACTIONS, .plan.objects = {{"mover", 10, 8, 4, 0.5F}, {"mover", 30, 8, 4, 0.5F}}});
    arena_player(arena, 0)->position = vec(12, 9);
    arena_player(arena, 0)->grounded = false;
    until(arena, force(arena, "mark_one").until + 2);
    assert_true(arena_player(arena, 0)->mover == 1 && arena_count_records(arena, RECORD_FALL) == 0);
    arena_destroy(arena);
}

TEST(joined_marks_make_one_beam_which_burns_only_between_them) {
    Arena *arena = party_of(2);
    Record action = force(arena, "join");
    until(arena, action.until);
    put(arena, 0, HOME - 4.5F);
    put(arena, 1, HOME - 1.5F);
    pass(arena, 40);
    assert_int_equal(arena_count_records(arena, RECORD_REMOTE), 1);
    assert_true(hurts(arena, 0) == 1 && hurts(arena, 1) == 0);
    arena_destroy(arena);
}

TEST(a_remote_faces_its_target_unless_it_has_a_way_of_its_own) {
    Arena *arena = party_of(1);
    force(arena, "send");
    assert_int_equal(remote(arena)->enemy.facing, -1);
    pass(arena, 5);
    assert_int_equal(remote(arena)->enemy.facing, 1);
    arena_destroy(arena);
}

TEST(a_change_of_phase_ends_remotes_and_shots_in_flight_but_a_stun_does_not) {
    for (int way = 0; way < 4; way++) {
        Arena *arena = party_of(1);
        bool shoots = way & 1, stuns = way & 2;
        put(arena, 0, HOME + 12);
        until(arena, force(arena, shoots ? "long_leg" : "send").from + (shoots ? 40 : 10));
        set(arena, stuns ? (WorldInput){INPUT_SET_POSTURE, .share = 1} : (WorldInput){INPUT_SET_PHASE, .value = 1});
        assert_int_equal(count_holding(arena, RECORD_REMOTE) > 0, stuns && !shoots);
        pass(arena, 60);
        assert_int_equal(hurts(arena, 0), stuns);
        arena_destroy(arena);
    }
}

TEST(a_shots_next_leg_starts_just_short_of_the_wall_that_it_met) {
    Arena *arena = party_of(1);
    until(arena, force(arena, "long_leg").from + 131);
    assert_near(vec_of(remote(arena)->enemy.origin).x, 39.7);
    arena_destroy(arena);
}

TEST(a_deflection_that_is_heard_of_late_still_cancels_the_next_leg) {
    Arena *arena = party_of(1);
    put(arena, 0, HOME - 3);
    arena->lag[0] = 20;
    parry_at(arena, force(arena, "short_leg").from + 38 + 20, 1);
    pass(arena, 60);
    assert_true(arena_count(arena, 0, DEED_DEFLECT) == 1 && remote(arena));
    assert_int_equal(hurts(arena, 0), 0);
    arena_destroy(arena);
}

TEST(an_enemy_keeps_within_its_arenas_gates) {
    Arena *arena =
        coach((Coaching){1,
                         .actions = ACTION("charge", "'faces': 'right', 'travel': {'kind': 'forward', 'distance': 20},",
                                           STAGE(20, "'travel': 1")),
                         .plan.objects = {{"arena", 14, ARENA_FLOOR, 16, 10}, {"entry", .x = 21, .y = ARENA_FLOOR}}});
    put(arena, 0, 21);
    pass(arena, 40);
    assert_int_equal(force(arena, "charge").enemy.travel, 5 * 256);
    arena_destroy(arena);
}

TEST(an_enemy_keeps_its_facing_when_its_target_is_straight_below) {
    Arena *arena = party_of(1);
    force(arena, "short_leg");
    put(arena, 0, HOME);
    assert_int_equal(force(arena, "burst").enemy.facing, -1);
    arena_destroy(arena);
}

TEST(an_enemy_that_goes_to_its_target_never_passes_them_to_keep_its_gap) {
    Arena *arena =
        coach((Coaching){1, .actions = ACTION("close", "'travel': {'kind': 'to_target', 'distance': 20, 'gap': 6},",
                                              STAGE(20, "'travel': 1"))});
    assert_int_equal(force(arena, "close").enemy.travel, 0);
    arena_destroy(arena);
}

TEST(a_leap_arcs_and_a_stun_in_mid_leap_leaves_the_enemy_on_the_ground_below) {
    Arena *arena =
        coach((Coaching){1, .actions = ACTION("leap", "'faces': 'right', 'travel': {'kind': 'forward', 'distance': 8},",
                                              STAGE(40, "'travel': 1, 'arc': 3"))});
    Record leap = force(arena, "leap");
    Vec top = record_position(arena->content, &leap, 20);
    assert_true(fabsf(top.x - (HOME + 4)) < 0.01F && fabsf(top.y - (ARENA_FLOOR + 3)) < 0.01F);
    until(arena, leap.from + 19);
    set(arena, (WorldInput){INPUT_SET_POSTURE, .share = 1});
    Vec stunned = record_position(arena->content, &partner(arena)->latest, 0);
    assert_true(fabsf(stunned.x - (HOME + 4)) < 0.01F && fabsf(stunned.y - ARENA_FLOOR) < 0.01F);
    arena_destroy(arena);
}

TEST(an_enemy_bobs_as_it_hovers_but_its_remotes_do_not) {
    Arena *arena = coach((Coaching){1, "'hover': {'height': 1, 'period': 40},", ACTIONS});
    Record send = force(arena, "send");
    float bob = 0;
    for (int age = 0; age < 30; age++) {
        bob = MAX(bob, fabsf(record_position(arena->content, &send, (float)age).y - ARENA_FLOOR));
        assert_near(record_position(arena->content, remote(arena), (float)age).y, ARENA_FLOOR);
    }
    assert_near(bob, 1);
    arena_destroy(arena);
}

TEST(no_flip_of_gravity_is_chosen_while_the_last_is_still_to_come) {
    Arena *arena = coach((Coaching){1, .actions = ACTION("flip", "", PAUSE(200) "," STAGE(10, "'flips_gravity': 0")),
                                    .second_phase = "'choices': [{'actions': ['flip']}],",
                                    .plan.objects = {{"solid", 0, 20, ARENA_WIDTH, 2}}});
    set(arena, (WorldInput){INPUT_SET_PHASE, .value = 1});
    Record flip = arena_await_action(arena, "flip");
    force(arena, "won");
    assert_true(arena_await_action(arena, "flip").from >= flip.from + 200);
    arena_destroy(arena);
}

TEST(a_stun_and_its_finisher_are_for_one_enemy_of_two) {
    Arena *arena = coach(
        (Coaching){1, .plan.enemies[1] = {"imp", ARENA_ENEMY("'health': 1000, 'posture': 10", "", ""), HOME + 10}});
    const EnemyState *imp = &arena->world.enemies[1];
    set(arena, (WorldInput){INPUT_SET_POSTURE, .index = (int32_t)(imp->enemy - arena->content->enemies), .share = 1});
    assert_int_equal(count_holding(arena, RECORD_STUN), 1);
    put(arena, 0, HOME + 8);
    assert_int_equal(arena_run_until(arena, 0, PRESS_SLASH, DEED_FINISHER).deed.enemy, imp->life);
    arena_destroy(arena);
}

TEST(a_stunned_enemy_sends_no_remotes) {
    Arena *arena =
        coach((Coaching){1, .actions = ACTION("send", "", STAGE(100, "'remotes': [{'action': 'burst', 'tick': 5}]"))
                                ACTION("burst", "", PAUSE(30) "," STAGE(5, "'hits': [" SPOT "]"))});
    force(arena, "send");
    set(arena, (WorldInput){INPUT_SET_POSTURE, .share = 1});
    pass(arena, 50);
    assert_null(remote(arena));
    arena_destroy(arena);
}

TEST(a_late_deflection_cancels_only_its_own_next_leg) {
    Arena *arena = party_of(1);
    put(arena, 0, HOME - 3);
    arena->lag[0] = 30;
    Record action = force(arena, "short_leg");
    until(arena, action.from + 52);
    Record other = force(arena, "send");
    parry_at(arena, action.from + 38 + 30, 1);
    pass(arena, 5);
    assert_int_equal(arena_count(arena, 0, DEED_DEFLECT), 1);
    until(arena, other.from + 25);
    assert_int_equal(count_holding(arena, RECORD_REMOTE), 2);
    arena_destroy(arena);
}

TEST(a_shot_that_leaves_the_level_has_no_next_leg) {
    Arena *arena =
        coach((Coaching){1, .actions = ACTION("burst", "", PAUSE(30) "," STAGE(5, "'hits': [" SPOT "]")) ACTION(
                                "far", "'faces': 'right',",
                                PAUSE(30) "," STAGE(5, "'shots': [{'tick': 0, 'ticks': 300, 'angle': 80, 'speed': 12, "
                                                       "'radius': 0.3, 'damage': 1, 'then': 'burst'}]"))});
    put(arena, 0, 5);
    until(arena, force(arena, "far").from + 340);
    assert_null(remote(arena));
    arena_destroy(arena);
}

TEST(an_enemy_with_nobody_to_go_for_aims_a_step_ahead) {
    Arena *arena = party_of(1);
    set(arena, (WorldInput){INPUT_ABSENT});
    pass(arena, ANNOUNCE_TICKS + 2);
    Record action = force(arena, "burst");
    assert_int_equal(action.enemy.target_seat, NO_SEAT);
    assert_near(vec_of(action.enemy.aim).x, HOME + action.enemy.facing);
    arena_destroy(arena);
}

TEST(an_enemy_that_goes_to_the_floor_over_a_pit_keeps_the_height_of_its_home) {
    Arena *arena =
        coach((Coaching){1, .actions = ACTION("land", "'travel': {'height': 'floor'},", STAGE(20, "'travel': 1")),
                         .plan = {.no_floor = true, .objects = {{"solid", 0, 0, HOME - 1.5F, ARENA_FLOOR}}}});
    assert_near(record_position(arena->content, (Record[]){force(arena, "land")}, 20).y, ARENA_FLOOR);
    arena_destroy(arena);
}

TEST(a_mark_locks_only_for_the_player_who_carries_it) {
    Arena *arena = party_of(2);
    until(arena, force(arena, "mark_one").until);
    assert_int_equal(arena_count(arena, 0, DEED_LOCK) + arena_count(arena, 1, DEED_LOCK), 1);
    arena_destroy(arena);
}

TEST(a_lock_that_arrives_after_its_action_was_broken_off_marks_nothing) {
    Arena *arena = party_of(1);
    arena->lag[0] = 20;
    until(arena, force(arena, "mark_one").from + 70);
    Record next = force(arena, "mark_all");
    pass(arena, 20);
    assert_int_equal(arena_count(arena, 0, DEED_LOCK), 1);
    const Record *mark = arena_last_record(arena, RECORD_MARK);
    assert_true(mark->subject == next.id && !mark->mark.locked);
    arena_destroy(arena);
}

TEST(an_enemy_with_no_room_to_back_away_passes_its_target_to_reach_its_range) {
    Arena *arena =
        coach((Coaching){1,
                         .actions = ACTION("range", "'travel': {'kind': 'to_range', 'gap': 8, 'distance': 20},",
                                           STAGE(20, "'travel': 1")),
                         .plan.objects = {{"solid", HOME + 1.5F, ARENA_FLOOR, 1, 10}}});
    assert_near(record_position(arena->content, (Record[]){force(arena, "range")}, 20).x, HOME - 2 - 8);
    arena_destroy(arena);
}

TEST(a_shot_has_no_next_leg_when_nobody_is_left_to_go_for) {
    Arena *arena = party_of(1);
    Record action = force(arena, "short_leg");
    set(arena, (WorldInput){INPUT_ABSENT});
    until(arena, action.from + 60);
    assert_null(remote(arena));
    arena_destroy(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_action_can_go_for_the_nearest_the_farthest_or_either_half),
        cmocka_unit_test(only_an_attack_counts_as_a_players_turn),
        cmocka_unit_test(a_chain_keeps_to_one_target),
        cmocka_unit_test(a_choice_counts_only_the_heads_that_stand),
        cmocka_unit_test(a_stun_does_not_turn_an_enemy_to_its_target),
        cmocka_unit_test(a_mark_is_only_on_those_meant_and_its_burst_faces_it),
        cmocka_unit_test(the_mark_of_a_player_who_falls_before_it_locks_is_gone),
        cmocka_unit_test(a_mark_fells_no_platform_unless_it_says_so),
        cmocka_unit_test(joined_marks_make_one_beam_which_burns_only_between_them),
        cmocka_unit_test(a_remote_faces_its_target_unless_it_has_a_way_of_its_own),
        cmocka_unit_test(a_change_of_phase_ends_remotes_and_shots_in_flight_but_a_stun_does_not),
        cmocka_unit_test(a_shots_next_leg_starts_just_short_of_the_wall_that_it_met),
        cmocka_unit_test(a_deflection_that_is_heard_of_late_still_cancels_the_next_leg),
        cmocka_unit_test(an_enemy_keeps_within_its_arenas_gates),
        cmocka_unit_test(an_enemy_keeps_its_facing_when_its_target_is_straight_below),
        cmocka_unit_test(an_enemy_that_goes_to_its_target_never_passes_them_to_keep_its_gap),
        cmocka_unit_test(a_leap_arcs_and_a_stun_in_mid_leap_leaves_the_enemy_on_the_ground_below),
        cmocka_unit_test(an_enemy_bobs_as_it_hovers_but_its_remotes_do_not),
        cmocka_unit_test(no_flip_of_gravity_is_chosen_while_the_last_is_still_to_come),
        cmocka_unit_test(a_stun_and_its_finisher_are_for_one_enemy_of_two),
        cmocka_unit_test(a_stunned_enemy_sends_no_remotes),
        cmocka_unit_test(a_late_deflection_cancels_only_its_own_next_leg),
        cmocka_unit_test(a_shot_that_leaves_the_level_has_no_next_leg),
        cmocka_unit_test(an_enemy_with_nobody_to_go_for_aims_a_step_ahead),
        cmocka_unit_test(an_enemy_that_goes_to_the_floor_over_a_pit_keeps_the_height_of_its_home),
        cmocka_unit_test(a_mark_locks_only_for_the_player_who_carries_it),
        cmocka_unit_test(a_lock_that_arrives_after_its_action_was_broken_off_marks_nothing),
        cmocka_unit_test(an_enemy_with_no_room_to_back_away_passes_its_target_to_reach_its_range),
        cmocka_unit_test(a_shot_has_no_next_leg_when_nobody_is_left_to_go_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
