/* What a client has heard in its room apart from play. It lasts across levels and reconnections. */
#pragma once

#include "protocol/about.h"
#include "protocol/room_list.h"

enum { CHAT_LINES_KEPT = 32 };

typedef struct {
    uint64_t line_count; /* Ever. Line N is at lines[N % CHAT_LINES_KEPT]. */
    ChatLine lines[CHAT_LINES_KEPT];
    int level_count; /* The server's levels, in its order, once they have been asked for. */
    LevelEntry *levels;
    uint64_t board_count; /* How many answers have come. */
    Board board;          /* The latest; its `choice` says to which question. */
    Board arriving;
    ServerAbout about;
    char parting[CHAT_TEXT_SIZE]; /* What the server said of a ban, before it closed the connection. */
    bool has_room_list;           /* Only for a client that browses. */
    RoomList room_list;
    int32_t publishable_attempt; /* Of the present level; 0 for none. */
} RoomTalk;

struct Wire;
bool room_talk_receive_chat(RoomTalk *talk, struct Wire *wire);
bool room_talk_receive_about(RoomTalk *talk, struct Wire *wire);
bool room_talk_receive_levels(RoomTalk *talk, struct Wire *wire);
bool room_talk_receive_room_list(RoomTalk *talk, struct Wire *wire);
bool room_talk_receive_offer(RoomTalk *talk, struct Wire *wire);
bool room_talk_receive_board(RoomTalk *talk, struct Wire *wire);
