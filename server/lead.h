/* Only the leader starts a run, so one who has walked away lends the lead to another person until they are back. */
#pragma once

#include "core/tick.h"

enum { LEAD_IDLE_TICKS = 30 * TICKS_PER_SECOND };

typedef struct Room Room;

void lead_lend(Room *room, int to);

/* Call when that member chats, or presses anything in a fight. */
void lead_note_stir(Room *room, int seat);

/* After a victory or a defeat, the lead goes round the people until one of them uses it. */
void lead_tick(Room *room);
