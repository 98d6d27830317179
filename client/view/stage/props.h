/* The art that a level's own objects name: its layers and decorations, and the pictures of its pickups, checkpoints and
 * exit. */
#pragma once

#include "view/stage/map_art.h"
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
    MapArt map;
} Props;

/* Call props_release even when it fails. */
bool props_load(Props *props, ArtLoader *loader, const Level *level, Color lit, Error *error);
void props_release(Props *props);

/* Whether the map is drawn with its maker's own pictures. */
static inline bool props_have_map(const Props *props) { return props->map.page_count > 0; }

/* NULL until it is loaded. */
const Panel *props_panel_of(const Props *props, const Decoration *decoration);
