/* Pixel work done once, at load. Every image here is ARGB8888, released with SDL_FreeSurface. */
#pragma once

#include "core/error.h"

#include <SDL.h>

#define IMAGE_RGB UINT32_C(0x00FFFFFF)

/* Clear. Ends the program when there is no memory. */
SDL_Surface *image_create(int width, int height);

static inline uint32_t *image_row(const SDL_Surface *image, int y) {
    return (uint32_t *)image->pixels + (ptrdiff_t)y * (image->pitch / 4);
}

/* The smallest rectangle that holds every pixel that is not clear; of no width when there is none. */
SDL_Rect image_visible_part(const SDL_Surface *image);

/* Undoes premultiplied alpha. Clear pixels take a neighbour's colour, so that filtering leaves no dark fringe. */
void image_straighten_alpha(SDL_Surface *image);

/* Only the second of those, for an image whose clear pixels are all 0. */
void image_spread_color(SDL_Surface *image);

SDL_Surface *image_resized(SDL_Surface *image, int width, int height);

/* A white copy of the image's shape, blurred over `radius` pixels and as much larger on each side,
 * with its alpha multiplied by `gain`. */
SDL_Surface *image_soft_mask(const SDL_Surface *image, int radius, float gain);

/* Saves what has been drawn since the last SDL_RenderPresent. */
bool image_save_screen(SDL_Renderer *renderer, const char *path, Error *error);
