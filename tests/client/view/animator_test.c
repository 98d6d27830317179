#include "art_fixture.h"

#include "core/random.h"
#include "view/figures/figure.h"

static Rig *player, *boss;

static int load_rigs(void **state) {
    open_fixture(state);
    player = fixture_rig("player");
    boss = fixture_rig("forgemaster");
    return 0;
}

static int free_rigs(void **state) {
    rig_destroy(player);
    rig_destroy(boss);
    return close_fixture(state);
}

static Parameters only(Parameter parameter) { return parameter_if(parameter, true); }

static Parameters locomotion(int bits) {
    return parameter_if(PARAMETER_JUMP, bits & 4) | parameter_if(PARAMETER_SHOOT, bits & 2) |
           parameter_if(PARAMETER_WALK, bits & 1);
}

static const Clip *clip_for(const Rig *rig, AnimatorInput drive) {
    Animator animator = animator_create(rig);
    animator_advance(&animator, &drive, 1);
    return animator.clip;
}

static float difference(const Pose *a, const Pose *b) {
    float most = 0;
    for (int i = 0; i < BONES_MAX; i++) {
        float moved = vec_length(vec_sub(a->joints[i].at, b->joints[i].at));
        float turned = fabsf(a->joints[i].degrees - b->joints[i].degrees);
        assert_true(isfinite(moved + turned)); /* fmaxf would pass over a NaN. */
        most = fmaxf(most, fmaxf(moved, turned));
    }
    return most;
}

TEST(each_mix_of_jump_shoot_and_walk_has_a_clip_of_its_own) {
    for (int a = 0; a < 8; a++) {
        for (int b = 0; b < a; b++) {
            assert_ptr_not_equal(clip_for(player, (AnimatorInput){.parameters = locomotion(a)}),
                                 clip_for(player, (AnimatorInput){.parameters = locomotion(b)}));
        }
    }
}

TEST(each_move_overrides_every_mix_of_locomotion) {
    for (Parameter move = PARAMETER_TELEPORT; move <= PARAMETER_DOWNED; move++) {
        const Clip *clip = clip_for(player, (AnimatorInput){.parameters = only(move)});
        for (Parameter other = PARAMETER_TELEPORT; other < move; other++) {
            assert_ptr_not_equal(clip, clip_for(player, (AnimatorInput){.parameters = only(other)}));
        }
        for (int bits = 0; bits < 8; bits++) {
            assert_ptr_not_equal(clip, clip_for(player, (AnimatorInput){.parameters = locomotion(bits)}));
            assert_ptr_equal(clip, clip_for(player, (AnimatorInput){.parameters = only(move) | locomotion(bits)}));
        }
    }
}

TEST(a_stun_overrides_an_action) {
    AnimatorInput drive = {.parameters = only(PARAMETER_ACTING), .stage = "slam_wind_up"};
    assert_string_equal(clip_for(boss, drive)->name.text, "slam_wind_up");
    drive.parameters |= only(PARAMETER_STUNNED);
    assert_string_equal(clip_for(boss, drive)->name.text, "stunned");
}

TEST(a_stage_that_names_no_clip_falls_to_the_next_transition) {
    AnimatorInput drive = {.parameters = only(PARAMETER_ACTING), .stage = "no_such_clip"};
    assert_string_equal(clip_for(boss, drive)->name.text, "idle");
}

TEST(a_driven_clip_follows_the_stage_whatever_the_frames_before) {
    Random random = random_stream(1, 0);
    const Clip *swing = rig_clip(boss, "slam_swing");
    for (int run = 0; run < 200; run++) {
        Animator animator = animator_create(boss);
        animator_advance(&animator, &(AnimatorInput){0}, random_between(&random, 0, 90));
        float length = random_between(&random, 2, 30), share = random_between(&random, 0, 1);
        AnimatorInput drive = {only(PARAMETER_ACTING), "slam_swing", length * share, length, 0};
        animator_advance(&animator, &drive, random_between(&random, 0, 4));
        Pose expected = clip_pose(swing, share * swing->ticks);
        assert_true(difference(&animator.pose, &expected) < 0.1F);
    }
}

TEST(a_change_of_clip_blends_and_then_holds) {
    Animator animator = animator_create(player);
    animator_advance(&animator, &(AnimatorInput){0}, 0);
    Pose standing = animator.pose, falling = clip_pose(rig_clip(player, "fall"), 0);
    AnimatorInput drive = {.parameters = only(PARAMETER_JUMP)};
    animator_advance(&animator, &drive, 6);
    assert_true(difference(&animator.pose, &standing) > 5 && difference(&animator.pose, &falling) > 5);
    animator_advance(&animator, &drive, 600);
    assert_true(difference(&animator.pose, &falling) < 0.01F);
}

TEST(a_loop_passes_each_tick_once_a_cycle_at_any_frame_rate) {
    static const float STEPS[] = {0.25F, 1, 2, 3};
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        Animator animator = animator_create(player);
        int steps = (int)(10 * rig_clip(player, "run")->ticks / STEPS[i]) - 1, passes = 0;
        for (int step = 0; step < steps; step++) {
            animator_advance(&animator, &(AnimatorInput){.parameters = only(PARAMETER_WALK)}, STEPS[i]);
            passes += animator_crossed(&animator, 1);
        }
        assert_int_equal(passes, 10);
    }
}

TEST(an_effect_clip_plays_on_top_and_leaves_no_trace) {
    Animator struck = animator_create(boss), untouched = animator_create(boss);
    animator_play_effect(&struck, "flinch");
    animator_advance(&struck, &(AnimatorInput){0}, 2);
    animator_advance(&untouched, &(AnimatorInput){0}, 2);
    assert_ptr_equal(struck.clip, untouched.clip);
    assert_true(difference(&struck.pose, &untouched.pose) > 3);
    animator_advance(&struck, &(AnimatorInput){0}, 30);
    animator_advance(&untouched, &(AnimatorInput){0}, 30);
    assert_true(difference(&struck.pose, &untouched.pose) < 0.01F);
}

TEST(limbs_end_on_what_they_hold_between_any_two_poses) {
    Random random = random_stream(2, 0);
    int limbs = 0;
    for (int run = 0; run < 2000; run++) {
        const Rig *rig = run % 2 ? player : boss;
        const Pose *from = &rig->poses[random_below(&random, (uint32_t)rig->pose_count)];
        const Pose *to = &rig->poses[random_below(&random, (uint32_t)rig->pose_count)];
        Pose pose = pose_between(from, to, random_between(&random, 0, 1));
        Skeleton skeleton = skeleton_solve(rig, &pose, transform_at(vec(0, 0), 0, 1));
        for (int i = 0; i < rig->bone_count; i++) {
            Reach reach = rig->bones[i].reach;
            if (!reach.holds) { continue; }
            Vec end = skeleton_point(&skeleton, (BonePoint){i, {0, reach.length}});
            assert_true(vec_length(vec_sub(end, skeleton.bones[reach.target].origin)) < 0.5F);
            limbs++;
        }
    }
    assert_true(limbs > 0);
}

TEST(a_smear_spans_the_whole_swing_at_any_frame_rate) {
    static const float STEPS[] = {0.25F, 0.5F, 1, 2};
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        Figure figure = figure_create(boss, 6.4F, 0);
        Effects effects = {0};
        for (int step = 0; step <= (int)(8 / STEPS[i]); step++) {
            float age = (float)step * STEPS[i];
            AnimatorInput swing = {only(PARAMETER_ACTING), "slam_swing", age, 6, 0};
            AnimatorInput strike = {only(PARAMETER_ACTING), "slam_strike", age - 6, 14, 0};
            figure_advance(&figure, &(FigureStance){.drive = age < 6 ? swing : strike, .facing = 1}, &effects,
                           STEPS[i] / 60);
        }
        assert_true(figure.smear.count > 20);
        Vec oldest = figure.smear.points[0].tip, newest = figure.smear.points[figure.smear.count - 1].tip;
        assert_true(oldest.y < -400 && newest.y > -120);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mix_of_jump_shoot_and_walk_has_a_clip_of_its_own),
        cmocka_unit_test(each_move_overrides_every_mix_of_locomotion),
        cmocka_unit_test(a_stun_overrides_an_action),
        cmocka_unit_test(a_stage_that_names_no_clip_falls_to_the_next_transition),
        cmocka_unit_test(a_driven_clip_follows_the_stage_whatever_the_frames_before),
        cmocka_unit_test(a_change_of_clip_blends_and_then_holds),
        cmocka_unit_test(a_loop_passes_each_tick_once_a_cycle_at_any_frame_rate),
        cmocka_unit_test(an_effect_clip_plays_on_top_and_leaves_no_trace),
        cmocka_unit_test(limbs_end_on_what_they_hold_between_any_two_poses),
        cmocka_unit_test(a_smear_spans_the_whole_swing_at_any_frame_rate),
    };
    return cmocka_run_group_tests(tests, load_rigs, free_rigs);
}
