/* `riposte-server probe`. */
#pragma once

#include "protocol/invite.h"

/* Prints its results, and returns whether the server answered. */
bool command_probe(const Invite *server);
