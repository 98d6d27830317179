/* What riposte-server does besides serving. Each prints its own results, and returns whether it succeeded. */
#pragma once

#include "content/content.h"
#include "protocol/invite.h"

/* Goes through every file, whatever the earlier ones gave. */
bool command_check(ContentFolders folders, char *const *paths, int path_count);

bool command_probe(const Invite *server);
