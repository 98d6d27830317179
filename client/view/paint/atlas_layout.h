/* Where images go in the atlas. It needs no window, so `riposte-server check` can tell whether a level's art will fit.
 */
#pragma once

#include "core/basics.h"

/* Each is emptied on its own: art when a level loads, letters when they fill up. */
typedef enum { ATLAS_SHAPES, ATLAS_LETTERS, ATLAS_ART, ATLAS_AREA_COUNT } AtlasArea;

enum { ATLAS_COLUMNS = 512, SMALL_ATLAS_SIDE = 2048, LARGE_ATLAS_SIDE = 4096, ATLAS_BORDER = 1 };

/* What a picture brings with it: a silhouette, and a blurred copy of its lit part with fewer pixels. */
enum { SILHOUETTE_RADIUS = 1, GLOW_RADIUS = 6 };
#define GLOW_DENSITY 0.5F

/* When a level's pictures do not fit, they get fewer pixels, down to this share of each side. */
#define SHARPNESS_MIN 0.5F

enum { SMALL_ICON_SIDE = 32 };

typedef struct {
    int x, y, width, height;
} PixelBox;

typedef struct {
    int side, top, bottom;
    int filled_to[ATLAS_COLUMNS];
} AtlasSkyline;

AtlasSkyline skyline_of_empty(AtlasArea area, int side);

/* Finds a place for an image of that size, with its border. False when the area is full. */
bool skyline_reserve(AtlasSkyline *skyline, int width, int height, PixelBox *place);

/* The smallest box that holds every ARGB pixel that is not clear; of no width when there is none. */
PixelBox pixels_visible_part(const uint32_t *pixels, int width, int height, int stride);
