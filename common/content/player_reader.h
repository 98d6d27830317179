/* Reads assets/player.json. Private to this folder. */
#pragma once

#include "content/readers.h"

bool read_player(Loader *loader);
