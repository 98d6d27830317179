/* A private room's time stays off the server's web page unless the room's leader publishes it. */
#pragma once

#include "server/server.h"

/* Tells those now in the room that its latest saved time may be published. */
void server_offer_publishing(Server *server, RoomCode code);

/* Takes a member's request to do so, which counts only from a leader who was told. */
void publishing_receive(Server *server, PeerId peer);
