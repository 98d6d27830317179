/* Flashing, measured in the pixels of every frame, after WCAG 2: a flash is a rise and a fall of a tenth in luminance,
 * together over a quarter of any ten degrees of view. That is a field a third of the screen each way.
 * Pixels that turn the other way at the same moment are subtracted, since that is a thing in motion. */
#include "walk.h"

enum { WIDTH = 144, HEIGHT = 84, PIXELS = WIDTH * HEIGHT, FIELD_WIDTH = WIDTH / 3, FIELD_HEIGHT = HEIGHT / 3 };
enum { FIELDS_ACROSS = 5, FIELDS = FIELDS_ACROSS * FIELDS_ACROSS, TOGETHER_FRAMES = 3 };

typedef struct {
    float extreme;
    int way, turned_at;
} Pixel;

typedef struct {
    int way;
    uint64_t turns; /* A bit for each frame of the last second. */
} Region;

typedef struct {
    Pixel pixels[PIXELS];
    Region fields[FIELDS];
    int frames;
    int most_turns; /* Rises and falls of one field within a second. */
} Meter;

static Meter meter;
static uint32_t picture[PIXELS];
static long seconds_watched = 4;

static float luminance_of(uint32_t rgb) {
    Color color = color_hex(rgb);
    return 0.2126F * color.r * color.r + 0.7152F * color.g * color.g + 0.0722F * color.b * color.b;
}

static void follow_pixel(Pixel *pixel, float luminance) {
    if (meter.frames == 0) { *pixel = (Pixel){luminance, -1, -TOGETHER_FRAMES}; }
    float onward = (luminance - pixel->extreme) * (float)pixel->way;
    if (onward < -0.1F) { *pixel = (Pixel){luminance, -pixel->way, meter.frames}; }
    if (onward > 0) { pixel->extreme = luminance; }
}

static void follow_field(Region *field, int left, int top) {
    if (meter.frames == 0) { field->way = -1; }
    int turned = 0;
    for (int y = top; y < top + FIELD_HEIGHT; y++) {
        for (int x = left; x < left + FIELD_WIDTH; x++) {
            const Pixel *pixel = &meter.pixels[y * WIDTH + x];
            if (meter.frames - pixel->turned_at < TOGETHER_FRAMES) { turned -= pixel->way * field->way; }
        }
    }
    bool turns = turned > FIELD_WIDTH * FIELD_HEIGHT / 4;
    if (turns) { field->way = -field->way; }
    field->turns = (field->turns << 1 | turns) & ((UINT64_C(1) << TICKS_PER_SECOND) - 1);
    meter.most_turns = MAX(meter.most_turns, __builtin_popcountll(field->turns));
}

static void measure_picture(void) {
    for (int index = 0; index < PIXELS; index++) { follow_pixel(&meter.pixels[index], luminance_of(picture[index])); }
    for (int index = 0; index < FIELDS; index++) {
        follow_field(&meter.fields[index], index % FIELDS_ACROSS * FIELD_WIDTH / 2,
                     index / FIELDS_ACROSS * FIELD_HEIGHT / 2);
    }
    meter.frames++;
}

static void reset_meter(void) { memset(&meter, 0, sizeof meter); }

TEST(the_meter_counts_a_strobes_flashes) {
    for (int rate = 3; rate <= 4; rate++) {
        reset_meter();
        for (int frame = 0; frame < 2 * TICKS_PER_SECOND; frame++) {
            memset(picture, frame % (TICKS_PER_SECOND / rate) < 3 ? 0x70 : 0x20, sizeof picture);
            measure_picture();
        }
        assert_int_equal(meter.most_turns, 2 * rate);
    }
}

/* Four experts fight, and each frame is measured once the boss has made its entrance. */
static void watch_fight(Name level) {
    SDL_SetWindowSize(window.handle, WIDTH, HEIGHT);
    app->plan = (Plan){
        .name = "Bot", .level = level, .allies = 3, .difficulty = DIFFICULTY_NORMAL, .autoplay = true, .seed = 1};
    app_play(app);
    reach(&GAME_SCENE);
    run(3 * TICKS_PER_SECOND);
    reset_meter();
    while (meter.frames < seconds_watched * TICKS_PER_SECOND && app->menu.count == 0) {
        app_update(app, app->now + micros_of(1));
        app_draw(app);
        SDL_RenderReadPixels(window.renderer, NULL, SDL_PIXELFORMAT_ARGB8888, picture, WIDTH * sizeof *picture);
        measure_picture();
    }
    print_message("%s, %d frames: at most %d rises and falls a second\n", level.text, meter.frames, meter.most_turns);
}

static int most_turns_in_any_duel(void) {
    int most = 0;
    for (int place = 0; place < catalog.level_count; place++) {
        if (!level_is_duel(&catalog.levels[place]->level)) { continue; }
        watch_fight(catalog.levels[place]->level.id);
        most = MAX(most, meter.most_turns);
    }
    return most;
}

TEST(no_duel_flashes_over_three_times_a_second) { assert_in_range(most_turns_in_any_duel(), 0, 2 * 3); }

TEST(with_shake_and_flashes_off_no_duel_flashes) {
    app->settings.values[SETTING_SHAKE] = 0;
    profile_step_setting(app, SETTING_FLASHES, 1);
    assert_in_range(most_turns_in_any_duel(), 0, 1);
}

/* An argument gives the seconds of each fight to watch. */
int main(int argc, char **argv) {
    if (argc > 1) { seconds_watched = strtol(argv[1], NULL, 10); }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_meter_counts_a_strobes_flashes),
        WALK(no_duel_flashes_over_three_times_a_second),
        WALK(with_shake_and_flashes_off_no_duel_flashes),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
