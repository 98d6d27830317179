/* The shape of the signal. It is made in blocks: envelopes and sweeps are worked out once for each. */
#pragma once

enum { SAMPLE_RATE = 48000, BLOCK_SAMPLES = 64 };
#define BLOCK_SECONDS ((float)BLOCK_SAMPLES / SAMPLE_RATE)

typedef struct {
    float left, right;
} Stereo;
