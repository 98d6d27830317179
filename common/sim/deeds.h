/* What a player did or suffered in one tick. The server applies some to the world; all are seen and heard. */
#pragma once

#include "sim/threats.h"

/* Replays hold these numbers: a released one never changes, and a new kind takes the next and a row in
 * DEED_TRAITS. Their order means nothing. */
typedef enum {
    /* The outcomes of an enemy's hit, named by `hit`. */
    DEED_DODGE = 0, /* Told on every tick that the hit crosses an untouchable player. */
    DEED_PARRY = 1,
    DEED_DEFLECT = 2, /* A parry of a shot. */
    DEED_GUARD = 3,
    DEED_HURT = 4, /* By a pit when `hit` is 0. */
    /* On an enemy, named by `enemy`. `index` is 1 more than the part that was struck, or 0. */
    DEED_STRIKE = 5,
    DEED_SHOT_STRIKE = 6,
    DEED_FINISHER = 7, /* `record` is the stun. */
    /* Going down and getting up. */
    DEED_DOWNED = 8,
    DEED_REVIVE = 9, /* `record` is the body. */
    /* On the level, with the zone's or the mover's `index`. */
    DEED_ENTER = 10, /* `amount` is how many thousandths of the tick were spent inside. */
    DEED_EXIT = 11,
    DEED_PICKUP = 12,
    DEED_TREAD = 13, /* On a mover that crumbles. */
    /* Only seen and heard. */
    DEED_APPEAR = 14, /* Spawned, teleported or returned. */
    DEED_RISE = 15,   /* Was revived. */
    DEED_JUMP = 16,
    DEED_LAND = 17,
    DEED_FLIP = 18,
    DEED_DASH = 19,
    DEED_SWING = 20,
    DEED_SHOOT = 21,
    DEED_RAISE_PARRY = 22,
    /* Team play. `record` is the enemy's action. */
    DEED_STAND = 23,  /* In a check's ring `index`, on its last tick. */
    DEED_LOCK = 24,   /* The player's mark has locked, `at` their feet. */
    DEED_FLANK = 25,  /* Comes with a strike on the open side of `enemy`; `record` is the opening. */
    DEED_GLANCE = 26, /* In place of a strike, on an `enemy` that is open only to the other half. */
    DEED_CAUGHT = 27,
    DEED_ESCAPE = 28, /* Parried their own way out of a hold. */
    /* A gold hit was not parried, and the press came `amount` ticks too late; or, if that is negative, too early. */
    DEED_MISTIMED = 29,
    DEED_SKILL = 30,   /* Of a fighter whose skill is not the shot. */
    DEED_COUNTER = 31, /* Comes with the outcome of a hit that a skill turned aside. */
    /* `index` is into Kits.perks. */
    DEED_PERK = 32, /* It took effect on this player. */
    DEED_AID = 33,  /* It is for teammates; or it is a ward `at` a place, or a mark on `enemy`. */
    DEED_KIND_COUNT
} DeedKind;

typedef struct {
    const char *name;
    bool is_outcome;        /* What came of an enemy's hit. */
    bool is_damage;         /* Dealt or taken. */
    bool helps;             /* It brings victory nearer, so it bears on whose time the run is. */
    bool reaches_teammates; /* In a summary. The others they work out, or have no use for. */
    bool may_come_late;     /* A correction can bring it about, and it must then still be shown. */
} DeedTraits;

extern const DeedTraits DEED_TRAITS[DEED_KIND_COUNT];

typedef struct {
    DeedKind kind;
    HitId hit;
    RecordId enemy, record;
    int amount;  /* Damage, or a parry's posture. */
    int posture; /* That a strike fills. */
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

static inline bool deed_is_outcome(const Deed *deed) { return DEED_TRAITS[deed->kind].is_outcome && deed->hit != 0; }

static inline void deeds_add(Deeds *deeds, Deed deed) {
    if (deeds->count < DEEDS_MAX) { deeds->items[deeds->count++] = deed; }
}
