/* The recogniser on seeded traces of imperfect strokes, in windows of many shapes. */
#include "support/test.h"

#include "core/random.h"
#include "input/gestures.h"

#include <stdio.h>

enum { TRACES = 5000 };

typedef struct {
    float low, high;
} Range;

/* Lengths are shares of the window's shorter side, and angles are degrees. */
typedef struct {
    const char *name;
    Range length, millis;
    Range skew;   /* Of the line from start to end, off the axis that was meant. */
    float bend;   /* The most that the path sets off away from that line. */
    float hook;   /* The longest slip, in any direction, as the finger lands. */
    float tremor; /* Standard deviation of each sample. */
} Style;

static const Style SWIPES[] = {
    {"sloppy", {0.07F, 0.35F}, {60, 300}, {0, 25}, 25, 0.015F, 0.003F},
    {"slow", {0.07F, 0.3F}, {400, 1500}, {0, 15}, 15, 0.008F, 0.003F},
    {"fast", {0.045F, 0.6F}, {10, 60}, {0, 20}, 15, 0.005F, 0.001F},
    {"diagonal", {0.08F, 0.35F}, {60, 300}, {25, 38}, 10, 0.005F, 0.002F},
};
static const Style TAPS[] = {
    {"tap", {0, 0.015F}, {10, 150}, {0, 180}, 0, 0.012F, 0.003F},
    {"hold", {0, 0.025F}, {200, 2500}, {0, 180}, 0, 0.012F, 0.003F},
};
static const Command WAYS[] = {PRESS_DASH_RIGHT, PRESS_SLASH, PRESS_DASH_LEFT, PRESS_JUMP}; /* Clockwise. */
static const Vec WINDOWS[] = {{1280, 720}, {3840, 2160}, {640, 360}, {540, 960}, {2560, 1080}};
static const float SAMPLE_RATES[] = {30, 60, 120, 1000};

static float within(Random *random, Range range) { return random_between(random, range.low, range.high); }

/* Everything pressed after the touch-down's guard; PRESS_SHOOT stands for more than one press. */
static Command trace(Random *random, const Style *style, float degrees) {
    Vec window = WINDOWS[random_below(random, COUNT_OF(WINDOWS))];
    float side = MIN(window.x, window.y), millis = within(random, style->millis);
    float skew = within(random, style->skew) * (random_chance(random, 0.5F) ? 1.0F : -1.0F);
    float length = within(random, style->length), bend = random_between(random, -style->bend, style->bend);
    Vec hook = vec_scale(vec_of_degrees(random_between(random, 0, 360)), random_between(random, 0, style->hook));
    Vec start = vec(window.x * random_between(random, 0.4F, 0.9F), window.y * random_between(random, 0.3F, 0.7F));
    int samples = 1 + (int)(millis * SAMPLE_RATES[random_below(random, COUNT_OF(SAMPLE_RATES))] / 1000);

    Gestures gestures = {0};
    Command pressed = 0;
    for (int sample = 0; sample <= samples; sample++) {
        float time = (float)sample / (float)samples, share = time * time * (3 - 2 * time);
        Vec offset = vec_scale(vec_of_degrees(degrees + skew + bend * (1 - share)), length * share);
        offset = vec_add(offset, vec_scale(hook, MIN(time * 5, 1)));
        offset = vec_add(offset, vec_scale(vec(random_normal(random), random_normal(random)), style->tremor));
        Vec pixel = vec_add(start, vec_scale(offset, side));
        Signal signal = {.kind = sample == samples ? SIGNAL_UP : SIGNAL_MOVE,
                         .device = DEVICE_TOUCH,
                         .at = vec(roundf(pixel.x) / window.x, roundf(pixel.y) / window.y),
                         .window = window};
        if (sample == 0) { signal.kind = SIGNAL_DOWN; }
        Command now = gestures_read(&gestures, &signal, (Micros)(time * millis * 1000)).pressed;
        if (sample == 0) {
            assert_int_equal(now, PRESS_GUARD);
        } else if (now) {
            pressed = pressed ? PRESS_SHOOT : now;
        }
    }
    assert_int_equal(gestures_held(&gestures), 0);
    return pressed;
}

static void assert_read_right(const Style *style, bool swipes) {
    Random random = random_stream(1, (uint64_t)style->millis.high);
    int right = 0;
    for (int index = 0; index < TRACES; index++) {
        int way = index % 4;
        right += trace(&random, style, 90 * (float)way) == (swipes ? WAYS[way] : 0);
    }
    printf("%-8s %d of %d right\n", style->name, right, TRACES);
    assert_true(right * 100 >= TRACES * 99);
}

TEST(imperfect_swipes_are_read_as_meant) {
    for (size_t index = 0; index < COUNT_OF(SWIPES); index++) { assert_read_right(&SWIPES[index], true); }
}

TEST(unsteady_taps_and_holds_only_guard) {
    for (size_t index = 0; index < COUNT_OF(TAPS); index++) { assert_read_right(&TAPS[index], false); }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(imperfect_swipes_are_read_as_meant),
        cmocka_unit_test(unsteady_taps_and_holds_only_guard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
