/* Version 1 of the rig and effects formats gave a meaning to the order of an object's members, which any JSON tool may
 * change: bones were a table, the first clip was the start, and the first effect and first two shots were the
 * stand-ins. Such files still mean that. */
#pragma once

#include "view/art/art_json.h"
#include "view/art/rig.h"
#include "view/figures/effects.h"

bool is_version_1(Json root);

/* Say how to move a file that was read whole to version 2, if its order matters. Each path is warned of once in a run,
 * however often it is loaded. Call from one thread. */
void warn_of_version_1_rig(const Rig *rig, const char *path);
void warn_of_version_1_effects(const StandIns *stand_ins, const char *path);
