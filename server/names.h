/* Players' names: when two look the same, and how a room tells such players apart. */
#pragma once

#include "protocol/join.h"

typedef struct Room Room;

/* Capitals, spaces, invisible characters and letters that other alphabets share with Latin make no difference. */
bool names_look_alike(const char *a, const char *b);

/* Whether it is the name of a player who chose none, with or without a number. */
bool name_is_default(const char *name);

/* Gives the member that name; or, if another in the room has one that looks the same, that name and a number. */
void names_give(Room *room, int seat, const char *asked);
