/* Every level on offer, loaded up front so that a tick never waits on the disk.
 * Once filled it is only read, so rooms, clients and threads may share one. */
#pragma once

#include "content/content.h"
#include "content/gauntlet_rules.h"
#include "content/pack_offer.h"

typedef struct {
    Content **levels;
    int level_count;
    int campaign_count;     /* The first so many are the campaign. */
    SkippedFiles skipped;   /* For the program to show. */
    ContentFolders folders; /* As given, with their packs open. Their texts are still the caller's. */
    PackOffer offer;        /* The art that a server sends with every level. */
    Error unsent_art;       /* Advice for a server whose folders have art that is in no pack; else empty. */
    GauntletRules gauntlet;
} Catalog;

/* Fills an empty catalog with each levels/ID.tmx of all the folders: first the campaign, then the rest by id.
 * The campaign is the overlays' levels/campaign.json files end to end, or else the built-in one.
 * A file that cannot be used goes into `skipped`. A broken replacement takes out what it hides as well.
 * Fails only when an overlay is unusable, or no level is left. */
bool catalog_load(Catalog *catalog, ContentFolders folders, Error *error);

/* The level with that id; or, given the path of a .tmx file, that map, newly loaded in place of any
 * with the same id. NULL on failure; the error gives the cause for a broken level, and the known ids
 * for an unknown one. */
const Content *catalog_require(Catalog *catalog, ContentFolders folders, const char *level, Error *error);

/* Offers the art of the packs, and over them that of `made`: for each overlay, a pack of its loose files or NULL. */
bool catalog_offer_art(Catalog *catalog, Pack *const made[OVERLAYS_MAX], Error *error);

/* Takes over `content`, in place of any level with the same id. */
void catalog_add(Catalog *catalog, Content *content);

const Content *catalog_find(const Catalog *catalog, const char *id);
const Content *catalog_find_hash(const Catalog *catalog, ContentHash hash);
void catalog_free(Catalog *catalog);
