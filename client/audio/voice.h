/* The synthesizer: one layer of one sound, as it plays. Its level starts and ends at zero and moves in ramps. */
#pragma once

#include "audio/signal.h"
#include "audio/sound.h"

enum { METAL_PARTIALS = 5 };

/* How to play a sound this once. */
typedef struct {
    float gain, pan; /* Pan is -1 at the left to 1 at the right. */
    float semitones;
    float delay;
    float length; /* For the layers that stretch; 0 leaves them as written. */
    uint64_t tag; /* Names it for mixer_stop. */
} Playing;

typedef struct {
    bool alive;
    Layer layer; /* With the Playing folded in. */
    uint64_t tag;
    float left, right, reverb;
    float age;             /* Negative while it waits. */
    float level;           /* At the end of the last block. */
    float fade, fade_step; /* The step is 0 until it is stopped. */
    float phase;
    Vec partials[METAL_PARTIALS];
    uint32_t noise;
    float band, low; /* The filter's memory. */
} Voice;

Voice voice_start(const Sound *sound, const Layer *layer, Playing playing, uint32_t seed);

/* Fades it out within `seconds`. */
void voice_stop(Voice *voice, float seconds);

/* Its level, or its peak if that is still to come. A full bus drops the lowest. */
float voice_weight(const Voice *voice);

/* Writes the next block, or returns false when that is silent. */
bool voice_render(Voice *voice, float out[BLOCK_SAMPLES]);
