/* The built-in levels, and all that is needed to draw a fight in one of them. */
#pragma once

#include "screen.h"

#include "content/catalog.h"
#include "support/art_load.h"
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
    FightView fight;
} FightScreen;

/* The atlas holds one level at a time, as in the game. */
static inline void load_art(Art *art, Canvas *canvas, const Content *content) {
    Error error;
    if (!art_load(art, canvas, folders_with(NULL), &error) || !art_load_level(art, content, &error)) {
        fail_msg("%s", error.text);
    }
}

static inline void fight_screen_open(FightScreen *shown, int width, int height, const Content *content) {
    shown->screen = screen_open(width, height);
    shown->canvas = screen_canvas(shown->screen);
    load_art(&shown->art, shown->canvas, content);
}

static inline void fight_screen_close(FightScreen *shown) {
    compositor_release(&shown->compositor);
    art_release(&shown->art);
    canvas_destroy(shown->canvas);
    screen_close(shown->screen);
}

static inline void fight_screen_advance(FightScreen *shown, const Frame *frame, float ui_scale) {
    Viewport viewport = {shown->canvas->output.x / shown->canvas->output.y, ui_scale};
    fight_advance(&shown->fight, &shown->art, frame, viewport, TICK_SECONDS);
}

/* Gives the picture's hash. */
static inline uint64_t fight_screen_draw(FightScreen *shown, const Frame *frame, ViewOptions options) {
    screen_fill(shown->screen, UNDRAWN);
    fight_draw(shown->canvas, &shown->compositor, &shown->fight, &shown->art, frame, options);
    canvas_flush(shown->canvas);
    return screen_hash(shown->screen);
}

/* The pixels that show a part of the world. */
static inline SDL_Rect fight_screen_area(const FightScreen *shown, Box world) {
    Rect box = art_rect(world), view = art_rect(camera_view(&shown->fight.camera));
    float zoom = (float)shown->screen.pixels->h / view.height;
    return (SDL_Rect){(int)((box.x - view.x) * zoom), (int)((box.y - view.y) * zoom), (int)(box.width * zoom),
                      (int)(box.height * zoom)};
}

static inline int fight_screen_count(const FightScreen *shown, Box world, Color color, float tolerance) {
    SDL_Rect area = fight_screen_area(shown, world);
    return screen_count(shown->screen, &area, color, tolerance);
}

static inline bool fight_screen_shows(const FightScreen *shown, Vec point) {
    return boxes_overlap(camera_view(&shown->fight.camera), (Box){.centre = point});
}
