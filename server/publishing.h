/* A private room's time stays off the server's web page unless the room's leader publishes it. */
#pragma once

#include "server/server.h"

/* It lapses with the room's next attempt or level. Zero is none. */
typedef struct {
    int64_t time; /* The id under which it was saved. */
    int32_t attempt, visit;
} PublishingOffer;

/* Tells those now in the room that the time which it has just set may be published. */
void server_offer_publishing(Server *server, RoomCode code, int64_t time);

/* Tells a member who has just come back of an offer that still stands. */
void publishing_remind(Server *server, PeerId peer);

/* Takes a member's request to do so, which counts only from a leader who was told. */
void publishing_receive(Server *server, PeerId peer);
