#include "audio/voice.h"

#include <string.h>

static const float PI = 3.14159265F;
static const float STEP_MAX = 0.42F; /* Turns a sample: just short of where a tone folds back. */

/* Near the modes of a struck bar. The second beats against the first, which makes it shimmer. */
static const struct {
    float ratio, gain, damping;
} PARTIALS[METAL_PARTIALS] = {
    {1, 0.42F, 0}, {1.004F, 0.16F, 0}, {2.76F, 0.26F, 1.5F}, {4.07F, 0.14F, 3}, {5.4F, 0.12F, 5}};

static float ratio_of(float semitones) { return exp2f(semitones / 12); }
static float glide(float from, float to, float share) { return from * powf(to / from, share); }
static float life_of(const Layer *layer) { return layer->attack + layer->hold + layer->decay; }

Voice voice_start(const Sound *sound, const Layer *layer, Playing playing, uint32_t seed) {
    float angle = (CLAMP(playing.pan + layer->pan, -1, 1) + 1) * PI / 4;
    Voice voice = {.alive = true,
                   .layer = *layer,
                   .tag = playing.tag,
                   .left = cosf(angle),
                   .right = sinf(angle),
                   .reverb = sound->reverb,
                   .age = -playing.delay - layer->delay,
                   .fade = 1,
                   .noise = seed};
    Layer *own = &voice.layer;
    float ratio = ratio_of(playing.semitones);
    own->gain *= playing.gain;
    own->hz *= ratio;
    own->to_hz *= ratio;
    own->cutoff *= ratio;
    own->to_cutoff *= ratio;
    if (own->stretch == STRETCH_ATTACK) { own->attack = MAX(own->attack, playing.length - own->delay); }
    if (own->stretch == STRETCH_HOLD) { own->hold = MAX(own->hold, playing.length - own->attack); }
    if (own->sweep == 0) { own->sweep = life_of(own); }
    for (int index = 0; index < METAL_PARTIALS; index++) { voice.partials[index] = vec(1, 0); }
    return voice;
}

void voice_stop(Voice *voice, float seconds) {
    voice->alive = voice->alive && voice->age > 0;
    voice->fade_step = MAX(voice->fade_step, BLOCK_SECONDS / seconds);
}

static float envelope_at(const Layer *layer, float age) {
    if (age < layer->attack) { return age / layer->attack; }
    float left = CLAMP((life_of(layer) - age) / layer->decay, 0, 1);
    return left * left * left;
}

float voice_weight(const Voice *voice) {
    return voice->layer.gain * envelope_at(&voice->layer, MAX(voice->age, voice->layer.attack));
}

/* A point that turns on a circle costs far less than a sine for each sample. */
static void add_sine(Vec *point, float step, float gain, float *out) {
    if (step >= STEP_MAX) { return; }
    Vec turn = vec(cosf(2 * PI * step), sinf(2 * PI * step)), at = vec_direction(*point, vec(1, 0));
    for (int index = 0; index < BLOCK_SAMPLES; index++) {
        at = vec_rotate(at, turn);
        out[index] += at.y * gain;
    }
    *point = at;
}

/* Its edge is rounded over two samples, or high notes would alias. */
static inline float saw_at(float phase, float step) {
    float saw = 2 * phase - 1;
    if (phase < step) { return saw + (1 - phase / step) * (1 - phase / step); }
    if (phase > 1 - step) { return saw - (1 + (phase - 1) / step) * (1 + (phase - 1) / step); }
    return saw;
}

static inline float wrapped(float phase) { return phase >= 1 ? phase - 1 : phase; }

static void write_shape(Voice *voice, float step, float *out) {
    Wave wave = voice->layer.wave;
    float phase = voice->phase;
    for (int index = 0; index < BLOCK_SAMPLES; index++) {
        phase = wrapped(phase + step);
        float sample = wave == WAVE_TRIANGLE ? 4 * fabsf(phase - 0.5F) - 1 : saw_at(phase, step);
        out[index] = wave == WAVE_SQUARE ? sample - saw_at(wrapped(phase + 0.5F), step) : sample;
    }
    voice->phase = phase;
}

static void oscillate(Voice *voice, float step, float *out) {
    memset(out, 0, BLOCK_SAMPLES * sizeof *out);
    switch (voice->layer.wave) {
    case WAVE_SINE: add_sine(&voice->partials[0], step, 1, out); break;
    case WAVE_METAL:
        for (int index = 0; index < METAL_PARTIALS; index++) {
            float gain = PARTIALS[index].gain * expf(-PARTIALS[index].damping * voice->age / life_of(&voice->layer));
            add_sine(&voice->partials[index], step * PARTIALS[index].ratio, gain, out);
        }
        break;
    case WAVE_NOISE:
        for (int index = 0; index < BLOCK_SAMPLES; index++) {
            voice->noise = voice->noise * 1664525U + 1013904223U;
            out[index] = (float)(voice->noise >> 8) / (1 << 23) - 1;
        }
        break;
    default: write_shape(voice, MIN(step, STEP_MAX), out);
    }
}

static void saturate(float drive, float *samples) {
    for (int index = 0; index < BLOCK_SAMPLES; index++) {
        samples[index] *= (1 + drive) / (1 + drive * fabsf(samples[index]));
    }
}

/* A trapezoidal state-variable filter, which stays stable while its cutoff moves. */
static void filter(Voice *voice, float cutoff, float *samples) {
    Filter kind = voice->layer.filter;
    float slope = tanf(PI * MIN(cutoff / SAMPLE_RATE, STEP_MAX)), damping = 1 / voice->layer.resonance;
    float scale = 1 / (1 + slope * (slope + damping));
    float band_memory = voice->band, low_memory = voice->low;
    for (int index = 0; index < BLOCK_SAMPLES; index++) {
        float band = scale * band_memory + scale * slope * (samples[index] - low_memory);
        float low = low_memory + slope * band;
        band_memory = 2 * band - band_memory;
        low_memory = 2 * low - low_memory;
        samples[index] = kind == FILTER_LOW ? low : kind == FILTER_BAND ? band : samples[index] - damping * band - low;
    }
    voice->band = band_memory;
    voice->low = low_memory;
}

bool voice_render(Voice *voice, float out[BLOCK_SAMPLES]) {
    const Layer *layer = &voice->layer;
    voice->age += BLOCK_SECONDS;
    if (voice->age <= 0) { return false; }
    float swept = MIN(voice->age / layer->sweep, 1), wobble = sine_of_turns(voice->age * layer->wobble_hz);
    oscillate(voice, glide(layer->hz, layer->to_hz, swept) * ratio_of(wobble * layer->vibrato) / SAMPLE_RATE, out);
    if (layer->drive > 0) { saturate(layer->drive, out); }
    if (layer->filter != FILTER_NONE) { filter(voice, glide(layer->cutoff, layer->to_cutoff, swept), out); }

    voice->fade = MAX(voice->fade - voice->fade_step, 0);
    float level = layer->gain * envelope_at(layer, voice->age) * voice->fade * (1 - layer->tremolo * (1 - wobble) / 2);
    float from = voice->level, step = (level - from) / BLOCK_SAMPLES;
    for (int index = 0; index < BLOCK_SAMPLES; index++) { out[index] *= from + step * (float)index; }
    voice->level = level;
    voice->alive = voice->fade > 0 && voice->age < life_of(layer);
    return true;
}
