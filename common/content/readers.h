/* What the readers that fill a Content share. Private to this folder.
 * Their ranges are what keeps the simulation safe from a hostile bundle: give every new field one. */
#pragma once

#include "content/content.h"
#include "content/json_reader.h"
#include "content/source.h"
#include "core/tick.h"

enum {
    FORMAT_VERSION = 1,
    TICKS_MAX = 36000,
    HEALTH_MAX = 1000000,
    POINTS_MAX = 10000, /* Damage, posture and energy. */
    SPEED_MAX = 240,
    DISTANCE_MAX = 256,
};

typedef struct {
    Source *source;
    Content *content;
    Error *error;
    int enemies_read;
    float slack; /* For the level's shapes; see DRAWING_SLACK. */
} Loader;

Path file_of_enemy(const Name *name);

/* The index that the enemy has, or will have once read. -1, with a `cause` for the caller to place, if it is unknown.
 */
int note_enemy(Loader *loader, const char *name, Error *cause);

/* A NULL `fallback` requires the key. */
Name read_name(Json object, const char *key, const char *fallback);

/* "box" or "circle", and "at". */
Shape read_shape(Json object);

Vec read_offset(Json object);

static inline float per_tick(float per_second) { return per_second / TICKS_PER_SECOND; }
