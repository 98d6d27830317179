/* Watching a replay: a seek bar and a row of buttons, each with a key of its own. */
#pragma once

#include "scenes/screen.h"
#include "sync/playback.h"
#include "view/view.h"

typedef struct Viewer Viewer;

extern const ScreenType VIEWER_SCREEN;

/* Outside a session. `way_back` is where leaving it leads. NULL on failure. */
Screen *viewer_screen(View *view, const char *path, NextKind way_back, Error *error);

/* NULL for any other screen. */
Viewer *viewer_in(const Screen *screen);

const Playback *viewer_playback(const Viewer *viewer);
const Frame *viewer_frame(const Viewer *viewer); /* NULL until its art has loaded. */
Tick viewer_tick(const Viewer *viewer);          /* From the replay's start. */
bool viewer_is_paused(const Viewer *viewer);
bool viewer_shows_hitboxes(const Viewer *viewer);

/* The replay's time that has passed since the last call. */
Micros viewer_take_time_played(Viewer *viewer);

/* Seeks to a little before `tick`, so that playing on from there shows the effects that last until then. */
void viewer_approach(Viewer *viewer, Tick tick);

/* The packs of art and sound that the fight was played with. */
const PackNames *viewer_packs(const Viewer *viewer);

/* Once those are in the view. It does nothing while a browser is still decoding, and each update tries again. */
bool viewer_load_art(Viewer *viewer, Error *error);
