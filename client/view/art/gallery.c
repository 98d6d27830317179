#include "view/art/gallery.h"

#include "platform/log.h"
#include "view/paint/image.h"
#include "view/paint/svg.h"

/* Parts turn, so they keep more pixels than they show; far more would shimmer when the camera pulls back. */
#define OVERSAMPLING 1.5F
#define GLOW_DENSITY 0.5F
enum { GLOW_RADIUS = 6 };

float gallery_density_for(const Canvas *canvas) { return CLAMP(canvas->output.y / CANVAS_HEIGHT, 1, 2); }

void gallery_reset(Gallery *gallery, Canvas *canvas, ContentFolders folders) {
    canvas_flush(canvas);
    atlas_empty(&canvas->atlas, ATLAS_ART);
    gallery->canvas = canvas;
    gallery->folders = folders;
    gallery->density = gallery_density_for(canvas);
    gallery->count = 0;
}

Path gallery_find(const Gallery *gallery, const char *folder, const char *name, const char *extension) {
    Path path = content_path(gallery->folders, path_format("assets/%s/%s.%s", folder, name, extension).text);
    if (!strstr(name, "..") && path_exists(path.text)) { return path; }
    log_line(LOG_WARNING, "assets/%s/%s.%s is missing; drawing a stand-in", folder, name, extension);
    return content_path(gallery->folders, path_format("assets/%s/stand_in.%s", folder, extension).text);
}

static bool add_soft_mask(Atlas *atlas, const SDL_Surface *image, Rect bounds, int radius, float gain, Sprite *out) {
    Vec margin = vec_scale(vec(bounds.width / (float)image->w, bounds.height / (float)image->h), (float)radius);
    Rect wider = {bounds.x - margin.x, bounds.y - margin.y, bounds.width + 2 * margin.x, bounds.height + 2 * margin.y};
    SDL_Surface *mask = image_soft_mask(image, radius, gain);
    bool fits = atlas_add(atlas, ATLAS_ART, mask, wider, out);
    SDL_FreeSurface(mask);
    return fits;
}

static bool add_sprites(Atlas *atlas, const SvgImages *images, Picture *picture) {
    Rect bounds = images->bounds;
    if (!atlas_add(atlas, ATLAS_ART, images->base, bounds, &picture->base)) { return false; }
    if (images->lit) {
        SDL_Surface *small = image_resized(images->lit, (int)ceilf(bounds.width * GLOW_DENSITY),
                                           (int)ceilf(bounds.height * GLOW_DENSITY));
        bool fits = atlas_add(atlas, ATLAS_ART, images->lit, bounds, &picture->lit) &&
                    add_soft_mask(atlas, small, bounds, GLOW_RADIUS, 1.8F, &picture->glow);
        SDL_FreeSurface(small);
        if (!fits) { return false; }
        SDL_BlitSurface(images->lit, NULL, images->base, NULL);
    }
    return add_soft_mask(atlas, images->base, bounds, 1, 3, &picture->silhouette);
}

const Picture *gallery_picture(Gallery *gallery, const char *name, Error *error) {
    for (int i = 0; i < gallery->count; i++) {
        if (strcmp(gallery->pictures[i].name, name) == 0) { return &gallery->pictures[i]; }
    }
    Atlas *atlas = &gallery->canvas->atlas;
    float density = atlas->side > SMALL_ATLAS_SIDE ? MIN(gallery->density * OVERSAMPLING, 2) : 1;
    Path path = gallery_find(gallery, "art", name, "svg");
    SvgImages images;
    if (!svg_rasterise(path.text, density, &images, error)) { return NULL; }
    Picture picture = {0};
    snprintf(picture.name, sizeof picture.name, "%s", name);
    bool fits = gallery->count < PICTURES_MAX && add_sprites(atlas, &images, &picture);
    svg_release(&images);
    if (!fits) {
        error_set(error, "%s: no room is left for it; this level has too much art", path.text);
        return NULL;
    }
    gallery->pictures[gallery->count] = picture;
    return &gallery->pictures[gallery->count++];
}

void picture_draw(Canvas *canvas, const Picture *picture, Transform place, Color lit, float glow) {
    canvas_sprite(canvas, &picture->base, place, color_fade(COLOR_WHITE, lit.a));
    canvas_sprite(canvas, &picture->lit, place, lit);
    canvas_sprite(canvas, &picture->glow, place, color_light(lit, glow));
}
