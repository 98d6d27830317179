/* Reads the files in assets/enemies. Private to this folder. */
#pragma once

#include "content/readers.h"

/* Reads the enemies noted since the last call, and so their summons. */
bool read_enemies(Loader *loader);
