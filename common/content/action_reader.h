/* Reads an enemy's actions. Private to this folder. */
#pragma once

#include "content/action_names.h"

void read_action(const ActionNames *known, Json json, Action *action);
Travel read_travel(Json json);
Harm read_harm(Json json);
