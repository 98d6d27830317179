/* Where each enemy is and what it is doing: formulas of a record and a tick. */
#pragma once

#include "sim/timeline.h"

enum { ENEMIES_MAX = 32 };

typedef struct {
    RecordId life;
    const Enemy *enemy;
    const Record *record; /* Its latest: the life itself, an action or a stun. Points into the Timeline. */
    const Action *action; /* NULL unless that is an action. */
    const Stage *stage;   /* Likewise. Past the action's end, its last. */
    int age;              /* Ticks into the record, held at its last. */
    Vec position;
    int facing;
    bool stunned, untouchable;
} EnemyPose;

typedef struct {
    int count;
    EnemyPose items[ENEMIES_MAX];
} EnemyPoses;

/* The enemies alive at `tick`, oldest first. The dying are RECORD_DEATH records, and not among them. */
void enemy_poses_at(const Content *content, const Timeline *timeline, Tick tick, EnemyPoses *out);

static inline Box enemy_body(const EnemyPose *pose) { return body_box(pose->position, pose->enemy->size); }

const Stage *action_stage_at(const Action *action, int age);

/* Where `record`, an instance of `action`, has its enemy `age` ticks in. Fractions serve drawing. */
Vec action_position(const Action *action, const Record *record, float age);

/* The point from which a hit's or an effect's offset is measured. */
Vec action_anchor(const Action *action, const Record *record, Anchor anchor, float age);
