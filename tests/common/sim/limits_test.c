/* What the simulation does when a list is full or a counter runs out. */
#include "common/sim/forcing.h"
#include "sim/threats.h"
#include "sim/world_parts.h"

#define SPOT "{'first': 0, 'last': 0, 'anchor': 'target', 'circle': 0.6, 'damage': 1}"
#define FLIGHT(members)                                                                                                \
    "{'tick': 0, 'ticks': 20, 'at': [0, 1], 'radius': 0.3, 'damage': 1, 'parryable': true, " members "}"

/* clang-format off */
static const char ACTIONS[] =
    ACTION("burst", "", PAUSE(30) "," STAGE(5, "'hits': [" SPOT "]"))
    ACTION("mark", "", STAGE(60, "'lock': {'then': 'burst'}") "," PAUSE(45))
    ACTION("leg", "'faces': 'right',", PAUSE(30) "," STAGE(100, "'shots': [" FLIGHT("'speed': 12, 'then': 'burst'") "]"))
    ACTION("serve", "", PAUSE(30) "," STAGE(100, "'shots': ["
           FLIGHT("'speed': 12, 'rally': {'action': 'serve', 'passes': [3, 3, 3, 3]}") "]"))
    ACTION("lob", "", PAUSE(30) "," STAGE(100, "'shots': [" FLIGHT("'aim': 'lob'") "]"))
    ACTION("dusk", "", PAUSE(100) "," STAGE(100, "'changes': [{'tick': 0, 'light': 0.5}]"));
/* clang-format on */

static void add_filler(World *world) {
    Tick later = world->tick + 1000;
    world_add_record(world, (Record){.kind = RECORD_SLAIN, .from = later, .until = later + 1});
}

TEST(with_no_room_left_nothing_that_can_be_spared_is_added) {
    static const char *const NAMES[] = {"mark", "leg", "serve", "dusk"};
    static const RecordKind SPARED[] = {RECORD_REMOTE, RECORD_SHOT_END, RECORD_FEAT, RECORD_SETTING};
    for (size_t index = 0; index < 2 * COUNT_OF(NAMES); index++) {
        bool is_full = index % 2;
        Arena *arena = coach((Coaching){2, .actions = ACTIONS});
        Record action = force(arena, NAMES[index / 2]);
        int added = 0;
        while (arena->world.tick < action.until + 5) {
            while (is_full && arena->world.timeline.count < TIMELINE_CAPACITY - 2 * ENEMIES_MAX) {
                add_filler(&arena->world);
            }
            press(arena, arena->world.tick == action.from + 31 ? 3 : 0, PRESS_GUARD);
            for (size_t kind = 0; kind < COUNT_OF(SPARED); kind++) {
                added += arena_count_records(arena, SPARED[kind]);
            }
        }
        if ((added == 0) != is_full) { fail_msg("%s added %d", NAMES[index / 2], added); }
        arena_destroy(arena);
    }
}

TEST(a_record_that_does_not_fit_is_neither_kept_nor_sent) {
    Arena *arena = coach((Coaching){0});
    World *world = &arena->world;
    while (world->timeline.count < TIMELINE_CAPACITY) { add_filler(world); }
    int64_t sent = world->journal.count;
    add_filler(world);
    assert_true(world->timeline.count == TIMELINE_CAPACITY && world->journal.count == sent);
    arena_destroy(arena);
}

TEST(ids_begin_again_before_they_reach_those_of_roamers) {
    Arena *arena = coach((Coaching){0});
    arena->world.last_id = FIRST_ROAMER_ID - 1;
    add_filler(&arena->world);
    assert_int_equal(arena->world.last_id, 1);
    arena_destroy(arena);
}

TEST(the_end_of_a_forgotten_record_changes_nothing) {
    Arena *arena = coach((Coaching){0});
    uint64_t before = world_hash(&arena->world);
    timeline_end(&arena->world.timeline, arena->world.last_id + 1, 0);
    assert_true(world_hash(&arena->world) == before);
    arena_destroy(arena);
}

TEST(no_more_threats_are_listed_than_fit) {
    Arena *arena = coach((Coaching){1, .actions = ACTIONS});
    Record action = force(arena, "burst");
    for (int copy = 0; copy < THREATS_MAX; copy++) { world_add_record(&arena->world, action); }
    Threats threats;
    threats_at(arena->content, &arena->world.timeline, action.from + 30, arena->content->level.bounds, &threats);
    assert_int_equal(threats.count, THREATS_MAX);
    arena_destroy(arena);
}

TEST(only_a_shot_that_walls_stop_takes_effort_to_follow) {
    Arena *arena = coach((Coaching){1, .actions = ACTIONS});
    assert_true(threats_effort(arena->content, (Record[]){force(arena, "leg")}) > 0);
    assert_int_equal(threats_effort(arena->content, (Record[]){force(arena, "lob")}), 0);
    arena_destroy(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_room_left_nothing_that_can_be_spared_is_added),
        cmocka_unit_test(a_record_that_does_not_fit_is_neither_kept_nor_sent),
        cmocka_unit_test(ids_begin_again_before_they_reach_those_of_roamers),
        cmocka_unit_test(the_end_of_a_forgotten_record_changes_nothing),
        cmocka_unit_test(no_more_threats_are_listed_than_fit),
        cmocka_unit_test(only_a_shot_that_walls_stop_takes_effort_to_follow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
