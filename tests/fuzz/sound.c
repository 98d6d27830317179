/* The files of sounds and music, each alone. */
#include "fuzz/fuzz.h"

#include "audio/music.h"

#define SUBJECT "subject.json"

static void run_sounds(const uint8_t *data, size_t size) {
    Error error;
    Bank bank = {0};
    scratch_write(SUBJECT, data, size);
    ContentFile file = content_file_at(SUBJECT);
    require_of_seed(bank_add_file(&bank, &file, &error), &error);
    bank_free(&bank);
}

static void run_music(const uint8_t *data, size_t size) {
    static Bank bank;
    Error error;
    if (bank.count == 0) { require(bank_load(&bank, fuzz_folders(NULL), &error), error.text); }
    scratch_write(SUBJECT, data, size);
    ContentFile file = content_file_at(SUBJECT);
    MusicPiece *piece = piece_load(&file, &bank, &error);
    require_of_seed(piece, &error);
    piece_destroy(piece);
}

static void sow_sounds(void) { seed_add_files("tests/fuzz/seeds/sounds/*"); }
static void sow_music(void) { seed_add_files("assets/music/*.json"); }

const FuzzTarget SOUNDS_TARGET = {"sounds", sow_sounds, run_sounds, mutate_text, 2000, MILLION};
const FuzzTarget MUSIC_TARGET = {"music", sow_music, run_music, mutate_text, 3000, MILLION};
