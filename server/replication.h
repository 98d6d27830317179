/* All that a room sends to its members. */
#pragma once

#include "content/catalog.h"
#include "server/room.h"

Roster replicate_roster(const Room *room);

/* With the room's news. */
void replicate_welcome(Room *room, int seat);

/* Lists the levels on offer, once for each connection. */
void replicate_levels(Room *room, int seat, const Catalog *catalog);

/* Sends the live records and the member's own state; snapshots follow from there. */
void replication_go_live(Room *room, int seat);

void replication_acknowledge(Room *room, int seat, Tick snapshot);
void replication_note_deed(Room *room, int seat, const Deed *deed);

/* After each tick: news, content still owed, and on alternate ticks a snapshot for each member. */
void replicate_room(Room *room);

/* Whether changes that the member lacks have left the journal or grown too old, so that it must join again. */
bool replication_has_fallen_behind(const Room *room, int seat);
