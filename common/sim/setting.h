/* What phases, actions and plates have made of the level at a tick: formulas of the Timeline's records. */
#pragma once

#include "sim/timeline.h"

enum { SETTING_WARNING_TICKS = 75 }; /* A change is recorded this long ahead, or as its action or phase starts. */

typedef struct {
    bool present;
    Vec offset;
    Tick since;   /* When it came or went; long ago if it never has. */
    Tick toggles; /* When it is known to come or go next, or TICK_NEVER. */
} GroupState;

/* `group` is as in Mover, so 0 is always there. `behind` is a share of a tick, for drawing. */
GroupState group_at(const Level *level, const Timeline *timeline, int group, Tick tick, float behind);

/* False while the zone is not there. */
bool zone_box_at(const Level *level, const Timeline *timeline, const Zone *zone, Tick tick, Box *out);

/* The level's own, unless that has been changed. */
const Name *scenery_at(const Content *content, const Timeline *timeline, Tick tick);

/* From 0, where only fire and parries light the room, to 1. */
float light_at(const Content *content, const Timeline *timeline, Tick tick);
