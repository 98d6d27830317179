#include "screen.h"

#include "view/art/rig.h"
#include "view/figures/effects.h"
#include "view/stage/scenery.h"

#define RIG(bones, poses, clips, rest)                                                                                 \
    "{\"version\": 1, \"height\": 60, \"bones\": {" bones "}, \"poses\": {" poses "}, \"clips\": {" clips "}" rest "}"
#define BONE "\"body\": {\"art\": \"part\"}"
#define POSE "\"rest\": {}"
#define CLIP "\"idle\": {\"keys\": [[0, \"rest\"]]}"
#define SVG(inside) "<svg width=\"8\" height=\"8\" viewBox=\"0 0 8 8\">\n" inside "</svg>"

static Path overlay;
static Studio *studio;

static int open_studio(void **state __attribute__((unused))) {
    overlay = scratch_folder();
    studio = studio_open(&overlay);
    return 0;
}

static int close_studio(void **state __attribute__((unused))) {
    studio_close(studio);
    return 0;
}

TEST(missing_art_gets_a_stand_in) {
    Error error;
    const Picture *picture = gallery_picture(&studio->gallery, "nowhere/nothing", &error);
    assert_true(picture && picture->base.bounds.width > 0);
    Rig *rig = rig_load(&studio->gallery, "nobody", &error);
    assert_true(rig && rig_clip(rig, "wind_up"));
    rig_destroy(rig);
    Scenery *scenery = scenery_load(&studio->gallery, "nowhere", &error);
    assert_true(scenery && scenery->layer_count > 0);
    scenery_destroy(scenery);
}

TEST(a_wrong_rig_is_refused_with_its_file_place_and_cause) {
    static const struct {
        const char *text, *expected;
    } CASES[] = {
        {RIG("\"arm\": {\"parent\": \"body\"}," BONE, POSE, CLIP, ""),
         "bones.arm.parent: no earlier bone is called \"body\""},
        {RIG(BONE ", \"arm\": {\"reach\": {\"bone\": \"body\", \"length\": 9, \"joint\": \"knee\"}}", POSE, CLIP, ""),
         "bones.arm.reach: needs"},
        {RIG(BONE, "\"rest\": {\"bdy\": 4}", CLIP, ""), "bdy"},
        {RIG(BONE, "\"rest\": {\"like\": \"rest\"}", CLIP, ""), "poses.rest.like: no earlier pose"},
        {RIG(BONE, POSE, "\"idle\": {\"keys\": [[0, \"rst\"]]}", ""), "no earlier pose is called \"rst\""},
        {RIG(BONE, POSE, "\"idle\": {\"keys\": [[4, \"rest\"], [4, \"rest\"]]}", ""), "must come later"},
        {RIG(BONE, POSE, "\"idle\": {\"play\": \"loop\", \"keys\": [[0, \"rest\"]]}", ""), "a loop must last"},
        {RIG(BONE, POSE, "", ""), "clips"},
        {RIG(BONE, POSE, CLIP, ", \"transitions\": [{\"to\": \"run\"}]"), "no clip is called \"run\""},
        {RIG(BONE, POSE, CLIP, ", \"transitions\": [{\"to\": \"idle\", \"when\": [\"!flying\"]}]"),
         "no parameter is called \"flying\""},
        {RIG(BONE, POSE, CLIP, ", \"tip\": {\"bone\": \"body\"}"), "both \"tip\" and \"hilt\""},
        {"{\"version\": 2}", "version"},
    };
    scratch_file(&overlay, "assets/art/part.svg", SVG("<g id=\"base\"><circle r=\"8\"/></g>"));
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Error error;
        scratch_file(&overlay, "assets/rigs/wrong.json", CASES[i].text);
        assert_null(rig_load(&studio->gallery, "wrong", &error));
        assert_contains(error.text, "wrong.json");
        assert_contains(error.text, CASES[i].expected);
    }
}

TEST(more_art_than_the_atlas_holds_is_refused) {
    Error error;
    scratch_file(&overlay, "assets/art/huge.svg",
                 "<svg width=\"2048\" height=\"40\" viewBox=\"0 0 2048 40\"><g id=\"base\"><rect width=\"2048\" "
                 "height=\"40\"/></g></svg>");
    assert_null(gallery_picture(&studio->gallery, "huge", &error));
    assert_contains(error.text, "huge.svg: no room");
}

TEST(a_wrong_colour_or_particle_is_refused) {
    Error error;
    scratch_file(&overlay, "assets/scenery/wrong.json",
                 "{\"version\": 1, \"layers\": [{\"kind\": \"fog\", \"color\": \"red\"}]}");
    assert_null(scenery_load(&studio->gallery, "wrong", &error));
    assert_contains(error.text, "color: must be a colour");

    EffectBook book;
    scratch_file(&overlay, "assets/effects.json",
                 "{\"version\": 1, \"star\": \"fx/star\", \"shots\": {\"a\": {}, \"b\": {}},"
                 " \"effects\": {\"puff\": {\"emitters\": [{\"shape\": \"cube\"}]}}}");
    assert_false(effect_book_load(&book, &studio->gallery, &error));
    assert_contains(error.text, "effects.puff.emitters");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(missing_art_gets_a_stand_in),
        cmocka_unit_test(a_wrong_rig_is_refused_with_its_file_place_and_cause),
        cmocka_unit_test(more_art_than_the_atlas_holds_is_refused),
        cmocka_unit_test(a_wrong_colour_or_particle_is_refused),
    };
    return cmocka_run_group_tests(tests, open_studio, close_studio);
}
