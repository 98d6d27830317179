/* What clients ask of the server. */
#pragma once

#include "server/state.h"

/* Acts on a message from an open connection, which a bad one ends. */
void requests_handle(Server *server, const LinkEvent *event, Micros now);

/* Answers the connection's latest question about a board, unless it has had its answer for now. */
void requests_answer_board(Server *server, PeerId peer);
