/* Quantises a room's teammates and bars into the Summary that its snapshots carry. */
#pragma once

#include "server/room.h"

void summarise_room(Room *room, Summary *out);

/* Notes a deed for teammates to see and hear. `player` is the state just after it. */
void summarise_deed(PlayerSummary *summary, const Deed *deed, const PlayerState *player);
