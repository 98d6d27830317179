#include "view/paint/panel.h"

#include "view/paint/canvas.h"
#include "view/paint/image.h"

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

typedef struct {
    Panel *panel;
    SDL_Renderer *renderer;
    Color lit;
} PanelLoad;

static bool keep_in_texture(void *context, SvgImages *images, Error *error) {
    const PanelLoad *load = context;
    if (images->lit) { merge_lit(images->base, images->lit, load->lit); }
    *load->panel =
        (Panel){SDL_CreateTextureFromSurface(load->renderer, images->base), images->bounds, SDL_DestroyTexture};
    if (!load->panel->texture) { return error_set(error, "cannot make its texture: %s", SDL_GetError()); }
    SDL_SetTextureScaleMode(load->panel->texture, SDL_ScaleModeLinear);
    return true;
}

bool panel_load(Panel *panel, ArtLoader *loader, const char *name, Color lit, float sharpness, Error *error) {
    PanelLoad load = {panel, loader->canvas ? loader->canvas->renderer : NULL, lit};
    return art_loader_load(loader, name, loader->density * sharpness, (PictureUse){keep_in_texture, &load}, error);
}
