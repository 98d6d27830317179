/* Perks: the rows of data from which boons, fighters' traits and skills are all built.
 * A perk has an effect when its trigger fires; or, with no trigger, it changes a stat. See docs/fighters.md. */
#pragma once

#include <stdbool.h>

typedef enum {
    TRIGGER_NONE,
    /* A player's own step sees these. */
    TRIGGER_PARRY, /* Once for each window, deflections included. */
    TRIGGER_DEFLECT,
    TRIGGER_GUARD,
    TRIGGER_HURT,
    TRIGGER_DASH,
    TRIGGER_DODGE,     /* The first hit that a dash goes through. */
    TRIGGER_CUT,       /* This and the next four: the first enemy that the move strikes. */
    TRIGGER_CHAIN_END, /* The last cut of the chain on the ground. */
    TRIGGER_AIR_CUT,
    TRIGGER_DIVE,
    TRIGGER_FINISHER,
    TRIGGER_SKILL,
    /* The server judges the rest, and their effects come as a RECORD_AID. */
    TRIGGER_UNISON,
    TRIGGER_FLANK,
    TRIGGER_TEAM_FINISHER,
    TRIGGER_REVIVE,
    TRIGGER_FALL,
    TRIGGER_TEAMMATE_FALL,
    TRIGGER_COUNT,
    OWN_TRIGGER_COUNT = TRIGGER_UNISON
} Trigger;

typedef enum {
    /* Effects. */
    PERK_HEAL,
    PERK_ENERGY,
    PERK_POWER,
    PERK_CHARGE,
    PERK_SHIELD,
    PERK_LIFT,
    PERK_BURST,
    PERK_SHOTS,
    PERK_WARD,
    PERK_MARK,
    /* Stats. */
    PERK_CUT_DAMAGE,
    PERK_SHOT_DAMAGE,
    PERK_REACH,
    PERK_PARRY_WINDOW,
    PERK_PARRY_POSTURE,
    PERK_SKILL_COST,
    PERK_AIR_JUMPS,
    PERK_AIR_DASHES,
    PERK_REVIVE_SPEED,
    PERK_REVIVE_REACH,
    PERK_KIND_COUNT,
    PERK_FIRST_STAT = PERK_CUT_DAMAGE
} PerkKind;
extern const char *const PERK_KIND_NAMES[PERK_KIND_COUNT];

typedef enum {
    WHEN_ALWAYS,
    WHEN_AIRBORNE,
    WHEN_LOW_HEALTH,
    WHEN_FULL_ENERGY,
    WHEN_BEHIND, /* The enemy that is being cut faces away. */
    WHEN_COUNT
} PerkCondition;

typedef enum { TO_SELF, TO_TEAMMATES, TO_PARTY, TO_COUNT } Recipients;

enum { NO_BOON = -1, PERK_EVERY_MAX = 10, PERK_TALLY_LIMIT = 2520 /* Each `every` divides it. */ };

typedef struct {
    Trigger trigger;
    PerkKind kind;
    PerkCondition condition;
    Recipients recipients;
    int every;      /* It fires on one trigger in so many. */
    int amount;     /* Points, per cent, ticks or a count, by its kind. */
    int own_amount; /* Of a mark: what its maker gains. */
    int posture;    /* That a charged cut fills. */
    int count;      /* Of shots. */
    int ticks;      /* For which it lasts. */
    float speed;    /* Of shots or a lift, in units a tick. */
    float radius;   /* Of a burst or a ward. */
    float range;    /* How far a mark seeks an enemy, or a ward a fallen teammate. */
    int boon;       /* Into Kits.boons; NO_BOON for a fighter's own. */
} Perk;

/* Whether it stays in the world for a while, and is not given to players. */
static inline bool perk_is_placed(const Perk *perk) { return perk->kind == PERK_WARD || perk->kind == PERK_MARK; }

/* Some of Kits.perks. */
typedef struct {
    int first, count;
} PerkRange;
