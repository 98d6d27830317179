/* What a bot has had time to notice: the Timeline without the records younger than its reaction time. */
#pragma once

#include "sync/frame.h"

typedef struct {
    const Content *content;
    Tick tick;
    Tick danger_until; /* No noticed action can hurt from here on. */
    int revives;       /* The seat of the body that this bot is the nearest to, or NO_SEAT. */
    Vec body;
    Timeline timeline;
} Sight;

void sight_update(Sight *sight, const Frame *frame, int reaction_ticks);
