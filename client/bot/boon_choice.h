/* How a bot picks a boon. It reads only the perks, and knows no boon by name. */
#pragma once

#include "content/kits.h"
#include "core/random.h"

/* A place in `offered`, which holds `count` indices into Kits.boons. It leans toward what it will use often and what
 * goes with what it has, but may pick any boon that does something in a party of that size. */
int bot_pick_boon(const Kits *kits, const Loadout *held, const int *offered, int count, int party, Random *random);
