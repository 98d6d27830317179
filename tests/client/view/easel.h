/* The built-in levels, and all that is needed to draw a fight in one of them. */
#pragma once

#include "screen.h"

#include "content/catalog.h"
#include "view/fight.h"
#include "view/space.h"

#define TICK_SECONDS (1.0F / TICKS_PER_SECOND)
#define UNDRAWN 0x00FF00U

static Catalog catalog;

static inline int load_levels(void **state __attribute__((unused))) {
    Error error;
    if (!catalog_load(&catalog, folders_with(NULL), &error)) { fail_msg("%s", error.text); }
    return 0;
}

static inline int free_levels(void **state __attribute__((unused))) {
    catalog_free(&catalog);
    return 0;
}

typedef struct {
    Screen screen;
    Canvas *canvas;
    Compositor compositor;
    Art art;
    Fight fight;
} Easel;

/* The atlas holds one level at a time, as in the game. */
static inline void load_art(Art *art, Canvas *canvas, const Content *content) {
    Error error;
    if (!art_load(art, canvas, folders_with(NULL), &error) || !art_load_level(art, content, &error)) {
        fail_msg("%s", error.text);
    }
}

static inline void easel_open(Easel *easel, int width, int height, const Content *content) {
    easel->screen = screen_open(width, height);
    easel->canvas = screen_canvas(easel->screen);
    load_art(&easel->art, easel->canvas, content);
}

static inline void easel_close(Easel *easel) {
    compositor_release(&easel->compositor);
    art_release(&easel->art);
    canvas_destroy(easel->canvas);
    screen_close(easel->screen);
}

static inline void easel_advance(Easel *easel, const Frame *frame, float ui_scale) {
    Viewport viewport = {easel->canvas->output.x / easel->canvas->output.y, ui_scale};
    fight_advance(&easel->fight, &easel->art, frame, viewport, TICK_SECONDS);
}

/* Gives the picture's hash. */
static inline uint64_t easel_draw(Easel *easel, const Frame *frame, ViewOptions options) {
    screen_fill(easel->screen, UNDRAWN);
    fight_draw(easel->canvas, &easel->compositor, &easel->fight, &easel->art, frame, options);
    canvas_flush(easel->canvas);
    return screen_hash(easel->screen);
}

/* The pixels that show a part of the world. */
static inline SDL_Rect easel_area(const Easel *easel, Box world) {
    Rect box = art_rect(world), view = art_rect(camera_view(&easel->fight.camera));
    float zoom = (float)easel->screen.pixels->h / view.height;
    return (SDL_Rect){(int)((box.x - view.x) * zoom), (int)((box.y - view.y) * zoom), (int)(box.width * zoom),
                      (int)(box.height * zoom)};
}

static inline int easel_count(const Easel *easel, Box world, Color color, float tolerance) {
    SDL_Rect area = easel_area(easel, world);
    return screen_count(easel->screen, &area, color, tolerance);
}

static inline bool easel_shows(const Easel *easel, Vec point) {
    return boxes_overlap(camera_view(&easel->fight.camera), (Box){.centre = point});
}
