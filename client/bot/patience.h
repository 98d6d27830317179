/* What a bot does when it gets no further in a stage or an arena: it takes risks, and then tries things at random. */
#pragma once

#include "bot/sight.h"
#include "core/random.h"

typedef struct {
    float furthest; /* Along the route, in this attempt. */
    Tick attempt, stuck_since;
    Command stick;
} Patience;

/* Call on every tick that the bot plays, after sight_update. */
void patience_follow(Patience *patience, const BotSight *sight, const Frame *frame);

bool patience_has_run_out(const Patience *patience, Tick tick);

/* 0 while the bot should follow its plans. */
Command patience_try_something(Patience *patience, const BotSight *sight, const PlayerState *player, Random *random);
