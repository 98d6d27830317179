/* What a player's screen shows, as JSON for a controller. docs/controllers.md describes it. */
#pragma once

#include "bot/sight.h"

#include <jansson.h>

/* A new object. `sight` has been updated from `frame`, and decides which enemies are in view. */
json_t *frame_to_json(const Frame *frame, const BotSight *sight);

/* All cuts with the sword are "slash". */
const char *move_name(Move move);
