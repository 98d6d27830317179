/* The inside of a Play, shared by the files of this folder that make one up. */
#pragma once

#include "sync/audit.h"
#include "sync/cues.h"
#include "sync/link_meter.h"
#include "sync/mirror.h"
#include "sync/play.h"
#include "sync/prediction.h"
#include "sync/show_clock.h"
#include "sync/teammate.h"

typedef struct {
    RecordingFile *file; /* NULL when nothing is recorded. */
    int attempt;         /* At which the latest began. */
    Tick won_at;
    PlayerSummary own;
    PackNames packs;
} Recording;

struct Play {
    Link *link;
    ClientStats *stats;
    bool audits, begun;
    bool has_new_snapshot, has_new_state;
    OwnState new_state;
    Tick confirmed; /* The server's cursor. */
    Tick shared; /* The latest state that both sides hold, or TICK_NEVER if the server may have played for us since. */
    Tick sent_tick, asked_for_state, forgotten;
    Micros sent_at;
    Roster roster;
    RunNews run;
    HandicapCards handicaps;
    bool was_asked_to_pick;
    ShowClock clock;
    SharedClock *shared_clock;
    LinkMeter meter;
    Cues cues;
    Audit audit;
    Recording recording;
    Teammate teammates[PLAYERS_MAX];
    PlayerState stand_in; /* For a spectator's Frame. */
    Frame frame;
    Mirror mirror;
    Prediction prediction;
};

/* Starts a spectator's or a replay's Play, once the Timeline, the roster and the run are known. */
void play_begin_watching(Play *play, Micros now);

/* After the mirror has taken a new snapshot, from the server or from a replay. */
void play_note_snapshot(Play *play, Micros now);

/* What changes only with the roster or the run. */
void frame_take_news(Play *play);

/* What changes with each tick stepped. */
void frame_take_tick(Play *play);

/* What changes with every moment; `ticks` of real time have passed. */
void frame_take_moment(Play *play, double ticks, Micros now);

/* In place of reconciling and stepping: chooses the tick to show. */
void spectator_take_moment(Play *play, Micros now);

void recording_take_snapshot(Play *play);
void recording_end(Play *play);
