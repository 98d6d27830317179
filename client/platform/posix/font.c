#include "platform/font.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>
#include <hb.h>
#include <stdlib.h>
#include <utf8proc.h>

enum { FACES_MAX = 24 };
enum { FIRST_EMOJI = 0x1F000, AS_EMOJI = 0xFE0F };

static const char *const PATTERNS[FONT_COUNT] = {
    [FONT_TEXT] = "Play,Noto Sans:regular",
    [FONT_BOLD] = "Play,Noto Sans:bold",
    [FONT_TITLE] = "League Spartan,Play,Noto Sans:bold",
};

typedef struct {
    const FcPattern *source;
    int pixels;
    TTF_Font *font;
} OpenFont;

struct SystemFonts {
    FcConfig *config;
    FcFontSet *choices[FONT_COUNT]; /* Best first. */
    OpenFont faces[FACES_MAX];
    size_t faces_opened;
};

SystemFonts *font_open_all(Error *error) {
    if (TTF_Init() != 0) {
        error_set(error, "cannot start drawing text: %s", TTF_GetError());
        return NULL;
    }
    SystemFonts *fonts = allocate(1, sizeof *fonts);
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
            font_close_all(fonts);
            return NULL;
        }
    }
    return fonts;
}

void font_close_all(SystemFonts *fonts) {
    if (!fonts) { return; }
    for (size_t i = 0; i < FACES_MAX; i++) { TTF_CloseFont(fonts->faces[i].font); }
    for (Font font = 0; font < FONT_COUNT; font++) {
        if (fonts->choices[font]) { FcFontSetDestroy(fonts->choices[font]); }
    }
    FcConfigDestroy(fonts->config);
    free(fonts);
    TTF_Quit();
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

static TTF_Font *face_for(SystemFonts *fonts, const FcPattern *source, int pixels) {
    for (const OpenFont *face = fonts->faces; face < fonts->faces + FACES_MAX; face++) {
        if (face->source == source && face->pixels == pixels) { return face->font; }
    }
    FcChar8 *file = NULL;
    int index = 0;
    FcPatternGetString(source, FC_FILE, 0, &file);
    FcPatternGetInteger(source, FC_INDEX, 0, &index);
    OpenFont *face = &fonts->faces[fonts->faces_opened++ % FACES_MAX];
    TTF_CloseFont(face->font);
    *face = (OpenFont){source, pixels, TTF_OpenFontIndex((const char *)file, pixels, index)};
    if (face->font) { TTF_SetFontHinting(face->font, TTF_HINTING_LIGHT); }
    return face->font;
}

DrawnText font_draw(SystemFonts *fonts, Font font, int pixels, TextPiece piece, const char *text) {
    if (is_invisible(piece.characters[0])) { return (DrawnText){0}; }
    const FcPattern *source = source_for(fonts->choices[font], piece);
    TTF_Font *face = face_for(fonts, source, pixels);
    if (!face) { return (DrawnText){0}; }
    char script[5] = {0};
    hb_tag_to_string(piece.script, script);
    TTF_SetFontScriptName(face, script);
    TTF_SetFontDirection(face, piece.is_leftward ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
    SDL_Surface *image = TTF_RenderUTF8_Blended(face, text, (SDL_Color){255, 255, 255, 255});
    if (!image) { return (DrawnText){0}; }

    DrawnText drawn = {image, has_colors(source), .top = TTF_FontAscent(face), .advance = image->w};
    if (piece.count == 1) {
        TTF_GlyphMetrics32(face, piece.characters[0], &drawn.left, NULL, NULL, NULL, &drawn.advance);
    }
    drawn.left = MIN(drawn.left, 0);
    /* The image grows upward for a letter that is taller than its font. */
    for (int i = 0, height = 0; i < piece.count; i++) {
        TTF_GlyphMetrics32(face, piece.characters[i], NULL, NULL, NULL, &height, NULL);
        drawn.top = MAX(drawn.top, height);
    }
    return drawn;
}

uint32_t font_script_of(uint32_t character) { return hb_unicode_script(hb_unicode_funcs_get_default(), character); }
