/* Ends an attempt in which a person is down and those who stand do nothing, since it could never be won or lost. */
#pragma once

#include "sim/world.h"

enum { IDLE_TIMEOUT_TICKS = 30 * TICKS_PER_SECOND };

typedef struct Room Room;

typedef struct {
    Tick ticks; /* Waited so far. */
} IdleTimeout;

/* Whether somebody is at the controls. A guard that is toggled stays up by itself. */
static inline bool command_shows_activity(Command command) { return command & ~HOLD_GUARD; }

/* Whether a connected person is down in a fight. */
bool idle_timeout_runs(const Room *room);

/* The wait begins again when a player who is not down presses anything, or is hurt. */
void idle_timeout_note_command(IdleTimeout *idle_timeout, const PlayerState *player, Command command,
                               const Deeds *deeds);

static inline bool idle_timeout_is_over(const IdleTimeout *idle_timeout) {
    return idle_timeout->ticks >= IDLE_TIMEOUT_TICKS;
}
