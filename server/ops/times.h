/* The best times in the database. A board ranks by how far a run came, then by time, then by age.
 * It keeps each team's best, and its best public one if that is another. A team is a set of identities. */
#pragma once

#include "ops/database.h"
#include "replay/replay_store.h"
#include "server/boards.h"

typedef struct {
    BestTime best;
    Name level;
    ReplayName replay;                /* Empty for none. The file may have been pruned since. */
    Identity identities[PLAYERS_MAX]; /* As the names. Empty in a time from before there were identities. */
    bool is_public;                   /* Set in an open room, or published by its leader. */
    bool had_password;                /* The server, when it was set. */
    /* Filled in by the database. */
    int64_t id; /* Never used for another. */
    char set_at[24];
} StoredTime;

typedef struct {
    StoredTime newest; /* Its `best` names the board. */
    int count;
} StoredBoard;

typedef enum { TIMES_BEST, TIMES_PUBLIC } TimesListed; /* Either has one time for each team. */

typedef void TimeVisitor(void *context, const StoredTime *time);

/* Whether adding it would keep it. */
bool times_would_keep(Database *database, const StoredTime *time, bool *keeps, Error *error);

/* Sets `time->id`, to 0 if it is not kept; and `place`, from 1, or to 0 if its team has a better time. */
bool times_add(Database *database, StoredTime *time, int *place, Error *error);

/* For an id that no time has, each of these sets `time->id` to 0. */
bool times_find(Database *database, int64_t id, StoredTime *time, Error *error);
bool times_publish(Database *database, int64_t id, StoredTime *time, Error *error);
bool times_remove(Database *database, int64_t id, StoredTime *time, Error *error);

/* Removes every time that the player had a part in, and visits each. */
bool times_remove_player(Database *database, Identity player, TimeVisitor *visit, void *context, Error *error);

/* The same for a name, among the times from before players had identities. */
bool times_remove_name(Database *database, const char *name, TimeVisitor *visit, void *context, Error *error);

/* All of them, board by board, best first. */
bool times_each(Database *database, TimeVisitor *visit, void *context, Error *error);

/* Under older rules too. */
bool times_each_board(Database *database, TimesListed listed, void (*visit)(void *context, const StoredBoard *board),
                      void *context, Error *error);

/* Up to `count` times of the board that `board` is on, after skipping the best `first`. */
bool times_each_on_board(Database *database, TimesListed listed, const BestTime *board, int first, int count,
                         TimeVisitor *visit, void *context, Error *error);

/* Whether it is of one of a board's first BOARD_SIZE, best or public. Also true when it cannot tell. */
bool times_need_replay(Database *database, const char *name);
