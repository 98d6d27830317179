/* What counts toward a team check and what comes of it; and the parts and holds that checks are made of. */
#include "common/sim/forcing.h"
#include "sim/team.h"

#define CHECK(members) "'check': {'success': 'won', 'failure': 'lost', " members "}"
#define GATHER CHECK("'kind': 'gather', 'rings': [{'at': [8, 1], 'box': [3, 2]}], 'damage': 100, 'posture': 30")
#define CUT_ARM CHECK("'kind': 'damage', 'part': 'arm', 'need': [999, 999, 999, 999]")
#define GRAB                                                                                                           \
    "{'first': 0, 'last': 0, 'box': [200, 100], 'damage': 5, 'hold': {'ticks': 100, 'beat': 40, 'parries': 2, "        \
    "'damage': 1}}"

enum { IN_RING = HOME - 8, ARM = 0, TAIL = 1, BY_ARM = HOME - 8, BY_TAIL = HOME + 6 };

/* clang-format off */
static const char ACTIONS[] =
    ACTION("gather", "'faces': 'left',", PAUSE(30) "," STAGE(60, GATHER ", 'hits': [" GOLD(0) "]") "," PAUSE(45))
    ACTION("as_one", "", PAUSE(30) "," STAGE(60, CHECK("'kind': 'parry'") ", 'hits': [" GOLD(0) "]") "," PAUSE(45))
    ACTION("endure", "", PAUSE(30) "," STAGE(60, CHECK("'kind': 'damage', 'need': [16, 16, 16, 16]")) "," PAUSE(45))
    ACTION("reach", "'faces': 'left',", STAGE(120, CUT_ARM ", 'parts': [{'name': 'arm', 'at': [6, 1]}]") "," PAUSE(45))
    ACTION("seize", "", PAUSE(30) "," STAGE(200, "'carry': [0, 8], 'hits': [" GRAB "]"))
    ACTION("maul", "", PAUSE(30) "," STAGE(200, "'carry': [0, 8], 'hits': [" GRAB "," RED(20) "]"))
    ACTION("wait", "'faces': 'left',", PAUSE(200))
    ACTION("mend", "'faces': 'left', 'mends': 'tail',", PAUSE(200))
    ACTION("flinch", "'faces': 'left',", PAUSE(200));
/* clang-format on */

static Arena *party_of(int players) {
    return coach((Coaching){players,
                            "'parts': [{'name': 'arm', 'box': [1, 2], 'health': 8, 'broken': 'flinch'},"
                            "{'name': 'tail', 'box': [1, 2], 'at': [-8, 1], 'health': 8,"
                            " 'posture': 20, 'broken': 'flinch'}],",
                            ACTIONS});
}

/* A first cut to the right from there. Returns whether it struck. */
static bool cut_from(Arena *arena, float x) {
    int before = arena_count(arena, 0, DEED_STRIKE);
    put(arena, 0, x);
    arena_player(arena, 0)->facing = 1;
    arena_player(arena, 0)->chain_time = 0;
    press(arena, 1, PRESS_SLASH);
    pass(arena, arena->rules->slashes[0].ticks);
    return arena_count(arena, 0, DEED_STRIKE) > before;
}

static const Record *standing(Arena *arena) { return arena_last_record(arena, RECORD_CHECK); }

TEST(only_a_won_check_deals_its_damage_fills_its_posture_and_is_a_feat) {
    for (int wins = 0; wins < 2; wins++) {
        Arena *arena = party_of(1);
        Record action = force(arena, "gather");
        until(arena, action.from + 80);
        put(arena, 0, wins ? IN_RING : HOME + 8);
        assert_int_equal(is_won(arena, action), wins);
        assert_near(partner(arena)->health, COACH_HEALTH - 100 * wins);
        assert_near(partner(arena)->posture, 30 * wins);
        assert_int_equal(arena->world.run.result.tallies[0].feats, wins);
        arena_destroy(arena);
    }
}

TEST(a_check_counts_only_the_kind_of_deed_that_it_asks_for) {
    Arena *arena = party_of(1);
    Record action = force(arena, "gather");
    parry_at(arena, action.from + 30, 1);
    assert_int_equal(arena_count(arena, 0, DEED_PARRY), 1);
    pass(arena, 12);
    assert_true(cut_from(arena, HOME - 2));
    assert_false(is_won(arena, action));
    arena_destroy(arena);
}

TEST(damage_counts_only_while_the_check_is_open_and_its_bar_follows) {
    Arena *arena = party_of(1);
    Record action = force(arena, "endure");
    assert_true(cut_from(arena, HOME - 2));
    assert_int_equal(standing(arena)->check.progress, 0);
    until(arena, action.from + 30);
    assert_true(cut_from(arena, HOME - 2));
    assert_int_equal(standing(arena)->check.progress, PROGRESS_STEPS / 2);
    assert_int_equal(count_holding(arena, RECORD_CHECK), 1);
    RecordId told = standing(arena)->id;
    pass(arena, 10);
    assert_int_equal(standing(arena)->id, told);
    assert_true(cut_from(arena, HOME - 2));
    assert_true(is_doing(arena, "won"));
    arena_destroy(arena);
}

TEST(a_stun_wins_a_check_only_if_somebody_had_a_part_in_it) {
    for (int parries = 0; parries < 2; parries++) {
        Arena *arena = party_of(2);
        parry_at(arena, force(arena, "as_one").from + 30, parries);
        set(arena, (WorldInput){INPUT_SET_POSTURE, .share = 1});
        assert_int_equal(arena->world.run.result.checks_won, parries);
        assert_int_equal(count_holding(arena, RECORD_CHECK), 0);
        arena_destroy(arena);
    }
}

TEST(a_check_on_a_part_is_won_by_breaking_that_part_and_no_other) {
    for (int part = ARM; part <= TAIL; part++) {
        Arena *arena = party_of(1);
        force(arena, "reach");
        assert_true(cut_from(arena, HOME - 2));
        assert_int_equal(partner(arena)->check.damage, 0);
        assert_true(cut_from(arena, part == ARM ? BY_ARM : BY_TAIL));
        assert_int_equal(arena_last(arena, 0, DEED_STRIKE).deed.index, part + 1);
        assert_int_equal(arena->world.run.result.checks_won, part == ARM);
        assert_true(is_doing(arena, "flinch"));
        arena_destroy(arena);
    }
}

TEST(a_part_can_be_struck_only_where_it_is_placed_and_only_until_it_breaks_or_once_mended) {
    Arena *arena = party_of(1);
    force(arena, "wait");
    assert_false(cut_from(arena, BY_ARM));
    assert_true(cut_from(arena, BY_TAIL));
    assert_near(arena_last(arena, 0, DEED_STRIKE).deed.at.x, HOME + 7.5);
    assert_near(partner(arena)->posture, 20);
    assert_false(cut_from(arena, BY_TAIL));
    force(arena, "mend");
    assert_true(cut_from(arena, BY_TAIL));
    arena_destroy(arena);
}

TEST(a_part_that_two_break_at_once_breaks_once) {
    Arena *arena = party_of(2);
    force(arena, "wait");
    partner(arena)->part_damage[TAIL] = 7;
    put(arena, 0, BY_TAIL);
    put(arena, 1, BY_TAIL);
    everyone(arena, PRESS_SLASH);
    pass(arena, 10);
    assert_true(arena_count(arena, 0, DEED_STRIKE) == 1 && arena_count(arena, 1, DEED_STRIKE) == 1);
    assert_near(partner(arena)->posture, 20);
    arena_destroy(arena);
}

TEST(breaking_a_part_does_not_end_a_stun) {
    Arena *arena = party_of(1);
    force(arena, "wait");
    set(arena, (WorldInput){INPUT_SET_POSTURE, .share = 1});
    assert_true(cut_from(arena, BY_TAIL));
    assert_int_equal(count_holding(arena, RECORD_STUN), 1);
    assert_near(partner(arena)->posture, 0);
    arena_destroy(arena);
}

TEST(a_hold_squeezes_only_its_victim_and_lets_go_when_its_time_is_up) {
    Arena *arena = party_of(2);
    Record action = force(arena, "seize");
    int held = action.enemy.target_seat;
    until(arena, action.from + 60);
    /* The other is where the squeeze lands. */
    arena_player(arena, 1 - held)->position = arena_player(arena, held)->position;
    until(arena, action.from + 69);
    arena_player(arena, 1 - held)->position = arena_player(arena, held)->position;
    until(arena, action.from + 129);
    assert_int_equal(arena_player(arena, held)->move, MOVE_HELD);
    assert_true(hurts(arena, held) == 3 && hurts(arena, 1 - held) == 0);
    pass(arena, 2);
    assert_int_equal(arena_player(arena, held)->move, MOVE_FREE);
    assert_true(arena_player(arena, held)->immunity > 0);
    arena_destroy(arena);
}

TEST(nothing_but_the_squeeze_hurts_a_held_player) {
    Arena *arena = party_of(2);
    Record action = force(arena, "maul");
    until(arena, action.from + 60);
    int held = action.enemy.target_seat;
    assert_int_equal(arena_last(arena, 1 - held, DEED_HURT).tick, action.from + 50);
    assert_int_equal(arena_last(arena, held, DEED_HURT).tick, action.from + 30);
    arena_destroy(arena);
}

TEST(a_grab_that_downs_its_victim_does_not_hold_them) {
    Arena *arena = party_of(2);
    Record action = force(arena, "seize");
    arena_player(arena, action.enemy.target_seat)->health = 1;
    until(arena, action.from + 40);
    assert_int_equal(arena_player(arena, action.enemy.target_seat)->move, MOVE_DOWNED);
    arena_destroy(arena);
}

TEST(with_revives_left_a_won_check_raises_nobody) {
    Arena *arena = party_of(2);
    strike_down(arena, 1);
    Record action = force(arena, "as_one");
    parry_at(arena, action.from + 30, 1);
    assert_true(is_won(arena, action));
    assert_int_equal(arena_player(arena, 1)->move, MOVE_DOWNED);
    arena_destroy(arena);
}

TEST(a_check_that_ends_after_a_defeat_is_not_counted) {
    Arena *arena = party_of(1);
    Record action = force(arena, "as_one");
    strike_down(arena, 0);
    assert_false(is_won(arena, action));
    assert_int_equal(arena->world.run.result.checks_tried, 0);
    arena_destroy(arena);
}

TEST(an_action_mends_nothing_unless_it_says_so) {
    Arena *arena = party_of(1);
    force(arena, "wait");
    assert_int_equal(arena_count_records(arena, RECORD_PARTS), 0);
    arena_destroy(arena);
}

TEST(a_squeeze_lands_where_its_victim_is_carried) {
    Arena *arena = party_of(1);
    Record record = force(arena, "seize");
    const Action *action = action_of(arena, record);
    const HitWindow *squeeze = &action->hits[action->hit_count - 1];
    until(arena, record.from + squeeze->first);
    Box body = body_box(arena_player(arena, 0)->position, arena->rules->size);
    assert_true(squeeze->role == HIT_SQUEEZE && body.centre.y > ARENA_FLOOR + 8);
    assert_true(boxes_overlap(hit_shape(action, &record, squeeze, (float)squeeze->first).bounds, body));
    arena_destroy(arena);
}

TEST(a_held_player_can_neither_dash_nor_cut) {
    Arena *arena = party_of(1);
    until(arena, force(arena, "seize").from + 40);
    press(arena, 1, PRESS_DASH | PRESS_SLASH | PRESS_JUMP | PRESS_SHOOT);
    pass(arena, 2);
    assert_int_equal(arena_player(arena, 0)->move, MOVE_HELD);
    arena_destroy(arena);
}

TEST(a_boss_that_is_upside_down_carries_its_victim_downward) {
    Arena *arena = party_of(1);
    Record action = force(arena, "seize");
    until(arena, action.from + 31);
    Record *record = (Record *)timeline_find(&arena->world.timeline, action.id);
    record->enemy.origin = point_of(vec(HOME, 20));
    record->enemy.inversions = SELF_INVERTED;
    until(arena, action.from + 65);
    assert_near(arena_player(arena, 0)->position.y + arena->rules->size.y, 20 - 8);
    arena_destroy(arena);
}

TEST(a_beam_check_whose_marks_never_locked_is_lost) {
    Arena *arena = coach((Coaching){
        1, .actions = ACTION("line", "", PAUSE(30))
               ACTION("join", "",
                      STAGE(60, "'lock': {'joined': true, 'then': 'line'}," CHECK("'kind': 'beam'")) "," PAUSE(45))});
    Record action = force(arena, "join");
    set(arena, (WorldInput){INPUT_ABSENT});
    assert_false(is_won(arena, action));
    arena_destroy(arena);
}

TEST(a_victim_who_is_carried_into_a_pit_is_put_back_and_let_go) {
    Arena *arena = party_of(1);
    until(arena, force(arena, "seize").from + 35);
    arena_player(arena, 0)->position.y = -10;
    pass(arena, 1);
    assert_int_equal(arena_player(arena, 0)->move, MOVE_TELEPORT);
    arena_destroy(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_won_check_deals_its_damage_fills_its_posture_and_is_a_feat),
        cmocka_unit_test(a_check_counts_only_the_kind_of_deed_that_it_asks_for),
        cmocka_unit_test(damage_counts_only_while_the_check_is_open_and_its_bar_follows),
        cmocka_unit_test(a_stun_wins_a_check_only_if_somebody_had_a_part_in_it),
        cmocka_unit_test(a_check_on_a_part_is_won_by_breaking_that_part_and_no_other),
        cmocka_unit_test(a_part_can_be_struck_only_where_it_is_placed_and_only_until_it_breaks_or_once_mended),
        cmocka_unit_test(a_part_that_two_break_at_once_breaks_once),
        cmocka_unit_test(breaking_a_part_does_not_end_a_stun),
        cmocka_unit_test(a_hold_squeezes_only_its_victim_and_lets_go_when_its_time_is_up),
        cmocka_unit_test(nothing_but_the_squeeze_hurts_a_held_player),
        cmocka_unit_test(a_grab_that_downs_its_victim_does_not_hold_them),
        cmocka_unit_test(with_revives_left_a_won_check_raises_nobody),
        cmocka_unit_test(a_check_that_ends_after_a_defeat_is_not_counted),
        cmocka_unit_test(an_action_mends_nothing_unless_it_says_so),
        cmocka_unit_test(a_squeeze_lands_where_its_victim_is_carried),
        cmocka_unit_test(a_held_player_can_neither_dash_nor_cut),
        cmocka_unit_test(a_boss_that_is_upside_down_carries_its_victim_downward),
        cmocka_unit_test(a_beam_check_whose_marks_never_locked_is_lost),
        cmocka_unit_test(a_victim_who_is_carried_into_a_pit_is_put_back_and_let_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
