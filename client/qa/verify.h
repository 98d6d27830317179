/* Runs a replay again from its inputs, and holds the result against what it says happened. */
#pragma once

#include "replay/replay_file.h"

typedef enum {
    VERIFIED, /* Also of one that was cut short, up to the cut. */
    VERIFY_DIFFERS,
    VERIFY_DAMAGED,
    VERIFY_RULES_CHANGED,
    VERIFY_ONLY_WATCHABLE, /* A spectator's copy has no inputs, nor has any client's in format 1. */
} Verification;

/* `finding` is a sentence for each outcome. Its ticks count from the replay's start. */
Verification replay_verify(const Replay *replay, Error *finding);

/* Whether all that can be run again of one part comes out as recorded, up to any damage. */
bool replay_part_verifies(const Replay *part);
