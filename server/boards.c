#include "server/boards.h"

#include "protocol/room_messages.h"

#include <stdlib.h>
#include <string.h>

static Board *find(const Boards *boards, ContentHash content, Difficulty difficulty, int32_t party, int32_t day) {
    for (size_t index = 0; index < boards->count; index++) {
        KeptBoard *kept = &boards->items[index];
        if (kept->board.choice.difficulty == difficulty && kept->board.choice.party == party && kept->day == day &&
            content_hash_equal(kept->content, content)) {
            return &kept->board;
        }
    }
    return NULL;
}

static Board *find_or_add(Boards *boards, const BestTime *time) {
    Board *board = find(boards, time->content, time->difficulty, time->party, time->day);
    if (board) { return board; }
    boards->items = reallocate(boards->items, boards->count + 1, sizeof(KeptBoard));
    KeptBoard *kept = &boards->items[boards->count++];
    *kept = (KeptBoard){time->content, time->day, {.choice = {.difficulty = time->difficulty, .party = time->party}}};
    return &kept->board;
}

static bool is_as_good(const BoardEntry *a, const BoardEntry *b) {
    return a->reached > b->reached || (a->reached == b->reached && a->millis <= b->millis);
}

void boards_post(Boards *boards, const BestTime *time) {
    Board *board = find_or_add(boards, time);
    int at = 0;
    while (at < board->count && is_as_good(&board->entries[at], &time->entry)) { at++; }
    if (at == BOARD_SIZE) { return; }
    board->count = MIN(board->count + 1, BOARD_SIZE);
    memmove(board->entries + at + 1, board->entries + at, (size_t)(board->count - at - 1) * sizeof(BoardEntry));
    board->entries[at] = time->entry;
}

void boards_send(const Boards *boards, ContentHash content, int32_t day, BoardChoice choice, Link *link, PeerId peer) {
    const Board *kept = find(boards, content, choice.difficulty, choice.party, day);
    Board board = kept ? *kept : (Board){0};
    board.choice = choice;
    for (int32_t first = 0; first == 0 || first < board.count; first += BOARD_ENTRIES_PER_MESSAGE) {
        Message message;
        wire_board_part(message_begin(&message, TAG_BOARD), &board, &first);
        message_send(&message, link, peer, CHANNEL_CONTROL);
    }
}

void boards_free(Boards *boards) {
    free(boards->items);
    *boards = (Boards){0};
}
