/* Taking in new levels, a password and a message while running. A run keeps the catalog that it began with. */
#pragma once

#include "server/server.h"

typedef struct Room Room;

/* `catalog` and `password` are as in ServerConfig. The last catalog must live while server_uses_catalog says so. */
void server_reload(Server *server, const Catalog *catalog, const char *password, const char *motd);
bool server_uses_catalog(const Server *server, const Catalog *catalog);

/* Call at each tidying. It brings a few rooms and players up to date, so that no one tick does it all. */
void reloading_tidy(Server *server, Micros now);

/* If the room's level has changed, and it is in its lobby or `starts` again after a finished run, moves it to the new
 * version and returns true. */
bool reloading_update_room(Server *server, Room *room, bool starts, Micros now);
