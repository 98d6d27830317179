/* Reads a piece's chords and patterns, and writes them out as one list of notes. */
#include "audio/music.h"

#include "content/json_reader.h"

#include <stdlib.h>
#include <string.h>

enum { SECTION_BARS_MAX = 64, BARS_MAX = 256, TRACKS_MAX = 24, STEPS_MAX = 32, OCTAVE = 12, TRIAD = 3 };
enum { CONCERT_A = 57 }; /* Instruments are written at A4. Pitches count semitones from C0. */

static const float SOFT_GAIN = 0.45F;

typedef struct {
    const char *suffix;
    int tones[4], tone_count;
} ChordKind;

static const ChordKind CHORD_KINDS[] = {
    {"", {0, 4, 7}, 3},      {"m", {0, 3, 7}, 3},      {"dim", {0, 3, 6}, 3},      {"sus", {0, 5, 7}, 3},
    {"7", {0, 4, 7, 10}, 4}, {"m7", {0, 3, 7, 10}, 4}, {"maj7", {0, 4, 7, 11}, 4},
};

typedef struct {
    int root;
    const ChordKind *kind;
} Chord;

/* The piece's bars, in the order in which they are played. */
typedef struct {
    struct {
        Chord chord;
        char section; /* Its letter; 0 in a piece without sections. */
        int place;    /* Within that. */
    } bars[BARS_MAX];
    int count;
} Score;

typedef struct {
    MusicPiece *piece;
    int capacity;
    Note note;  /* The track's settings, at the present step. */
    int lowest; /* Chords are played in the octave above this pitch. */
    int tied;   /* The notes from this one on are still sounding. */
} Writer;

/* Reads a letter with its sharp or flat, and returns what follows, or NULL. */
static const char *read_pitch_class(const char *text, int *pitch) {
    static const int NATURALS[] = {9, 11, 0, 2, 4, 5, 7};
    if (text[0] < 'A' || text[0] > 'G') { return NULL; }
    int shift = (text[1] == '#') - (text[1] == 'b');
    *pitch = NATURALS[text[0] - 'A'] + shift;
    return text + (shift ? 2 : 1);
}

/* Reads a note such as F#4, and returns what follows, or NULL. */
static const char *read_pitch(const char *text, int *pitch) {
    const char *octave = read_pitch_class(text, pitch);
    if (!octave || *octave < '0' || *octave > '8') { return NULL; }
    *pitch += OCTAVE * (*octave - '0');
    return octave + 1;
}

static Chord read_chord(Json json) {
    int root = 0;
    const char *text = json_text(json, NULL), *suffix = read_pitch_class(text, &root);
    for (size_t index = 0; suffix && index < COUNT_OF(CHORD_KINDS); index++) {
        if (strcmp(suffix, CHORD_KINDS[index].suffix) == 0) { return (Chord){root, &CHORD_KINDS[index]}; }
    }
    json_fail(json, "\"%s\" is not a chord such as C, F#m, Bb7, Am7, Fmaj7, Dsus or Bdim", text);
    return (Chord){0, CHORD_KINDS};
}

static void write_note(Writer *writer, int pitch, float gain) {
    MusicPiece *piece = writer->piece;
    if (piece->note_count == writer->capacity) {
        writer->capacity = 2 * writer->capacity + 256;
        piece->notes = reallocate(piece->notes, (size_t)writer->capacity, sizeof(Note));
    }
    Note note = writer->note;
    note.semitones += (float)(pitch - CONCERT_A);
    note.gain *= gain;
    piece->notes[piece->note_count++] = note;
}

static int in_range(const Writer *writer, int pitch) {
    return writer->lowest + ((pitch - writer->lowest) % OCTAVE + OCTAVE) % OCTAVE;
}

static bool write_step(Writer *writer, const char *word, size_t size, Chord chord) {
    MusicPiece *piece = writer->piece;
    int sign = size == 1 ? word[0] : 0, pitch = 0;
    if (sign == '-') {
        for (int index = writer->tied; index < piece->note_count; index++) {
            piece->notes[index].length += writer->note.length;
        }
        return true;
    }
    writer->tied = piece->note_count;
    writer->note.is_pitched = sign != 'x' && sign != 'o';
    if (!writer->note.is_pitched) {
        write_note(writer, CONCERT_A, sign == 'x' ? 1 : SOFT_GAIN);
    } else if (sign == 'c') {
        for (int tone = 0; tone < chord.kind->tone_count; tone++) {
            write_note(writer, in_range(writer, chord.root + chord.kind->tones[tone]), 1);
        }
    } else if (sign >= '1' && sign <= '9') {
        int tone = sign - '1';
        write_note(writer, in_range(writer, chord.root) + chord.kind->tones[tone % TRIAD] + tone / TRIAD * OCTAVE, 1);
    } else if (read_pitch(word, &pitch) == word + size) {
        write_note(writer, pitch, 1);
    } else {
        return sign == '.';
    }
    return true;
}

static const char *skip_spaces(const char *text) { return text + strspn(text, " "); }
static const char *next_word(const char *word) { return skip_spaces(word + strcspn(word, " ")); }

static void write_bar(Writer *writer, Json json, int bar, Chord chord) {
    const char *word = skip_spaces(json_text(json, NULL));
    int steps = 0;
    for (const char *counted = word; *counted; counted = next_word(counted)) { steps++; }
    if (steps < 1 || steps > STEPS_MAX) {
        json_fail(json, "a bar has 1 to %d steps, not %d", STEPS_MAX, steps);
        return;
    }
    writer->note.length = 1 / (float)steps;
    for (int step = 0; step < steps; step++, word = next_word(word)) {
        size_t size = strcspn(word, " ");
        writer->note.start = (float)bar + (float)step / (float)steps;
        if (!write_step(writer, word, size, chord)) {
            json_fail(json, "\"%.*s\" is not a step: use a note such as F#4, a digit, c, x, o, - or .", (int)size,
                      word);
        }
    }
}

static Json section_of(Json root, char letter) {
    static const char LETTERS[][2] = {"A", "B", "C", "D", "E", "F", "G", "H", "I"};
    return letter ? json_at(json_at(root, "sections"), LETTERS[letter - 'A']) : root;
}

static void read_section(Score *score, Json root, char letter) {
    Json chords = json_list(section_of(root, letter), "chords", 1, SECTION_BARS_MAX);
    if (score->count + chords.count > BARS_MAX) {
        json_fail(json_at(root, "form"), "a piece has at most %d bars", BARS_MAX);
        return;
    }
    for (int place = 0; place < chords.count; place++, score->count++) {
        score->bars[score->count].chord = read_chord(json_item(chords, place));
        score->bars[score->count].section = letter;
        score->bars[score->count].place = place;
    }
}

/* Empty when there are none, or after an error. */
static const char *read_letters(Json object, const char *key) {
    const char *letters = json_text_or(object, key, "");
    if (!letters[strspn(letters, "ABCDEFGHI")]) { return letters; }
    json_fail(json_at(object, key), "sections are named by the letters A to I");
    return "";
}

static void read_score(Score *score, Json root) {
    const char *form = read_letters(root, "form");
    if (!*form) { read_section(score, root, 0); }
    for (; *form; form++) { read_section(score, root, *form); }
}

static void write_track(Writer *writer, Json root, Json track, const Bank *bank, const Score *score) {
    const char *instrument = json_text(track, "instrument");
    Note *note = &writer->note;
    note->instrument = bank_find(bank, "instrument.%s", instrument);
    if (!note->instrument) { json_fail(json_at(track, "instrument"), "no sound is named instrument.%s", instrument); }
    note->gain = json_float_or(track, "gain", 0, 2, 1);
    note->pan = json_float_or(track, "pan", -1, 1, 0);
    note->semitones = json_float_or(track, "transpose", -36, 36, 0);
    note->from = json_int_or(track, "from", 0, INTENSITY_MAX, 0);
    note->until = json_int_or(track, "until", note->from, INTENSITY_MAX, INTENSITY_MAX);
    const char *rest = read_pitch(json_text_or(track, "lowest", "G3"), &writer->lowest);
    if (!rest || *rest) { json_fail(json_at(track, "lowest"), "expected a note such as G3"); }

    writer->tied = writer->piece->note_count;
    const char *played_in = read_letters(track, "in");
    for (int bar = 0; bar < score->count; bar++) {
        char section = score->bars[bar].section;
        if (*played_in && !strchr(played_in, section)) {
            writer->tied = writer->piece->note_count;
            continue;
        }
        Json bars = json_has(track, "bars") ? json_list(track, "bars", 1, SECTION_BARS_MAX)
                                            : json_list(section_of(root, section), "melody", 1, SECTION_BARS_MAX);
        if (bars.count == 0) { return; }
        write_bar(writer, json_item(bars, score->bars[bar].place % bars.count), bar, score->bars[bar].chord);
    }
}

static int compare_starts(const void *a, const void *b) {
    const Note *first = a, *second = b;
    return (first->start > second->start) - (first->start < second->start);
}

MusicPiece *piece_load(const ContentFile *found, const Bank *bank, Error *error) {
    JsonFile file;
    Json root = json_open_content(&file, found, 1, error);
    MusicPiece *piece = allocate(1, sizeof *piece);
    piece->bar_seconds = 60 / json_float(root, "tempo", 30, 300);
    piece->bar_seconds *= (float)json_int_or(root, "beats", 2, 12, 4);
    piece->hurry = json_float_or(root, "hurry", 0, 25, 0) / 100;
    piece->lift = (float)json_int_or(root, "lift", -OCTAVE, OCTAVE, 0);
    json_copy_text(root, "boss_theme", piece->boss_theme.text, sizeof piece->boss_theme.text, "");

    Score score = {0};
    read_score(&score, root);
    piece->bars = score.count;

    Writer writer = {.piece = piece};
    Json tracks = json_list(root, "tracks", 1, TRACKS_MAX);
    for (int index = 0; index < tracks.count; index++) {
        write_track(&writer, root, json_item(tracks, index), bank, &score);
    }
    if (!json_close(&file)) {
        piece_destroy(piece);
        return NULL;
    }
    if (piece->notes) { qsort(piece->notes, (size_t)piece->note_count, sizeof(Note), compare_starts); }
    return piece;
}

void piece_destroy(MusicPiece *piece) {
    if (piece) { free(piece->notes); }
    free(piece);
}
