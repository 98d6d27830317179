#include "view/paint/fonts.h"

#include "view/paint/image.h"

#include <stdlib.h>
#include <utf8proc.h>

enum { CACHE_SLOTS = 2048 };
#define EMOJI_HEIGHT 1.15F /* Ems. */

typedef struct {
    int pixels; /* 0 in an empty slot. */
    Font font;
    int is_leftward; /* Not a bool, since keys are compared whole and must have no padding. */
    char text[4 * PIECE_CHARACTERS_MAX + 4];
} PieceKey;

typedef struct {
    PieceKey key;
    Lettering lettering;
} CachedPiece;

struct Fonts {
    SystemFonts *system;
    CachedPiece cache[CACHE_SLOTS];
    size_t cached;
};

Fonts *fonts_create(Error *error) {
    SystemFonts *system = font_open_all(error);
    if (!system) { return NULL; }
    Fonts *fonts = allocate(1, sizeof *fonts);
    fonts->system = system;
    return fonts;
}

void fonts_destroy(Fonts *fonts) {
    if (fonts) { font_close_all(fonts->system); }
    free(fonts);
}

void fonts_forget(Fonts *fonts, Atlas *atlas) {
    memset(fonts->cache, 0, sizeof fonts->cache);
    fonts->cached = 0;
    atlas_empty(atlas, ATLAS_LETTERS);
}

/* A colour font has its pictures in one large size. */
static bool add_emoji(Atlas *atlas, SDL_Surface *image, int pixels, Lettering *out) {
    float height = roundf((float)pixels * EMOJI_HEIGHT), width = ceilf(height * (float)image->w / (float)image->h);
    SDL_Surface *small = image_resized(image, (int)width, (int)height);
    *out = (Lettering){.advance = width, .has_own_colors = true};
    bool fits = atlas_add(atlas, ATLAS_LETTERS, small, (Rect){0, -roundf(height / 2), width, height}, &out->sprite);
    SDL_FreeSurface(small);
    return fits;
}

static bool add_letters(Atlas *atlas, DrawnText drawn, int pixels, Lettering *out) {
    float half_capital = roundf((float)pixels * 0.33F);
    Rect bounds = {(float)drawn.left, half_capital - (float)drawn.top, (float)drawn.image->w, (float)drawn.image->h};
    out->advance = (float)drawn.advance;
    return atlas_add(atlas, ATLAS_LETTERS, drawn.image, bounds, &out->sprite);
}

static bool render_piece(Fonts *fonts, Atlas *atlas, const PieceKey *key, TextPiece piece, Lettering *out) {
    DrawnText drawn = font_draw(fonts->system, key->font, key->pixels, piece, key->text);
    if (!drawn.image) { return true; }
    bool fits = drawn.has_own_colors ? add_emoji(atlas, drawn.image, key->pixels, out)
                                     : add_letters(atlas, drawn, key->pixels, out);
    SDL_FreeSurface(drawn.image);
    return fits;
}

static CachedPiece *slot_for(Fonts *fonts, const PieceKey *key) {
    size_t hash = (size_t)key->pixels;
    for (const char *byte = key->text; *byte; byte++) { hash = hash * 263 + (uint8_t)*byte; }
    for (hash *= 7;; hash++) {
        CachedPiece *slot = &fonts->cache[hash % CACHE_SLOTS];
        if (slot->key.pixels == 0 || memcmp(&slot->key, key, sizeof *key) == 0) { return slot; }
    }
}

bool fonts_letter(Fonts *fonts, Atlas *atlas, Font font, int pixels, TextPiece piece, Lettering *out) {
    *out = (Lettering){0};
    PieceKey key = {.pixels = pixels, .font = font, .is_leftward = piece.is_leftward};
    uint8_t *end = (uint8_t *)key.text;
    for (int i = 0; i < piece.count; i++) { end += utf8proc_encode_char((int32_t)piece.characters[i], end); }
    CachedPiece *slot = slot_for(fonts, &key);
    if (slot->key.pixels == 0) {
        if (fonts->cached >= CACHE_SLOTS / 2 || !render_piece(fonts, atlas, &key, piece, out)) { return false; }
        *slot = (CachedPiece){key, *out};
        fonts->cached++;
    }
    *out = slot->lettering;
    return true;
}
