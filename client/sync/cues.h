/* Turns deeds and the Timeline's records into a Frame's cues, each exactly once. */
#pragma once

#include "sync/frame.h"
#include "sync/stats.h"

enum { TOLD_KEPT = 32, LOSSES_KEPT = 32 };

typedef struct {
    Tick world_told; /* The Timeline's cues are told up to here. */
    int next_told;
    struct {
        DeedKind kind;
        uint64_t key;
    } told[TOLD_KEPT]; /* The own deeds that stepping again could repeat. */
    int next_loss;
    struct {
        RecordId action;
        Tick ticks;
    } losses[LOSSES_KEPT]; /* How much of each recent wind-up never reached the screen. */
} Cues;

void cue_add(Frame *frame, Cue cue);

/* `again` while the tick is being stepped for a second time. */
void cue_own_deed(Cues *cues, Frame *frame, const Deed *deed, Tick tick, bool again);

/* Tells what the enemies did up to the Frame's tick, and counts the wind-ups. The last `fresh_records`
 * are new since the last call, so what they did earlier is told now. */
void cue_world(Cues *cues, Frame *frame, int fresh_records, ClientStats *stats);

/* Tells what a record of the level does from `first` to the Frame's tick. Ignores other records. */
void cue_stage_record(Frame *frame, const Record *record, Tick first);
