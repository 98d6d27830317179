/* /replays/packs/count and N.rpack: the packs on offer, for a page that plays a replay from the boards. A replay only
 * names its packs. The page maker has a copy of its own, since a reload may free the catalog's while it reads. */
#pragma once

#include "content/pack_offer.h"
#include "web/page_maker.h"

#define REPLAY_PACKS_PATH "/replays/packs/"

PackOffer *replay_packs_copy(const PackOffer *offer);
void replay_packs_destroy(PackOffer *packs); /* Takes NULL, like the next. */

/* `name` is what follows REPLAY_PACKS_PATH. */
MadePage replay_packs_make(const PackOffer *packs, const char *name);
