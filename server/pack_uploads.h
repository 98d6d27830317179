/* Sends the packs of art and sound to members who ask: after each tick's fights, as fast as the line has room to spare,
 * and only so often to one address. */
#pragma once

#include "link/origin_allowances.h"
#include "protocol/pack_messages.h"
#include "server/send_window.h"
#include "server/server.h"

/* One connection's. Starts zeroed, like the next. */
typedef struct {
    bool is_sending;
    PackRequest request; /* Its offset is that of the next piece. */
    SendWindow window;
} PackUpload;

typedef struct {
    bool has_work;
    PeerId first_served; /* They take turns. */
    OriginAllowances pieces;
} PackUploads;

/* A member's request. False when it is malformed. */
bool pack_uploads_receive(Server *server, PeerId peer, Wire *wire);

/* Call once for each tick, after its snapshots have left. */
void pack_uploads_send(Server *server, Micros now);
