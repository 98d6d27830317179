/* The messages of room_life.h. */
#pragma once

#include "net/messages.h"
#include "net/room_life.h"

void wire_level_choice(Wire *wire, LevelChoice *choice);
void wire_levels(Wire *wire, LevelBatch *batch);
void wire_chat(Wire *wire, ChatLine *line);
