/* What can hurt a player at a tick: formulas of the Timeline's records. */
#pragma once

#include "sim/timeline.h"

enum { THREATS_MAX = 128 };

/* Names one hit: its record, its window or shot, and its repeat. Never 0. */
typedef uint64_t HitId;

typedef struct {
    HitId id;
    const Record *record; /* The action or remote, in the Timeline; NULL for spikes and for a roamer's touch. */
    int index;            /* Among the action's hits, then its shots. */
    const Shot *shot;     /* NULL for a hit window. */
    const Harm *harm;
    Shape shape;
    Vec source;         /* Knockback is away from here. */
    RecordId life;      /* Of its enemy; 0 for spikes. */
    const Enemy *enemy; /* NULL for spikes. */
    HitRole role;       /* player_is_past knows whom a grab or a squeeze meets. */
} Threat;

typedef struct {
    int count;
    Threat items[THREATS_MAX];
} Threats;

static inline RecordId hit_record(HitId id) { return (RecordId)(id >> 32); }
static inline int hit_index(HitId id) { return (int)(id & 0xFF); }

/* The threats that overlap `area` at `tick`, newest action first. */
void threats_at(const Content *content, const Timeline *timeline, Tick tick, Box area, Threats *out);

/* Where a shot of the action `record` is, `flight` ticks after it was fired. Fractions serve drawing. */
Vec shot_position(const Content *content, const Record *record, const Shot *shot, float flight);

/* `index` is as in Threat. */
bool shot_was_deflected(const Timeline *timeline, const Record *action, int index, Tick tick);

/* At most how many solids one call of threats_at looks at for the shots of this record, of whatever kind. */
int64_t threats_effort(const Content *content, const Record *record);
