/* A replay's entries, as values and as stored. How they are stored is defined here alone, and not by the game's
 * messages, so those can change freely. Users keep these files: what has been released keeps its number and meaning. */
#pragma once

#include "protocol/gauntlet_news.h"
#include "protocol/pack_messages.h"
#include "protocol/summary.h"
#include "protocol/wire_table.h"
#include "replay/own_part.h"
#include "sim/world_input.h"

typedef enum {
    ENTRY_HEADER = 0,
    ENTRY_CONTENT = 1,
    ENTRY_KEY = 2, /* A place to start from: records, the roster and the run follow. */
    ENTRY_RECORDS = 3,
    ENTRY_ROSTER = 4,
    ENTRY_RUN = 5,
    ENTRY_CHANGE = 6,
    ENTRY_SNAPSHOT = 7,
    /* Only a server's, and only read under the rules that wrote them. */
    ENTRY_OPENING = 8,
    ENTRY_SEAT = 9,
    ENTRY_INPUTS = 10,
    ENTRY_END = 11,
    ENTRY_GAUNTLET = 12, /* The part is one of its fights. A further header may then take the place of the end. */
    ENTRY_TERMS = 13,    /* As ENTRY_OPENING, which it follows. */
    /* Only a client's, and only read under the rules that wrote them. */
    ENTRY_OWN_START = 14,
    ENTRY_OWN_COMMANDS = 15,
    ENTRY_KIND_COUNT
} EntryKind;

enum { RECORDS_PER_ENTRY = 11, INPUTS_PER_ENTRY = 64, CONTENT_PER_ENTRY = 1024 };

/* How many rows of each table a file holds, and how its summaries are packed. Fields of later rows are read as 0. */
typedef struct {
    int32_t roster_rows, seat_rows, run_rows, tally_rows, player_rows, bars_rows;
    int32_t move_bits, deed_kind_bits;
} ReplayLayout;

/* What this build writes. */
extern const ReplayLayout REPLAY_LAYOUT;

/* The stored fields, for whoever compares or prints them. */
extern const WireTable STORED_PLAYER_TABLE, STORED_BARS_TABLE, STORED_TALLY_TABLE, STORED_RESULT_TABLE;

typedef struct {
    int32_t rules_version;
    Difficulty difficulty;
    int32_t seat; /* Whose screen it was; NO_SEAT for a server's. */
    int32_t content_size;
    ReplayLayout layout;
    PackNames packs;
} ReplayHeader;

/* What a World holds between runs that bears on the next, apart from its Timeline and seats. */
typedef struct {
    uint32_t random_high, random_low;
    RecordId last_id, flip, lock, checkpoint, slain;
    Tick gravity_settles;
    int32_t attempt;
} Opening;

typedef struct {
    WorldInput input;
    int times; /* 1 to INPUT_TIMES_MAX. */
} RepeatedInput;

enum { INPUT_TIMES_MAX = 8, INPUT_FIRST_LONG = 7 /* From this kind on, an input is stored with all its fields. */ };

typedef struct {
    int32_t count;
    RepeatedInput items[INPUTS_PER_ENTRY];
} InputBatch;

typedef struct {
    EntryKind kind;
    union {
        ReplayHeader header;
        struct {
            const uint8_t *data;
            size_t size;
        } content;
        Tick key;
        struct {
            int32_t count;
            Record items[RECORDS_PER_ENTRY];
        } records;
        Roster roster;
        RunNews run;
        Change change;
        struct {
            Summary summary;
            uint32_t hash; /* The low bits of world_hash_input over every input so far; 0 where there is none. */
        } snapshot;
        GauntletNews gauntlet;
        FightTerms terms;
        Opening opening;
        Seat seat;
        InputBatch inputs;
        OwnStart own_start;
        OwnCommands own_commands;
    };
} ReplayEntry;

/* What earlier entries have said that later ones are measured from. */
typedef struct {
    int version;
    ReplayHeader header;
    Tick tick; /* Of the latest key or snapshot. */
    bool has_base;
    Summary base;
} EntryContext;

/* Whether this build has the rules that a file of that format `version` was played by. */
bool replay_can_be_run(int version, const ReplayHeader *header);

/* Writes or reads one entry, and brings the context up to date. An entry to be read into starts zeroed. False when
 * it does not fit, is malformed, or is measured from an entry that did not come before it. */
bool wire_entry(Wire *wire, ReplayEntry *entry, EntryContext *context);
