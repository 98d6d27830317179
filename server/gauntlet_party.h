/* The players of a room's Gauntlet: their health, and the boons that they are offered. Private to gauntlet_run.c. */
#pragma once

#include "server/room.h"

/* What a player lacks now, as one who is down has 1 health. */
int32_t gauntlet_wounds_now(const Room *room, int seat);

/* As a fight is won: carries health over, heals, and lets latecomers in. */
void gauntlet_rest_party(Room *room);

/* Gives the seat its share of the boons so far, and during a pick its offer. */
void gauntlet_let_in(Room *room, int seat);

/* Shortens the pick once nobody who is attending has yet to choose. True when it is over, and all have a boon. */
bool gauntlet_follow_pick(Room *room);
