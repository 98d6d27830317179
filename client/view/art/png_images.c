#include "view/art/png_images.h"

#include "view/art/picture_cost.h"
#include "view/paint/image.h"

#include <stdlib.h>

static void premultiply(PngImage image) {
    for (uint32_t *pixel = image.pixels; pixel < image.pixels + image.width * image.height; pixel++) {
        uint32_t alpha = *pixel >> 24, scaled = *pixel & ~IMAGE_RGB;
        if (alpha == 255) { continue; }
        for (int shift = 0; shift < 24; shift += 8) {
            scaled |= ((*pixel >> shift & 255) * alpha + 127) / 255 << shift;
        }
        *pixel = scaled;
    }
}

/* Through premultiplied alpha, since the colour that a file gives its clear pixels would bleed into the rest. */
static bool decode(Bytes file, int width, int height, SDL_Surface **out, Error *error) {
    PngImage image;
    if (!png_decode(file, &image, error)) { return false; }
    premultiply(image);
    SDL_Surface *whole = image_create(image.width, image.height);
    for (int y = 0; y < image.height; y++) {
        memcpy(image_row(whole, y), image.pixels + y * image.width, (size_t)image.width * sizeof *image.pixels);
    }
    free(image.pixels);
    *out = whole;
    if (width != whole->w || height != whole->h) {
        *out = image_resized(whole, width, height);
        SDL_FreeSurface(whole);
    }
    image_straighten_alpha(*out);
    return true;
}

static bool decode_picture(const PngPicture *picture, float density, SvgCost *spent, SvgImages *out, Error *error) {
    Vec size = picture->size;
    out->bounds = (Rect){-picture->pivot.x, -picture->pivot.y, size.x, size.y};
    int width = CLAMP((int)ceil((double)size.x * (double)density), 1, picture->width);
    int height = CLAMP((int)ceil((double)size.y * (double)density), 1, picture->height);
    return svg_spend(spent, png_picture_cost(picture), error) &&
           decode(picture->base, width, height, &out->base, error) &&
           (!picture->lit.data || decode(picture->lit, width, height, &out->lit, error));
}

bool png_images_load(ContentFolders folders, const ContentFile *file, float density, SvgCost *spent, SvgImages *out,
                     Error *error) {
    *out = (SvgImages){0};
    PngPicture picture;
    bool ok = png_picture_read(folders, file, &picture, error);
    if (ok && !decode_picture(&picture, density, spent, out, error)) {
        ok = error_set(error, "%s: %s", file->path.text, error->text);
        svg_release(out);
    }
    png_picture_release(&picture);
    return ok;
}
