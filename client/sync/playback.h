/* Plays a replay as a spectator would have seen it, at any speed and from any moment. */
#pragma once

#include "replay/replay_file.h"
#include "sync/frame.h"

typedef struct Playback Playback;

/* The replay must outlive it. */
Playback *playback_create(const Replay *replay);
void playback_destroy(Playback *playback);

/* Lets that much of the replay's own time pass. It stops at the end, or where the file is damaged. */
void playback_advance(Playback *playback, Micros span);

/* Both count from the replay's start. After a seek the Frame is a new one, and has no cues from before. */
void playback_seek(Playback *playback, Micros position);
Micros playback_position(const Playback *playback);
Micros playback_length(const Playback *playback);

/* The Frame's, from the replay's start. */
Tick playback_tick(const Playback *playback);

/* The one being played. When it changes, so does the Frame, and its content. */
const Replay *playback_part(const Playback *playback);

/* NULL only when the replay is damaged at its very start. */
const Frame *playback_frame(const Playback *playback);

/* Follows the next player, or for -1 the one before. */
void playback_follow_next(Playback *playback, int way);
