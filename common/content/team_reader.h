/* Reads the blocks of an enemy that ask for a team. Private to this folder. */
#pragma once

#include "content/action_names.h"

Anchor read_anchor(Json json);
Half read_half(Json object, const char *key);
Who read_who(Json json);

/* NO_PART when it is left out. */
int read_part_name(Json object, const char *key, const Enemy *enemy);

void read_parts(Json root, const ActionNames *known, Enemy *enemy);
Rally read_rally(Json json, const ActionNames *known);

/* A stage's "check", "lock", "carry" and "parts". */
void read_team_stage(Json json, const ActionNames *known, Stage *stage, Action *action);

/* Once all of an enemy's actions are read: what only the whole of one, or the others, can show. */
void check_team_action(Json json, const Content *content, const Action *action);
