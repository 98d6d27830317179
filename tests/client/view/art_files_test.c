#include "art_fixture.h"

#include "view/figures/animator.h"
#include "view/stage/scenery.h"
#include "view/view.h"

#define RIG(bones, poses, clips, rest)                                                                                 \
    "{\"version\": 2, \"height\": 60, \"start\": \"idle\", \"bones\": [" bones "], \"poses\": {" poses                 \
    "}, \"clips\": {" clips "}" rest "}"
#define BONE "{\"name\": \"body\"}"
#define POSE "\"rest\": {}"
#define CLIP "\"idle\": {\"keys\": [[0, \"rest\"]]}"

#define LOOK "{\"art\": \"fx/star\", \"lit\": \"#ffffff\", \"trail\": \"#ffffff\", \"radius\": 9}"
#define EFFECTS(effects, stand_ins)                                                                                    \
    "{\"version\": 2, \"star\": \"fx/star\", \"shots\": {\"a\": " LOOK ", \"b\": " LOOK ", \"c\": " LOOK               \
    "}, \"effects\": {" effects "}" stand_ins "}"
#define STAND_INS(effect, parryable)                                                                                   \
    ", \"stand_ins\": {\"effect\": \"" effect "\", \"parryable\": \"" parryable "\", \"unparryable\": \"a\"}"

typedef struct {
    const char *text, *expected;
} Refusal;

TEST(missing_art_gets_a_stand_in) {
    Error error;
    const Picture *picture = art_loader_picture(&fixture.loader, "nowhere/nothing", &error);
    assert_true(picture && picture->base.bounds.width > 0);
    Rig *rig = rig_load(&fixture.loader, "nobody", &error);
    assert_true(rig && rig_clip(rig, "wind_up"));
    rig_destroy(rig);
    Scenery *scenery = scenery_load(&fixture.loader, "nowhere", &error);
    assert_true(scenery && scenery->layer_count > 0);
    scenery_destroy(scenery);
}

TEST(a_wrong_rig_is_refused_with_its_file_place_and_cause) {
    static const Refusal CASES[] = {
        {RIG("{\"name\": \"arm\", \"parent\": \"body\"}," BONE, POSE, CLIP, ""),
         "bones[0].parent: no earlier bone is called \"body\""},
        {RIG(BONE ", {\"name\": \"arm\", \"reach\": {\"bone\": \"body\", \"length\": 9, \"joint\": \"knee\"}}", POSE,
             CLIP, ""),
         "bones[1].reach: needs"},
        {RIG(BONE "," BONE, POSE, CLIP, ""), "bones[1]: another bone is called \"body\""},
        {RIG("{}", POSE, CLIP, ""), "bones[0].name: is missing"},
        {RIG(BONE, "\"rest\": {\"bdy\": 4}", CLIP, ""), "poses.rest.bdy: unknown key"},
        {RIG(BONE, "\"rest\": {\"like\": \"rest\"}", CLIP, ""), "poses.rest.like: \"rest\" leads back to this pose"},
        {RIG(BONE, "\"rest\": {\"like\": \"a\"}, \"a\": {\"like\": \"b\"}, \"b\": {\"like\": \"a\"}", CLIP, ""),
         "poses.b.like: \"a\" leads back to this pose"},
        {RIG(BONE, POSE, "\"idle\": {\"keys\": [[0, \"rst\"]]}", ""), "no pose is called \"rst\""},
        {RIG(BONE, POSE, "\"run\": {\"keys\": [[0, \"rest\"]]}", ""), "start: no clip is called \"idle\""},
        {RIG(BONE, POSE, "\"idle\": {\"keys\": [[4, \"rest\"], [4, \"rest\"]]}", ""), "must come later"},
        {RIG(BONE, POSE, "\"idle\": {\"play\": \"loop\", \"keys\": [[0, \"rest\"]]}", ""), "a loop must last"},
        {RIG(BONE, POSE, "", ""), "clips: must have 1 to"},
        {RIG(BONE, POSE, CLIP, ", \"transitions\": [{\"to\": \"run\"}]"), "no clip is called \"run\""},
        {RIG(BONE, POSE, CLIP, ", \"transitions\": [{\"to\": \"idle\", \"when\": [\"!flying\"]}]"),
         "no parameter is called \"flying\""},
        {RIG(BONE, POSE, CLIP, ", \"tip\": {\"bone\": \"body\"}"), "both \"tip\" and \"hilt\""},
        {"{\"version\": 2, \"height\": 60, \"bones\": {\"body\": {}}}", "bones: must be a list"},
        {"{\"version\": 3}", "version: 3 is for a newer Riposte"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Error error;
        scratch_file(&fixture.overlay, "assets/rigs/wrong.json", CASES[i].text);
        assert_null(rig_load(&fixture.loader, "wrong", &error));
        assert_contains(error.text, "wrong.json");
        assert_contains(error.text, CASES[i].expected);
    }
}

TEST(a_picture_that_the_atlas_cannot_hold_gets_the_stand_in) {
    Error error;
    scratch_file(&fixture.overlay, "assets/art/huge.svg",
                 "<svg width=\"2048\" height=\"40\" viewBox=\"0 0 2048 40\"><g id=\"base\"><rect width=\"2048\" "
                 "height=\"40\"/></g></svg>");
    art_loader_reset(&fixture.loader, fixture.canvas, fixture.loader.folders);
    const Picture *picture = art_loader_picture(&fixture.loader, "huge", &error);
    assert_true(picture && picture->base.bounds.width > 0 && picture->base.bounds.width < 200);
    assert_contains(fixture.loader.first_fault.text, "huge.svg: no room");
}

TEST(a_level_whose_pictures_overfill_the_atlas_gets_them_all_with_fewer_pixels) {
    Error error;
    Path overlay = scratch_folder();
    scratch_file(&overlay, "assets/art/props/checkpoint.svg",
                 "<svg viewBox='0 0 1100 1100'><rect width='1100' height='1100'/></svg>");
    Content *content = content_load(folders_with(NULL), "stage-1", &error);
    View *view = view_create(fixture.screen.renderer, folders_with(&overlay), &error);
    if (!view_reload(view, content, &error)) { fail_msg("%s", error.text); }
    view_destroy(view);
    content_destroy(content);
}

TEST(a_wrong_layer_or_decoration_is_named_and_gets_the_stand_in) {
    Error error;
    Panel panel;
    scratch_file(&fixture.overlay, "assets/art/cut.svg", "<svg viewBox='0 0 9 9'><g>");
    art_loader_reset(&fixture.loader, fixture.canvas, fixture.loader.folders);
    assert_true(panel_load(&panel, &fixture.loader, "cut", COLOR_WHITE, 1, &error) && panel.texture);
    assert_contains(fixture.loader.first_fault.text, "cut.svg: line 1");
    panel_release(&panel);
}

TEST(a_wrong_picture_lets_the_game_start_and_is_an_error_to_the_artist_who_reloads) {
    Error error;
    Path overlay = scratch_folder();
    scratch_file(&overlay, "assets/art/fx/chip.svg", "<svg");
    View *view = view_create(fixture.screen.renderer, folders_with(&overlay), &error);
    assert_non_null(view);
    assert_false(view_reload(view, NULL, &error));
    assert_contains(error.text, "chip.svg: line 1");
    view_destroy(view);
}

TEST(a_wrong_colour_is_refused) {
    Error error;
    scratch_file(&fixture.overlay, "assets/scenery/wrong.json",
                 "{\"version\": 1, \"layers\": [{\"kind\": \"fog\", \"color\": \"red\"}]}");
    assert_null(scenery_load(&fixture.loader, "wrong", &error));
    assert_contains(error.text, "color: must be a colour");
}

TEST(wrong_effects_are_refused_with_their_place_and_cause) {
    static const Refusal CASES[] = {
        {EFFECTS("\"puff\": {\"emitters\": [{\"shape\": \"cube\"}]}", STAND_INS("puff", "b")),
         "effects.puff.emitters[0].shape: unknown name"},
        {EFFECTS("\"puff\": {}", ", \"stand_ins\": {}"), "stand_ins.effect: is missing"},
        {EFFECTS("\"puff\": {}", STAND_INS("pop", "b")), "stand_ins.effect: no effect is called \"pop\""},
        {EFFECTS("\"puff\": {}", STAND_INS("puff", "d")), "stand_ins.parryable: no shot is called \"d\""},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Error error;
        EffectSet set;
        scratch_file(&fixture.overlay, "assets/effects.json", CASES[i].text);
        assert_false(effect_set_load(&set, &fixture.loader, &error));
        assert_contains(error.text, CASES[i].expected);
    }
}

TEST(a_rig_starts_on_the_clip_that_it_names_and_a_pose_may_be_like_a_later_one) {
    scratch_file(&fixture.overlay, "assets/rigs/named.json",
                 RIG(BONE, "\"rest\": {\"like\": \"a\"}, \"a\": {\"like\": \"b\", \"heat\": 2}, \"b\": {\"body\": 30}",
                     "\"first\": {\"keys\": [[0, \"b\"]]}," CLIP, ""));
    Rig *rig = fixture_rig("named");
    Animator animator = animator_create(rig);
    assert_string_equal(animator.clip->name.text, "idle");
    assert_true(animator.pose.joints[0].degrees == 30 && animator.pose.heat == 2);
    rig_destroy(rig);
}

TEST(a_missing_effect_or_look_gets_the_stand_in_that_is_named) {
    scratch_file(&fixture.overlay, "assets/effects.json", EFFECTS("\"pop\": {}, \"puff\": {}", STAND_INS("puff", "c")));
    EffectSet set = fixture_effects();
    Effects effects = {.set = &set};
    effects_start(&effects, "missing", (Burst){0});
    assert_string_equal(effects.playing[0].kind->name.text, "puff");
    assert_string_equal(effect_set_look(&set, "missing", &(Harm){.parryable = true})->name.text, "c");
    assert_string_equal(effect_set_look(&set, "missing", &(Harm){.parryable = false})->name.text, "a");
    effect_set_release(&set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(missing_art_gets_a_stand_in),
        cmocka_unit_test(a_wrong_rig_is_refused_with_its_file_place_and_cause),
        cmocka_unit_test(a_picture_that_the_atlas_cannot_hold_gets_the_stand_in),
        cmocka_unit_test(a_wrong_layer_or_decoration_is_named_and_gets_the_stand_in),
        cmocka_unit_test(a_wrong_picture_lets_the_game_start_and_is_an_error_to_the_artist_who_reloads),
        cmocka_unit_test(a_wrong_colour_is_refused),
        cmocka_unit_test(wrong_effects_are_refused_with_their_place_and_cause),
        cmocka_unit_test(a_rig_starts_on_the_clip_that_it_names_and_a_pose_may_be_like_a_later_one),
        cmocka_unit_test(a_missing_effect_or_look_gets_the_stand_in_that_is_named),
        cmocka_unit_test(a_level_whose_pictures_overfill_the_atlas_gets_them_all_with_fewer_pixels),
    };
    return cmocka_run_group_tests(tests, open_fixture, close_fixture);
}
