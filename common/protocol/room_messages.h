/* The messages of room_life.h. */
#pragma once

#include "protocol/messages.h"
#include "protocol/room_life.h"

void wire_room_settings(Wire *wire, RoomSettings *settings);
void wire_room_news(Wire *wire, RoomNews *news);
void wire_level_choice(Wire *wire, LevelChoice *choice);
void wire_levels(Wire *wire, LevelBatch *batch);
void wire_chat(Wire *wire, ChatLine *line);
void wire_board_choice(Wire *wire, BoardChoice *choice);

/* The board's choice and count, and up to BOARD_ENTRIES_PER_MESSAGE of its entries from `first`. */
void wire_board_part(Wire *wire, Board *board, int32_t *first);
