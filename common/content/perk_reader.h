#pragma once

#include "content/readers.h"

/* Adds the list "perks", of at least `min`, to `kits`. */
PerkRange read_perks(Json owner, int min, int boon, Kits *kits);
