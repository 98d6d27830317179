/* All that the game asks of its sound. Call it from one thread. With no sound device every call works, silently. */
#pragma once

#include "audio/signal.h"
#include "sync/frame.h"

typedef struct Audio Audio;

/* Each from 0 to 1, as a slider shows it. */
typedef struct {
    float master, music, effects;
} Volumes;

#define VOLUMES_DEFAULT ((Volumes){.master = 0.9F, .music = 0.9F, .effects = 1})

/* Never fails, and waits for the device only on a system with no threads. A bad sound or music file is logged and
 * stays silent. The folders' texts must outlive it. */
Audio *audio_open(ContentFolders folders);

/* The same with no device: its time passes only in audio_render. */
Audio *audio_open_offline(ContentFolders folders);
void audio_close(Audio *audio);

/* Reads the sounds anew, from these. The music stops until it is next chosen. */
void audio_set_folders(Audio *audio, ContentFolders folders);

/* Makes the next `count` samples, a multiple of BLOCK_SAMPLES. */
void audio_render(Audio *audio, Stereo *out, int count);

void audio_set_volumes(Audio *audio, Volumes volumes);

/* An interface sound: "move", "accept", "back", "error", "chat" or "ping". */
void audio_play(Audio *audio, const char *name);

/* Fades to assets/music/NAME.json, or to the default piece when there is none. Naming what plays changes nothing. */
void audio_choose_music(Audio *audio, const char *name);

/* Call once for each drawn frame. Sounds what is new in `frame`, as heard from `listener`, the camera's centre, and
 * fits the music to the fight. Pass NULL whenever there is no game. Keeps no pointer into the frame. */
void audio_follow(Audio *audio, const Frame *frame, Vec listener);

/* While paused the fight's sounds hold still and the music is quieter. Interface sounds play on. */
void audio_pause(Audio *audio, bool paused);

/* While resting, all sound fades out and then costs nothing. */
void audio_rest(Audio *audio, bool rests);
