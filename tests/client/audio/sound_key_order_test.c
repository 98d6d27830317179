#include "support/test.h"

#include "audio/music.h"
#include "audio/wind_up.h"
#include "support/key_order.h"

#include <string.h>

static Bank bank_of(ContentFolders folders) {
    Error error;
    Bank bank = {0};
    assert_true(bank_load(&bank, folders, &error));
    return bank;
}

static uint64_t digest_of_sounds(ContentFolders folders, const char *name __attribute__((unused))) {
    Bank bank = bank_of(folders);
    uint64_t digest = 0;
    for (int i = 0; i < bank.count; i++) {
        digest += digest_of(0, bank_find(&bank, "%s", bank.sounds[i].name), sizeof(Sound));
    }
    bank_free(&bank);
    return digest;
}

static uint64_t digest_of_piece(ContentFolders folders, const char *name) {
    Error error;
    Bank bank = bank_of(folders);
    ContentFile file = content_find(folders, path_format("assets/music/%s.json", name).text);
    MusicPiece *piece = piece_load(&file, &bank, &error);
    assert_non_null(piece);
    uint64_t digest = 0;
    for (const Note *note = piece->notes; note < piece->notes + piece->note_count; note++) {
        const float numbers[] = {note->start * piece->bar_seconds,
                                 note->length,
                                 note->semitones,
                                 note->gain,
                                 note->pan,
                                 (float)note->from,
                                 (float)note->until};
        digest = digest_named(note->instrument->name, digest_of(digest, numbers, sizeof numbers));
    }
    piece_destroy(piece);
    bank_free(&bank);
    return digest;
}

TEST(sounds_and_music_are_alike) {
    assert_order_means_nothing("assets/sounds/effects.json", digest_of_sounds);
    assert_order_means_nothing("assets/music/*.json", digest_of_piece);
}

static uint64_t digest_of_wind_ups(ContentFolders folders, const char *level) {
    static Mixer mixer;
    Error error;
    Bank bank = bank_of(folders);
    Content *content = content_load(folders, level, &error);
    assert_non_null(content);
    uint64_t digest = 0;
    for (const Action *action = content->actions; action < content->actions + content->action_count; action++) {
        Cue cue = {.enemy = &content->enemies[action->enemy], .action = action, .harm = action_first_harm(action)};
        memset(&mixer, 0, sizeof mixer);
        wind_up_play(&mixer, &bank, content, &cue, (Playing){.gain = 1});
        for (int slot = 0; slot < BUS_SLOTS; slot++) {
            const Voice *voice = &mixer.buses[BUS_FIGHT].voices[slot];
            if (!voice->alive) { continue; }
            digest += digest_named(action->name.text, digest_of(0, &voice->layer, sizeof voice->layer));
        }
    }
    content_destroy(content);
    bank_free(&bank);
    return digest;
}

TEST(wind_ups_sound_alike) { assert_order_means_nothing("levels/*.tmx", digest_of_wind_ups); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sounds_and_music_are_alike),
        cmocka_unit_test(wind_ups_sound_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
