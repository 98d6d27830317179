/* A piece from assets/music/, and the sequencer that plays it. docs/sound.md describes the notation. */
#pragma once

#include "audio/mixer.h"

/* 0 is calm. From 1 up a boss is on the field. */
enum { INTENSITY_MAX = 3 };

typedef struct {
    float start, length; /* In bars. */
    const Sound *instrument;
    float semitones, gain, pan;
    int from, until; /* The intensities at which it is played. */
} Note;

typedef struct {
    float bar_seconds;
    int bars;
    Note *notes; /* In order of their start. */
    int note_count;
} MusicPiece;

/* The bank must outlive the piece. NULL on failure. */
MusicPiece *piece_load(const char *path, const Bank *bank, Error *error);
void piece_destroy(MusicPiece *piece);

/* Starts zeroed but for `piece`, which may be NULL. */
typedef struct {
    MusicPiece *piece;
    double bar;
    int next_note;
} Sequencer;

/* Starts the notes of the next block. */
void sequencer_step(Sequencer *sequencer, int intensity, Mixer *mixer);
