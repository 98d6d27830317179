#include "view/art/icon_set.h"

#include "content/png_picture.h"
#include "platform/svg_renderer.h"
#include "view/paint/canvas.h"
#include "view/paint/easing.h"
#include "view/paint/image.h"

/* The built-in icons' page, in art pixels; and the sizes, at 720 pixels of screen, that each form is made for. */
enum { ICON_PAGE = 64, LARGE_SIDE = 112, SMALL_SIZE_MAX = 40 };

typedef struct {
    Canvas *canvas;
    NamedIcon *icon;
} IconTarget;

static SDL_Surface *fitted(SDL_Surface *image, Rect bounds, float side) {
    return image_resized(image, (int)ceilf(bounds.width * side), (int)ceilf(bounds.height * side));
}

static float density_of(const Canvas *canvas) { return canvas && canvas->atlas.side > SMALL_ATLAS_SIDE ? 2 : 1; }

static bool keep_icon(void *context, SvgImages *images, Error *error) {
    const IconTarget *target = context;
    SDL_Surface *image = images->base;
    if (images->lit) { SDL_BlitSurface(images->lit, NULL, image, NULL); }
    Vec share = vec_scale(vec((float)image->w, (float)image->h), 1 / (float)MAX(image->w, image->h));
    Rect bounds = {-share.x / 2, -share.y / 2, share.x, share.y};
    SDL_Surface *small = fitted(image, bounds, SMALL_ICON_SIDE * density_of(target->canvas));
    SDL_Surface *large = fitted(image, bounds, LARGE_SIDE * density_of(target->canvas));
    Panel *panel = &target->icon->large;
    atlas_add(&target->canvas->atlas, ATLAS_ART, small, bounds, &target->icon->small); /* Or the large one serves. */
    *panel = (Panel){SDL_CreateTextureFromSurface(target->canvas->renderer, large), bounds, SDL_DestroyTexture};
    SDL_FreeSurface(small);
    SDL_FreeSurface(large);
    if (!panel->texture) { return error_set(error, "no room is left for it among the textures"); }
    SDL_SetTextureScaleMode(panel->texture, SDL_ScaleModeLinear);
    return true;
}

static bool load_now(NamedIcon *icon, ArtLoader *loader, const char *name, Error *error) {
    IconTarget target = {loader->canvas, icon};
    float density = density_of(loader->canvas) * LARGE_SIDE / ICON_PAGE;
    return art_loader_load(loader, name, density, (PictureUse){keep_icon, &target}, error);
}

bool icon_load(NamedIcon *icon, ArtLoader *loader, const char *name, Error *error) {
    ContentFile file = picture_find(loader->folders, name);
    icon->is_put_off = content_is_built_in(&file) && picture_is_svg(&file);
    return icon->is_put_off || load_now(icon, loader, name, error);
}

/* False while a browser decodes it. */
static bool is_loaded(NamedIcon *icon, ArtLoader *loader) {
    if (icon->is_put_off) {
        Path name = path_format("icons/%s", icon->name.text);
        if (svg_renderer_needs_requests()) {
            svg_request(picture_find(loader->folders, name.text).path.text, &(SvgCost){0});
        }
        icon->is_put_off = !svg_renderer_is_ready();
        if (!icon->is_put_off) { load_now(icon, loader, name.text, &(Error){0}); }
    }
    return icon->large.texture != NULL;
}

void icon_draw(Canvas *canvas, const IconSet *set, const char *name, Vec at, float size, Color tint) {
    NamedIcon *icon = icon_set_find(set, name);
    if (!icon) { icon = icon_set_find(set, "unknown"); }
    if (!icon || !is_loaded(icon, set->loader)) { return; }
    if (size <= SMALL_SIZE_MAX && icon->small.bounds.width > 0) {
        canvas_sprite(canvas, &icon->small, transform_at(at, 0, size), tint);
        return;
    }
    SDL_Texture *texture = icon->large.texture;
    Rect bounds = icon->large.bounds;
    SDL_SetTextureColorMod(texture, (Uint8)(255 * saturate(tint.r)), (Uint8)(255 * saturate(tint.g)),
                           (Uint8)(255 * saturate(tint.b)));
    SDL_SetTextureAlphaMod(texture, (Uint8)(255 * saturate(tint.a)));
    Rect place = {at.x + bounds.x * size, at.y + bounds.y * size, bounds.width * size, bounds.height * size};
    canvas_texture(canvas, texture, NULL, place, SDL_FLIP_NONE);
}
