#include "scenes/profile/recent_replays.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static void record(const char *level) {
    Name id;
    assert_true(strlen(level) < sizeof id.text);
    memcpy(id.text, level, strlen(level) + 1);
    RecentReplay latest = {0};
    ReplaySink sink = recent_replays_sink(&latest);
    void *file = sink.begin(sink.context, id);
    assert_non_null(file);
    sink.end(file);
}

static size_t count_files(void) {
    Names names;
    assert_true(folder_list(recent_replays_folder().text, &names, &(Error){0}));
    names_free(&names);
    return names.count;
}

TEST(after_the_clock_is_set_back_the_last_runs_are_still_the_ones_kept) {
    Path home = scratch_folder();
    setenv("XDG_DATA_HOME", home.text, 1);
    for (int day = 1; day <= REPLAYS_KEPT; day++) {
        const char *serial = day < 5 ? "-00" : "_7";
        scratch_file(&home, path_format("riposte/replays/209901%02dT000000Z%s-ahead.riposte", day, serial).text, "");
    }
    for (int run = 0; run < 2 * REPLAYS_KEPT; run++) {
        record(path_format("run%d", run).text);
        ReplayName names[REPLAYS_KEPT];
        assert_int_equal(recent_replays_list(names), REPLAYS_KEPT);
        assert_int_equal(count_files(), REPLAYS_KEPT);
        for (int age = 0; age < REPLAYS_KEPT; age++) {
            Path expected = age <= run ? path_format("-run%d.", run - age)
                                       : path_format("209901%02dT", REPLAYS_KEPT + run + 1 - age);
            assert_contains(names[age].text, expected.text);
        }
    }
}

TEST(a_level_whose_id_ends_like_a_servers_name_is_listed_too) {
    setenv("XDG_DATA_HOME", scratch_folder().text, 1);
    record("cave-20270102");
    assert_int_equal(recent_replays_list((ReplayName[REPLAYS_KEPT]){0}), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_the_clock_is_set_back_the_last_runs_are_still_the_ones_kept),
        cmocka_unit_test(a_level_whose_id_ends_like_a_servers_name_is_listed_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
