/* What a player may choose about the picture. */
#pragma once

#include <stdbool.h>

typedef enum {
    QUALITY_LOW, /* One baked backdrop, and no bloom or reflection: for machines without a GPU. */
    QUALITY_FULL
} Quality;

typedef struct {
    Quality quality;
    float shake;        /* 0 for none, to 1. */
    bool flashes;       /* When false no body, burst or screen flashes. */
    bool high_contrast; /* Dims the backdrop. */
    float ui_scale;     /* Of the HUD; 0.5 to 2. */
    bool hitboxes;
} ViewOptions;

#define VIEW_OPTIONS_DEFAULT ((ViewOptions){.quality = QUALITY_FULL, .shake = 1, .flashes = true, .ui_scale = 1})
