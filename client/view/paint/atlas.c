#include "view/paint/atlas.h"

#include "view/paint/image.h"

#include <stdlib.h>

bool atlas_open(Atlas *atlas, SDL_Renderer *renderer, int side, Error *error) {
    *atlas = (Atlas){
        .texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, side, side),
        .side = side,
    };
    if (!atlas->texture) { return error_set(error, "cannot make a %d pixel texture: %s", side, SDL_GetError()); }
    SDL_SetTextureScaleMode(atlas->texture, SDL_ScaleModeLinear);
    for (AtlasArea area = 0; area < ATLAS_AREA_COUNT; area++) { atlas_empty(atlas, area); }
    return true;
}

void atlas_close(Atlas *atlas) {
    if (atlas->texture) { SDL_DestroyTexture(atlas->texture); }
    atlas->texture = NULL;
}

void atlas_empty(Atlas *atlas, AtlasArea area) { atlas->areas[area] = skyline_of_empty(area, atlas->side); }

/* The border is clear but keeps its neighbour's colour, so that filtering leaves no dark fringe. */
static void upload_with_border(SDL_Texture *texture, SDL_Rect place, const SDL_Surface *image, SDL_Rect visible) {
    uint32_t *pixels = allocate((size_t)place.w * (size_t)place.h, sizeof *pixels);
    for (int y = 0; y < place.h; y++) {
        int inner_y = CLAMP(y - 1, 0, visible.h - 1);
        const uint32_t *row = image_row(image, visible.y + inner_y) + visible.x;
        for (int x = 0; x < place.w; x++) {
            int inner_x = CLAMP(x - 1, 0, visible.w - 1);
            bool is_border = inner_x != x - 1 || inner_y != y - 1;
            pixels[y * place.w + x] = is_border ? row[inner_x] & IMAGE_RGB : row[inner_x];
        }
    }
    SDL_UpdateTexture(texture, &place, pixels, place.w * (int)sizeof *pixels);
    free(pixels);
}

bool atlas_add(Atlas *atlas, AtlasArea area, const SDL_Surface *image, Rect bounds, Sprite *out) {
    *out = (Sprite){0};
    SDL_Rect visible = image_visible_part(image);
    if (visible.w == 0) { return true; }
    PixelBox place;
    if (!skyline_reserve(&atlas->areas[area], visible.w, visible.h, &place)) { return false; }
    upload_with_border(atlas->texture, (SDL_Rect){place.x, place.y, place.width, place.height}, image, visible);

    /* The quad ends in the middle of the border, where the filter reads nothing of the next sprite. */
    Vec texel = vec(bounds.width / (float)image->w, bounds.height / (float)image->h);
    Vec size = vec((float)visible.w + 1, (float)visible.h + 1);
    float side = (float)atlas->side;
    out->bounds = (Rect){bounds.x + ((float)visible.x - 0.5F) * texel.x, bounds.y + ((float)visible.y - 0.5F) * texel.y,
                         size.x * texel.x, size.y * texel.y};
    out->uv = (Rect){((float)place.x + 0.5F) / side, ((float)place.y + 0.5F) / side, size.x / side, size.y / side};
    return true;
}
