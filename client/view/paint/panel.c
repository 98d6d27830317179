#include "view/paint/panel.h"

#include "view/paint/image.h"
#include "view/paint/svg.h"

/* Lays the tinted `lit` over `base`. SDL's own blit would darken it where the base is clear. */
static void merge_lit(SDL_Surface *base, const SDL_Surface *lit, Color tint) {
    const float channels[] = {tint.b, tint.g, tint.r};
    for (int y = 0; y < MIN(base->h, lit->h); y++) {
        uint32_t *under = image_row(base, y);
        const uint32_t *over = image_row(lit, y);
        for (int x = 0; x < MIN(base->w, lit->w); x++) {
            float top = (float)(over[x] >> 24) * tint.a;
            if (top < 1) { continue; }
            float alpha = top + (float)(under[x] >> 24) * (1 - top / 255);
            uint32_t merged = (uint32_t)alpha << 24;
            for (unsigned i = 0; i < COUNT_OF(channels); i++) {
                float below = (float)(under[x] >> 8 * i & 255), above = (float)(over[x] >> 8 * i & 255) * channels[i];
                merged |= (uint32_t)lerp(below, above, top / alpha) << 8 * i;
            }
            under[x] = merged;
        }
    }
}

bool panel_load(Panel *panel, const Gallery *gallery, const char *name, Color lit, float sharpness, Error *error) {
    Path path = gallery_find(gallery, "art", name, "svg");
    SvgImages images;
    if (!svg_rasterise(path.text, gallery->density * sharpness, &images, error)) { return false; }
    if (images.lit) { merge_lit(images.base, images.lit, lit); }
    *panel = (Panel){SDL_CreateTextureFromSurface(gallery->canvas->renderer, images.base), images.bounds};
    svg_release(&images);
    if (!panel->texture) { return error_set(error, "%s: cannot make its texture: %s", path.text, SDL_GetError()); }
    SDL_SetTextureScaleMode(panel->texture, SDL_ScaleModeLinear);
    return true;
}

void panel_release(Panel *panel) {
    if (panel->texture) { SDL_DestroyTexture(panel->texture); }
    panel->texture = NULL;
}
