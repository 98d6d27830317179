/* The Gauntlet among a catalog's levels. */
#pragma once

#include "content/catalog.h"

/* Reads its rules, once the levels are in. Those that it names and the catalog lacks leave the draw. */
void catalog_load_gauntlet(Catalog *catalog, ContentFolders folders);

/* Whether starting that level starts a run of the Gauntlet. */
bool catalog_is_gauntlet(const Catalog *catalog, const Content *content);

/* False for the Gauntlet's arenas, which menus leave out. */
bool catalog_lists(const Catalog *catalog, const Content *content);
