/* Batched 2D drawing in virtual pixels: the screen is 720 high, as wide as its aspect makes it, and y points down.
 * Paint is drawn in call order. Colours that are light are added after the paint, at the next flush.
 * Shapes are in view/paint/shapes.h, and text in view/paint/label.h. */
#pragma once

#include "view/paint/atlas.h"
#include "view/paint/color.h"
#include "view/paint/fonts.h"

enum { CANVAS_HEIGHT = 720, BATCH_VERTICES_MAX = 16384, BATCH_INDICES_MAX = 6 * BATCH_VERTICES_MAX };

typedef struct {
    SDL_Vertex vertices[BATCH_VERTICES_MAX];
    int indices[BATCH_INDICES_MAX];
    int vertex_count, index_count;
    bool has_sprites; /* Without any it needs no texture, and a renderer with no GPU fills it much faster. */
} VertexBatch;

struct Canvas {
    SDL_Renderer *renderer;
    Vec size;            /* Of the screen, in the units being drawn in. */
    Vec output;          /* Of the screen, in real pixels. */
    Transform to_output; /* From the units being drawn in to real pixels. */
    float pixel;         /* One real pixel, in the units being drawn in. */
    int draw_calls;      /* Since whoever counts them last set it to 0. */
    Atlas atlas;
    Fonts *fonts;
    Sprite solid, glow;
    VertexBatch paint, light;
};

typedef struct {
    Vec at;
    Color color;
} Vertex;

Canvas *canvas_create(SDL_Renderer *renderer, Error *error);
void canvas_destroy(Canvas *canvas);

/* Starts drawing at the window's present size. Everything is `scale` times larger, and `size` as much smaller. */
void canvas_begin(Canvas *canvas, float scale);

/* Draws what follows through `transform`, which leads to virtual pixels. */
void canvas_look_through(Canvas *canvas, Transform transform);

/* Draws what follows through `by` as well, until the result is handed to canvas_unwarp. Not for text or textures. */
static inline Transform canvas_warp(Canvas *canvas, Transform by) {
    Transform before = canvas->to_output;
    canvas->to_output = transform_within(before, by);
    return before;
}
static inline void canvas_unwarp(Canvas *canvas, Transform before) { canvas->to_output = before; }

/* Ends a layer. Call it before SDL_RenderPresent. */
void canvas_flush(Canvas *canvas);

/* Hides what follows wherever it is lower on the screen than `y`, until canvas_show_all. Both flush. */
void canvas_hide_below(Canvas *canvas, float y);

/* The same, for all outside `place`. */
void canvas_show_only(Canvas *canvas, Rect place);
void canvas_show_all(Canvas *canvas);

void canvas_sprite(Canvas *canvas, const Sprite *sprite, Transform place, Color tint);

/* The same in real pixels: the corners are the upper left, upper right, lower left and lower right of `uv`. */
void canvas_quad(Canvas *canvas, const Vec corners[4], Rect uv, Color tint);

/* To paint quads from another texture than the atlas: flush, add them while there is room, and end with this. */
void canvas_flush_from(Canvas *canvas, SDL_Texture *texture);
static inline bool canvas_has_room_for_quad(const Canvas *canvas) {
    return canvas->paint.vertex_count + 4 <= BATCH_VERTICES_MAX;
}

/* Joins `rows` rows of `columns` vertices each into a sheet. The first colour decides between paint and light. */
void canvas_sheet(Canvas *canvas, const Vertex *vertices, int columns, int rows);

/* Flushes, then draws a texture of its own, or the `part` of it when that is not NULL. */
void canvas_texture(Canvas *canvas, SDL_Texture *texture, const SDL_Rect *part, Rect place, SDL_RendererFlip flip);
