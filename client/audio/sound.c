#include "audio/sound.h"

#include "core/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FILE_SOUNDS_MAX = 512, BANK_SOUNDS_MAX = 2048, BANK_FILES_MAX = 64 };

static const char *const WAVES[] = {"sine", "metal", "triangle", "saw", "square", "noise"};
static const char *const FILTERS[] = {"none", "low", "band", "high"};
static const char *const STRETCHES[] = {"none", "attack", "hold"};
static const float HZ_MIN = 20, HZ_MAX = 16000, SECONDS_MAX = 8;

static Layer read_layer(Json json) {
    Layer layer = {.wave = (Wave)json_choice(json, "wave", WAVES, COUNT_OF(WAVES))};
    layer.hz = json_float_or(json, "hz", HZ_MIN, HZ_MAX, 440);
    layer.to_hz = json_float_or(json, "to_hz", HZ_MIN, HZ_MAX, layer.hz);
    layer.sweep = json_float_or(json, "sweep", 0, SECONDS_MAX, 0);
    layer.gain = json_float(json, "gain", 0, 1);
    layer.pan = json_float_or(json, "pan", -1, 1, 0);
    layer.delay = json_float_or(json, "delay", 0, SECONDS_MAX, 0);
    layer.attack = json_float_or(json, "attack", 0.002F, SECONDS_MAX, 0.002F);
    layer.hold = json_float_or(json, "hold", 0, SECONDS_MAX, 0);
    layer.decay = json_float(json, "decay", 0.02F, SECONDS_MAX);
    layer.stretch = (Stretch)json_choice_or(json, "stretch", STRETCHES, COUNT_OF(STRETCHES), STRETCH_NONE);
    layer.filter = (Filter)json_choice_or(json, "filter", FILTERS, COUNT_OF(FILTERS), FILTER_NONE);
    layer.cutoff = json_float_or(json, "cutoff", HZ_MIN, HZ_MAX, 1000);
    layer.to_cutoff = json_float_or(json, "to_cutoff", HZ_MIN, HZ_MAX, layer.cutoff);
    layer.resonance = json_float_or(json, "resonance", 0.5F, 12, 0.8F);
    layer.drive = json_float_or(json, "drive", 0, 20, 0);
    layer.wobble_hz = json_float_or(json, "wobble_hz", 0, 100, 5.5F);
    layer.vibrato = json_float_or(json, "vibrato", 0, 12, 0);
    layer.tremolo = json_float_or(json, "tremolo", 0, 1, 0);
    return layer;
}

static Sound read_sound(Json json) {
    Sound sound = {0};
    if (snprintf(sound.name, sizeof sound.name, "%s", json.key ? json.key : "") >= SOUND_NAME_SIZE) {
        json_fail(json, "a sound's name has at most %d bytes", SOUND_NAME_SIZE - 1);
    }
    sound.reverb = json_float_or(json, "reverb", 0, 1, 0.15F);
    sound.vary = json_float_or(json, "vary", 0, 12, 0);
    Json layers = json_list(json, "layers", 1, SOUND_LAYERS_MAX);
    sound.layer_count = layers.count;
    for (int index = 0; index < layers.count; index++) { sound.layers[index] = read_layer(json_item(layers, index)); }
    return sound;
}

bool bank_add_file(Bank *bank, const ContentFile *found, Error *error) {
    JsonFile file;
    Json sounds = json_table(json_open_content(&file, found, 1, error), "sounds", 1, FILE_SOUNDS_MAX);
    if (bank->count + sounds.count > BANK_SOUNDS_MAX) {
        json_fail(sounds, "are over the limit of %d sounds in all", BANK_SOUNDS_MAX);
    }
    if (sounds.count) {
        bank->sounds = reallocate(bank->sounds, (size_t)bank->count + (size_t)sounds.count, sizeof(Sound));
    }
    for (int index = 0; index < sounds.count; index++) {
        bank->sounds[bank->count + index] = read_sound(json_item(sounds, index));
    }
    if (!json_close(&file)) { return false; }
    const Sound *read = bank->sounds + bank->count;
    for (int index = 0; index < sounds.count; index++) {
        const Sound *known = bank_find(bank, "%s", read[index].name);
        bank->sounds[known ? known - bank->sounds : bank->count++] = read[index];
    }
    return true;
}

bool bank_load(Bank *bank, ContentFolders folders, Error *error) {
    bool all_read = true;
    ContentFiles files = content_every(folders, "assets/sounds", ".json");
    for (size_t index = 0; index < MIN(files.count, BANK_FILES_MAX); index++) {
        all_read = bank_add_file(bank, &files.items[index], error) && all_read;
    }
    if (files.count > BANK_FILES_MAX) {
        all_read = error_set(error, "%s: is over the limit of %d files of sounds",
                             files.items[BANK_FILES_MAX].path.text, BANK_FILES_MAX);
    }
    free(files.items);
    return all_read;
}

const Sound *bank_find(const Bank *bank, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Line name = line_of_list(format, arguments);
    va_end(arguments);
    for (int index = bank->count - 1; index >= 0; index--) {
        if (strcmp(bank->sounds[index].name, name.text) == 0) { return &bank->sounds[index]; }
    }
    return NULL;
}

void bank_free(Bank *bank) {
    free(bank->sounds);
    *bank = (Bank){0};
}
