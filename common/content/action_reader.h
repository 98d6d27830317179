/* Reads an enemy's actions. Private to this folder. */
#pragma once

#include "content/readers.h"

void read_action(Loader *loader, Json json, Action *action);
Travel read_travel(Json json);
Harm read_harm(Json json);
