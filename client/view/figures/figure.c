#include "view/figures/figure.h"

#include "core/tick.h"
#include "view/paint/easing.h"
#include "view/space.h"

#define AFTERIMAGE_GAP 76.0F
#define SMEAR_STEP 12.0F
#define SMEAR_SECONDS 0.09F
#define SMEAR_SECONDS_PER_UNIT 0.02F /* A heavier weapon's trail lingers. */
enum { ROLL_RATE = 13, SMEAR_STEPS_MAX = 20 };

Figure figure_create(const Rig *rig, float height, int seat) {
    return (Figure){.animator = animator_create(rig),
                    .seat = seat,
                    .look = rig->looks,
                    .scale = height * ART_PER_UNIT / rig->height,
                    .smear = {.seconds = SMEAR_SECONDS + height * SMEAR_SECONDS_PER_UNIT},
                    .clock = seat * 0.37,
                    .since_flash = FLASH_GAP_SECONDS};
}

void figure_flash(Figure *figure) {
    if (figure->since_flash >= FLASH_GAP_SECONDS) { figure->since_flash = 0; }
}

/* The world is drawn up to a tick behind, so the blow lands on screen a tick after its cue. */
void figure_stop(Figure *figure, float seconds) {
    if (figure->stop_left > 0) { return; }
    figure->stop_delay = 1.0F / TICKS_PER_SECOND;
    figure->stop_left = seconds;
}

static float degrees_of_stance(const FigureStance *stance) { return stance->lean + (stance->is_inverted ? 180.0F : 0); }

/* It turns over about its middle, while its feet are already where they belong. */
static Transform place_at(const Figure *figure, Vec at) {
    const FigureStance *stance = &figure->stance;
    float degrees = degrees_of_stance(stance), half = figure->animator.rig->height * figure->scale / 2;
    Vec middle = vec_along(at, heading(degrees - 90), half);
    float mirror = (float)(stance->is_inverted ? -stance->facing : stance->facing);
    return transform_stretched(vec_along(middle, heading(degrees + figure->roll + 90), half), degrees + figure->roll,
                               vec(figure->scale * mirror, figure->scale));
}

static Skeleton solve_with_flutter(const Figure *figure) {
    const Rig *rig = figure->animator.rig;
    Pose pose = figure->animator.pose;
    float breeze = wave(figure->clock, 0.6F, 0) * 0.5F;
    float gust = wave(figure->clock, 4.3F, 0) * saturate(vec_length(figure->stance.velocity) / 500);
    for (int i = 0; i < rig->bone_count; i++) { pose.joints[i].degrees += rig->bones[i].flutter * (breeze + gust); }
    return skeleton_solve(rig, &pose, place_at(figure, figure->stance.at));
}

/* Fills in the poses since the last frame, so the crescent is round at any frame rate. */
static void extend_smear(Figure *figure, const Pose *before, Vec was_at, float seconds) {
    const Animator *animator = &figure->animator;
    const Rig *rig = animator->rig;
    Weapon weapon = animator->clip->weapon;
    Skeleton was = skeleton_solve(rig, before, place_at(figure, was_at));
    float travelled =
        vec_length(vec_sub(skeleton_point(&figure->skeleton, weapon.tip), skeleton_point(&was, weapon.tip)));
    int steps = (int)MIN(travelled / SMEAR_STEP + 1, SMEAR_STEPS_MAX);
    figure->smear_color = figure->stance.worn.a > 0 ? figure->stance.worn : figure->lit;
    Pose from = *before;
    if (animator->tick_before < 0) { pose_turn_toward(&from, &animator->pose); }
    for (int step = 1; step <= steps; step++) {
        float share = (float)step / (float)steps;
        Pose pose = pose_between(&from, &animator->pose, share);
        Skeleton skeleton = skeleton_solve(rig, &pose, place_at(figure, vec_lerp(was_at, figure->stance.at, share)));
        smear_add(&figure->smear, (SmearPoint){skeleton_point(&skeleton, weapon.tip),
                                               skeleton_point(&skeleton, weapon.hilt), seconds * (1 - share)});
    }
}

static bool is_in_smear(const Animator *animator) {
    const Clip *clip = animator->clip;
    return clip->smear_to > 0 && animator->tick >= clip->smear_from && animator->tick_before < clip->smear_to;
}

static void leave_afterimages(Figure *figure, float seconds) {
    for (int i = 0; i < AFTERIMAGES_MAX; i++) {
        figure->afterimages[i].seconds_left = MAX(figure->afterimages[i].seconds_left - seconds, 0);
    }
    const Animator *animator = &figure->animator;
    bool is_far = vec_length(vec_sub(figure->stance.at, figure->last_afterimage_at)) >= AFTERIMAGE_GAP;
    if (animator->clip->afterimages && is_far) {
        figure->afterimages_left_behind = (figure->afterimages_left_behind + 1) % AFTERIMAGES_MAX;
        figure->afterimages[figure->afterimages_left_behind] = (Afterimage){figure->skeleton, AFTERIMAGE_SECONDS};
        figure->last_afterimage_at = figure->stance.at;
    }
}

static void start_cues(const Figure *figure, Effects *effects) {
    const Clip *clip = figure->animator.clip;
    for (const ClipCue *cue = clip->cues; cue < clip->cues + clip->cue_count; cue++) {
        if (!animator_crossed(&figure->animator, cue->tick)) { continue; }
        Vec at = cue->point.bone == NO_BONE ? transform_point(place_at(figure, figure->stance.at), cue->point.at)
                                            : skeleton_point(&figure->skeleton, cue->point);
        effects_start(effects, cue->effect.text,
                      (Burst){at, figure->stance.facing, cue->size, figure->stance.lit, figure->stance.is_inverted,
                              figure->stance.is_muted});
    }
}

/* Counts the hit-stop down, and says whether it holds the pose now. */
static bool is_stopped(Figure *figure, float seconds) {
    if (figure->stop_delay > 0) {
        figure->stop_delay -= seconds;
        return false;
    }
    figure->stop_left = MAX(figure->stop_left - seconds, 0);
    return figure->stop_left > 0;
}

void figure_advance(Figure *figure, const FigureStance *stance, Effects *effects, float seconds) {
    Animator *animator = &figure->animator;
    bool is_new = !animator->has_started, has_turned = stance->facing != figure->stance.facing;
    Vec was_at = is_new ? stance->at : figure->stance.at;
    int weapon_before = animator->clip->weapon.tip.bone;
    Pose before = animator->pose;

    if (!is_new && stance->is_inverted != figure->stance.is_inverted) {
        figure->roll = remainderf(figure->roll + 179 * (float)stance->facing, 360);
    }
    figure->roll = chase(figure->roll, 0, ROLL_RATE, seconds);
    figure->stance = *stance;
    figure->clock += (double)seconds;
    figure->look_age += seconds;
    figure->since_flash = MIN(figure->since_flash + seconds, FLASH_GAP_SECONDS);
    figure->lit = color_mix(figure->lit, stance->lit, is_new ? 1 : chase(0, 1, 22, seconds));
    scarf_advance(&figure->scarf, stance->velocity, stance->facing, is_new ? 1 : seconds);
    if (!is_new && is_stopped(figure, seconds)) {
        figure->skeleton = solve_with_flutter(figure);
        return;
    }

    animator_advance(animator, &stance->drive, seconds * TICKS_PER_SECOND);
    figure->skeleton = solve_with_flutter(figure);
    smear_advance(&figure->smear, seconds);
    int weapon = animator->clip->weapon.tip.bone;
    bool smears = weapon != NO_BONE && is_in_smear(animator);
    if ((smears && (!figure->is_smearing || weapon != weapon_before)) || has_turned) { figure->smear.count = 0; }
    if (smears && !has_turned) { extend_smear(figure, &before, was_at, seconds); }
    figure->is_smearing = smears;
    leave_afterimages(figure, seconds);
    start_cues(figure, effects);
}
