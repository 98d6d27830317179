/* Flashing, measured in the pixels of every frame while four bots play. */
#include "flash_meter.h"
#include "walk.h"

enum { THREE_FLASHES = 6, NO_FLASH = 1 }; /* Changes within a second. */
enum { GLIMPSE_SECONDS = 3, ENTRANCE_SECONDS = 6, STRETCH_SECONDS = 8 };

static FlashMeter meter;
static uint32_t picture[METER_PIXELS];
static bool sweeps;

static void reset_meter(void) { memset(&meter, 0, sizeof meter); }

/* Two seconds of a grey screen in which `area` takes each colour in turn, `rate` times a second. */
static int changes_of_strobe(SDL_Rect area, uint32_t on, uint32_t off, int rate) {
    reset_meter();
    for (int frame = 0; frame < 2 * TICKS_PER_SECOND; frame++) {
        uint32_t color = frame % (TICKS_PER_SECOND / rate) < 3 ? on : off;
        for (int i = 0; i < METER_PIXELS; i++) {
            picture[i] = SDL_PointInRect(&(SDL_Point){i % METER_WIDTH, i / METER_WIDTH}, &area) ? color : 0x303030;
        }
        flash_meter_see(&meter, picture);
    }
    return flash_meter_changes(&meter);
}

TEST(the_meter_keeps_to_the_thresholds_of_rate_area_and_luminance) {
    SDL_Rect over = {51, 33, 25, 18}, under = {51, 33, 23, 18};
    assert_int_equal(changes_of_strobe(over, 0x606060, 0, 3), THREE_FLASHES);
    assert_int_equal(changes_of_strobe(over, 0x606060, 0, 4), 8);
    assert_int_equal(changes_of_strobe(under, 0xFFFFFF, 0, 4), 0);
    assert_int_equal(changes_of_strobe(over, 0x585858, 0, 4), 0);
    assert_int_equal(changes_of_strobe(over, 0xFFFFFF, 0xEAEAEA, 4), 0);
    assert_int_equal(changes_of_strobe(over, 0x900000, 0x404040, 4), 8);
    assert_int_equal(meter.most_sharp[FLASH_GENERAL], 0);
}

TEST(the_meter_counts_halves_that_swap_although_their_mean_is_steady) {
    reset_meter();
    for (int frame = 0; frame < 2 * TICKS_PER_SECOND; frame++) {
        for (int i = 0; i < METER_PIXELS; i++) { picture[i] = (i / 3 + frame / 6) % 2 ? 0x808080 : 0; }
        flash_meter_see(&meter, picture);
    }
    assert_int_equal(flash_meter_changes(&meter), 10);
}

TEST(the_meter_counts_a_flash_whose_pixels_fade_on_different_frames) {
    reset_meter();
    for (int frame = 0; frame < 2 * TICKS_PER_SECOND; frame++) {
        for (int i = 0; i < METER_PIXELS; i++) { picture[i] = frame % 12 <= i % 8 ? 0x808080 : 0; }
        flash_meter_see(&meter, picture);
    }
    assert_in_range(meter.most_sharp[FLASH_GENERAL], 0, 1);
    assert_int_equal(flash_meter_changes(&meter), 10);
}

static void measure_frame(void) {
    SDL_RenderReadPixels(window.renderer, NULL, SDL_PIXELFORMAT_ARGB8888, picture, METER_WIDTH * sizeof *picture);
    flash_meter_see(&meter, picture);
}

static void watch(int seconds) {
    for (int frame = 0; frame < seconds * TICKS_PER_SECOND; frame++) {
        update_to(game->now + micros_of(1));
        draw();
        measure_frame();
    }
}

static void begin(const char *level, Quality quality) {
    SDL_SetWindowSize(window.handle, METER_WIDTH, METER_HEIGHT);
    renew_shell(&window);
    shell_set_draws_slowly(game->shell, quality == QUALITY_LOW);
    profile_rename_at(game->profile, 0, "Bot");
    game->options.autoplay = true;
    game->setup.allies = 3;
    name_set(&game->setup.level, level);
    play();
    reach(&FIGHT_SCREEN);
    reset_meter();
}

/* A glimpse of it; or all of a duel, or a fifth of a stage, and then the results. */
static void watch_level(const char *level, Quality quality) {
    begin(level, quality);
    if (!sweeps) { run(ENTRANCE_SECONDS * TICKS_PER_SECOND); }
    while (sweeps && is_at(&FIGHT_SCREEN)) {
        watch(STRETCH_SECONDS);
        if (!is_at(&FIGHT_SCREEN) || level_is_duel(&own_frame()->content->level)) { continue; }
        for (int left = 4 * STRETCH_SECONDS * TICKS_PER_SECOND; left > 0 && is_at(&FIGHT_SCREEN); left--) { run(1); }
        flash_meter_cut(&meter);
    }
    watch(GLIMPSE_SECONDS);
    print_message("%s at %s quality, %d frames: %d sharp changes a second (red %d), %d gradual, %d swelling (red %d)\n",
                  level, quality == QUALITY_LOW ? "low" : "full", meter.frames, meter.most_sharp[FLASH_GENERAL],
                  meter.most_sharp[FLASH_RED], meter.most_gradual, meter.most_swelling[FLASH_GENERAL],
                  meter.most_swelling[FLASH_RED]);
    (void)fflush(stdout);
}

static int most_changes_in_any_level(void) {
    int most = 0;
    for (int place = 0; place < catalog.level_count; place++) {
        const Level *level = &catalog.levels[place]->level;
        for (Quality quality = QUALITY_LOW; quality <= QUALITY_FULL; quality++) {
            if (!sweeps && (!level_is_duel(level) || (int)quality != place / 2 % 2)) { continue; }
            watch_level(level->id.text, quality);
            most = MAX(most, flash_meter_changes(&meter));
        }
    }
    return most;
}

TEST(by_default_no_level_flashes_over_three_times_a_second) {
    assert_in_range(most_changes_in_any_level(), 0, THREE_FLASHES);
}

TEST(with_shake_and_flashes_off_no_level_flashes) {
    game->profile->settings.values[SETTING_SHAKE] = game->profile->settings.values[SETTING_FLASHES] = 0;
    assert_in_range(most_changes_in_any_level(), 0, NO_FLASH);
}

static bool boss_is_stunned(void) {
    const Frame *frame = own_frame();
    for (int i = 0; i < frame->timeline->count; i++) {
        const Record *record = &frame->timeline->records[i];
        if (record->kind == RECORD_STUN && record_holds(record, frame->tick)) { return true; }
    }
    return false;
}

/* The entrance, a posture break with its team finisher, a new phase, and the ending. */
static int most_changes_in_the_big_moments(void) {
    begin("forgemaster", QUALITY_FULL);
    watch(GLIMPSE_SECONDS);
    for (int moment = 0; moment < 3; moment++) {
        while (own_frame()->run == RUN_FIGHTING && !(moment == 0 && boss_is_stunned()) &&
               !(moment == 1 && own_frame()->boss.phase > 0)) {
            run(1);
        }
        flash_meter_cut(&meter);
        watch(moment == 2 ? 2 * GLIMPSE_SECONDS : GLIMPSE_SECONDS);
    }
    print_message("the big moments: %d changes a second\n", flash_meter_changes(&meter));
    return flash_meter_changes(&meter);
}

TEST(the_big_moments_keep_to_the_same_limits) {
    assert_in_range(most_changes_in_the_big_moments(), 0, THREE_FLASHES);
    game->profile->settings.values[SETTING_SHAKE] = game->profile->settings.values[SETTING_FLASHES] = 0;
    assert_in_range(most_changes_in_the_big_moments(), 0, NO_FLASH);
}

TEST(a_stun_of_the_brightest_boss_keeps_to_the_limit) {
    begin("janus", QUALITY_FULL);
    while (own_frame()->run == RUN_FIGHTING && !(own_frame()->boss.phase == 2 && boss_is_stunned())) { run(1); }
    assert_true(boss_is_stunned());
    watch(2);
    assert_in_range(flash_meter_changes(&meter), 1, THREE_FLASHES);
}

TEST(a_strobe_laid_over_a_real_fight_is_caught) {
    begin("forgemaster", QUALITY_LOW);
    for (int frame = 0; frame < TICKS_PER_SECOND; frame++) {
        update_to(game->now + micros_of(1));
        draw();
        if (frame % 12 == 6) { canvas_rect(view_canvas(window.view), (Rect){200, 200, 200, 160}, COLOR_TEXT_DIM); }
        canvas_flush(view_canvas(window.view));
        measure_frame();
    }
    assert_true(flash_meter_changes(&meter) > THREE_FLASHES);
}

TEST(no_menu_flashes) {
    const char *const menus[] = {NULL, "Levels", "Settings", "Play together", "Credits"};
    SDL_SetWindowSize(window.handle, METER_WIDTH, METER_HEIGHT);
    for (size_t i = 0; i < COUNT_OF(menus); i++) {
        go(next_is(NEXT_TITLE));
        if (menus[i]) { touch(menus[i]); }
        reset_meter();
        watch(2);
        assert_in_range(flash_meter_changes(&meter), 0, NO_FLASH);
    }
}

/* With an argument, the tests that match that pattern sweep every level at both qualities. */
int main(int argc, char **argv) {
    sweeps = argc > 1;
    if (sweeps) { cmocka_set_test_filter(argv[1]); }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_meter_keeps_to_the_thresholds_of_rate_area_and_luminance),
        cmocka_unit_test(the_meter_counts_halves_that_swap_although_their_mean_is_steady),
        cmocka_unit_test(the_meter_counts_a_flash_whose_pixels_fade_on_different_frames),
        WALK(by_default_no_level_flashes_over_three_times_a_second),
        WALK(with_shake_and_flashes_off_no_level_flashes),
        WALK(the_big_moments_keep_to_the_same_limits),
        WALK(a_stun_of_the_brightest_boss_keeps_to_the_limit),
        WALK(a_strobe_laid_over_a_real_fight_is_caught),
        WALK(no_menu_flashes),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
