/* Reads a level from its map. Private to this folder. */
#pragma once

#include "content/readers.h"

/* Needs the player. Also reads the enemies that it names. */
bool read_level(Loader *loader, const SourceFile *file);
void level_free(Level *level);
