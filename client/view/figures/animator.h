/* The one animator: it picks a rig's clip from named parameters, keeps its time, and blends from the last. */
#pragma once

#include "view/figures/pose.h"

typedef struct {
    Parameters parameters;
    const char *stage; /* The clip that an action's stage names, or NULL. */
    float age;         /* Ticks into the move or stage. */
    float length;      /* A driven clip is stretched to this many ticks; 0 leaves it as written. */
    float strike;      /* The age at which a blow lands, or 0. The clip's own `strike` is made to fall there. */
} AnimatorInput;

typedef struct {
    const Rig *rig;
    const Clip *clip;
    float tick;
    float tick_before; /* At the previous advance; negative when the clip has just begun. */
    Pose left;         /* What showed when the clip began. */
    float blend_left, blend_ticks;
    const Clip *effect;
    float effect_tick;
    Pose bare; /* `pose` without the effect. */
    Pose pose;
    bool has_started;
} Animator;

Animator animator_create(const Rig *rig);
void animator_advance(Animator *animator, const AnimatorInput *drive, float ticks);

/* Plays the rig's effect clip of that name, if it has one and is not in the first half of another. */
void animator_play_effect(Animator *animator, const char *name);

/* Whether the last advance reached or passed `tick` of the present clip. */
bool animator_crossed(const Animator *animator, float tick);
