/* Bots get past places that their plans cannot. */
#include "qa/script.h"
#include "support/test.h"

#include <stdlib.h>

/* The floor is at y = 2. The spikes are too wide for any hop, so the only way on is to take the hurt. */
static const char SPIKED_MAP[] =
    "<map version='1.8' orientation='orthogonal' width='50' height='20' tilewidth='32' tileheight='32' infinite='0'>"
    "<objectgroup id='1' name='things'>"
    "<object type='solid' x='0' y='576' width='1600' height='64'/>"
    "<object type='solid' x='0' y='0' width='32' height='576'/>"
    "<object type='start' x='160' y='576'><point/></object>"
    "<object type='spikes' x='320' y='560' width='416' height='16'/>"
    "<object type='exit' x='1280' y='0' width='64' height='576'/>"
    "<object type='route' x='160' y='576'><polyline points='0,0 1152,0'/></object></objectgroup></map>";

/* In the arena, an enemy stands just too far under the platform to be cut. */
#define SHELF                                                                                                          \
    "<map version='1.8' orientation='orthogonal' width='50' height='20' tilewidth='32' tileheight='32' infinite='0'>"  \
    "<objectgroup id='1' name='things'>"                                                                               \
    "<object type='solid' x='0' y='576' width='1600' height='64'/>"                                                    \
    "<object type='platform' x='32' y='480' width='700' height='10'/>"                                                 \
    "<object type='start' x='96' y='480'><point/></object>"                                                            \
    "<object type='arena' x='192' y='64' width='640' height='512'/>"                                                   \
    "<object type='entry' x='544' y='576'><point/></object>"                                                           \
    "<object name='post' type='enemy' x='480' y='576'><point/></object>"
static const char SHELF_MAP[] = SHELF "<object type='exit' x='1280' y='0' width='64' height='576'/>"
                                      "<object type='route' x='96' y='480'><polyline points='0,0 1152,0'/></object>"
                                      "</objectgroup></map>";

static void assert_passes(const char *lines) {
    Path folder = scratch_folder();
    scratch_file(&folder, "levels/spiked.tmx", SPIKED_MAP);
    scratch_file(&folder, "levels/shelf.tmx", SHELF_MAP);
    scratch_file(&folder, "levels/bare-shelf.tmx", SHELF "</objectgroup></map>");
    scratch_json(&folder, "assets/enemies/post.json",
                 "{'version': 1, 'size': [2, 2.5], 'health': 8, 'actions': {'rest': {'stages': [{'ticks': 10, 'pose': "
                 "'idle'}]}},"
                 " 'phases': [{'rest': 'rest', 'choices': [{'actions': ['rest']}]}]}");
    TestPlan plan = {.folders = {TESTS_DIR "/..", {folder.text}}, .runs = 3};
    Report report = report_create();
    script_run(scratch_file(&folder, "trial.scenario", lines).text, &plan, &report);
    OutputBuffer cases = {0};
    report_print_cases(&report, true, &cases);
    if (!report_passed(&report)) { fail_msg("%s", cases.data); }
    free(cases.data);
    report_free(&report);
}

TEST(a_bot_with_no_safe_way_on_waits_and_then_takes_the_hurt) {
    assert_passes("scenario 1\nlevel spiked\ndifficulty story\nbot 1 average\n"
                  "expect no hurt by 1400\nexpect victory by 15000\n");
}

TEST(a_bot_that_cannot_reach_an_arenas_enemy_tries_another_place) {
    assert_passes("scenario 1\nlevel shelf\nbot 1 average\nfighter 1 duellist\nexpect victory by 6000\n");
}

TEST(a_long_blade_does_not_stand_swinging_at_a_roamer_beyond_its_reach) {
    assert_passes("scenario 1\nlevel stage-5\nbot 1 expert\nfighter 1 sentinel\nat 60 place 69 13.1\n"
                  "expect x above 76 at 600\n");
}

TEST(a_bot_that_cannot_reach_an_enemy_tries_another_place_in_a_level_with_no_route_too) {
    assert_passes("scenario 1\nlevel bare-shelf\nbot 1 average\nfighter 1 duellist\nexpect victory by 6000\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bot_with_no_safe_way_on_waits_and_then_takes_the_hurt),
        cmocka_unit_test(a_bot_that_cannot_reach_an_arenas_enemy_tries_another_place),
        cmocka_unit_test(a_long_blade_does_not_stand_swinging_at_a_roamer_beyond_its_reach),
        cmocka_unit_test(a_bot_that_cannot_reach_an_enemy_tries_another_place_in_a_level_with_no_route_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
