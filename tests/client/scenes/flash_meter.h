/* Counts flashes in a run of pictures by WCAG 2's general and red flash thresholds. Nothing is subtracted for motion.
 *
 * A change is a turn of 0.1 in relative luminance with the darker side under 0.8, or of 20 in redness to or from a
 * saturated red. Two opposing changes are a flash, if they cover a quarter of a field of ten degrees, which is 341 by
 * 256 on a screen 768 high. Three ways to cover it are counted, at every place on the screen:
 * - sharp: over a quarter of a field's pixels change the same way on the same frame;
 * - gradual: within a sixth of a second, the longest that a change can take at three flashes a second, that many more
 *   change one way than the other. So a fade counts, though its pixels turn on different frames;
 * - swelling: the mean of a patch of that area changes, however slowly. This is stricter than WCAG, since something
 *   small and bright that moves in and out of the patch counts too. */
#pragma once

#include "core/basics.h"
#include "core/tick.h"

#include <math.h>
#include <string.h>

enum { METER_WIDTH = 192, METER_HEIGHT = 108, METER_PIXELS = METER_WIDTH * METER_HEIGHT };
enum { BLOCK = 6, BLOCKS_ACROSS = METER_WIDTH / BLOCK, BLOCKS_DOWN = METER_HEIGHT / BLOCK };
enum { FIELD_ACROSS = 8, FIELD_DOWN = 6, PATCH_PIXELS = FIELD_ACROSS * FIELD_DOWN * BLOCK * BLOCK / 4 };

enum { GRADUAL_FRAMES = TICKS_PER_SECOND / 6 };

typedef enum { FLASH_GENERAL, FLASH_RED, FLASH_KIND_COUNT } FlashKind;
typedef enum { SUM_RED, SUM_GREEN, SUM_BLUE, SUM_TURNS, SUM_COUNT = SUM_TURNS + 2 * FLASH_KIND_COUNT } Sum;

typedef struct {
    bool is_rising;
    uint64_t changes; /* A bit for each frame of the last second. */
    float extreme;    /* The farthest that it has gone since it last changed. */
    bool extreme_counts;
} Trace;

typedef struct {
    Trace trace;
    float net_rises[GRADUAL_FRAMES]; /* Of its pixels, on each of the latest frames since it last changed. */
} SlowField;

/* All zero is a valid start. */
typedef struct {
    Trace pixels[METER_PIXELS][FLASH_KIND_COUNT];
    Trace fields[BLOCKS_DOWN][BLOCKS_ACROSS][FLASH_KIND_COUNT], patches[BLOCKS_DOWN][BLOCKS_ACROSS][FLASH_KIND_COUNT];
    SlowField slow_fields[BLOCKS_DOWN][BLOCKS_ACROSS][FLASH_KIND_COUNT];
    float blocks[BLOCKS_DOWN][BLOCKS_ACROSS][SUM_COUNT];               /* Of the present frame. */
    int most_sharp[FLASH_KIND_COUNT], most_swelling[FLASH_KIND_COUNT]; /* Changes at one place within a second. */
    int most_gradual;
    int frames;
    bool has_begun;
} FlashMeter;

static inline float linear_light(uint32_t channel) {
    static float table[256];
    for (int i = 0; table[255] == 0; i++) {
        float share = (float)i / 255;
        table[i] = share <= 0.04045F ? share / 12.92F : powf((share + 0.055F) / 1.055F, 2.4F);
    }
    return table[channel & 255];
}

static inline void trace_add(Trace *trace, bool changes) {
    trace->is_rising ^= changes;
    trace->changes = (trace->changes << 1 | changes) & ((UINT64_C(1) << TICKS_PER_SECOND) - 1);
}

static inline float level_of(FlashKind kind, const float rgb[3]) {
    if (kind == FLASH_RED) { return MAX(rgb[0] - rgb[1] - rgb[2], 0) * 320; }
    return 0.2126F * rgb[0] + 0.7152F * rgb[1] + 0.0722F * rgb[2];
}

/* A change counts when either of its ends does. */
static inline void trace_follow(Trace *trace, FlashKind kind, const float rgb[3], bool is_first) {
    float level = level_of(kind, rgb);
    bool counts = kind == FLASH_RED ? rgb[0] > 0 && rgb[0] >= 0.8F * (rgb[0] + rgb[1] + rgb[2]) : level < 0.8F;
    float back = trace->is_rising ? trace->extreme - level : level - trace->extreme;
    bool changes = !is_first && back >= (kind == FLASH_RED ? 20 : 0.1F) && (counts || trace->extreme_counts);
    trace_add(trace, changes);
    if (is_first || changes || back < 0) {
        trace->extreme = level;
        trace->extreme_counts = counts;
    }
}

static inline void follow_pixels(FlashMeter *meter, const uint32_t picture[METER_PIXELS]) {
    memset(meter->blocks, 0, sizeof meter->blocks);
    for (int i = 0; i < METER_PIXELS; i++) {
        float *sums = meter->blocks[i / METER_WIDTH / BLOCK][i % METER_WIDTH / BLOCK];
        const float rgb[] = {linear_light(picture[i] >> 16), linear_light(picture[i] >> 8), linear_light(picture[i])};
        for (Sum sum = SUM_RED; sum <= SUM_BLUE; sum++) { sums[sum] += rgb[sum]; }
        for (FlashKind kind = 0; kind < FLASH_KIND_COUNT; kind++) {
            Trace *pixel = &meter->pixels[i][kind];
            trace_follow(pixel, kind, rgb, !meter->has_begun);
            sums[SUM_TURNS + 2 * kind + pixel->is_rising] += (float)(pixel->changes & 1);
        }
    }
}

/* What is off the screen counts as nothing. */
static inline float sum_over(const FlashMeter *meter, int left, int top, int across, int down, Sum sum) {
    float total = 0;
    for (int y = top; y < MIN(top + down, BLOCKS_DOWN); y++) {
        for (int x = left; x < MIN(left + across, BLOCKS_ACROSS); x++) { total += meter->blocks[y][x][sum]; }
    }
    return total;
}

static inline void follow_slowly(FlashMeter *meter, int x, int y, FlashKind kind) {
    SlowField *field = &meter->slow_fields[y][x][kind];
    Sum falls = SUM_TURNS + 2 * kind;
    field->net_rises[meter->frames % GRADUAL_FRAMES] = sum_over(meter, x, y, FIELD_ACROSS, FIELD_DOWN, falls + 1) -
                                                       sum_over(meter, x, y, FIELD_ACROSS, FIELD_DOWN, falls);
    float rises = 0;
    for (int frame = 0; frame < GRADUAL_FRAMES; frame++) { rises += field->net_rises[frame]; }
    bool changes = (field->trace.is_rising ? -rises : rises) > PATCH_PIXELS;
    trace_add(&field->trace, changes);
    if (changes) { memset(field->net_rises, 0, sizeof field->net_rises); }
    meter->most_gradual = MAX(meter->most_gradual, __builtin_popcountll(field->trace.changes));
}

static inline void follow_place(FlashMeter *meter, int x, int y) {
    float mean[3];
    for (Sum sum = SUM_RED; sum <= SUM_BLUE; sum++) {
        mean[sum] = sum_over(meter, x, y, FIELD_ACROSS / 2, FIELD_DOWN / 2, sum) / PATCH_PIXELS;
    }
    for (FlashKind kind = 0; kind < FLASH_KIND_COUNT; kind++) {
        Trace *field = &meter->fields[y][x][kind], *patch = &meter->patches[y][x][kind];
        Sum opposing = SUM_TURNS + 2 * kind + !field->is_rising;
        trace_add(field, sum_over(meter, x, y, FIELD_ACROSS, FIELD_DOWN, opposing) > PATCH_PIXELS);
        follow_slowly(meter, x, y, kind);
        trace_follow(patch, kind, mean, !meter->has_begun);
        meter->most_sharp[kind] = MAX(meter->most_sharp[kind], __builtin_popcountll(field->changes));
        meter->most_swelling[kind] = MAX(meter->most_swelling[kind], __builtin_popcountll(patch->changes));
    }
}

static inline void flash_meter_see(FlashMeter *meter, const uint32_t picture[METER_PIXELS]) {
    follow_pixels(meter, picture);
    for (int y = 0; y < BLOCKS_DOWN; y++) {
        for (int x = 0; x < BLOCKS_ACROSS; x++) { follow_place(meter, x, y); }
    }
    meter->frames++;
    meter->has_begun = true;
}

/* The next picture does not follow from the last. */
static inline void flash_meter_cut(FlashMeter *meter) {
    memset(meter->pixels, 0, sizeof meter->pixels);
    memset(meter->fields, 0, sizeof meter->fields);
    memset(meter->slow_fields, 0, sizeof meter->slow_fields);
    memset(meter->patches, 0, sizeof meter->patches);
    meter->has_begun = false;
}

/* The most changes, sharp or gradual, at one place within a second. */
static inline int flash_meter_changes(const FlashMeter *meter) {
    return MAX(meter->most_gradual, MAX(meter->most_sharp[FLASH_GENERAL], meter->most_sharp[FLASH_RED]));
}
