/* A replay is a level's content and a spectator's stream, written as it goes, so that it stays watchable whatever
 * becomes of the rules. A server's also holds what is needed to run it again. docs/protocol.md gives the layout.
 * Users keep these files: an entry that has been released never changes its meaning or its number. */
#pragma once

#include "protocol/snapshot.h"
#include "sim/rules_version.h"
#include "sim/world_input.h"

#define REPLAY_MAGIC "RIPR"
#define REPLAY_EXTENSION ".riposte"

enum {
    REPLAY_VERSION = 1,
    REPLAY_PREAMBLE_SIZE = 8,
    REPLAY_KEY_INTERVAL = 10 * TICKS_PER_SECOND,
};

/* By default the game and a server keep their replays in one folder, and each removes only old ones of its own.
 * A server's names end in eight hexadecimal digits. */
bool replay_was_named_by_server(const char *file_name);

typedef enum {
    ENTRY_HEADER,
    ENTRY_CONTENT,
    ENTRY_KEY, /* A place to start from: records, the roster and the run follow. */
    ENTRY_RECORDS,
    ENTRY_ROSTER,
    ENTRY_RUN,
    ENTRY_CHANGE,
    ENTRY_SNAPSHOT,
    ENTRY_OPENING, /* This and the next two are only a server's. */
    ENTRY_SEAT,
    ENTRY_INPUTS,
    ENTRY_END,
    ENTRY_KIND_COUNT
} EntryKind;

typedef struct {
    int32_t rules_version;
    Difficulty difficulty;
    int32_t seat; /* Whose screen it was; NO_SEAT for a server's. */
    int32_t content_size;
} ReplayHeader;
void wire_replay_header(Wire *wire, ReplayHeader *header);

/* What a World holds between runs that bears on the next, apart from its Timeline. */
void wire_opening(Wire *wire, World *world);
void wire_seat(Wire *wire, Seat *seat, Tick tick);

/* An input and how many times it is repeated, as one number. */
WorldInput input_unpack(int32_t packed, int *times);

typedef struct {
    void (*write)(void *context, const uint8_t *bytes, size_t size);
    void *context;
} ReplayOutput;

enum { INPUTS_BUFFERED = 64 };

typedef struct {
    ReplayOutput output;
    Tick tick, keyed;
    bool has_base;
    Summary base;
    Roster roster;
    RunNews run;
    int input_count;
    int32_t inputs[INPUTS_BUFFERED];
} ReplayWriter;

/* Writes the header and the content. A key must come next. */
void replay_begin(ReplayWriter *writer, ReplayOutput output, const Content *content, Difficulty difficulty, int seat);
void replay_write_key(ReplayWriter *writer, const Timeline *timeline, Tick tick);

/* For a server, after the first key and before the run starts. */
void replay_write_opening(ReplayWriter *writer, World *world);
void replay_write_input(ReplayWriter *writer, WorldInput input);

void replay_write_change(ReplayWriter *writer, const Change *change);

/* After the changes up to the summary's tick. Adds a key when one is due. */
void replay_write_step(ReplayWriter *writer, const Summary *summary, const Roster *roster, const RunNews *run,
                       const Timeline *timeline);
void replay_end(ReplayWriter *writer);
