/* Who leads a room. The leader keeps the lead however long they are idle, but while they are away anyone can start. */
#pragma once

#include "core/basics.h"
#include "core/tick.h"

enum { LEADER_AWAY_TICKS = 30 * TICKS_PER_SECOND };

typedef struct Room Room;

void leader_set(Room *room, int seat);

/* The lead moves only when its holder is not connected, or is a bot and a person could have it. */
void leader_check(Room *room);

/* Call when that member chats, makes a choice for the room, or presses anything in a fight. */
void leader_note_activity(Room *room, int seat);

void leader_set_away(Room *room, bool away);

/* Whether that member may start a run or choose a level. */
bool leader_allows(const Room *room, int seat);

/* Outside a fight, times how long the leader has kept others waiting. */
void leader_tick(Room *room);
