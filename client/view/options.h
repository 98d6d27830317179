/* What a player may choose about the picture. */
#pragma once

#include "view/space.h"

typedef enum {
    QUALITY_LOW, /* One baked backdrop, and no bloom or reflection: for machines without a GPU. */
    QUALITY_FULL
} Quality;

typedef struct {
    Quality quality;
    float shake;        /* 0 for none, to 1. */
    bool flashes;       /* When false nothing flashes or flickers, and the stage is calmer. */
    bool high_contrast; /* Dims the backdrop. */
    float ui_scale;     /* Of the HUD; 0.5 to 2. */
    bool hitboxes;
} ViewOptions;

#define VIEW_OPTIONS_DEFAULT ((ViewOptions){.quality = QUALITY_FULL, .shake = 1, .flashes = true, .ui_scale = 1})

/* Every wave too quick to pass for plain motion goes through one of these, so that its option stills it. */
static inline float flicker(ViewOptions options, double seconds, float cycles, float offset) {
    return options.flashes ? wave(seconds, cycles, offset) : 0;
}
static inline float tremble(ViewOptions options, double seconds, float cycles, float offset) {
    return options.shake * wave(seconds, cycles, offset);
}
