/* A replay is a level's content and a spectator's stream, written as it goes, so that it stays watchable whatever
 * becomes of the rules. A server's also holds what is needed to run it again, and a client's what is needed to run its
 * own players again. docs/protocol.md gives the layout. This is the writer; replay_file.h reads. */
#pragma once

#include "replay/entries.h"
#include "replay/framing.h"
#include "sim/rules_version.h"

#define REPLAY_MAGIC "RIPR"
#define REPLAY_EXTENSION ".riposte"

enum {
    REPLAY_VERSION = 2, /* Raise it when a released format gains a row, a kind of entry or a kind of record. */
    REPLAY_PREAMBLE_SIZE = 8,
    REPLAY_PARTS_MAX = 2 * GAUNTLET_FIGHTS_MAX, /* A client begins another on each reconnection. */
    REPLAY_KEY_INTERVAL = 10 * TICKS_PER_SECOND,
};

typedef struct {
    void (*write)(void *context, const uint8_t *bytes, size_t size);
    void *context;
} ReplayOutput;

typedef struct {
    ReplayOutput output;
    EntryContext context;
    uint8_t last_bytes[FRAMING_CHECKSUM_SIZE];
    bool is_gauntlet;
    Tick keyed;
    Roster roster;
    RunNews run;
    uint64_t hash;
    InputBatch inputs; /* Not yet written. */
} ReplayWriter;

/* Begins a file. */
void replay_write_preamble(ReplayWriter *writer, ReplayOutput output);

/* For a tool that makes its own entries. */
void replay_write_entry(ReplayWriter *writer, ReplayEntry *entry);

/* Writes a header and the content. A key must come next. A Gauntlet has a part for each fight; any other run has one.
 */
void replay_begin_part(ReplayWriter *writer, const Content *content, const PackNames *packs, Difficulty difficulty,
                       int seat, const GauntletNews *gauntlet);
void replay_write_key(ReplayWriter *writer, const Timeline *timeline, Tick tick);

/* For a server, after the first key and before the run starts. */
void replay_write_opening(ReplayWriter *writer, const World *world);

/* `world` has just taken it. */
void replay_write_input(ReplayWriter *writer, const World *world, WorldInput input);

void replay_write_change(ReplayWriter *writer, const Change *change);

/* After the changes up to the summary's tick. Adds a key when one is due. */
void replay_write_step(ReplayWriter *writer, const Summary *summary, const Roster *roster, const RunNews *run,
                       const Timeline *timeline);
void replay_end(ReplayWriter *writer);

/* Adds the end to a copy of a file that is still being written. */
void replay_end_copy(Bytes *copy);
