#include "protocol/room_messages.h"

void wire_room_settings(Wire *wire, RoomSettings *settings) {
    wire_text(wire, settings->level.text, sizeof settings->level.text);
    WIRE_ENUM(wire, &settings->difficulty, DIFFICULTY_COUNT);
    wire_bool(wire, &settings->open);
    KickList *kicks = &settings->kicks;
    wire_int(wire, &kicks->count, 0, KICK_MARKS_MAX);
    for (int index = 0; index < kicks->count; index++) { wire_int64(wire, &kicks->marks[index], 1, INT64_MAX); }
}

void wire_room_news(Wire *wire, RoomNews *news) {
    wire_room_settings(wire, &news->settings);
    wire_bool(wire, &news->leader_is_away);
}

void wire_level_choice(Wire *wire, LevelChoice *choice) {
    wire_text(wire, choice->level.text, sizeof choice->level.text);
    WIRE_ENUM(wire, &choice->difficulty, DIFFICULTY_COUNT);
    wire_bool(wire, &choice->starts);
}

void wire_levels(Wire *wire, LevelBatch *batch) {
    wire_int(wire, &batch->count, 0, LEVELS_PER_MESSAGE);
    for (LevelEntry *entry = batch->entries; entry < batch->entries + batch->count; entry++) {
        wire_text(wire, entry->id.text, sizeof entry->id.text);
        wire_text(wire, entry->title, sizeof entry->title);
    }
}

void wire_chat(Wire *wire, ChatLine *line) {
    WIRE_ENUM(wire, &line->kind, CHAT_KIND_COUNT);
    wire_int(wire, &line->seat, NO_SEAT, PLAYERS_MAX - 1);
    wire_text(wire, line->from.text, sizeof line->from.text);
    wire_bool(wire, &line->is_own);
    wire_text(wire, line->name, sizeof line->name);
    wire_text(wire, line->text, sizeof line->text);
    wire_float(wire, &line->at.x, 4 * LEVEL_EXTENT_MAX);
    wire_float(wire, &line->at.y, 4 * LEVEL_EXTENT_MAX);
}

void wire_board_choice(Wire *wire, BoardChoice *choice) {
    wire_text(wire, choice->level.text, sizeof choice->level.text);
    WIRE_ENUM(wire, &choice->difficulty, DIFFICULTY_COUNT);
    wire_int(wire, &choice->party, 1, PLAYERS_MAX);
}

void wire_board_part(Wire *wire, Board *board, int32_t *first) {
    wire_board_choice(wire, &board->choice);
    wire_int(wire, &board->count, 0, BOARD_SIZE);
    wire_int(wire, first, 0, board->count);
    for (int at = *first; at < MIN(board->count, *first + BOARD_ENTRIES_PER_MESSAGE); at++) {
        BoardEntry *entry = &board->entries[at];
        wire_int(wire, &entry->millis, 0, INT32_MAX);
        wire_int(wire, &entry->reached, 0, INT32_MAX);
        for (int seat = 0; seat < board->choice.party; seat++) {
            wire_text(wire, entry->names[seat], PLAYER_NAME_SIZE);
        }
    }
}
