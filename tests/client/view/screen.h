/* A renderer that draws into memory, and ways to ask what it drew. */
#pragma once

#include "support/test.h"
#include "view/art/art_loader.h"
#include "view/paint/canvas.h"
#include "view/paint/image.h"

#include <stdlib.h>

typedef struct {
    SDL_Surface *pixels;
    SDL_Renderer *renderer;
} Screen;

static inline ContentFolders folders_with(const Path *overlay) {
    return (ContentFolders){TESTS_DIR "/..", {overlay ? overlay->text : NULL}};
}

static inline Screen screen_open(int width, int height) {
    SDL_Surface *pixels = image_create(width, height);
    Screen screen = {pixels, SDL_CreateSoftwareRenderer(pixels)};
    assert_non_null(screen.renderer);
    return screen;
}

static inline Canvas *screen_canvas(Screen screen) {
    Error error;
    Canvas *canvas = canvas_create(screen.renderer, &error);
    if (!canvas) { fail_msg("%s", error.text); }
    return canvas;
}

static inline void screen_close(Screen screen) {
    SDL_DestroyRenderer(screen.renderer);
    SDL_FreeSurface(screen.pixels);
}

static inline void screen_fill(Screen screen, uint32_t rgb) {
    SDL_RenderFlush(screen.renderer);
    SDL_FillRect(screen.pixels, NULL, rgb | ~IMAGE_RGB);
}

/* How many pixels of `area`, or of the whole screen for NULL, are within `tolerance` of `color` in each channel. */
static inline int screen_count(Screen screen, const SDL_Rect *area, Color color, float tolerance) {
    SDL_RenderFlush(screen.renderer);
    SDL_Rect whole = {0, 0, screen.pixels->w, screen.pixels->h}, part = whole;
    if (area && !SDL_IntersectRect(area, &whole, &part)) { return 0; }
    int count = 0;
    for (int y = part.y; y < part.y + part.h; y++) {
        for (int x = part.x; x < part.x + part.w; x++) {
            Color seen = color_hex(image_row(screen.pixels, y)[x]);
            count += fabsf(seen.r - color.r) <= tolerance && fabsf(seen.g - color.g) <= tolerance &&
                     fabsf(seen.b - color.b) <= tolerance;
        }
    }
    return count;
}

static inline uint64_t screen_hash(Screen screen) {
    SDL_RenderFlush(screen.renderer);
    uint64_t hash = 0;
    for (int y = 0; y < screen.pixels->h; y++) {
        for (int x = 0; x < screen.pixels->w; x++) { hash = hash * 1099511628211U + image_row(screen.pixels, y)[x]; }
    }
    return hash;
}
