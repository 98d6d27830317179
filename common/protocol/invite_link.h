/* The way to the server that an invite names. */
#pragma once

#include "protocol/invite.h"

/* A link that is yet to be dialled, at the invite's host and port. It takes UDP where that gets through, and otherwise
 * the WebSocket; only the WebSocket for ws:// and wss://, and in a browser. */
Link *link_create_for(const Invite *invite);
