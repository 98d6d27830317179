/* Team play: what the records that a bot has noticed ask of it. Roles go by order of seat, as a party might agree
 * beforehand, so bots need no word with each other. */
#pragma once

#include "bot/sight.h"

/* `sight` has all but its duty up to date. A selfish bot only keeps off doomed ground, and opens the way on. */
Duty duty_choose(const BotSight *sight, const Frame *frame);
