#include "view/art/art_loader.h"

#include "content/png_picture.h"
#include "platform/log.h"
#include "view/art/icon_set.h"
#include "view/art/png_images.h"
#include "view/paint/canvas.h"
#include "view/paint/image.h"
#include "view/paint/panel.h"
#include "view/stage/map_art.h"

/* Parts turn, so they keep more pixels than they show; far more would shimmer when the camera pulls back. */
#define OVERSAMPLING 1.5F

float art_loader_density_for(const Canvas *canvas) { return CLAMP(canvas->output.y / CANVAS_HEIGHT, 1, 2); }

static bool load_file(ArtLoader *loader, const ContentFile *file, float density, SvgCost *spent, PictureUse use,
                      Error *error) {
    const char *path = file->path.text;
    SvgImages images;
    if (picture_is_svg(file) ? !svg_rasterise(path, density, spent, &images, error)
                             : !png_images_load(loader->folders, file, density, spent, &images, error)) {
        return false;
    }
    bool ok = use.keep(use.context, &images, error) || error_set(error, "%s: %s", path, error->text);
    svg_release(&images);
    return ok;
}

static bool awaits_retry(const ArtLoader *loader) { return loader->is_full && loader->will_retry; }

bool art_loader_load(ArtLoader *loader, const char *name, float density, PictureUse use, Error *error) {
    ContentFile file = art_loader_find_picture(loader, name);
    if (!loader->canvas) {
        content_note_use(&file);
        if (picture_is_svg(&file)) { svg_request(file.path.text, &loader->spent); }
        return true;
    }
    if (awaits_retry(loader) || load_file(loader, &file, density, &loader->spent, use, error) || awaits_retry(loader)) {
        return true;
    }
    Error cause = *error;
    /* The built-in one, since a mod's could cost as much again for each picture. */
    file = picture_find((ContentFolders){.built_in = loader->folders.built_in}, "stand_in");
    if (!load_file(loader, &file, density, &(SvgCost){0}, use, error)) {
        *error = cause;
        return false;
    }
    log_line(LOG_WARNING, "%s; drawing a stand-in", cause.text);
    if (!loader->first_fault.text[0]) { loader->first_fault = cause; }
    return true;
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
    return add_soft_mask(atlas, images->base, bounds, SILHOUETTE_RADIUS, 3, &picture->silhouette);
}

static bool keep_in_atlas(void *context, SvgImages *images, Error *error) {
    ArtLoader *loader = context;
    Picture *picture = &loader->pictures[loader->count];
    *picture = (Picture){0};
    if (add_sprites(&loader->canvas->atlas, images, picture)) { return true; }
    loader->is_full = true;
    return error_set(error, "no room is left for it in the %d pixel texture that holds a level's figures and props",
                     loader->canvas->atlas.side);
}

static bool load_picture(ArtLoader *loader, const char *name, Error *error) {
    bool has_large_atlas = loader->canvas && loader->canvas->atlas.side > SMALL_ATLAS_SIDE;
    float density = has_large_atlas ? MIN(loader->density * OVERSAMPLING, 2) : 1;
    return art_loader_load(loader, name, density * loader->sharpness, (PictureUse){keep_in_atlas, loader}, error);
}

static void log_missing(ArtLoader *loader, const char *message) {
    if (loader->canvas) { log_line(LOG_WARNING, "%s", message); }
}

static const ArtPainter CANVAS_PAINTER = {load_picture, panel_load, icon_load, map_art_load, log_missing};

void art_loader_reset(ArtLoader *loader, Canvas *canvas, ContentFolders folders) {
    *loader = (ArtLoader){.painter = &CANVAS_PAINTER, .canvas = canvas, .folders = folders, .sharpness = 1};
    if (!canvas) { return; }
    canvas_flush(canvas);
    atlas_empty(&canvas->atlas, ATLAS_ART);
    loader->density = art_loader_density_for(canvas);
}

void picture_draw(Canvas *canvas, const Picture *picture, Transform place, Color lit, float glow) {
    canvas_sprite(canvas, &picture->base, place, color_fade(COLOR_WHITE, lit.a));
    canvas_sprite(canvas, &picture->lit, place, lit);
    canvas_sprite(canvas, &picture->glow, place, color_light(lit, glow));
}
