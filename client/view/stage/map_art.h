/* The tiles that a map uses, cut from their images and packed into a few textures, so that its layers take few draw
 * calls however many images they come from. */
#pragma once

#include "view/art/art_loader.h"

enum { MAP_PAGES_MAX = 16 };

/* A tile, or a piece of a large one. */
typedef struct {
    int page;
    Rect uv;
    Rect share; /* Of the tile's unit square. */
} TilePart;

typedef struct {
    Vec size; /* In pixels. */
    int first_part, part_count;
} TileArt;

/* All zero is a valid, empty one. */
typedef struct MapArt {
    struct SDL_Texture *pages[MAP_PAGES_MAX];
    int page_count;
    TileArt *tiles; /* One for each of the LevelDrawing's. */
    TilePart *parts;
    Vec reaches[DRAWN_LAYERS_MAX]; /* How far from its cell a tile of each layer can show. */
    bool shows_solids;             /* Every picture that stands for something solid is here. */
    void (*release)(struct MapArt *art);
} MapArt;

/* The game's ArtPainter.map. An image that is missing or wrong is logged, and its tiles are left out. */
void map_art_load(MapArt *art, ArtLoader *loader, const LevelDrawing *drawing);
