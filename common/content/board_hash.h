/* Which rules a best time was set under. */
#pragma once

#include "content/catalog.h"
#include "content/source.h"

/* For Content.board: of every file that was read but the fighters and boons, so that a new one empties no board. */
ContentHash board_hash_of_files(const Source *source);

/* The level's; for the Gauntlet, that of all its fights and how they are scaled. */
ContentHash board_hash(const Catalog *catalog, const Content *content);

/* The level whose board that is, or NULL if it is one of older rules. */
const Content *catalog_find_board(const Catalog *catalog, ContentHash board);
