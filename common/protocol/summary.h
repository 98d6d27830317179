/* What a snapshot tells of the things that cannot hurt a player: teammates and bars, quantised.
 * It travels as differences from an earlier Summary that the client has acknowledged. */
#pragma once

#include "protocol/messages.h"

enum {
    SNAPSHOT_INTERVAL = 2, /* Ticks. */
    SUMMARIES_KEPT = 32,
    /* Replays hold values in these steps. */
    POSITION_STEPS = 32,  /* To a unit. */
    VELOCITY_STEPS = 256, /* To a unit a tick. */
    HEALTH_STEPS = 2048,  /* To a boss's whole bar. */
    SHARE_STEPS = 100,
    PING_STEP_MILLIS = 5,
    MOVE_BITS = 5, /* This and the next may be raised: a replay says which it was written with. */
    DEED_KIND_BITS = 6,
    DEEDS_TOLD = 3,
    PERK_BITS = 9,
    PERKS_TOLD = 3,
    PERK_COUNT_BITS = 3,
};

/* A Move in the low bits, and these above. Replays hold them, so a new one goes last. */
enum {
    STANCE_MOVE = (1 << MOVE_BITS) - 1,
    STANCE_FACES_LEFT = 1 << MOVE_BITS,
    STANCE_GROUNDED = 1 << (MOVE_BITS + 1),
    STANCE_PARRY_OPEN = 1 << (MOVE_BITS + 2),
    STANCE_SHOOTING = 1 << (MOVE_BITS + 3),
    STANCE_IMMUNE = 1 << (MOVE_BITS + 4),
    STANCE_INVERTED = 1 << (MOVE_BITS + 5),
    STANCE_POWERED = 1 << (MOVE_BITS + 6),
    STANCE_CHARGED = 1 << (MOVE_BITS + 7),
    STANCE_SHIELDED = 1 << (MOVE_BITS + 8),
    STANCE_BITS = (1 << (MOVE_BITS + 9)) - 1,
};

/* A field of either struct has a row in summary.c for the wire, and one in replay/entries.c for files. */
typedef struct {
    int32_t lag;  /* Of the player's cursor behind the snapshot. */
    int32_t x, y; /* From the mover, while the player rides one. */
    int32_t stance;
    int32_t move_began; /* The low 16 bits of the tick. */
    int32_t deed_count; /* The low 16 bits. */
    int32_t last_deeds; /* The kinds of the last DEEDS_TOLD, the latest lowest. */
    int32_t energy, health;
    int32_t shot_x, shot_y; /* The velocity of the latest own shot. */
    int32_t ping;
    int32_t mover; /* As in PlayerState. */
    /* How many perks have taken effect, in PERK_COUNT_BITS; above that the last PERKS_TOLD, the latest lowest. */
    int32_t last_perks;
} PlayerSummary;

typedef struct {
    int32_t health, posture;
    int32_t revived[PLAYERS_MAX];
    int32_t boss; /* 1 more than its index in Content.enemies; 0 for none. */
    int32_t phase;
} BarsSummary;

typedef struct {
    Tick tick;
    BarsSummary bars;
    PlayerSummary players[PLAYERS_MAX];
} Summary;

/* The base of a snapshot that has no earlier one to differ from. */
extern const Summary EMPTY_SUMMARY;

static inline size_t summary_slot(Tick tick) { return (uint64_t)tick / SNAPSHOT_INTERVAL % SUMMARIES_KEPT; }

int32_t stance_of(const PlayerState *player);

/* Everything but the tick and the receiver's own seat, as differences from `base`. */
void wire_summary(Wire *wire, Summary *summary, const Summary *base, int own_seat);
