/* How the party's team play stands at a tick: formulas of the Timeline's records, for rules, views and bots. */
#pragma once

#include "sim/enemy_pose.h"

enum { CHECKS_MAX = 8 };

static inline int seat_count(int seats) { return __builtin_popcount((unsigned)seats); }

/* A team check, from the start of its action to the end. */
typedef struct {
    const Record *record; /* The action. Its subject is the enemy. */
    const Action *action;
    const Check *check;
    const Record *standing;       /* Its RECORD_CHECK: the need, who has done their part, and the verdict. */
    Tick first, last;             /* Deeds count on both, and between; standing counts only on the last. */
    Shape rings[CHECK_RINGS_MAX]; /* Where they are on the last. */
    int ring_count;
} CheckView;

typedef struct {
    int count;
    CheckView items[CHECKS_MAX];
} CheckViews;

void checks_at(const Content *content, const Timeline *timeline, Tick tick, CheckViews *out);

/* The first ring that a player's body touches, or -1. */
int check_ring_at(const CheckView *view, Box body);

/* Whether the line between two marks goes through `body`, with an end on each side of its middle. */
bool line_lies_across(const Content *content, Vec from, Vec to, Box body);

/* The action that a RECORD_MARK or a RECORD_CHECK is of; NULL if it is unknown. */
const Record *action_record_of(const Timeline *timeline, const Record *record);

/* The mask of the seats in that half. */
int half_at(const Timeline *timeline, Half half, Tick tick);

/* The RECORD_OPENING of the enemy that a strike by `seat` from `x` would use, or NULL. */
const Record *opening_for(const Timeline *timeline, const EnemyPose *pose, int seat, float x, Tick tick);
