/* A piece from assets/music/, and the sequencer that plays it. docs/sound.md describes the notation. */
#pragma once

#include "audio/mixer.h"
#include "content/name.h"

/* 0 is calm. From 1 up a boss is on the field. */
enum { INTENSITY_MAX = 3 };

typedef struct {
    float start, length; /* In bars. */
    const Sound *instrument;
    float semitones, gain, pan;
    bool is_pitched; /* False for a drum, which keeps its pitch when the key changes. */
    int from, until; /* The intensities at which it is played. */
} Note;

typedef struct {
    float bar_seconds;
    float hurry;     /* The share by which each intensity above 1 quickens it. */
    float lift;      /* Semitones by which its key rises at INTENSITY_MAX. */
    Name boss_theme; /* The piece that takes over while a boss is on the field, or empty. */
    int bars;
    Note *notes; /* In order of their start. */
    int note_count;
} MusicPiece;

static inline float piece_bar_seconds(const MusicPiece *piece, int intensity) {
    return piece->bar_seconds / (1 + piece->hurry * (float)MAX(intensity - 1, 0));
}

/* The bank must outlive the piece. NULL on failure. */
MusicPiece *piece_load(const ContentFile *found, const Bank *bank, Error *error);
void piece_destroy(MusicPiece *piece);

/* Starts zeroed but for `piece`, which may be NULL. */
typedef struct {
    MusicPiece *piece;
    double bar;
    int next_note;
} Sequencer;

/* Starts the notes of the next block. */
void sequencer_step(Sequencer *sequencer, int intensity, Mixer *mixer);
