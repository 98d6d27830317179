/* Runs a server's replay again from its inputs, and holds the result against what it says happened. */
#pragma once

#include "replay/replay_file.h"

typedef enum {
    VERIFIED, /* Also of one that was cut short, up to the cut. */
    VERIFY_DIFFERS,
    VERIFY_DAMAGED,
    VERIFY_RULES_CHANGED,
    VERIFY_ONLY_WATCHABLE, /* A client's copy has no inputs. */
} Verification;

/* `finding` is a sentence for each outcome. Its ticks count from the replay's start. */
Verification replay_verify(const Replay *replay, Error *finding);
