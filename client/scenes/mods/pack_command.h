/* riposte pack DIR */
#pragma once

#include "content/folders.h"

/* Packs the last of the overlays into `output`, or for NULL into NAME.rpack in the working folder. Prints what it made,
 * and what it left out. */
bool pack_command_run(ContentFolders folders, const char *output, Error *error);
