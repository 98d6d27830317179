/* Watching a replay, and choosing one of the player's own. */
#pragma once

#include "scenes/profile/recent_replays.h"
#include "scenes/scene.h"
#include "sync/frame.h"

typedef struct Replay Replay;
typedef struct Playback Playback;

typedef struct {
    ShelvedName name;
    char title[64], when[24], note[64];
} ReplayRow;

/* Starts zeroed. */
typedef struct {
    Replay *replay;
    Playback *playback; /* NULL unless one is being watched. */
    bool paused, hitboxes;
    bool scrubs; /* A pointer holds the seek bar. */
    float scrub_share;
    int doublings;  /* Of the speed. */
    Micros stirred; /* When the player last did anything. */
    bool came_from_list;
    int row_count;
    ReplayRow rows[REPLAYS_KEPT];
} Viewer;

extern const Scene VIEWER_SCENE, REPLAYS_SCENE;

/* Outside a session. On failure nothing changes. */
bool viewer_open(App *app, const char *path, Error *error);
/* Seeks to a little before `tick`, so that playing on from there shows the effects that last until then. */
void viewer_approach(App *app, Tick tick);
void viewer_release(Viewer *viewer);

/* Lets `span` of real time pass, and returns the replay's time that did. */
Micros viewer_advance(Viewer *viewer, Micros span);

/* Both need a replay. The tick counts from its start. */
const Frame *viewer_frame(const Viewer *viewer);
Tick viewer_tick(const Viewer *viewer);

static inline bool viewer_is_playing(const Viewer *viewer) { return viewer->playback && !viewer->paused; }

void replays_show(App *app);
