/* What counts toward `crowded_share`. */
#include "qa/run_tracker.h"
#include "support/drill.h"

TEST(a_crowd_is_three_standing_players_each_within_two_units_of_the_others_outside_a_stun) {
    static const struct {
        float x[PLAYERS_MAX];
        bool third_is_down, stunned;
        int fought, crowded;
    } CASES[] = {
        {{5, 6, 7, 20}, false, false, 6, 6},      {{20, 7, 5, 5}, false, false, 6, 6},
        {{5, 6.5F, 8, 9.5F}, false, false, 6, 0}, {{5, 5, 20, 20}, false, false, 6, 0},
        {{5, 6, 7, 20}, true, false, 6, 0},       {{5, 6, 7, 20}, false, true, 0, 0},
    };
    Catalog catalog = test_catalog(&(Drill){0});
    static Timeline timeline = {0, {{.id = 1, .kind = RECORD_STUN, .until = TICK_NEVER}}};
    static Frame frame;
    for (size_t index = 0; index < COUNT_OF(CASES); index++) {
        frame = (Frame){
            .content = catalog_find(&catalog, "drill"), .timeline = &timeline, .run = RUN_FIGHTING, .attempt = 1};
        timeline.count = CASES[index].stunned;
        for (int seat = 0; seat < PLAYERS_MAX; seat++) {
            Move move = seat == 2 && CASES[index].third_is_down ? MOVE_DOWNED : MOVE_FREE;
            frame.avatars[seat] = (Avatar){.seated = true, .move = move, .position.x = CASES[index].x[seat]};
        }
        RunTracker tracker = {0};
        Report report = report_create();
        for (frame.tick = 100; frame.tick <= 106; frame.tick += 3) {
            tracker_update(&tracker, &frame, &(TestPlan){0}, &report);
        }
        assert_int_equal(report.ticks_fought, CASES[index].fought);
        assert_int_equal(report.ticks_crowded, CASES[index].crowded);
        report_free(&report);
    }
    catalog_free(&catalog);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_is_three_standing_players_each_within_two_units_of_the_others_outside_a_stun),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
