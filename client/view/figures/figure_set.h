/* The figures of a fight: one for each player and enemy in the Frame, and how they react to its cues. */
#pragma once

#include "sim/team.h"
#include "sync/frame.h"
#include "view/art/art.h"
#include "view/figures/fighter_drive.h"
#include "view/figures/figure.h"

#include <string.h>

enum { LIVING_ENEMIES_MAX = POSES_MAX + 8, ATTACKS_MAX = 64 };

/* The next blow of an action, or the one that is landing. */
typedef struct {
    const Harm *harm;     /* NULL when there is none. */
    const HitWindow *hit; /* NULL for a shot. */
    float ticks_left;     /* Negative once it has begun. */
    float ticks_warned;   /* Since the action began; for a hit, since any blow before it. */
} Telegraph;

/* An enemy's action, or a remote one. */
typedef struct {
    const Record *record;
    const Action *action;
    float age; /* Ticks, at the drawn moment. */
    Telegraph telegraph;
} Attack;

/* Its pointers into the Timeline last as long as the Frame. */
typedef struct {
    RecordId life;
    const Enemy *enemy;
    const Record *record;
    const Action *action; /* NULL unless it is acting. */
    float age;            /* Ticks into the record, at the drawn moment. */
    Vec position;         /* Of its feet, in units. */
    Vec normal;
    Box body;
    int facing;
    EnemyPose pose; /* At the Frame's tick. All zero for a roamer, and once it is dying. */
    bool is_marking;
    RecordId marked_action; /* The one that followed its latest mark. */
    Telegraph telegraph;
    Record death;     /* A boss's own copy, since its slowed death outlasts the Timeline's record. */
    int look;         /* The phase that it looks to be in. */
    float look_delay; /* Seconds for which that has been out of date. */
    bool is_seen;
    VariantLook variant; /* All zero for a plain one. */
    Figure figure;
} EnemyFigure;

typedef struct {
    Figure players[PLAYERS_MAX]; /* By seat; without a rig while off the field. */
    EnemyFigure enemies[LIVING_ENEMIES_MAX];
    int enemy_count;
    Attack attacks[ATTACKS_MAX];
    int attack_count;
    CheckViews checks;
    Vec marks_last_at[PLAYERS_MAX]; /* Each player's feet, when a mark last followed them. */
    float pace;                     /* Of all that is only drawn: below 1 while a boss's kill is slowed. */
    float victory_age;              /* Ticks. */
    float steps_aside[PLAYERS_MAX]; /* Units, for the party's pose. */
} FigureSet;

/* The state of a player at this screen; NULL for any other seat. */
static inline const PlayerState *own_state_of(const Frame *frame, int seat) {
    return seat == frame->seat ? frame->own : frame->couch[seat];
}

/* Ticks into `record` at the moment that the frame draws. */
static inline float drawn_age(const Frame *frame, const Record *record) {
    return MAX((float)(frame->tick - record->from) - frame->behind, 0);
}

/* Negative once `tick` has passed. */
static inline float drawn_ticks_until(const Frame *frame, Tick tick) {
    return (float)(MIN(tick, frame->tick + INT32_MAX) - frame->tick) + frame->behind;
}

/* The point `height` units from its feet toward its head. */
static inline Vec avatar_point(const Avatar *avatar, const PlayerRules *rules, float height) {
    return vec(avatar->position.x, avatar->position.y + (avatar->inverted ? rules->size.y - height : height));
}
static inline Vec avatar_overhead(const Avatar *avatar, const PlayerRules *rules, float lift) {
    return avatar_point(avatar, rules, rules->size.y + lift);
}

/* A roamer, or an enemy that has not yet acted. */
static inline bool enemy_is_waiting(const EnemyFigure *enemy_figure) {
    return enemy_figure->record->kind == RECORD_ENEMY;
}

static inline bool hit_is_beam(const HitWindow *hit) {
    return hit->shape.kind == SHAPE_BEAM || strcmp(hit->look.text, "laser") == 0;
}

/* At the drawn moment. The middle of its body for NO_PART, and for a part that is not there. */
Vec enemy_part_place(const EnemyFigure *enemy_figure, int part);

/* Gold, red, or for NULL the colour of an enemy that is not attacking. */
static inline Color color_of_harm(const Harm *harm) {
    if (!harm) { return COLOR_ACCENT; }
    return harm->parryable ? COLOR_PARRY : COLOR_DODGE;
}

/* For thin lines. Pure red is as dark as the stage to an eye that sees no colour. */
static inline Color edge_of_harm(const Harm *harm) {
    return harm->parryable ? COLOR_PARRY : color_mix(COLOR_DODGE, COLOR_DODGE_EDGE, 0.55F);
}

Telegraph action_telegraph(const Action *action, float age);

/* NULL when it has no figure. */
const EnemyFigure *figure_set_enemy(const FigureSet *figures, RecordId life);

/* The phase whose opening it is doing, as the boss of the Frame's bars; or -1. */
int phase_being_opened(const EnemyFigure *enemy_figure, const Frame *frame);

/* Roamers have figures only within `area`. */
void figure_set_advance(FigureSet *figures, const Art *art, const Frame *frame, Box area, Effects *effects,
                        float seconds);

/* Starts the cue's effect, and its flash, recoil and hit-stop. */
void figure_set_react(FigureSet *figures, const Frame *frame, const Cue *cue, Effects *effects);
