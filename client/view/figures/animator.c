#include "view/figures/animator.h"

#include "view/paint/easing.h"

Animator animator_create(const Rig *rig) {
    Pose first = clip_pose(rig->start, 0);
    return (Animator){.rig = rig, .clip = rig->start, .bare = first, .pose = first};
}

typedef struct {
    const Clip *clip;
    float blend_ticks;
    bool is_driven;
} ClipChoice;

static ClipChoice decide(const Animator *animator, const AnimatorInput *drive) {
    const Rig *rig = animator->rig;
    Parameters set = drive->parameters | parameter_if(PARAMETER_FINISHED, animator->tick >= animator->clip->ticks);
    for (const Transition *rule = rig->transitions; rule < rig->transitions + rig->transition_count; rule++) {
        if (rule->from && rule->from != animator->clip) { continue; }
        if ((set & rule->required) != rule->required || (set & rule->forbidden) != 0) { continue; }
        const Clip *clip = rule->to || !drive->stage ? rule->to : rig_clip(rig, drive->stage);
        if (clip) { return (ClipChoice){clip, rule->blend_ticks, rule->is_driven}; }
    }
    return (ClipChoice){.clip = animator->clip};
}

static float driven_tick(const Clip *clip, const AnimatorInput *drive) {
    if (drive->length <= 0) { return drive->age; }
    if (clip->strike <= 0 || drive->strike <= 0 || drive->strike >= drive->length) {
        return drive->age / drive->length * clip->ticks;
    }
    if (drive->age < drive->strike) { return drive->age / drive->strike * clip->strike; }
    return lerp(clip->strike, clip->ticks, (drive->age - drive->strike) / (drive->length - drive->strike));
}

static void keep_time(Animator *animator, const AnimatorInput *drive, bool is_driven, float ticks) {
    const Clip *clip = animator->clip;
    if (clip->playback == PLAY_LOOP) {
        animator->tick = fmodf(animator->tick + ticks, clip->ticks);
    } else if (is_driven) {
        animator->tick = driven_tick(clip, drive);
    } else {
        animator->tick = MIN(animator->tick + ticks, clip->ticks);
    }
}

static void add_effect(Animator *animator, float ticks) {
    const Clip *effect = animator->effect;
    animator->pose = animator->bare;
    if (!effect) { return; }
    animator->effect_tick += ticks;
    Pose now = clip_pose(effect, animator->effect_tick);
    animator->pose = pose_shifted(&animator->bare, effect->keys[0].pose, &now, 1);
    if (animator->effect_tick >= effect->ticks) { animator->effect = NULL; }
}

void animator_advance(Animator *animator, const AnimatorInput *drive, float ticks) {
    ClipChoice decision = decide(animator, drive);
    bool begins = decision.clip != animator->clip || !animator->has_started;
    animator->tick_before = begins ? -1 : animator->tick;
    if (begins) {
        animator->clip = decision.clip;
        animator->tick = 0;
        animator->left = animator->bare;
        animator->blend_ticks = animator->blend_left = animator->has_started ? decision.blend_ticks : 0;
        Pose first = clip_pose(decision.clip, 0);
        pose_turn_toward(&animator->left, &first);
    }
    animator->has_started = true;
    keep_time(animator, drive, decision.is_driven, ticks);
    animator->bare = clip_pose(animator->clip, animator->tick);

    animator->blend_left = MAX(animator->blend_left - ticks, 0);
    if (animator->blend_left > 0 && !animator->clip->is_sharp) {
        float share = ease_both(animator->blend_left / animator->blend_ticks);
        animator->bare = pose_between(&animator->bare, &animator->left, share);
    }
    add_effect(animator, ticks);
}

void animator_play_effect(Animator *animator, const char *name) {
    const Clip *clip = rig_clip(animator->rig, name);
    bool is_busy = animator->effect && animator->effect_tick < animator->effect->ticks / 2;
    if (clip && clip->playback == PLAY_EFFECT && !is_busy) {
        animator->effect = clip;
        animator->effect_tick = 0;
    }
}

bool animator_crossed(const Animator *animator, float tick) {
    bool was_before = animator->tick_before < tick, is_past = animator->tick >= tick;
    bool has_wrapped = animator->clip->playback == PLAY_LOOP && animator->tick < animator->tick_before;
    return has_wrapped ? was_before || is_past : was_before && is_past;
}
