/* Gives each seat the fighter that its player chose, and the boons that the server has granted. */
#pragma once

#include "content/kits.h"
#include "protocol/join.h"

typedef struct Room Room;
typedef struct Server Server;

/* It lasts as long as the seat, through changes of level. */
typedef struct {
    Name fighter; /* One that the level's content lacks is the default. */
    BoonSet boons;
} LoadoutChoice;

/* Orders the seat's choice, if it differs from what it has. For a seat that is about to spawn. */
void loadout_apply(Room *room, int seat);

/* The same on any tick: it waits for a fight to end, and for the last such order to be obeyed. */
void loadout_follow(Room *room, int seat);

/* For tests and bots in the server's own process: no message asks for boons. */
void server_grant_boons(Server *server, RoomCode code, SeatToken token, BoonSet boons);
