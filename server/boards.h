/* The best times, in memory. A board belongs to a level's board_hash, a difficulty, a party size and a day. */
#pragma once

#include "protocol/room_life.h"

typedef struct {
    ContentHash content;
    Difficulty difficulty;
    int32_t party;
    BoardEntry entry;
    int32_t day; /* Of a daily board; 0 for any other. */
} BestTime;

typedef struct {
    ContentHash content;
    int32_t day;
    Board board;
} KeptBoard;

/* Zero is empty. */
typedef struct {
    KeptBoard *items;
    size_t count;
} Boards;

/* Of equal times the earlier stands higher. One too slow for its board is ignored. */
void boards_post(Boards *boards, const BestTime *time);

/* Sends the board, which is empty if no time has been posted on it. */
void boards_send(const Boards *boards, ContentHash content, int32_t day, BoardChoice choice, Link *link, PeerId peer);

void boards_free(Boards *boards);
