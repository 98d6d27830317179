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
    Tick tick;
    Command command;
    uint8_t shown; /* As in OwnCommands. */
} OwnTick;

/* A player at this screen, as a reader of the replay will have them. */
typedef struct {
    bool has_begun;
    Tick tick;
    PlayerState state;
    OwnCommands unwritten;
} OwnPart;

typedef struct {
    RecordingFile *file;   /* NULL when this player records no runs. */
    RecordingFile *screen; /* That takes their commands: the same, or the first player's. */
    int attempt;           /* At which the latest began. */
    Tick won_at;
    PlayerSummary own;
    PackNames packs;
    OwnTick ticks[PREDICTED_KEPT]; /* The latest that this player played. */
    OwnPart parts[PLAYERS_MAX];    /* By seat, in `file`. */
    Tick commands_written;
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

/* Before a tick is first stepped, and for each deed of that step. */
void recording_note_command(Play *play, Tick tick, Command command);
void recording_note_shown(Play *play, Tick tick, const Deed *deed);

/* After reconciling: takes the ticks that the server has now run. */
void recording_take_settled(Play *play);

/* Those of any player at this screen that are still held back. */
void recording_write_commands(Play *writer);
