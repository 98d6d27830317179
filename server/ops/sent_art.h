/* A joiner cannot play a level whose rig or effects will not load, so the server reads its packs as a joiner would. */
#pragma once

#include "content/catalog.h"

/* Adds each broken file of art or sound in the packs to `skipped`, and sends the packs without it. Joiners then get a
 * stand-in. */
bool sent_art_skip_broken(Catalog *catalog, Error *error);
