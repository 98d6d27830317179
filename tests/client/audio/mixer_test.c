#include "listening.h"

#include "audio/mixer.h"

enum { BLOCKS = 1500 };

/* So low that it moves by under 0.006 a sample at full scale: any click stands out. */
static const Sound HUM = {
    .layer_count = 1, .layers = {{.hz = 40, .to_hz = 40, .gain = 1, .attack = 0.01F, .hold = 0.4F, .decay = 0.02F}}};
static Mixer mixer;
static Stereo out[BLOCKS * BLOCK_SAMPLES];

static int reset(void **state __attribute__((unused))) {
    mixer = (Mixer){0};
    mixer.buses[BUS_FIGHT].volume = mixer.buses[BUS_FIGHT].gain = 1;
    return 0;
}

static Levels run(void (*before_block)(int block)) {
    for (int block = 0; block < BLOCKS; block++) {
        before_block(block);
        mixer_render(&mixer, out + block * BLOCK_SAMPLES);
    }
    return levels_of(out, BLOCKS * BLOCK_SAMPLES);
}

static void interrupt_hums(int block) {
    if (block % 400 == 0) { mixer_play(&mixer, BUS_FIGHT, &HUM, (Playing){.gain = 1, .tag = 7}); }
    if (block == 505) { mixer_stop(&mixer, BUS_FIGHT, 7, 0.01F); }
    mixer.buses[BUS_FIGHT].held = block > 855 && block < 950;
    mixer.buses[BUS_FIGHT].volume = block > 1255 ? 0 : 1;
}

TEST(starts_ends_stops_pauses_and_volume_changes_do_not_click) {
    Levels levels = run(interrupt_hums);
    assert_true(levels.peak > 0.6F);
    assert_true(levels.jump < 0.006F);
    assert_true(levels_of(out + 520 * BLOCK_SAMPLES, 200 * BLOCK_SAMPLES).peak < 1e-6F);
}

/* A loud voice is stolen by each of a row of louder ones, which all wait, so that only the theft is heard. */
static void steal_a_hum(int block) {
    if (block == 0) { mixer_play(&mixer, BUS_FIGHT, &HUM, (Playing){.gain = 0.9F}); }
    for (int index = 0; block == 99 && index < BUS_SLOTS * 2; index++) {
        mixer_play(&mixer, BUS_FIGHT, &HUM, (Playing){.gain = 1, .delay = 8});
    }
}

TEST(a_stolen_voice_fades_without_a_click) {
    assert_true(run(steal_a_hum).jump < 0.006F);
    assert_true(levels_of(out + 99 * BLOCK_SAMPLES, BLOCK_SAMPLES).peak > 0.5F);
    assert_true(levels_of(out + 110 * BLOCK_SAMPLES, 100 * BLOCK_SAMPLES).peak < 1e-6F);
}

static void pile_up_hums(int block) {
    for (int index = 0; block % 200 == 0 && index < 30; index++) {
        mixer_play(&mixer, BUS_FIGHT, &HUM, (Playing){.gain = 1, .semitones = (float)index / 10});
    }
}

TEST(the_limiter_holds_twenty_times_full_scale_under_the_ceiling) {
    Levels levels = run(pile_up_hums);
    assert_float_equal(levels.peak, MIXER_CEILING, 0.001F);
    assert_true(levels.jump < 0.04F);
}

static void play_extremes(int block) {
    static Random random;
    static const float HZ[] = {20, 440, 16000};
    Sound sound = {.reverb = 1, .layer_count = 1};
    sound.layers[0] = (Layer){.wave = (Wave)random_below(&random, WAVE_NOISE + 1),
                              .hz = HZ[random_below(&random, 3)],
                              .to_hz = HZ[random_below(&random, 3)],
                              .gain = 1,
                              .attack = 0.002F,
                              .decay = 0.05F,
                              .filter = (Filter)random_below(&random, FILTER_HIGH + 1),
                              .cutoff = HZ[random_below(&random, 3)],
                              .to_cutoff = HZ[random_below(&random, 3)],
                              .resonance = block % 2 ? 12 : 0.5F,
                              .drive = block % 3 ? 0 : 20,
                              .wobble_hz = 100,
                              .vibrato = 12};
    mixer_play(&mixer, BUS_FIGHT, &sound, (Playing){.gain = 2, .semitones = random_between(&random, -90, 90)});
}

TEST(layers_at_the_ends_of_their_ranges_stay_finite_and_under_the_ceiling) {
    assert_float_equal(run(play_extremes).peak, MIXER_CEILING, 0.001F);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(starts_ends_stops_pauses_and_volume_changes_do_not_click, reset),
        cmocka_unit_test_setup(a_stolen_voice_fades_without_a_click, reset),
        cmocka_unit_test_setup(the_limiter_holds_twenty_times_full_scale_under_the_ceiling, reset),
        cmocka_unit_test_setup(layers_at_the_ends_of_their_ranges_stay_finite_and_under_the_ceiling, reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
