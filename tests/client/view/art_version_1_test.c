/* Rigs and effects as releases 0.1.0 and 0.2.0 read them. The files under version_1/ never change. */
#include "art_fixture.h"

#include "core/text.h"
#include "platform/log.h"
#include "view/figures/pose.h"

#define RIG(bones, clips, transitions)                                                                                 \
    "{\"version\": 1, \"height\": 60, \"bones\": {" bones "}, \"poses\": {\"rest\": {}}, \"clips\": {" clips           \
    "}, \"transitions\": [" transitions "]}"
#define PART(name, z) "\"" name "\": {\"art\": \"stand_in\", \"z\": " #z "}"
#define CLIP(name) "\"" name "\": {\"keys\": [[0, \"rest\"]]}"
#define TWO_CLIPS CLIP("b") "," CLIP("a")

static const Path SAMPLES = {TESTS_DIR "/client/view/version_1"};
static Line warning;
static int warning_count;

static void note_warning(void *context __attribute__((unused)), const char *line) {
    warning = line_of("%s", line);
    warning_count++;
}

static void read_from(const Path *folder) {
    art_loader_reset(&fixture.loader, fixture.canvas, folders_with(folder));
    log_divert(note_warning, NULL);
    warning_count = 0;
}

TEST(a_rig_starts_on_its_first_clip_draws_ties_in_file_order_and_is_warned_of_once) {
    static const char *const BACK_TO_FRONT[] = {"saw", "clamp", "leg_1", "leg_2"};
    read_from(&SAMPLES);
    rig_destroy(fixture_rig("crawler"));
    Rig *rig = fixture_rig("crawler");
    assert_string_equal(rig->start->name.text, "move");
    for (size_t i = 0; i < COUNT_OF(BACK_TO_FRONT); i++) {
        assert_string_equal(rig->bones[rig->draw_order[i]].name.text, BACK_TO_FRONT[i]);
    }
    assert_int_equal(warning_count, 1);
    assert_contains(warning.text, "rigs/crawler.json depends on the order of its keys");
    assert_contains(warning.text, "set \"version\": 2, add \"start\": \"move\", and list the bones");
    assert_contains(warning.text, "\"bones\": [{\"name\": \"clamp\", ...}, ...]");
    rig_destroy(rig);
}

/* Its far hand hangs from a weapon that the near arm pulls in, so this depends on the order of solving. */
TEST(every_bone_of_every_pose_is_where_the_releases_put_it) {
    read_from(&SAMPLES);
    Rig *rig = fixture_rig("apprentice");
    Vec sum = {0};
    for (int pose = 0; pose < rig->pose_count; pose++) {
        Skeleton skeleton = skeleton_solve(rig, &rig->poses[pose], transform_at(vec(0, 0), 0, 1));
        for (int bone = 0; bone < rig->bone_count; bone++) {
            sum = vec_add(sum, skeleton_point(&skeleton, (BonePoint){bone, {10, 20}}));
        }
    }
    assert_float_equal(sum.x, 1583.82, 0.05);
    assert_float_equal(sum.y, -10205.49, 0.05);
    rig_destroy(rig);
}

TEST(the_first_effect_and_the_first_two_shots_stand_in) {
    read_from(&SAMPLES);
    EffectSet set = fixture_effects();
    assert_string_equal(set.stand_ins.effect->name.text, "strike");
    assert_string_equal(effect_set_look(&set, "missing", &(Harm){.parryable = true})->name.text, "orb");
    assert_string_equal(effect_set_look(&set, "missing", &(Harm){.parryable = false})->name.text, "barb");
    assert_int_equal(warning_count, 1);
    assert_contains(warning.text,
                    "\"stand_ins\": {\"effect\": \"strike\", \"parryable\": \"orb\", \"unparryable\": \"barb\"}");
    effect_set_release(&set);
}

TEST(a_rig_is_warned_of_only_when_its_order_matters) {
    static const struct {
        const char *text;
        int warnings;
    } CASES[] = {
        {RIG(PART("b", 1) "," PART("a", 0) ", \"mark\": {}", CLIP("a"), ""), 0},
        {RIG(PART("b", 1) "," PART("a", 1), CLIP("a"), ""), 1},
        {RIG(PART("b", 1) ", \"a\": {\"parent\": \"b\"}", CLIP("a"), ""), 1},
        {RIG(PART("b", 1), TWO_CLIPS, "{\"when\": [\"dead\"], \"to\": \"b\"}, {\"to\": \"a\"}"), 0},
        {RIG(PART("b", 1), TWO_CLIPS, "{\"when\": [\"dead\"], \"to\": \"a\"}"), 1},
        {RIG(PART("b", 1), TWO_CLIPS, "{\"to\": \"@stage\"}"), 1},
        {RIG(PART("b", 1), TWO_CLIPS, "{\"from\": \"b\", \"to\": \"b\"}, {\"to\": \"a\"}"), 1},
        {RIG(PART("b", 1), TWO_CLIPS, "{\"when\": [\"!finished\"], \"to\": \"b\"}, {\"to\": \"a\"}"), 1},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Path folder = scratch_folder();
        scratch_file(&folder, "assets/rigs/old.json", CASES[i].text);
        read_from(&folder);
        rig_destroy(fixture_rig("old"));
        assert_int_equal(warning_count, CASES[i].warnings);
    }
}

TEST(an_error_names_the_place_as_the_file_has_it) {
    Error error;
    scratch_file(&fixture.overlay, "assets/rigs/old.json", RIG("\"arm\": {\"parent\": \"body\"}", CLIP("a"), ""));
    read_from(&fixture.overlay);
    assert_null(rig_load(&fixture.loader, "old", &error));
    assert_contains(error.text, "bones.arm.parent: no earlier bone");
    assert_int_equal(warning_count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rig_starts_on_its_first_clip_draws_ties_in_file_order_and_is_warned_of_once),
        cmocka_unit_test(every_bone_of_every_pose_is_where_the_releases_put_it),
        cmocka_unit_test(the_first_effect_and_the_first_two_shots_stand_in),
        cmocka_unit_test(a_rig_is_warned_of_only_when_its_order_matters),
        cmocka_unit_test(an_error_names_the_place_as_the_file_has_it),
    };
    return cmocka_run_group_tests(tests, open_fixture, close_fixture);
}
