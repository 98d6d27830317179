/* What a player did or suffered in one tick. The server applies some to the world; all are seen and heard. */
#pragma once

#include "sim/threats.h"

typedef enum {
    /* The outcomes of an enemy's hit, named by `hit`. */
    DEED_DODGE, /* Told on every tick that the hit crosses an untouchable player. */
    DEED_PARRY,
    DEED_DEFLECT, /* A parry of a shot. */
    DEED_GUARD,
    DEED_HURT, /* By a pit when `hit` is 0. */
    /* On an enemy, named by `enemy`. */
    DEED_STRIKE,
    DEED_SHOT_STRIKE,
    DEED_FINISHER, /* `record` is the stun. */
    /* Fate. */
    DEED_DOWNED,
    DEED_REVIVE, /* `record` is the body. */
    /* On the level, with the zone's or the mover's `index`. */
    DEED_ENTER, /* `amount` is how many thousandths of the tick were spent inside. */
    DEED_EXIT,
    DEED_PICKUP,
    DEED_TREAD, /* On a mover that crumbles. */
    /* Only seen and heard. */
    DEED_APPEAR, /* Spawned, teleported or returned. */
    DEED_RISE,   /* Was revived. */
    DEED_JUMP,
    DEED_LAND,
    DEED_FLIP,
    DEED_DASH,
    DEED_SWING,
    DEED_SHOOT,
    DEED_RAISE_PARRY,
    DEED_KIND_COUNT
} DeedKind;

typedef struct {
    DeedKind kind;
    HitId hit;
    RecordId enemy, record;
    int amount; /* Damage, or a parry's posture. */
    Vec at;
    int index;
    bool parryable; /* Of an outcome: whether the hit was gold. */
} Deed;

/* Enough for one tick: each hit met, each enemy cut, each own shot, and the rest. */
enum { HITS_PER_TICK_MAX = 8, DEEDS_MAX = 64 };

typedef struct {
    int count;
    Deed items[DEEDS_MAX];
} Deeds;

static inline bool deed_is_outcome(const Deed *deed) { return deed->kind <= DEED_HURT && deed->hit != 0; }

static inline void deeds_add(Deeds *deeds, Deed deed) {
    if (deeds->count < DEEDS_MAX) { deeds->items[deeds->count++] = deed; }
}
