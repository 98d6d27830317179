#include "listening.h"

#include "audio/music.h"
#include "core/text.h"
#include "platform/log.h"

#include <SDL.h>

static const char *const PIECES[] = {"title", "tutorial", "forge", "ember", "deep", "axis", "mirror"};
static Bank bank;

static MusicPiece *load_tracks(const char *chords, const char *track, Error *error) {
    Path folder = scratch_folder();
    Path text = path_format("{\"version\": 1, \"tempo\": 120, \"chords\": [%s], \"tracks\": [{%s}]}", chords, track);
    ContentFile file = content_file_at(scratch_file(&folder, "tune.json", text.text).text);
    return piece_load(&file, &bank, error);
}

static const char *const THEMES[] = {"forgemaster", "cinder", "undertow", "fulcrum", "janus"};

static MusicPiece *load_built_in(const char *name) {
    Error error;
    ContentFile file = content_find(built_in_folders(), path_format("assets/music/%s.json", name).text);
    MusicPiece *piece = piece_load(&file, &bank, &error);
    if (!piece) { fail_msg("%s", error.text); }
    return piece;
}

TEST(every_piece_loads_and_has_at_least_sixteen_bars) {
    for (size_t index = 0; index < COUNT_OF(PIECES); index++) {
        MusicPiece *piece = load_built_in(PIECES[index]);
        assert_true(piece && piece->bars >= 16);
        piece_destroy(piece);
    }
}

/* A phase of -1 is no boss. */
static float loudness_of(const char *piece, int phase, Volumes volumes) {
    static const Enemy boss = {.boss = true, .phase_count = 3};
    static Frame frame = {.run = RUN_FIGHTING};
    frame.boss = (BossBars){.enemy = phase < 0 ? NULL : &boss, .phase = phase};
    Audio *audio = audio_open_offline(built_in_folders());
    audio_set_volumes(audio, volumes);
    audio_choose_music(audio, piece);
    frame.tick = 10 * TICKS_PER_SECOND; /* Under way, so that the phase is no news. */
    audio_follow(audio, &frame, vec(0, 0));
    float loudness = hear(audio, 3).both;
    audio_close(audio);
    return loudness;
}

TEST(each_stages_music_grows_with_the_phase) {
    for (size_t index = 1; index < COUNT_OF(PIECES); index++) {
        float before = 0.01F;
        for (int phase = -1; phase < 3; phase++) {
            float now = loudness_of(PIECES[index], phase, VOLUMES_DEFAULT);
            if (now < before * 1.01F) { fail_msg("%s, phase %d: %f after %f", PIECES[index], phase, now, before); }
            before = now;
        }
    }
}

TEST(each_boss_has_a_theme_of_ninety_seconds_that_quickens_and_changes_key) {
    for (size_t index = 0; index < COUNT_OF(THEMES); index++) {
        MusicPiece *stage = load_built_in(PIECES[index + 2]), *theme = load_built_in(THEMES[index]);
        assert_string_equal(stage->boss_theme.text, THEMES[index]);
        assert_true((float)theme->bars * piece_bar_seconds(theme, INTENSITY_MAX) >= 90);
        assert_true(piece_bar_seconds(theme, INTENSITY_MAX) < piece_bar_seconds(theme, 1) && theme->lift > 0);
        piece_destroy(stage);
        piece_destroy(theme);
    }
}

TEST(a_theme_takes_over_only_while_a_boss_is_on_the_field) {
    assert_float_equal(loudness_of("forge", 0, VOLUMES_DEFAULT), loudness_of("forgemaster", 0, VOLUMES_DEFAULT), 0);
    assert_true(loudness_of("forge", -1, VOLUMES_DEFAULT) < 0.8F * loudness_of("forgemaster", -1, VOLUMES_DEFAULT));
}

TEST(a_form_orders_the_sections_and_a_track_plays_only_in_its_own) {
    Path folder = scratch_folder();
    const char *text = "{\"version\": 1, \"tempo\": 120, \"form\": \"ABA\", \"sections\": {"
                       "\"A\": {\"chords\": [\"Am\"], \"melody\": [\"B4\"]}, \"B\": {\"chords\": [\"F\", \"G\"]}},"
                       "\"tracks\": [{\"instrument\": \"harp\", \"in\": \"A\"}]}";
    Error error;
    ContentFile file = content_file_at(scratch_file(&folder, "tune.json", text).text);
    MusicPiece *piece = piece_load(&file, &bank, &error);
    assert_true(piece && piece->bars == 4 && piece->note_count == 2 && piece->notes[1].start == 3);
    piece_destroy(piece);
}

static void note_line(void *noted, const char *line) { *(Line *)noted = line_of("%s", line); }

TEST(an_unknown_name_is_warned_of_and_gets_the_default_piece) {
    Line warning = {0};
    log_divert(note_line, &warning);
    float usual = loudness_of("tutorial", 0, VOLUMES_DEFAULT);
    assert_float_equal(loudness_of("no such piece", 0, VOLUMES_DEFAULT), usual, 0);
    assert_float_equal(loudness_of("../player", 0, VOLUMES_DEFAULT), usual, 0);
    assert_float_equal(loudness_of("", 0, VOLUMES_DEFAULT), usual, 0);
    log_divert(NULL, NULL);
    assert_contains(warning.text, ".json is missing; playing ");
}

TEST(music_obeys_the_master_and_its_own_volume) {
    assert_true(loudness_of("title", -1, (Volumes){0, 1, 1}) < 1e-6F);
    assert_true(loudness_of("title", -1, (Volumes){1, 0, 1}) < 1e-6F);
    assert_true(loudness_of("title", -1, (Volumes){1, 1, 0}) > 0.02F);
}

TEST(steps_follow_the_chords_and_ties_cross_bars) {
    Error error;
    MusicPiece *piece = load_tracks(
        "\"Am\", \"F\"", "\"instrument\": \"harp\", \"lowest\": \"A4\", \"bars\": [\"2 . Bb4 4\", \"- 1\"]", &error);
    const float expected[][3] = {{0, 0.25F, 3}, {0.5F, 0.25F, 1}, {0.75F, 0.75F, 12}, {1.5F, 0.5F, 8}};
    assert_true(piece && piece->note_count == COUNT_OF(expected));
    for (size_t index = 0; piece && index < COUNT_OF(expected); index++) {
        assert_float_equal(piece->notes[index].start, expected[index][0], 0);
        assert_float_equal(piece->notes[index].length, expected[index][1], 0);
        assert_float_equal(piece->notes[index].semitones, expected[index][2], 0);
    }
    piece_destroy(piece);
}

TEST(a_piece_repeats) {
    static Mixer mixer = {.buses[BUS_MUSIC].volume = 1};
    Error error;
    Sequencer sequencer = {load_tracks("\"C\"", "\"instrument\": \"kick\", \"bars\": [\". x\"]", &error), 0, 0};
    int beats = 0;
    bool was_loud = false;
    for (int block = 0; block < 6 * SAMPLE_RATE / BLOCK_SAMPLES; block++) {
        Stereo out[BLOCK_SAMPLES];
        sequencer_step(&sequencer, 0, &mixer);
        mixer_render(&mixer, out);
        float peak = levels_of(out, BLOCK_SAMPLES).peak;
        beats += !was_loud && peak > 0.2F;
        was_loud = peak > (was_loud ? 0.001F : 0.2F);
    }
    assert_int_equal(beats, 3);
    piece_destroy(sequencer.piece);
}

TEST(a_bad_piece_is_refused_with_its_file_place_and_cause) {
    static const char *const CASES[][3] = {
        {"\"H\"", "\"instrument\": \"harp\", \"bars\": [\"x\"]", "chords[0]: \"H\" is not a chord"},
        {"\"C\"", "\"instrument\": \"kazoo\", \"bars\": [\"x\"]", "no sound is named instrument.kazoo"},
        {"\"C\"", "\"instrument\": \"harp\", \"bars\": [\"x C9\"]", "bars[0]: \"C9\" is not a step"},
        {"\"C\"", "\"instrument\": \"harp\", \"bars\": [\" \"]", "a bar has 1 to 32 steps"},
        {"\"C\"", "\"instrument\": \"harp\"", "melody"},
        {"\"C\"", "\"instrument\": \"harp\", \"in\": \"verse\"", "in: sections are named by the letters"},
    };
    for (size_t index = 0; index < COUNT_OF(CASES); index++) {
        Error error;
        assert_null(load_tracks(CASES[index][0], CASES[index][1], &error));
        assert_contains(error.text, "tune.json");
        assert_contains(error.text, CASES[index][2]);
    }
}

TEST(a_bad_sound_file_is_named_and_the_others_still_load) {
    Path overlay = scratch_folder();
    scratch_file(
        &overlay, "assets/sounds/players.json",
        "{\"version\": 1, \"sounds\": {\"x\": {\"layers\": [{\"wave\": \"sine\", \"gain\": 9, \"decay\": 1}]}}}");
    Bank modded = {0};
    Error error;
    assert_false(bank_load(&modded, (ContentFolders){built_in_folders().built_in, {overlay.text}}, &error));
    assert_contains(error.text, "players.json");
    assert_contains(error.text, "layers[0].gain");
    assert_null(bank_find(&modded, "x"));
    assert_non_null(bank_find(&modded, "instrument.kick"));
    bank_free(&modded);
}

TEST(without_a_sound_device_the_game_sounds_on_unheard) {
    SDL_setenv("SDL_AUDIODRIVER", "no such driver", 1);
    Audio *audio = audio_open(built_in_folders());
    audio_play(audio, "accept");
    assert_true(hear(audio, 0.2F).peak > 0.02F);
    audio_close(audio);
    assert_false(SDL_WasInit(SDL_INIT_AUDIO));
}

TEST(a_device_is_fed_the_music) {
    Path folder = scratch_folder(), file = path_format("%s/heard.raw", folder.text);
    SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
    SDL_setenv("SDL_DISKAUDIOFILE", file.text, 1);
    Audio *audio = audio_open(built_in_folders());
    audio_choose_music(audio, "title");
    float peak = 0;
    for (int tries = 0; tries < 600 && peak < 0.05F; tries++) {
        SDL_Delay(50);
        Bytes bytes;
        Error error;
        if (!file_read(file.text, 1 << 26, &bytes, &error)) { continue; }
        int count = (int)(bytes.size / sizeof(Stereo));
        peak = count ? levels_of((const void *)bytes.data, count).peak : 0;
        free(bytes.data);
    }
    audio_close(audio);
    assert_true(peak >= 0.05F);
}

int main(void) {
    Error error;
    if (!bank_load(&bank, built_in_folders(), &error)) { fail_msg("%s", error.text); }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_piece_loads_and_has_at_least_sixteen_bars),
        cmocka_unit_test(each_stages_music_grows_with_the_phase),
        cmocka_unit_test(each_boss_has_a_theme_of_ninety_seconds_that_quickens_and_changes_key),
        cmocka_unit_test(a_theme_takes_over_only_while_a_boss_is_on_the_field),
        cmocka_unit_test(a_form_orders_the_sections_and_a_track_plays_only_in_its_own),
        cmocka_unit_test(an_unknown_name_is_warned_of_and_gets_the_default_piece),
        cmocka_unit_test(music_obeys_the_master_and_its_own_volume),
        cmocka_unit_test(steps_follow_the_chords_and_ties_cross_bars),
        cmocka_unit_test(a_piece_repeats),
        cmocka_unit_test(a_bad_piece_is_refused_with_its_file_place_and_cause),
        cmocka_unit_test(a_bad_sound_file_is_named_and_the_others_still_load),
        cmocka_unit_test(without_a_sound_device_the_game_sounds_on_unheard),
        cmocka_unit_test(a_device_is_fed_the_music),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    bank_free(&bank);
    SDL_Quit();
    return failed;
}
