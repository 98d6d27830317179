/* Offline recordings, and what the sound tests measure in them. */
#pragma once

#include "audio/audio.h"
#include "support/test.h"

#include <stdlib.h>

static inline ContentFolders built_in_folders(void) {
    static Path built_in;
    built_in = path_of_built_in_content();
    return (ContentFolders){.built_in = built_in.text};
}

typedef struct {
    Stereo *samples; /* Released with free(). */
    int count;
} Take;

static inline Take record(Audio *audio, float seconds) {
    int count = (int)(seconds / BLOCK_SECONDS) * BLOCK_SAMPLES;
    Take take = {allocate((size_t)count, sizeof(Stereo)), count};
    audio_render(audio, take.samples, count);
    return take;
}

/* Root mean squares, the highest sample, and the largest step from one sample to the next. */
typedef struct {
    float left, right, both, peak, jump;
} Levels;

static inline Levels levels_of(const Stereo *samples, int count) {
    Levels levels = {0};
    double left = 0, right = 0;
    for (int index = 0; index < count; index++) {
        Stereo now = samples[index], before = samples[MAX(index - 1, 0)];
        left += now.left * now.left;
        right += now.right * now.right;
        levels.peak = fmaxf(levels.peak, fmaxf(fabsf(now.left), fabsf(now.right)));
        levels.jump = fmaxf(levels.jump, fmaxf(fabsf(now.left - before.left), fabsf(now.right - before.right)));
    }
    assert_true(isfinite(left + right));
    levels.left = (float)sqrt(left / count);
    levels.right = (float)sqrt(right / count);
    levels.both = (float)sqrt((left + right) / 2 / count);
    return levels;
}

static inline Levels hear(Audio *audio, float seconds) {
    Take take = record(audio, seconds);
    Levels levels = levels_of(take.samples, take.count);
    free(take.samples);
    return levels;
}

/* A spectrogram of the first 0.4 s: 50 ms by one semitone, up from 80 Hz. */
enum { SLICES = 8, SLICE_SAMPLES = SAMPLE_RATE / 20, PITCHES = 72 };

typedef struct {
    float strength[SLICES][PITCHES];
} Spectrogram;

static inline float hz_of_pitch(float pitch) { return 82.41F * exp2f(pitch / 12); }

static inline Spectrogram spectrogram_of(Audio *audio) {
    Take take = record(audio, 0.41F);
    Spectrogram spectrogram;
    for (int slice = 0; slice < SLICES; slice++) {
        for (int pitch = 0; pitch < PITCHES; pitch++) {
            double turn = 2 * cos(2 * M_PI * hz_of_pitch((float)pitch) / SAMPLE_RATE), last = 0, older = 0;
            for (int index = 0; index < SLICE_SAMPLES; index++) { /* Goertzel's recurrence. */
                double next = take.samples[slice * SLICE_SAMPLES + index].left + turn * last - older;
                older = last;
                last = next;
            }
            spectrogram.strength[slice][pitch] = (float)sqrt(fabs(last * last + older * older - turn * last * older));
        }
    }
    free(take.samples);
    return spectrogram;
}

static inline float overlap_of(const Spectrogram *a, const Spectrogram *b) {
    float sum = 0;
    for (int slice = 0; slice < SLICES; slice++) {
        for (int pitch = 0; pitch < PITCHES; pitch++) { sum += a->strength[slice][pitch] * b->strength[slice][pitch]; }
    }
    return sum;
}

/* 1 for the same sound at any volume, 0 for nothing in common. */
static inline float likeness_of(const Spectrogram *a, const Spectrogram *b) {
    return overlap_of(a, b) / sqrtf(overlap_of(a, a) * overlap_of(b, b));
}

static inline float centre_hz_of(const Spectrogram *spectrogram) {
    float sum = 0;
    for (int slice = 0; slice < SLICES; slice++) {
        for (int pitch = 0; pitch < PITCHES; pitch++) {
            sum += (float)pitch * spectrogram->strength[slice][pitch] * spectrogram->strength[slice][pitch];
        }
    }
    return hz_of_pitch(sum / overlap_of(spectrogram, spectrogram));
}
