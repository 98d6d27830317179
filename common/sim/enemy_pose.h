/* Where each enemy is and what it is doing: formulas of a record and a tick. */
#pragma once

#include "sim/timeline.h"

enum { ENEMIES_MAX = 32, POSES_MAX = 2 * ENEMIES_MAX };

typedef struct {
    RecordId life;
    const Enemy *enemy;
    const Record *record; /* Its latest: the life itself, an action or a stun. Points into the Timeline. */
    const Action *action; /* NULL unless that is an action. */
    const Stage *stage;   /* Likewise. Past the action's end, its last. */
    int age;              /* Ticks into the record, held at its last. */
    Vec position;         /* Of its feet. */
    Vec normal;           /* From its feet to its head: up, down when inverted, or any way for a crawler. */
    int facing;
    bool stunned, untouchable;
    const Record *parts; /* Its RECORD_PARTS, or NULL. */
} EnemyPose;

typedef struct {
    int count;
    EnemyPose items[POSES_MAX];
} EnemyPoses;

/* The enemies with a brain that are alive at `tick`, oldest first. The dying are RECORD_DEATH records, and not among
 * them. */
void enemy_poses_at(const Content *content, const Timeline *timeline, Tick tick, EnemyPoses *out);

/* Appends the living roamers whose routes come into `area`. Their `record` is a stand-in, and their `age` the tick. */
void add_roamer_poses(const Content *content, const Timeline *timeline, Tick tick, Box area, EnemyPoses *out);

/* A roamer, `behind` a share of a tick before `tick`. */
EnemyPose roamer_pose(const Content *content, int index, Tick tick, float behind);

static inline Box enemy_body(const EnemyPose *pose) {
    Vec half = vec_scale(pose->enemy->size, 0.5F);
    Vec centre = vec_add(pose->position, vec_scale(pose->normal, half.y));
    return (Box){centre, fabsf(pose->normal.x) > fabsf(pose->normal.y) ? vec(half.y, half.x) : half};
}

/* The share of a part's health that is left. */
static inline float part_health(const EnemyPose *pose, int part) {
    return pose->parts ? 1 - (float)pose->parts->parts.lost[part] / PROGRESS_STEPS : 1;
}

/* False for a part that is broken, or cannot be struck just now. */
bool part_shape(const EnemyPose *pose, int part, Shape *out);

/* The first part that `shape` touches, or NO_PART. */
int part_touched(const EnemyPose *pose, Shape shape);

const Stage *action_stage_at(const Action *action, int age);

/* Where `record`, an instance of `action`, has its enemy `age` ticks in. Fractions serve drawing. */
Vec action_position(const Action *action, const Record *record, float age);

/* The point from which a hit's or an effect's offset is measured. */
Vec action_anchor(const Action *action, const Record *record, Anchor anchor, float age);

static inline int anchor_up(const Record *record, Anchor anchor) {
    return anchor == ANCHOR_SELF ? record_up(record) : record_target_up(record);
}

/* That, plus an offset that was written for an enemy that stands upright and faces right. */
Vec action_point(const Action *action, const Record *record, Anchor anchor, Vec offset, float age);
Shape hit_shape(const Action *action, const Record *record, const HitWindow *hit, float age);

/* Where any record of an enemy has its feet: its life, an action, a stun or its death. */
Vec record_position(const Content *content, const Record *record, float age);

/* The same, without the arc of a leap or the bob of a hover. */
Vec record_footing(const Content *content, const Record *record, float age);
