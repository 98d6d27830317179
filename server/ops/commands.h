/* What riposte-server does besides serving. Each prints its own results, and returns whether it succeeded. */
#pragma once

#include "ops/check.h"
#include "protocol/invite.h"

bool command_probe(const Invite *server);
