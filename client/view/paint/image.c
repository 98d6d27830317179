#include "view/paint/image.h"

#include "platform/image_file.h"
#include "platform/log.h"
#include "view/paint/atlas_layout.h"

#include <stdlib.h>

SDL_Surface *image_create(int width, int height) {
    SDL_Surface *image = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_ARGB8888);
    if (!image) {
        log_line(LOG_ERROR, "no memory for an image of %d by %d pixels", width, height);
        abort();
    }
    return image;
}

SDL_Rect image_visible_part(const SDL_Surface *image) {
    PixelBox box = pixels_visible_part(image->pixels, image->w, image->h, image->pitch / (int)sizeof(uint32_t));
    return (SDL_Rect){box.x, box.y, box.width, box.height};
}

static uint32_t straightened(uint32_t pixel) {
    uint32_t alpha = pixel >> 24, straight = pixel & ~IMAGE_RGB;
    if (alpha == 0 || alpha == 255) { return pixel; }
    uint32_t gain = (255U << 16) / alpha + 1;
    for (int shift = 0; shift < 24; shift += 8) { straight |= MIN((pixel >> shift & 255) * gain >> 16, 255) << shift; }
    return straight;
}

static void share_color(uint32_t *a, uint32_t *b) {
    if (*a > IMAGE_RGB && *b == 0) { *b = *a & IMAGE_RGB; }
    if (*b > IMAGE_RGB && *a == 0) { *a = *b & IMAGE_RGB; }
}

void image_spread_color(SDL_Surface *image) {
    for (int y = 0; y < image->h; y++) {
        uint32_t *row = image_row(image, y), *above = image_row(image, MAX(y - 1, 0));
        for (int x = 0; x < image->w; x++) {
            uint32_t here = row[x], left = row[MAX(x - 1, 0)];
            /* Nearly all pixels are far from an edge. */
            if ((here | left | above[x]) <= IMAGE_RGB || (here && left && above[x])) { continue; }
            share_color(&row[x], &row[MAX(x - 1, 0)]);
            share_color(&row[x], &above[x]);
        }
    }
}

void image_straighten_alpha(SDL_Surface *image) {
    for (int y = 0; y < image->h; y++) {
        uint32_t *row = image_row(image, y);
        for (int x = 0; x < image->w; x++) { row[x] = straightened(row[x]); }
    }
    image_spread_color(image);
}

/* By halves, since a linear filter skips pixels beyond that. */
SDL_Surface *image_resized(SDL_Surface *image, int width, int height) {
    SDL_Surface *step = image_create(MAX(width, image->w / 2), MAX(height, image->h / 2));
    (step->w == image->w && step->h == image->h ? SDL_SoftStretch : SDL_SoftStretchLinear)(image, NULL, step, NULL);
    if (step->w == width && step->h == height) { return step; }
    SDL_Surface *resized = image_resized(step, width, height);
    SDL_FreeSurface(step);
    return resized;
}

/* Box-blurs each row and writes it as a column, so that two calls blur both ways. */
static void blur_and_transpose(const float *from, float *to, int width, int height, int reach) {
    for (int y = 0; y < height; y++) {
        const float *row = from + y * width;
        float sum = 0;
        for (int x = -reach; x < width; x++) {
            if (x + reach < width) { sum += row[x + reach]; }
            if (x > reach) { sum -= row[x - reach - 1]; }
            if (x >= 0) { to[x * height + y] = sum / (float)(2 * reach + 1); }
        }
    }
}

SDL_Surface *image_soft_mask(const SDL_Surface *image, int radius, float gain) {
    int width = image->w + 2 * radius, height = image->h + 2 * radius;
    float *alpha = allocate((size_t)width * (size_t)height, 2 * sizeof *alpha);
    float *turned = alpha + width * height;
    for (int y = 0; y < image->h; y++) {
        const uint32_t *row = image_row(image, y);
        for (int x = 0; x < image->w; x++) { alpha[(y + radius) * width + x + radius] = (float)(row[x] >> 24); }
    }
    for (int pass = 0; pass < 2; pass++) {
        blur_and_transpose(alpha, turned, width, height, (radius + pass) / 2);
        blur_and_transpose(turned, alpha, height, width, (radius + pass) / 2);
    }
    SDL_Surface *mask = image_create(width, height);
    for (int y = 0; y < height; y++) {
        uint32_t *row = image_row(mask, y);
        for (int x = 0; x < width; x++) {
            row[x] = (uint32_t)CLAMP(alpha[y * width + x] * gain, 0, 255) << 24 | IMAGE_RGB;
        }
    }
    free(alpha);
    return mask;
}

bool image_save_screen(SDL_Renderer *renderer, const char *path, Error *error) {
    int width = 0, height = 0;
    SDL_GetRendererOutputSize(renderer, &width, &height);
    SDL_Surface *screen = SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_RGB24);
    bool saved = screen &&
                 SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGB24, screen->pixels, screen->pitch) == 0 &&
                 image_file_save_png(screen, path);
    SDL_FreeSurface(screen);
    return saved || error_set(error, "%s: cannot save the screenshot: %s", path, SDL_GetError());
}
