#include "view/paint/canvas.h"

#include "view/paint/easing.h"
#include "view/paint/image.h"

#include <assert.h>
#include <stdlib.h>

enum { GLOW_SIDE = 128, SOLID_SIDE = 4 };

static void add_basic_sprites(Canvas *canvas) {
    Rect unit = {-1, -1, 2, 2};
    SDL_Surface *solid = image_create(SOLID_SIDE, SOLID_SIDE);
    SDL_FillRect(solid, NULL, UINT32_MAX);
    atlas_add(&canvas->atlas, ATLAS_SHAPES, solid, unit, &canvas->solid);
    SDL_FreeSurface(solid);

    SDL_Surface *glow = image_create(GLOW_SIDE, GLOW_SIDE);
    for (int y = 0; y < GLOW_SIDE; y++) {
        for (int x = 0; x < GLOW_SIDE; x++) {
            Vec from_centre = vec((float)(2 * x + 1 - GLOW_SIDE), (float)(2 * y + 1 - GLOW_SIDE));
            float nearness = saturate(1 - vec_length(from_centre) / GLOW_SIDE);
            image_row(glow, y)[x] = (uint32_t)(255 * powf(ease_both(nearness), 1.5F)) << 24 | IMAGE_RGB;
        }
    }
    atlas_add(&canvas->atlas, ATLAS_SHAPES, glow, unit, &canvas->glow);
    SDL_FreeSurface(glow);
}

/* The software renderer samples wrongly from a large texture. */
static int atlas_side_for(SDL_Renderer *renderer) {
    SDL_RendererInfo info = {0};
    SDL_GetRendererInfo(renderer, &info);
    bool is_able = !(info.flags & SDL_RENDERER_SOFTWARE) && info.max_texture_width >= LARGE_ATLAS_SIDE;
    return is_able ? LARGE_ATLAS_SIDE : SMALL_ATLAS_SIDE;
}

Canvas *canvas_create(SDL_Renderer *renderer, Error *error) {
    Canvas *canvas = allocate(1, sizeof *canvas);
    canvas->renderer = renderer;
    canvas->fonts = fonts_create(error);
    if (!canvas->fonts || !atlas_open(&canvas->atlas, renderer, atlas_side_for(renderer), error)) {
        canvas_destroy(canvas);
        return NULL;
    }
    add_basic_sprites(canvas);
    canvas_begin(canvas, 1);
    return canvas;
}

void canvas_destroy(Canvas *canvas) {
    if (!canvas) { return; }
    fonts_destroy(canvas->fonts);
    atlas_close(&canvas->atlas);
    free(canvas);
}

void canvas_begin(Canvas *canvas, float scale) {
    int width = 0, height = 0;
    SDL_GetRendererOutputSize(canvas->renderer, &width, &height);
    canvas->output = vec((float)MAX(width, 1), (float)MAX(height, 1));
    canvas_look_through(canvas, transform_at(vec(0, 0), 0, scale));
    canvas->size = vec_scale(canvas->output, canvas->pixel);
}

void canvas_look_through(Canvas *canvas, Transform transform) {
    canvas->to_output = transform_within(transform_at(vec(0, 0), 0, canvas->output.y / CANVAS_HEIGHT), transform);
    canvas->pixel = 1 / vec_length(canvas->to_output.x_axis);
}

static void draw_batch(Canvas *canvas, VertexBatch *batch, SDL_Texture *texture, SDL_BlendMode mode) {
    if (batch->index_count > 0) {
        SDL_SetTextureBlendMode(texture, mode);
        SDL_SetRenderDrawBlendMode(canvas->renderer, mode);
        SDL_RenderGeometry(canvas->renderer, batch->has_sprites ? texture : NULL, batch->vertices, batch->vertex_count,
                           batch->indices, batch->index_count);
        canvas->draw_calls++;
    }
    batch->vertex_count = batch->index_count = 0;
    batch->has_sprites = false;
}

void canvas_flush(Canvas *canvas) {
    draw_batch(canvas, &canvas->paint, canvas->atlas.texture, SDL_BLENDMODE_BLEND);
    draw_batch(canvas, &canvas->light, canvas->atlas.texture, SDL_BLENDMODE_ADD);
}

void canvas_flush_from(Canvas *canvas, SDL_Texture *texture) {
    draw_batch(canvas, &canvas->paint, texture, SDL_BLENDMODE_BLEND);
}

void canvas_hide_below(Canvas *canvas, float y) {
    canvas_flush(canvas);
    /* An empty rectangle would turn clipping off. */
    float rows = CLAMP(transform_point(canvas->to_output, vec(0, y)).y, 1, canvas->output.y);
    SDL_Rect shown = {.w = (int)canvas->output.x, .h = (int)rows};
    SDL_RenderSetClipRect(canvas->renderer, &shown);
}

void canvas_show_only(Canvas *canvas, Rect place) {
    canvas_flush(canvas);
    Vec from = transform_point(canvas->to_output, vec(place.x, place.y));
    Vec size = vec_sub(transform_point(canvas->to_output, vec(place.x + place.width, place.y + place.height)), from);
    SDL_Rect shown = {(int)from.x, (int)from.y, MAX((int)size.x, 1), MAX((int)size.y, 1)};
    SDL_RenderSetClipRect(canvas->renderer, &shown);
}

void canvas_show_all(Canvas *canvas) {
    canvas_flush(canvas);
    SDL_RenderSetClipRect(canvas->renderer, NULL);
}

static VertexBatch *batch_with_room(Canvas *canvas, bool is_light, int vertex_count) {
    assert(vertex_count <= BATCH_VERTICES_MAX);
    VertexBatch *batch = is_light ? &canvas->light : &canvas->paint;
    if (batch->vertex_count + vertex_count > BATCH_VERTICES_MAX) { canvas_flush(canvas); }
    return batch;
}

/* One with no area is left out: the software renderer takes it and its neighbour for a rectangle. */
static void add_triangle(VertexBatch *batch, int a, int b, int c) {
    SDL_FPoint p = batch->vertices[a].position, q = batch->vertices[b].position, r = batch->vertices[c].position;
    if ((q.x - p.x) * (r.y - p.y) == (q.y - p.y) * (r.x - p.x)) { return; }
    memcpy(batch->indices + batch->index_count, (int[]){a, b, c}, 3 * sizeof(int));
    batch->index_count += 3;
}

/* Takes in the vertices that were just written past the batch's last. */
static void join_sheet(VertexBatch *batch, int columns, int rows) {
    for (int row = 0; row + 1 < rows; row++) {
        for (int column = 0; column + 1 < columns; column++) {
            int above = batch->vertex_count + row * columns + column, below = above + columns;
            add_triangle(batch, above, above + 1, below + 1);
            add_triangle(batch, above, below + 1, below);
        }
    }
    batch->vertex_count += columns * rows;
}

static uint8_t channel(float value) { return (uint8_t)(value > 0 ? MIN(value, 1) * 255 + 0.5F : 0); }
static SDL_Color packed(Color c) { return (SDL_Color){channel(c.r), channel(c.g), channel(c.b), channel(c.a)}; }

void canvas_quad(Canvas *canvas, const Vec corners[4], Rect uv, Color tint) {
    SDL_Color color = packed(tint);
    if (color.a == 0) { return; }
    VertexBatch *batch = batch_with_room(canvas, tint.is_light, 4);
    SDL_Vertex *out = batch->vertices + batch->vertex_count;
    for (int corner = 0; corner < 4; corner++) {
        SDL_FPoint source = {uv.x + (float)(corner & 1) * uv.width, uv.y + (float)(corner >> 1) * uv.height};
        out[corner] = (SDL_Vertex){{corners[corner].x, corners[corner].y}, color, source};
    }
    /* The software renderer takes a sprite at an exact quarter turn for a rectangle, and draws it unturned. */
    if (out[0].position.x == out[1].position.x) { out[1].position.x += 1.0F / 64; }
    batch->has_sprites = true;
    join_sheet(batch, 2, 2);
}

void canvas_sprite(Canvas *canvas, const Sprite *sprite, Transform place, Color tint) {
    Rect bounds = sprite->bounds;
    if (bounds.width <= 0) { return; }
    Transform to_output = transform_within(canvas->to_output, place);
    Vec corners[4];
    for (int corner = 0; corner < 4; corner++) {
        corners[corner] = transform_point(to_output, vec(bounds.x + (float)(corner & 1) * bounds.width,
                                                         bounds.y + (float)(corner >> 1) * bounds.height));
    }
    canvas_quad(canvas, corners, sprite->uv, tint);
}

void canvas_sheet(Canvas *canvas, const Vertex *vertices, int columns, int rows) {
    if (columns < 2 || rows < 2) { return; }
    Rect uv = canvas->solid.uv;
    SDL_FPoint white = {uv.x + uv.width / 2, uv.y + uv.height / 2};
    VertexBatch *batch = batch_with_room(canvas, vertices[0].color.is_light, columns * rows);
    SDL_Vertex *out = batch->vertices + batch->vertex_count;
    for (int i = 0; i < columns * rows; i++) {
        Vec at = transform_point(canvas->to_output, vertices[i].at);
        out[i] = (SDL_Vertex){{at.x, at.y}, packed(vertices[i].color), white};
    }
    join_sheet(batch, columns, rows);
}

void canvas_texture(Canvas *canvas, SDL_Texture *texture, const SDL_Rect *part, Rect place, SDL_RendererFlip flip) {
    Vec corner = transform_point(canvas->to_output, vec(place.x, place.y));
    SDL_FRect output = {corner.x, corner.y, place.width / canvas->pixel, place.height / canvas->pixel};
    if (output.x >= canvas->output.x || output.x + output.w <= 0) { return; }
    canvas_flush(canvas);
    SDL_RenderCopyExF(canvas->renderer, texture, part, &output, 0, NULL, flip);
    canvas->draw_calls++;
}
