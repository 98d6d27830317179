/* Quantises players and bars into a Summary. */
#pragma once

#include "protocol/summary.h"

/* `players` hold what each seat's deeds and ping have put there so far, and are brought up to date. */
void summarise_world(const World *world, PlayerSummary players[PLAYERS_MAX], Summary *out);

/* The player at their own tick `cursor`, for a snapshot of `tick`. */
void summarise_player(PlayerSummary *summary, const PlayerState *player, const Content *content, Tick cursor,
                      Tick tick);

/* Notes a deed for teammates to see and hear. `player` is the state just after it. */
void summarise_deed(PlayerSummary *summary, const Deed *deed, const PlayerState *player);

void summarise_ping(PlayerSummary *summary, float millis);
