/* Connections that look at the open rooms before they choose one. They have passed the same checks as a player. */
#pragma once

#include "server/state.h"

/* Sends the first page; or refuses, so that those who only look never take the connections that seats need. */
void browsing_begin(Server *server, PeerId peer, Micros now);

/* Takes a request for a page. False when it is malformed. */
bool browsing_receive(Connection *connection, Wire *wire, Micros now);

/* Call at each tidying, which is as often as a page is sent. */
void browsing_tidy(Server *server, PeerId peer, Micros now);
