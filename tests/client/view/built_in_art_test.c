#include "art_fixture.h"
#include "fight_screen.h"

#include "sim/enemy_pose.h"
#include "view/figures/figure_set.h"
#include "view/svg/svg.h"

#include <glob.h>

static Art art;

static int open_everything(void **state) { return open_fixture(state) || load_levels(state); }

static int close_everything(void **state) {
    art_release(&art);
    return free_levels(state) || close_fixture(state);
}

static const Content *load_art_of_level(int level) {
    art_release(&art);
    load_art(&art, fixture.canvas, catalog.levels[level]);
    return catalog.levels[level];
}

static void assert_asset_exists(const char *folder, const char *name, const char *extension) {
    Path path = path_format(TESTS_DIR "/../assets/%s/%s.%s", folder, name, extension);
    if (!path_exists(path.text)) { fail_msg("%s is missing", path.text); }
}

static void assert_effect_exists(const char *name) {
    if (!effect_set_kind(&art.effects, name)) { fail_msg("no effect is called %s", name); }
}

/* The middle of the weapon, in units. */
static Vec blade_at(const Rig *rig, Weapon weapon, const AnimatorInput *drive, Vec position, float height) {
    Animator animator = animator_create(rig);
    animator_advance(&animator, drive, 0);
    Skeleton skeleton =
        skeleton_solve(rig, &animator.pose, transform_at(art_point(position), 0, height * ART_PER_UNIT / rig->height));
    Vec blade = vec_lerp(skeleton_point(&skeleton, weapon.tip), skeleton_point(&skeleton, weapon.hilt), 0.5F);
    return vec(blade.x / ART_PER_UNIT, -blade.y / ART_PER_UNIT);
}

static Vec blade_in_action(const Action *action, const Enemy *enemy, const Rig *rig, Weapon weapon, int age) {
    static const Record ON_THE_SPOT = {.kind = RECORD_ACTION, .until = TICK_NEVER, .enemy = {.facing = 1}};
    const Stage *stage = action_stage_at(action, age);
    AnimatorInput drive = {parameter_if(PARAMETER_ACTING, true), stage->pose.text, (float)(age - stage->start),
                           (float)stage->ticks, 0};
    return blade_at(rig, weapon, &drive, action_position(action, &ON_THE_SPOT, (float)age), enemy->size.y);
}

static bool is_in(Vec point, Shape shape) { return shape_overlaps(shape, (Box){point, {0.01F, 0.01F}}); }

TEST(every_svg_and_its_lit_group_draw_something) {
    glob_t found;
    assert_int_equal(glob(TESTS_DIR "/../assets/art/*.svg", 0, NULL, &found), 0);
    assert_int_equal(glob(TESTS_DIR "/../assets/art/*/*.svg", GLOB_APPEND, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        SvgImages images;
        Error error;
        if (!svg_rasterise(found.gl_pathv[i], 0.5F, &(SvgCost){0}, &images, &error)) { fail_msg("%s", error.text); }
        if (image_visible_part(images.base).w == 0 || (images.lit && image_visible_part(images.lit).w == 0)) {
            fail_msg("%s has a group that draws nothing", found.gl_pathv[i]);
        }
        svg_release(&images);
    }
    globfree(&found);
}

static void assert_loaded_art_exists(void) {
    assert_string_equal(art.loader.first_fault.text, "");
    for (int i = 0; i < art.loader.count; i++) { assert_asset_exists("art", art.loader.pictures[i].name, "svg"); }
    for (int i = 0; i < art.props.decor_count; i++) {
        assert_asset_exists("art/decor", art.props.decors[i].name.text, "svg");
    }
    for (int i = 0; i < art.rig_count; i++) {
        const Rig *rig = art.rigs[i];
        assert_asset_exists("rigs", rig->name.text, "json");
        for (const Clip *clip = rig->clips; clip < rig->clips + rig->clip_count; clip++) {
            for (int cue = 0; cue < clip->cue_count; cue++) { assert_effect_exists(clip->cues[cue].effect.text); }
        }
    }
}

static int check_names(const Action *action, const Enemy *enemy, const Rig *rig) {
    for (const Stage *stage = action->stages; stage < action->stages + action->stage_count; stage++) {
        if (!rig_clip(rig, stage->pose.text)) { fail_msg("rig %s has no clip %s", enemy->rig.text, stage->pose.text); }
    }
    for (int i = 0; i < action->effect_count; i++) { assert_effect_exists(action->effects[i].name.text); }
    for (const Shot *shot = action->shots; shot < action->shots + action->shot_count; shot++) {
        assert_string_equal(effect_set_look(&art.effects, shot->look.text, &shot->harm)->name.text, shot->look.text);
    }
    return action->stage_count;
}

static int check_weapon(const Action *action, const Enemy *enemy, const Rig *rig) {
    int checked = 0;
    for (const HitWindow *hit = action->hits; hit < action->hits + action->hit_count; hit++) {
        if (!hit->harm.parryable || hit->anchor != ANCHOR_SELF || hit->role == HIT_SQUEEZE) { continue; }
        /* A clip names one weapon, which stands for the first of two gold blows that land together. */
        if (hit > action->hits && hit[-1].harm.parryable && hit[-1].first == hit->first) { continue; }
        Weapon weapon = rig_clip(rig, action_stage_at(action, hit->first)->pose.text)->weapon;
        if (weapon.tip.bone == NO_BONE) { fail_msg("%s, %s: no part strikes", enemy->name.text, action->name.text); }
        Vec striking = blade_in_action(action, enemy, rig, weapon, hit->first);
        Vec winding_up = blade_in_action(action, enemy, rig, weapon, hit->first - 10);
        /* A blow far taller than its enemy holds the weapon wherever it is raised. */
        bool is_early = hit->shape.bounds.half.y < enemy->size.y && is_in(winding_up, hit->shape);
        if (is_early || !is_in(striking, hit->shape)) {
            Vec at = is_early ? winding_up : striking;
            fail_msg("%s, %s: the weapon, at %.1f, %.1f, %s the hit at tick %d", enemy->name.text, action->name.text,
                     (double)at.x, (double)at.y, is_early ? "is early for" : "misses", hit->first);
        }
        checked++;
    }
    return checked;
}

/* One test, since drawing every level's art takes half a minute. */
TEST(every_level_has_all_its_art_and_each_weapon_arrives_in_its_parryable_hit_as_it_opens) {
    int poses = 0, blows = 0;
    for (int level = 0; level < catalog.level_count; level++) {
        const Content *content = load_art_of_level(level);
        assert_asset_exists("scenery", content->level.scenery.text, "json");
        assert_loaded_art_exists();
        for (const Action *action = content->actions; action < content->actions + content->action_count; action++) {
            const Enemy *enemy = &content->enemies[action->enemy];
            const Rig *rig = art_rig(&art, enemy->rig.text);
            poses += check_names(action, enemy, rig);
            blows += check_weapon(action, enemy, rig);
        }
    }
    assert_true(poses > 0 && blows > 0);
}

static int check_telegraphs(const Action *action) {
    for (int age = 0; age < action->wind_up; age++) {
        Telegraph telegraph = action_telegraph(action, (float)age);
        assert_non_null(telegraph.harm);
        assert_float_equal(telegraph.ticks_left, action->wind_up - age, 0.001);
    }
    return action->wind_up;
}

TEST(every_tick_of_every_wind_up_foretells_its_blow) {
    int ticks = 0;
    for (int level = 0; level < catalog.level_count; level++) {
        const Content *content = catalog.levels[level];
        for (int index = 0; index < content->action_count; index++) {
            ticks += check_telegraphs(&content->actions[index]);
        }
    }
    assert_true(ticks > 0);
}

TEST(a_shot_that_names_no_look_never_looks_parryable_unless_it_is) {
    load_art_of_level(0);
    assert_string_equal(effect_set_look(&art.effects, "orb", &(Harm){.parryable = true})->name.text, "orb");
    assert_string_equal(effect_set_look(&art.effects, "orb", &(Harm){.parryable = false})->name.text, "barb");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_svg_and_its_lit_group_draw_something),
        cmocka_unit_test(every_level_has_all_its_art_and_each_weapon_arrives_in_its_parryable_hit_as_it_opens),
        cmocka_unit_test(every_tick_of_every_wind_up_foretells_its_blow),
        cmocka_unit_test(a_shot_that_names_no_look_never_looks_parryable_unless_it_is),
    };
    return cmocka_run_group_tests(tests, open_everything, close_everything);
}
