/* One part of a replay, run again from its inputs on its own content or on other. A server's copy runs the whole world.
 * A client's runs only the players at that screen, among enemies and teammates that do as recorded. */
#pragma once

#include "qa/translation.h"
#include "replay/replay_file.h"
#include "sync/mirror.h"

typedef struct {
    Translation content;
    bool is_whole; /* It is a server's. */
    bool has_opened;
    Tick tick; /* The world's; in a client's copy, that of the player who was stepped last. */
    /* Of a client's copy, only the seats are used. */
    World world;
    Mirror recorded; /* Of a server's copy, only the first key. */
} Rerun;

/* `rerun` is zeroed. */
void rerun_begin(Rerun *rerun, const Replay *part, const Content *content);

/* Give it every entry from the part's first key on, and then any inputs of that entry. False when the entry makes no
 * sense here. */
bool rerun_take_entry(Rerun *rerun, const ReplayEntry *entry, Error *error);

/* Only a command tells deeds. False, with nothing done, when the input makes no sense now. */
bool rerun_take_input(Rerun *rerun, WorldInput input, Deeds *deeds);

const Timeline *rerun_timeline(const Rerun *rerun);
static inline const PlayerState *rerun_player(const Rerun *rerun, int seat) { return &rerun->world.seats[seat].state; }
static inline Tick rerun_cursor(const Rerun *rerun, int seat) { return rerun->world.seats[seat].cursor; }

static inline WorldInput own_input(const OwnCommands *batch, int index) {
    return (WorldInput){.kind = INPUT_COMMAND, .seat = batch->seat, .command = batch->commands[index]};
}

typedef struct {
    int count;
    WorldInput items[INPUTS_PER_ENTRY * INPUT_TIMES_MAX];
} EntryInputs;

/* None for most kinds. */
void entry_inputs(const ReplayEntry *entry, EntryInputs *out);
