/* A replay names enemies, actions, fighters, boons and perks by their places in its own content. These find the same
 * ones in changed content, by name, and fail on one that is gone. */
#pragma once

#include "sim/world_input.h"

typedef struct {
    const Content *from, *to;
} Translation;

/* The record must be valid in `from`. */
bool translate_record(Translation translation, Record *record, Error *error);
bool translate_player(Translation translation, PlayerState *player, Error *error);
bool translate_input(Translation translation, WorldInput *input, Error *error);
