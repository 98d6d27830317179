#pragma once

#include "content/readers.h"

/* Every file of assets/fighters and assets/boons. It comes after read_player, since fighters inherit from that. */
bool read_kits(Loader *loader);

/* Every level holds all the fighters and boons, so one that is broken would take every level out. This adds each to
 * `skipped`, and keeps it from the levels that are then loaded. The folders must be open. */
void unlist_broken_kits(ContentFolders folders, SkippedFiles *skipped);

/* The folder, such as "assets/boons", in which a JSON file belongs: by where it is, or else by what it holds.
 * NULL if it is neither a fighter nor a boon. */
const char *kit_folder_of(const char *path);

/* `name` is as in a bundle, such as "assets/boons/sparks.json". */
bool is_kit_file(const char *name);
