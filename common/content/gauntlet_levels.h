/* The Gauntlet among a catalog's levels. */
#pragma once

#include "content/catalog.h"

/* Whether starting that level starts a run of the Gauntlet. */
bool catalog_is_gauntlet(const Catalog *catalog, const Content *content);

/* False for the Gauntlet's arenas, which menus leave out. */
bool catalog_lists(const Catalog *catalog, const Content *content);
