/* Sounds as data, from assets/sounds/. Times are in seconds. docs/sound.md describes each field. */
#pragma once

#include "content/content.h"
#include "content/content_files.h"

enum { SOUND_LAYERS_MAX = 8, SOUND_NAME_SIZE = 64 };

typedef enum { WAVE_SINE, WAVE_METAL, WAVE_TRIANGLE, WAVE_SAW, WAVE_SQUARE, WAVE_NOISE } Wave;
typedef enum { FILTER_NONE, FILTER_LOW, FILTER_BAND, FILTER_HIGH } Filter;

/* Which part of a layer takes on the length of the wind-up or note that it is played for. */
typedef enum { STRETCH_NONE, STRETCH_ATTACK, STRETCH_HOLD } Stretch;

typedef struct {
    Wave wave;
    float hz, to_hz;
    float sweep; /* How long pitch and cutoff take to arrive; 0 for the layer's whole life. */
    float gain, pan;
    float delay, attack, hold, decay;
    Stretch stretch;
    Filter filter;
    float cutoff, to_cutoff, resonance;
    float drive;
    float wobble_hz, vibrato, tremolo;
} Layer;

typedef struct {
    char name[SOUND_NAME_SIZE];
    float reverb;
    float vary; /* Semitones by which each playing may differ. */
    Layer layers[SOUND_LAYERS_MAX];
    int layer_count;
} Sound;

/* Starts zeroed. Adding to it moves its sounds. */
typedef struct {
    Sound *sounds;
    int count;
} Bank;

/* Adds a file's sounds, which hide earlier ones of the same name. A bad file adds nothing. */
bool bank_add_file(Bank *bank, const ContentFile *found, Error *error);

/* Adds all the game's files. A bad one is passed over, and the error is that of the last such. */
bool bank_load(Bank *bank, ContentFolders folders, Error *error);

/* NULL when there is none. */
PRINTF_LIKE(2, 3) const Sound *bank_find(const Bank *bank, const char *format, ...);

void bank_free(Bank *bank);
