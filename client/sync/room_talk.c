#include "sync/room_talk.h"

#include "core/text.h"
#include "protocol/room_messages.h"

#include <string.h>

bool room_talk_receive_chat(RoomTalk *talk, Wire *wire) {
    ChatLine line = {0};
    wire_chat(wire, &line);
    if (!wire_finish(wire)) { return false; }
    if (line.kind == CHAT_PARTING) {
        memcpy(talk->parting, line.text, sizeof talk->parting);
    } else {
        talk->lines[talk->line_count++ % CHAT_LINES_KEPT] = line;
    }
    return true;
}

static void add_notice(RoomTalk *talk, const char *text) {
    ChatLine *line = &talk->lines[talk->line_count++ % CHAT_LINES_KEPT];
    *line = (ChatLine){.kind = CHAT_NOTICE, .seat = NO_SEAT};
    text_copy(line->text, sizeof line->text, text);
}

/* What is news in it becomes lines of the chat, so not again at each reconnection. */
bool room_talk_receive_about(RoomTalk *talk, Wire *wire) {
    ServerAbout about = {0};
    wire_about(wire, &about);
    if (!wire_finish(wire)) { return false; }
    if (about.logs_chat && !talk->about.logs_chat) { add_notice(talk, "This server's host logs the chat."); }
    if (about.motd[0] && strcmp(about.motd, talk->about.motd) != 0) { add_notice(talk, about.motd); }
    talk->about = about;
    return true;
}

bool room_talk_receive_levels(RoomTalk *talk, Wire *wire) {
    LevelBatch batch = {0};
    wire_levels(wire, &batch);
    if (!wire_finish(wire) || talk->level_count + batch.count > LEVELS_LISTED_MAX) { return false; }
    if (batch.count == 0) {
        talk->level_count = 0;
        return true;
    }
    talk->levels = reallocate(talk->levels, (size_t)talk->level_count + (size_t)batch.count, sizeof(LevelEntry));
    memcpy(talk->levels + talk->level_count, batch.entries, (size_t)batch.count * sizeof(LevelEntry));
    talk->level_count += batch.count;
    return true;
}

bool room_talk_receive_room_list(RoomTalk *talk, Wire *wire) {
    RoomList list = {0};
    wire_room_list(wire, &list);
    if (!wire_finish(wire)) { return false; }
    talk->room_list = list;
    talk->has_room_list = true;
    return true;
}

bool room_talk_receive_offer(RoomTalk *talk, Wire *wire) {
    wire_int(wire, &talk->publishable_attempt, 0, INT32_MAX);
    return wire_finish(wire);
}

bool room_talk_receive_board(RoomTalk *talk, Wire *wire) {
    int32_t first = 0;
    wire_board_part(wire, &talk->arriving, &first);
    if (!wire_finish(wire)) { return false; }
    if (first + BOARD_ENTRIES_PER_MESSAGE >= talk->arriving.count) {
        talk->board = talk->arriving;
        talk->board_count++;
    }
    return true;
}
