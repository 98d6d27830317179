#include "view/art/icon_set.h"

#include "view/paint/image.h"

/* Pixels a side. The built-in icons' page is ICON_PAGE. */
enum { ICON_PAGE = 64, SMALL_SIDE = 32 };

static const NamedIcon *find_icon(const IconSet *set, const char *name) {
    for (const NamedIcon *icon = set->items; icon < set->items + set->count; icon++) {
        if (strcmp(icon->name.text, name) == 0) { return icon; }
    }
    return NULL;
}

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

static bool load_icon(IconSet *set, ArtLoader *loader, const char *stem, Error *error) {
    Name name;
    if (!name_set(&name, stem) || path_has_extension(stem, ".lit") || find_icon(set, name.text)) { return true; }
    if (set->count == ICONS_MAX) {
        return error_set(error, "assets/art/icons/%s: is over the limit of %d icons", stem, ICONS_MAX);
    }
    Atlas *atlas = loader->canvas ? &loader->canvas->atlas : NULL;
    IconTarget target = {atlas, &set->items[set->count++], atlas && atlas->side > SMALL_ATLAS_SIDE ? 144 : 72};
    *target.icon = (NamedIcon){.name = name};
    return art_loader_load(loader, path_format("icons/%s", name.text).text, (float)target.side / ICON_PAGE,
                           (PictureUse){keep_icon, &target}, error);
}

bool icon_set_load(IconSet *set, ArtLoader *loader, Error *error) {
    static const char *const ENDINGS[] = {".svg", ".png"};
    bool ok = true;
    for (size_t kind = 0; kind < COUNT_OF(ENDINGS); kind++) {
        Names stems = content_list(loader->folders, "assets/art/icons", ENDINGS[kind]);
        for (size_t i = 0; ok && i < stems.count; i++) { ok = load_icon(set, loader, stems.items[i], error); }
        names_free(&stems);
    }
    return ok;
}

void icon_draw(Canvas *canvas, const IconSet *set, const char *name, Vec at, float size, Color tint) {
    const NamedIcon *icon = find_icon(set, name);
    if (!icon) { icon = find_icon(set, "unknown"); }
    if (!icon) { return; }
    bool is_small = size / canvas->pixel < 1.25F * SMALL_SIDE;
    canvas_sprite(canvas, is_small ? &icon->small : &icon->large, transform_at(at, 0, size), tint);
}
