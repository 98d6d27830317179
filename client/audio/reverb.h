/* A hall: delay lines that feed each other and lose their treble. */
#pragma once

#include "audio/signal.h"

enum { REVERB_LINES = 8, REVERB_MEMORY = 4096 };

/* Starts zeroed. */
typedef struct {
    float lines[REVERB_LINES][REVERB_MEMORY];
    float dulled[REVERB_LINES];
    unsigned position;
} Reverb;

/* Adds the echoes of `in`, and of earlier blocks, to `out`. */
void reverb_add(Reverb *reverb, const float in[BLOCK_SAMPLES], Stereo out[BLOCK_SAMPLES]);
