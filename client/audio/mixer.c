#include "audio/mixer.h"

#include <string.h>

static const float STEAL_SECONDS = 0.008F, VOLUME_SECONDS = 0.06F, LIMITER_RELEASE_SECONDS = 0.15F;

static void admit(Bus *bus, const Voice *newcomer) {
    Voice *vacant = NULL, *faintest = NULL;
    int sounding = 0;
    for (Voice *voice = bus->voices; voice < bus->voices + BUS_SLOTS; voice++) {
        if (!voice->alive) {
            vacant = voice;
        } else if (voice->fade_step == 0) {
            sounding++;
            if (!faintest || voice_weight(voice) < voice_weight(faintest)) { faintest = voice; }
        }
    }
    if (!vacant) { return; }
    if (faintest && sounding >= BUS_VOICES) {
        if (voice_weight(faintest) > voice_weight(newcomer)) { return; }
        voice_stop(faintest, STEAL_SECONDS);
    }
    *vacant = *newcomer;
}

void mixer_play(Mixer *mixer, BusKind bus, const Sound *sound, Playing playing) {
    if (!sound) { return; }
    playing.semitones += random_between(&mixer->random, -sound->vary, sound->vary);
    for (int index = 0; index < sound->layer_count; index++) {
        Voice voice = voice_start(sound, &sound->layers[index], playing, (uint32_t)random_bits(&mixer->random));
        admit(&mixer->buses[bus], &voice);
    }
}

void mixer_stop(Mixer *mixer, BusKind bus, uint64_t tag, float seconds) {
    for (int index = 0; index < BUS_SLOTS; index++) {
        Voice *voice = &mixer->buses[bus].voices[index];
        if (voice->alive && (tag == 0 || voice->tag == tag)) { voice_stop(voice, seconds); }
    }
}

static void add_bus(Bus *bus, Stereo *mix, float *to_reverb) {
    if (bus->held && bus->gain == 0) { return; }
    float from = bus->gain;
    bus->gain = approach(from, bus->held ? 0 : bus->volume, BLOCK_SECONDS / VOLUME_SECONDS);
    float step = (bus->gain - from) / BLOCK_SAMPLES;
    for (Voice *voice = bus->voices; voice < bus->voices + BUS_SLOTS; voice++) {
        float samples[BLOCK_SAMPLES];
        if (!voice->alive || !voice_render(voice, samples)) { continue; }
        float left = voice->left, right = voice->right, reverb = voice->reverb;
        for (int index = 0; index < BLOCK_SAMPLES; index++) {
            float sample = samples[index] * (from + step * (float)index);
            mix[index].left += sample * left;
            mix[index].right += sample * right;
            to_reverb[index] += sample * reverb;
        }
    }
}

/* The share that a block must lose to fit under the ceiling. */
static float excess_of(const Stereo *block) {
    float peak = MIXER_CEILING;
    for (int index = 0; index < BLOCK_SAMPLES; index++) {
        peak = MAX(peak, MAX(fabsf(block[index].left), fabsf(block[index].right)));
    }
    return 1 - MIXER_CEILING / peak;
}

/* Both ends of the ramp over a block are low enough for that block, so no sample is ever cut off. */
static void limit(Mixer *mixer, const Stereo *mix, Stereo *out) {
    float excess = excess_of(mix), from = mixer->reduction;
    float released = from > 1e-6F ? from * (1 - BLOCK_SECONDS / LIMITER_RELEASE_SECONDS) : 0;
    mixer->reduction = MAX(released, MAX(excess, mixer->ahead_excess));
    for (int index = 0; index < BLOCK_SAMPLES; index++) {
        float gain = 1 - lerp(from, mixer->reduction, (float)index / BLOCK_SAMPLES);
        out[index] = (Stereo){mixer->ahead[index].left * gain, mixer->ahead[index].right * gain};
    }
    memcpy(mixer->ahead, mix, sizeof mixer->ahead);
    mixer->ahead_excess = excess;
}

void mixer_render(Mixer *mixer, Stereo out[BLOCK_SAMPLES]) {
    Stereo mix[BLOCK_SAMPLES] = {0};
    float to_reverb[BLOCK_SAMPLES] = {0};
    for (int bus = 0; bus < BUS_COUNT; bus++) { add_bus(&mixer->buses[bus], mix, to_reverb); }
    reverb_add(&mixer->reverb, to_reverb, mix);
    limit(mixer, mix, out);
}
