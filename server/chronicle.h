/* Follows a room's runs from start to end, and tells the server's RunSink of them. */
#pragma once

#include "server/run_sink.h"

typedef struct Room Room;

typedef struct {
    RunSink sink;
    bool running, wants_replay;
    bool party_changed;
    void *run;
} Chronicle;

/* Starts the room's run, or its retry. */
void chronicle_start_run(Room *room);

/* Someone took a seat or gave one up. */
void chronicle_note_party_change(Room *room);

/* After each tick. */
void chronicle_follow(Room *room);

/* Before the room closes or changes level. */
void chronicle_abandon(Room *room);
