#include "view/art/icon_set.h"

#include "view/paint/canvas.h"
#include "view/paint/image.h"

/* Pixels a side. The built-in icons' page is ICON_PAGE. */
enum { ICON_PAGE = 64, SMALL_SIDE = 32 };

typedef struct {
    Atlas *atlas;
    NamedIcon *icon;
    int side;
} IconTarget;

static bool add_fitted(Atlas *atlas, SDL_Surface *image, int side, Sprite *out) {
    Vec share = vec_scale(vec((float)image->w, (float)image->h), 1 / (float)MAX(image->w, image->h));
    SDL_Surface *fitted = image_resized(image, (int)ceilf(share.x * (float)side), (int)ceilf(share.y * (float)side));
    bool fits = atlas_add(atlas, ATLAS_ART, fitted, (Rect){-share.x / 2, -share.y / 2, share.x, share.y}, out);
    SDL_FreeSurface(fitted);
    return fits;
}

static bool keep_icon(void *context, SvgImages *images, Error *error) {
    const IconTarget *target = context;
    if (images->lit) { SDL_BlitSurface(images->lit, NULL, images->base, NULL); }
    return (add_fitted(target->atlas, images->base, target->side, &target->icon->large) &&
            add_fitted(target->atlas, images->base, SMALL_SIDE, &target->icon->small)) ||
           error_set(error, "no room is left for it in the texture that holds the icons");
}

bool icon_load(NamedIcon *icon, ArtLoader *loader, const char *name, Error *error) {
    Atlas *atlas = loader->canvas ? &loader->canvas->atlas : NULL;
    IconTarget target = {atlas, icon, atlas && atlas->side > SMALL_ATLAS_SIDE ? 144 : 72};
    return art_loader_load(loader, name, (float)target.side / ICON_PAGE, (PictureUse){keep_icon, &target}, error);
}

void icon_draw(Canvas *canvas, const IconSet *set, const char *name, Vec at, float size, Color tint) {
    const NamedIcon *icon = icon_set_find(set, name);
    if (!icon) { icon = icon_set_find(set, "unknown"); }
    if (!icon) { return; }
    bool is_small = size / canvas->pixel < 1.25F * SMALL_SIDE;
    canvas_sprite(canvas, is_small ? &icon->small : &icon->large, transform_at(at, 0, size), tint);
}
