#include "view/fonts.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>
#include <stdlib.h>
#include <utf8proc.h>

enum { FACES_MAX = 24, CACHE_SLOTS = 2048, PIECE_BYTES_MAX = 96, REPLACEMENT_CHARACTER = 0xFFFD };

static const char *const PATTERNS[FONT_COUNT] = {
    [FONT_TEXT] = "Play,Noto Sans:regular",
    [FONT_BOLD] = "Play,Noto Sans:bold",
    [FONT_TITLE] = "League Spartan,Play,Noto Sans:bold",
};

/* Scripts whose letters join or reorder, which the shaper has to be told of. */
static const struct {
    int32_t first, last;
    const char *tag;
} SCRIPTS[] = {
    {0x0590, 0x05FF, "Hebr"}, {0x0600, 0x06FF, "Arab"}, {0x0900, 0x097F, "Deva"}, {0x0980, 0x09FF, "Beng"},
    {0x0A00, 0x0A7F, "Guru"}, {0x0A80, 0x0AFF, "Gujr"}, {0x0B80, 0x0BFF, "Taml"}, {0x0C00, 0x0C7F, "Telu"},
    {0x0C80, 0x0CFF, "Knda"}, {0x0D00, 0x0D7F, "Mlym"}, {0x0D80, 0x0DFF, "Sinh"}, {0x0E00, 0x0E7F, "Thai"},
    {0x1000, 0x109F, "Mymr"}, {0x1780, 0x17FF, "Khmr"},
};

typedef struct {
    const FcPattern *source;
    int pixels;
    TTF_Font *font;
} Face;

typedef struct {
    const FcPattern *source;
    int pixels;
    char text[PIECE_BYTES_MAX];
} PieceKey;

typedef struct {
    PieceKey key;
    TextPiece piece;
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

static size_t next_character(const char *text, int32_t *character) {
    utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)text, (utf8proc_ssize_t)strnlen(text, 4), character);
    if (length > 0) { return (size_t)length; }
    *character = REPLACEMENT_CHARACTER;
    return 1;
}

static const FcPattern *source_for(const FcFontSet *choices, int32_t character) {
    for (int i = 0; i < choices->nfont; i++) {
        FcCharSet *characters = NULL;
        if (FcPatternGetCharSet(choices->fonts[i], FC_CHARSET, 0, &characters) == FcResultMatch &&
            FcCharSetHasChar(characters, (FcChar32)character)) {
            return choices->fonts[i];
        }
    }
    return choices->fonts[0];
}

static const char *script_of(int32_t character) {
    for (size_t i = 0; i < COUNT_OF(SCRIPTS); i++) {
        if (character >= SCRIPTS[i].first && character <= SCRIPTS[i].last) { return SCRIPTS[i].tag; }
    }
    return NULL;
}

static Flow flow_of(int32_t character) {
    switch (utf8proc_get_property(character)->bidi_class) {
    case UTF8PROC_BIDI_CLASS_L: return FLOW_LEFT_TO_RIGHT;
    case UTF8PROC_BIDI_CLASS_R:
    case UTF8PROC_BIDI_CLASS_AL: return FLOW_RIGHT_TO_LEFT;
    case UTF8PROC_BIDI_CLASS_EN:
    case UTF8PROC_BIDI_CLASS_AN: return FLOW_DIGIT;
    default: return FLOW_NEUTRAL;
    }
}

/* A run takes in its marks, and the spaces between its words so that right-to-left words keep their order. */
static size_t piece_length(const char *text) {
    int32_t character = 0;
    size_t length = next_character(text, &character);
    const char *script = script_of(character);
    for (size_t end = length; text[end] != '\0';) {
        end += next_character(text + end, &character);
        if (end >= PIECE_BYTES_MAX) { break; }
        if (script && character == ' ') { continue; }
        bool is_mark = utf8proc_category(character) == UTF8PROC_CATEGORY_MN;
        if (!is_mark && (!script || script_of(character) != script)) { break; }
        length = end;
    }
    return length;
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

static bool render_piece(Fonts *fonts, Atlas *atlas, const PieceKey *key, int32_t first, TextPiece *out) {
    TTF_Font *face = face_for(fonts, key->source, key->pixels);
    if (!face) { return true; }
    const char *script = script_of(first);
    TTF_SetFontScriptName(face, script ? script : "Latn");
    TTF_SetFontDirection(face, out->flow == FLOW_RIGHT_TO_LEFT ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
    SDL_Surface *image = TTF_RenderUTF8_Blended(face, key->text, (SDL_Color){255, 255, 255, 255});
    if (!image) { return true; }

    int left = 0, top = 0, advance = image->w;
    if (!script) { TTF_GlyphMetrics32(face, (uint32_t)first, &left, NULL, NULL, &top, &advance); }
    float half_capital = roundf((float)key->pixels * 0.33F);
    Rect bounds = {(float)MIN(left, 0), half_capital - (float)MAX(top, TTF_FontAscent(face)), (float)image->w,
                   (float)image->h};
    out->advance = (float)advance;
    bool fits = atlas_add(atlas, ATLAS_LETTERS, image, bounds, &out->sprite);
    SDL_FreeSurface(image);
    return fits;
}

static CachedPiece *slot_for(Fonts *fonts, const PieceKey *key) {
    size_t hash = (size_t)key->pixels;
    for (const char *byte = key->text; *byte; byte++) { hash = hash * 263 + (uint8_t)*byte; }
    for (hash *= 7;; hash++) {
        CachedPiece *slot = &fonts->cache[hash % CACHE_SLOTS];
        if (!slot->key.source || (slot->key.source == key->source && slot->key.pixels == key->pixels &&
                                  strcmp(slot->key.text, key->text) == 0)) {
            return slot;
        }
    }
}

bool fonts_piece(Fonts *fonts, Atlas *atlas, Font font, int pixels, const char *text, TextPiece *out) {
    int32_t first = 0;
    next_character(text, &first);
    *out = (TextPiece){.length = piece_length(text), .flow = flow_of(first)};
    PieceKey key = {.source = source_for(fonts->choices[font], first), .pixels = pixels};
    memcpy(key.text, text, out->length);
    CachedPiece *slot = slot_for(fonts, &key);
    if (!slot->key.source) {
        if (fonts->cached >= CACHE_SLOTS / 2 || !render_piece(fonts, atlas, &key, first, out)) { return false; }
        *slot = (CachedPiece){key, *out};
        fonts->cached++;
    }
    *out = slot->piece;
    return true;
}
