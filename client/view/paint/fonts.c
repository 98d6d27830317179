#include "view/paint/fonts.h"

#include "view/paint/image.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>
#include <hb.h>
#include <stdlib.h>
#include <utf8proc.h>

enum { FACES_MAX = 24, CACHE_SLOTS = 2048 };
enum { FIRST_EMOJI = 0x1F000, AS_EMOJI = 0xFE0F };
#define EMOJI_HEIGHT 1.15F /* Ems. */

static const char *const PATTERNS[FONT_COUNT] = {
    [FONT_TEXT] = "Play,Noto Sans:regular",
    [FONT_BOLD] = "Play,Noto Sans:bold",
    [FONT_TITLE] = "League Spartan,Play,Noto Sans:bold",
};

typedef struct {
    const FcPattern *source;
    int pixels;
    TTF_Font *font;
} Face;

typedef struct {
    int pixels; /* 0 in an empty slot. */
    Font font;
    TTF_Direction direction;
    char text[4 * PIECE_CHARACTERS_MAX + 4];
} PieceKey;

typedef struct {
    PieceKey key;
    Lettering lettering;
} CachedPiece;

struct Fonts {
    FcConfig *config;
    FcFontSet *choices[FONT_COUNT]; /* Best first. */
    Face faces[FACES_MAX];
    size_t faces_opened;
    CachedPiece cache[CACHE_SLOTS];
    size_t cached;
};

Fonts *fonts_create(Error *error) {
    if (TTF_Init() != 0) {
        error_set(error, "cannot start drawing text: %s", TTF_GetError());
        return NULL;
    }
    Fonts *fonts = allocate(1, sizeof *fonts);
    fonts->config = FcInitLoadConfigAndFonts();
    for (Font font = 0; font < FONT_COUNT; font++) {
        FcPattern *pattern = FcNameParse((const FcChar8 *)PATTERNS[font]);
        FcConfigSubstitute(fonts->config, pattern, FcMatchPattern);
        FcDefaultSubstitute(pattern);
        FcResult result = FcResultNoMatch;
        fonts->choices[font] = FcFontSort(fonts->config, pattern, FcTrue, NULL, &result);
        FcPatternDestroy(pattern);
        if (!fonts->choices[font] || fonts->choices[font]->nfont == 0) {
            error_set(error, "no fonts are installed: install fonts-play and fonts-league-spartan");
            fonts_destroy(fonts);
            return NULL;
        }
    }
    return fonts;
}

void fonts_destroy(Fonts *fonts) {
    if (!fonts) { return; }
    for (size_t i = 0; i < FACES_MAX; i++) { TTF_CloseFont(fonts->faces[i].font); }
    for (Font font = 0; font < FONT_COUNT; font++) {
        if (fonts->choices[font]) { FcFontSetDestroy(fonts->choices[font]); }
    }
    FcConfigDestroy(fonts->config);
    free(fonts);
    TTF_Quit();
}

void fonts_forget(Fonts *fonts, Atlas *atlas) {
    memset(fonts->cache, 0, sizeof fonts->cache);
    fonts->cached = 0;
    atlas_empty(atlas, ATLAS_LETTERS);
}

/* Joiners, direction marks and variation selectors, which a font need not have. */
static bool is_invisible(uint32_t character) { return utf8proc_get_property((int32_t)character)->ignorable; }

static bool has_colors(const FcPattern *source) {
    FcBool has = FcFalse;
    FcPatternGetBool(source, FC_COLOR, 0, &has);
    return has;
}

static bool is_emoji(TextPiece piece) {
    return piece.characters[0] >= FIRST_EMOJI || (piece.count > 1 && piece.characters[1] >= AS_EMOJI);
}

/* The first of those that have the most of it, counted from its start; for an emoji, one in colour. */
static const FcPattern *source_for(const FcFontSet *choices, TextPiece piece) {
    const FcPattern *best = choices->fonts[0];
    int best_merit = 0;
    for (int i = 0; i < choices->nfont; i++) {
        FcCharSet *known = NULL;
        if (FcPatternGetCharSet(choices->fonts[i], FC_CHARSET, 0, &known) != FcResultMatch) { continue; }
        int had = 0;
        while (had < piece.count &&
               (is_invisible(piece.characters[had]) || FcCharSetHasChar(known, piece.characters[had]))) {
            had++;
        }
        int merit = 2 * had + (had > 0 && has_colors(choices->fonts[i]) == is_emoji(piece));
        if (merit > best_merit) {
            best_merit = merit;
            best = choices->fonts[i];
        }
    }
    return best;
}

static TTF_Font *face_for(Fonts *fonts, const FcPattern *source, int pixels) {
    for (const Face *face = fonts->faces; face < fonts->faces + FACES_MAX; face++) {
        if (face->source == source && face->pixels == pixels) { return face->font; }
    }
    FcChar8 *file = NULL;
    int index = 0;
    FcPatternGetString(source, FC_FILE, 0, &file);
    FcPatternGetInteger(source, FC_INDEX, 0, &index);
    Face *face = &fonts->faces[fonts->faces_opened++ % FACES_MAX];
    TTF_CloseFont(face->font);
    *face = (Face){source, pixels, TTF_OpenFontIndex((const char *)file, pixels, index)};
    if (face->font) { TTF_SetFontHinting(face->font, TTF_HINTING_LIGHT); }
    return face->font;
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

static bool add_letters(Atlas *atlas, const SDL_Surface *image, TTF_Font *face, int pixels, TextPiece piece,
                        Lettering *out) {
    int left = 0, top = TTF_FontAscent(face), advance = image->w;
    if (piece.count == 1) { TTF_GlyphMetrics32(face, piece.characters[0], &left, NULL, NULL, NULL, &advance); }
    /* The image grows upward for a letter that is taller than its font. */
    for (int i = 0, height = 0; i < piece.count; i++) {
        TTF_GlyphMetrics32(face, piece.characters[i], NULL, NULL, NULL, &height, NULL);
        top = MAX(top, height);
    }
    float half_capital = roundf((float)pixels * 0.33F);
    Rect bounds = {(float)MIN(left, 0), half_capital - (float)top, (float)image->w, (float)image->h};
    out->advance = (float)advance;
    return atlas_add(atlas, ATLAS_LETTERS, image, bounds, &out->sprite);
}

static bool render_piece(Fonts *fonts, Atlas *atlas, const PieceKey *key, TextPiece piece, Lettering *out) {
    if (is_invisible(piece.characters[0])) { return true; }
    const FcPattern *source = source_for(fonts->choices[key->font], piece);
    TTF_Font *face = face_for(fonts, source, key->pixels);
    if (!face) { return true; }
    char script[5] = {0};
    hb_tag_to_string(piece.script, script);
    TTF_SetFontScriptName(face, script);
    TTF_SetFontDirection(face, key->direction);
    SDL_Surface *image = TTF_RenderUTF8_Blended(face, key->text, (SDL_Color){255, 255, 255, 255});
    if (!image) { return true; }
    bool fits = has_colors(source) ? add_emoji(atlas, image, key->pixels, out)
                                   : add_letters(atlas, image, face, key->pixels, piece, out);
    SDL_FreeSurface(image);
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
    PieceKey key = {
        .pixels = pixels, .font = font, .direction = piece.is_leftward ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR};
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
