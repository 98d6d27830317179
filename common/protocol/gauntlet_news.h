/* What a client knows of its room's Gauntlet, and what it may ask for. */
#pragma once

#include "content/gauntlet_rules.h"
#include "core/tick.h"
#include "sim/gauntlet.h"

typedef enum {
    GAUNTLET_NONE = 0,    /* The room is playing something else. */
    GAUNTLET_SETUP = 1,   /* In GAUNTLET_LEVEL, until the leader starts. */
    GAUNTLET_LOADING = 2, /* The next fight starts by itself once everyone has its level. */
    GAUNTLET_FIGHT = 3,
    GAUNTLET_PICK = 4, /* The fight is won, and another follows. */
    GAUNTLET_OVER = 5, /* Starting again begins a new run with the same setup. */
    GAUNTLET_STAGE_COUNT
} GauntletStage;

typedef enum {
    GAUNTLET_UNDECIDED = 0,
    GAUNTLET_WON = 1,
    GAUNTLET_LOST = 2,
    GAUNTLET_CUT_SHORT = 3, /* The server is stopping. */
    GAUNTLET_OUTCOME_COUNT
} GauntletOutcome;

enum { NOT_PICKED = -1 };

typedef struct {
    bool plays; /* A latecomer does not, and only watches, until the present fight is won. */
    BoonSet boons;
    int32_t wounds; /* The health that they lack: as the fight began, or once it is won, for the next. */
    /* In GAUNTLET_PICK. There may be nothing to offer. */
    int32_t offer_count;
    int32_t offer[BOON_OFFER_MAX]; /* Into Kits.boons. */
    int32_t picked;                /* Into `offer`, or NOT_PICKED. It is then among `boons`. */
} GauntletSeat;

typedef struct {
    GauntletStage stage;
    GauntletOutcome outcome;
    GauntletSetup setup;
    uint64_t seed; /* Once the run has begun. */
    int32_t day;   /* Of a daily run, in its setup too; else 0. */
    int32_t rank;
    int32_t fights, place; /* The place, from 0, of the fight that is loading, being fought or was fought last. */
    int32_t reached;       /* Fights won. */
    uint32_t boss_places;  /* A bit for each. */
    int32_t millis;        /* Of the fights that have ended. */
    /* In GAUNTLET_PICK: show the offers from the first tick. At the second, any who have not picked get their first. */
    Tick pick_opens, pick_ends;
    char next_title[64]; /* Likewise: of the next fight's level. */
    GauntletSeat seats[PLAYERS_MAX];
    VariantLook variants[VARIANTS_MAX];
} GauntletNews;

/* The server's own, by their bits in a GauntletSetup. */
typedef struct {
    int32_t count;
    HandicapCard cards[HANDICAPS_MAX];
} HandicapCards;

static inline bool gauntlet_is_underway(const GauntletNews *news) {
    return news->stage == GAUNTLET_LOADING || news->stage == GAUNTLET_FIGHT || news->stage == GAUNTLET_PICK;
}

static inline bool gauntlet_awaits_pick(const GauntletNews *news, int seat) {
    return news->stage == GAUNTLET_PICK && news->seats[seat].offer_count > 0 && news->seats[seat].picked == NOT_PICKED;
}
