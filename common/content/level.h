/* A level as data, from a Tiled map. One tile is one unit, and y points up. */
#pragma once

#include "content/enemy.h"
#include "geometry/terrain.h"

enum { LEVEL_EXTENT_MAX = 4096, LEVEL_ENEMIES_MAX = 24, LEVEL_SOLIDS_MAX = 16384 };

typedef struct {
    int enemy; /* Into Content.enemies. */
    Vec position;
    int facing;
} Placement;

typedef struct {
    Name id; /* The file's name, without ".tmx". */
    char title[64];
    Name scenery, music;
    Box bounds; /* A player who falls below it is in a pit; its sides are walls. */
    Solid *solids;
    int solid_count;
    Terrain *terrain;
    Vec starts[4]; /* One for each seat, outside every solid. */
    Placement *placements;
    int placement_count;
    Box *camera_zones;
    int camera_zone_count;
} Level;
