/* What a map shows in Tiled: its tile layers, tile objects and image layers. It names pictures and holds none, so the
 * rules and a level's hash never depend on them. Lengths are the map's pixels, and y points down. */
#pragma once

#include "content/source.h"
#include "geometry/terrain.h"

enum {
    DRAWN_LAYERS_MAX = 256,
    DRAWN_IMAGES_MAX = 1024,
    DRAWN_TILES_MAX = 1 << 16,  /* Different ones. */
    DRAWN_FRAMES_MAX = 1 << 16, /* Of all animations together. */
};

typedef struct {
    float r, g, b, a; /* 0 to 1. */
} MapColor;

typedef struct {
    FileName name;    /* In the content folder, such as "levels/tiles/blocks.png". */
    bool has_clear;   /* Whether pixels of the next colour are left out. */
    uint32_t clear;   /* 0xRRGGBB. */
    bool shows_solid; /* Without it, something solid would be invisible. */
} DrawnImage;

/* A part of an image. Tiled goes by the image's real size, so the rest is worked out once that is known. */
typedef struct {
    int image;
    int x, y, width, height; /* Without a size, it is all of the image. */
    bool is_in_sheet;        /* Then it is the `id`th of the grid that begins at x, y. */
    int id, spacing;
    Vec offset; /* From its cell. */
    bool fills_cell, keeps_aspect;
    int first_frame, frame_count; /* Of its animation, in LevelDrawing.frames. */
} DrawnTile;

typedef struct {
    int tile;
    int64_t until; /* Milliseconds from the animation's start. */
} TileFrame;

typedef struct {
    int16_t column, row;
    uint32_t tile; /* Its index, under a gid's flags. */
} DrawnCell;

/* A tile object. */
typedef struct {
    int tile;
    Vec origin, x_axis, y_axis; /* Where its picture's upper left corner, top edge and left edge go. */
    float opacity;
    float depth; /* A layer that sorts its objects draws the least first. */
    int order;   /* In the file. */
} TileStamp;

/* Of a layer, with that of the groups around it. */
typedef struct {
    Vec offset, parallax;
    MapColor tint; /* With its opacity. */
    bool in_front; /* Of the fighters. */
} LayerLook;

static inline bool has_parallax(const LayerLook *look) { return look->parallax.x != 1 || look->parallax.y != 1; }

/* It has cells, stamps or a backdrop. */
typedef struct {
    LayerLook look;
    DrawnCell *cells; /* By row, and then by column. */
    TileStamp *stamps;
    int cell_count, stamp_count;
    bool sorts_stamps;
    bool has_backdrop, repeats_x, repeats_y;
    int backdrop; /* The tile that is an image layer's picture. */
} DrawnLayer;

/* Without layers, the level's solids are all that is drawn of the map. */
typedef struct {
    Vec origin;          /* Where pixel 0, 0 is in the world. */
    Vec cell;            /* The size of one unit. */
    Vec parallax_origin; /* With the screen's middle here, no layer is shifted. */
    bool draws_leftward, draws_upward;
    MapColor background; /* Clear unless it takes the place of scenery. */
    DrawnLayer *layers;  /* Farthest first. */
    DrawnImage *images;
    DrawnTile *tiles;
    TileFrame *frames;
    int layer_count, image_count, tile_count, frame_count;
    Solid *bare_solids; /* Those that no picture shows. */
    int bare_solid_count;
    bool has_bare_tiles; /* Some solid tiles have no picture at all. */
} LevelDrawing;

/* The index of the first cell that is at that place or after it, or the count. */
int drawn_cell_from(const DrawnLayer *layer, int column, int row);

/* The tile that `tile` shows at that time. */
int drawn_tile_at(const LevelDrawing *drawing, int tile, int64_t milliseconds);

/* Moves them, so it comes last. */
void level_drawing_sort_stamps(LevelDrawing *drawing);
void level_drawing_free(LevelDrawing *drawing);
