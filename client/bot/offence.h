/* What a bot does when nothing threatens it: revive, close in, slash, shoot and finish.
 * A function of its arguments alone, so that a bot can foresee its own play. */
#pragma once

#include "bot/sight.h"

Command offence_command(const Sight *sight, const PlayerState *player, Tick tick);
