/* A teammate, drawn between the samples that snapshots bring, by that player's own command numbers. */
#pragma once

#include "protocol/summary.h"
#include "sync/frame.h"

enum { SAMPLES_KEPT = 24 };

typedef struct {
    Tick tick;
    PlayerSummary summary;
} TeammateSample;

/* All zero before its first sample. */
typedef struct {
    int64_t count;  /* Of samples ever taken. */
    int64_t passed; /* The latest sample at or before `drawn`. */
    TeammateSample samples[SAMPLES_KEPT];
    double drawn;
    double haste;           /* How much faster than the clock `drawn` advances. */
    double waited, reserve; /* In ticks: since the latest sample, and the buffer beyond the usual. */
    Tick flown;             /* The Frame's tick when its shots last moved. */
    int next_shot;
    OwnShot shots[OWN_SHOTS_MAX];
} Teammate;

void teammate_add_sample(Teammate *mate, Tick snapshot, const PlayerSummary *summary);

/* Moves `drawn` on by `ticks` of real time. A replay keeps no reserve, so that seeking and playing agree. */
void teammate_advance(Teammate *mate, double ticks, bool is_live);

/* Adds cues for the deeds that it has passed, and draws it in the Frame's `seat`. */
void teammate_show(Teammate *mate, Frame *frame, int seat);

/* Sets the parts of an Avatar that a stance holds. */
void avatar_take_stance(Avatar *avatar, int32_t stance);
