#include "art_fixture.h"

#include "support/key_order.h"
#include "view/figures/figure.h"
#include "view/stage/ground.h"
#include "view/view.h"

/* Scenery is large, and need not be sharp to differ. */
static void empty_gallery(ContentFolders folders) {
    art_loader_reset(&fixture.loader, fixture.canvas, folders);
    fixture.loader.density = 0.1F;
    canvas_begin(fixture.canvas, 1);
    screen_fill(fixture.screen, 0);
}

static uint64_t digest_of_rig(ContentFolders folders, const char *name) {
    empty_gallery(folders);
    Rig *rig = fixture_rig(name);
    Figure figure = figure_create(rig, 3, 0);
    uint64_t digest = digest_named(figure.animator.clip->name.text, 0);
    for (const Clip *clip = rig->clips; clip < rig->clips + rig->clip_count; clip++) {
        for (const ClipKey *key = clip->keys; key < clip->keys + clip->key_count; key++) {
            Skeleton skeleton = skeleton_solve(rig, key->pose, transform_at(vec(key->tick, key->pose->heat), 0, 1));
            digest += digest_named(clip->name.text, digest_of(0, &skeleton, sizeof skeleton));
        }
    }
    figure.stance = (FigureStance){.facing = 1, .opacity = 1};
    figure.skeleton = skeleton_solve(rig, &figure.animator.pose, transform_at(vec(320, 400), 0, figure.scale));
    figure_draw(fixture.canvas, &figure, &(Light){0}, VIEW_OPTIONS_DEFAULT);
    rig_destroy(rig);
    return digest + fixture_take_picture();
}

TEST(rigs_pose_and_draw_alike) { assert_order_means_nothing("assets/rigs/*.json", digest_of_rig); }

static uint64_t digest_of_burst(const EffectSet *set, const char *name) {
    Effects effects = {.set = set};
    effects_start(&effects, name, (Burst){vec(320, 360), 1, 0.2F, COLOR_PARRY});
    effects_advance(&effects, 0.1F);
    effects_draw(fixture.canvas, &effects, DEPTH_BEHIND_PLAYERS,
                 (ViewOptions){.flashes = true, .quality = QUALITY_FULL});
    effects_draw(fixture.canvas, &effects, DEPTH_IN_FRONT, (ViewOptions){.flashes = true, .quality = QUALITY_FULL});
    return digest_named(name, fixture_take_picture());
}

static uint64_t digest_of_look(const EffectSet *set, const char *name, bool parryable) {
    const ShotLook *look = effect_set_look(set, name, &(Harm){.parryable = parryable});
    return digest_named(name,
                        digest_named(look->name.text, digest_of(parryable, &look->picture->base, sizeof(Sprite))));
}

static uint64_t digest_of_effects(ContentFolders folders, const char *name __attribute__((unused))) {
    empty_gallery(folders);
    EffectSet set = fixture_effects();
    uint64_t digest = digest_of_burst(&set, "missing");
    digest += digest_of_look(&set, "missing", true) + digest_of_look(&set, "missing", false);
    for (int i = 0; i < set.kind_count; i++) { digest += digest_of_burst(&set, set.kinds[i].name.text); }
    for (int i = 0; i < set.look_count; i++) { digest += digest_of_look(&set, set.looks[i].name.text, true); }
    effect_set_release(&set);
    return digest;
}

TEST(effects_and_their_stand_ins_draw_alike) { assert_order_means_nothing("assets/effects.json", digest_of_effects); }

static uint64_t digest_of_scenery(ContentFolders folders, const char *name) {
    Error error;
    empty_gallery(folders);
    Scenery *scenery = scenery_load(&fixture.loader, name, &error);
    assert_non_null(scenery);
    Camera camera = {.height = CAMERA_HEIGHT_MIN, .aspect = 1};
    canvas_begin(fixture.canvas, 0.25F);
    scenery_draw(fixture.canvas, scenery, &camera, false, 1);
    scenery_draw(fixture.canvas, scenery, &camera, true, 1);
    ground_draw_floor(fixture.canvas, &scenery->ground, (Rect){0, -100, 400, 300});
    uint64_t digest = fixture_take_picture();
    scenery_destroy(scenery);
    return digest;
}

TEST(scenery_draws_alike) { assert_order_means_nothing("assets/scenery/*.json", digest_of_scenery); }

static uint64_t digest_of_backdrop(ContentFolders folders, const char *name __attribute__((unused))) {
    Error error;
    View *view = view_create(fixture.screen.renderer, folders, &error);
    assert_non_null(view);
    view_draw_backdrop(view, 0.1F);
    uint64_t digest = fixture_take_picture();
    view_destroy(view);
    return digest;
}

TEST(the_backdrop_draws_alike) { assert_order_means_nothing("assets/backdrop.json", digest_of_backdrop); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rigs_pose_and_draw_alike),
        cmocka_unit_test(effects_and_their_stand_ins_draw_alike),
        cmocka_unit_test(scenery_draws_alike),
        cmocka_unit_test(the_backdrop_draws_alike),
    };
    return cmocka_run_group_tests(tests, open_fixture, close_fixture);
}
