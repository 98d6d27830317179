/* `riposte-server check`: reads content as the game would, and says what is wrong with it. */
#pragma once

#include "content/folders.h"

/* Each path is a content folder, a pack, a file, or any other folder of files. Prints the results, and goes through
 * every path whatever the earlier ones gave. */
bool command_check(ContentFolders folders, char *const *paths, int path_count);
