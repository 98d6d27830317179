/* What a room has apart from play: its settings, its leader's choices, the levels on offer, chat and best times. */
#pragma once

#include "protocol/join.h"

#include <string.h>

enum { CHAT_TEXT_SIZE = 200, LEVELS_PER_MESSAGE = 8, LEVELS_LISTED_MAX = 256 };

typedef struct {
    Name level;
    Difficulty difficulty;
    bool starts; /* As soon as everyone has loaded; otherwise the party waits for the leader. */
} LevelChoice;

typedef struct {
    RoomSettings settings;
    bool leader_is_away; /* So any player may start a run or choose a level. */
} RoomNews;

typedef struct {
    Name id;
    char title[64];
} LevelEntry;

/* An empty one begins the list anew. */
typedef struct {
    int32_t count;
    LevelEntry entries[LEVELS_PER_MESSAGE];
} LevelBatch;

typedef enum {
    CHAT_SAID = 0,
    CHAT_PINGED = 1,  /* "Look here", at the sender's place. */
    CHAT_NOTICE = 2,  /* From the server. */
    CHAT_RENAMED = 3, /* Only to the server: the text is the sender's new name. The room gets a notice. */
    CHAT_PARTING = 4, /* From the server: why it is about to close the connection. */
    CHAT_KIND_COUNT
} ChatKind;

/* A client gives only the kind and the text; the server fills in the rest. */
typedef struct {
    ChatKind kind;
    int32_t seat; /* NO_SEAT for a spectator or the server. */
    char name[PLAYER_NAME_SIZE];
    char text[CHAT_TEXT_SIZE];
    Vec at;
    Identity from; /* Whose words it holds. Empty for the server's own. */
    bool is_own;   /* They are at the receiver's screen. */
} ChatLine;

enum { BOARD_SIZE = 10, BOARD_ENTRIES_PER_MESSAGE = 5 };

typedef struct {
    Name level;
    Difficulty difficulty;
    int32_t party; /* 1 to PLAYERS_MAX. */
} BoardChoice;

static inline bool board_choices_equal(const BoardChoice *a, const BoardChoice *b) {
    return a->party == b->party && a->difficulty == b->difficulty && strcmp(a->level.text, b->level.text) == 0;
}

typedef struct {
    int32_t millis;
    char names[PLAYERS_MAX][PLAYER_NAME_SIZE]; /* The first `party`. */
    int32_t reached; /* How far a run of several fights came, which ranks before its time. Otherwise 0. */
} BoardEntry;

/* A server's best times, fastest first. */
typedef struct {
    BoardChoice choice;
    int32_t count;
    BoardEntry entries[BOARD_SIZE];
} Board;
