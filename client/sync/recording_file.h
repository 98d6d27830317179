/* The replay that a client is writing. It outlasts a Play, since a Gauntlet's goes on from level to level. */
#pragma once

#include "replay/replay.h"
#include "sync/replay_sink.h"

typedef struct {
    ReplaySink sink;
    int parts;     /* Begun so far; 0 while no replay is open. */
    uint64_t seed; /* These two are of the Gauntlet's latest fight in it. */
    int32_t place;
    ReplayWriter writer;
    struct Play *writing; /* Whose run it is taking down; NULL between runs. */
} RecordingFile;

/* Ends the open replay, if there is one. */
void recording_file_close(RecordingFile *file);
