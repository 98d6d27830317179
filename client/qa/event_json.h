/* What happens in a fight, as JSON that names things rather than numbering them. docs/reports.md lists the members.
 * Each returns a new object, which has no tick. */
#pragma once

#include "sim/player.h"

#include <jansson.h>

/* Spaces in the name become underscores. `seat` may be NO_SEAT. */
json_t *event_create(const char *name, int seat);

/* `player` is as the deed's tick left them. */
json_t *event_of_deed(const Content *content, const Timeline *timeline, const PlayerState *player, const Deed *deed);

/* The record must be valid. */
json_t *event_of_record(const Content *content, const Record *record);

/* What can be seen of a player. */
json_t *player_figures(const PlayerState *player);

/* To a thousandth. */
json_t *rounded_to_json(double value);

/* On one line, in ASCII. Released with free(). */
char *event_text(const json_t *event);
