/* The art that a level's own objects name: its decorations, and the pictures of its pickups, checkpoints and exit. */
#pragma once

#include "sync/frame.h"
#include "view/stage/scenery.h"

enum { DECOR_KINDS_MAX = 64 };

typedef struct {
    Name name;
    Panel panel;
} Decor;

/* All zero is a valid, empty one. */
typedef struct {
    const Picture *zones[ZONE_EXIT + 1]; /* By ZoneKind; NULL for a kind that the level lacks, or that has none. */
    Decor decors[DECOR_KINDS_MAX];
    int decor_count;
} Props;

/* Call props_release even when it fails. */
bool props_load(Props *props, ArtLoader *loader, const Level *level, Color lit, Error *error);
void props_release(Props *props);

/* A decoration is stretched over its box; one placed as a point keeps its size, with its pivot there. */
void props_draw_decorations(Canvas *canvas, const Props *props, const Frame *frame, Box view, bool in_front);
