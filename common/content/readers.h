/* What the readers that fill a Content share. Private to this folder.
 * Their ranges are what keeps the simulation safe from a hostile bundle: give every new field one. */
#pragma once

#include "content/content.h"
#include "content/json_reader.h"
#include "content/source.h"
#include "core/tick.h"

enum {
    FORMAT_VERSION = 2,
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

/* As in Mover; 0 for a bad name or one too many. An enemy may name a group that its level lacks, which stays empty. */
int note_group(Loader *loader, const char *name);

/* A NULL `fallback` requires the key. */
Name read_name(Json object, const char *key, const char *fallback);

/* "box" or "circle", and "at". */
Shape read_shape(Json object);

Vec read_offset(Json object);

/* A list with a number for each size of party. */
void read_by_party(Json object, const char *key, int min, int max, int out[PLAYERS_MAX]);

/* The same, but all 1 when it is left out. */
void read_party_factors(Json object, const char *key, float min, float max, float out[PLAYERS_MAX]);

static inline float per_tick(float per_second) { return per_second / TICKS_PER_SECOND; }
