/* Sums voices into stereo that never passes MIXER_CEILING. Never allocates, and keeps no pointer to a sound. */
#pragma once

#include "audio/reverb.h"
#include "audio/voice.h"
#include "core/random.h"

#define MIXER_CEILING 0.89F

/* Each has voices of its own, so a busy fight never takes the music's. */
typedef enum { BUS_MUSIC, BUS_FIGHT, BUS_INTERFACE, BUS_COUNT } BusKind;

enum { BUS_VOICES = 48, BUS_SLOTS = 64 }; /* The slots to spare hold stolen voices while they fade. */

typedef struct {
    Voice voices[BUS_SLOTS];
    float volume; /* The caller's to set at any time, like `held`. */
    bool held;    /* It fades out, and then its voices wait. */
    float gain;
} Bus;

/* Starts zeroed, and so with every volume at 0. */
typedef struct {
    Bus buses[BUS_COUNT];
    Reverb reverb;
    Random random;
    Stereo ahead[BLOCK_SAMPLES]; /* The limiter hears one block ahead. */
    float ahead_excess, reduction;
} Mixer;

/* A full bus gives up its faintest voice, unless the new one is fainter still. A NULL sound plays nothing. */
void mixer_play(Mixer *mixer, BusKind bus, const Sound *sound, Playing playing);

/* Fades out what was played with `tag`, or the whole bus for a tag of 0. */
void mixer_stop(Mixer *mixer, BusKind bus, uint64_t tag, float seconds);

void mixer_render(Mixer *mixer, Stereo out[BLOCK_SAMPLES]);
