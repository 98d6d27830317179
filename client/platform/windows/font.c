/* DirectWrite shapes the text, and finds among the system's fonts what the game's own three lack. */
#include "platform/font.h"

#include "platform/windows/glyph_painter.h"

#include <stdlib.h>
#include <usp10.h>

static const struct {
    const char *file;
    const wchar_t *family;
    DWRITE_FONT_WEIGHT weight;
} FACES[FONT_COUNT] = {
    [FONT_TEXT] = {"Play-Regular.ttf", L"Play", DWRITE_FONT_WEIGHT_REGULAR},
    [FONT_BOLD] = {"Play-Bold.ttf", L"Play", DWRITE_FONT_WEIGHT_BOLD},
    [FONT_TITLE] = {"LeagueSpartan-Bold.otf", L"League Spartan", DWRITE_FONT_WEIGHT_BOLD},
};

struct SystemFonts {
    IDWriteFactory5 *factory;
    IDWriteFontCollection1 *own;
    IDWriteFont *title;
};

static bool add_font_file(IDWriteFactory5 *factory, IDWriteFontSetBuilder1 *builder, Font font, Error *error) {
    Path path = path_format("%s/fonts/%s", path_of_built_in_content().text, FACES[font].file);
    IDWriteFontFile *file = NULL;
    bool added = SUCCEEDED(CALL(factory, CreateFontFileReference, wide_text(path.text).text, NULL, &file)) &&
                 SUCCEEDED(CALL(builder, AddFontFile, file));
    release(file);
    return added || error_set(error, "%s: missing or damaged; install the game again", path.text);
}

static bool load_own_fonts(SystemFonts *fonts, Error *error) {
    IDWriteFontSetBuilder1 *builder = NULL;
    IDWriteFontSet *set = NULL;
    IDWriteFontFamily *family = NULL;
    UINT32 title = 0;
    error_set(error, "cannot start drawing text: it needs Windows 10 or later");
    bool ok = SUCCEEDED(DWriteCreateFactory(DWRITE_FACTORY_TYPE_SHARED, &IID_IDWriteFactory5,
                                            (IUnknown **)&fonts->factory)) &&
              SUCCEEDED(CALL(fonts->factory, IDWriteFactory5_CreateFontSetBuilder, &builder));
    for (Font font = 0; ok && font < FONT_COUNT; font++) { ok = add_font_file(fonts->factory, builder, font, error); }
    ok = ok && SUCCEEDED(CALL(builder, CreateFontSet, &set)) &&
         SUCCEEDED(CALL(fonts->factory, CreateFontCollectionFromFontSet, set, &fonts->own)) &&
         SUCCEEDED(CALL(fonts->own, FindFamilyName, FACES[FONT_TITLE].family, &title, &(BOOL){0})) &&
         SUCCEEDED(CALL(fonts->own, GetFontFamily, title, &family)) &&
         SUCCEEDED(CALL(family, GetFont, 0, &fonts->title));
    release(family);
    release(set);
    release(builder);
    return ok;
}

SystemFonts *font_open_all(Error *error) {
    SystemFonts *fonts = allocate(1, sizeof *fonts);
    Error failure;
    if (load_own_fonts(fonts, &failure)) { return fonts; }
    *error = failure;
    font_close_all(fonts);
    return NULL;
}

void font_close_all(SystemFonts *fonts) {
    if (!fonts) { return; }
    release(fonts->title);
    release(fonts->own);
    release(fonts->factory);
    free(fonts);
}

DrawnText font_draw(SystemFonts *fonts, Font font, int pixels, TextPiece piece, const char *text) {
    const float unlimited = 1e6F;
    BOOL has_letter = TRUE;
    if (font == FONT_TITLE) { CALL(fonts->title, HasCharacter, piece.characters[0], &has_letter); }
    if (!has_letter) { font = FONT_BOLD; }
    wchar_t locale[LOCALE_NAME_MAX_LENGTH] = L""; /* Chooses among the forms of a Han character. */
    GetUserDefaultLocaleName(locale, COUNT_OF(locale));
    WideText wide = wide_text(text);
    IDWriteTextFormat *format = NULL;
    IDWriteTextLayout *layout = NULL;
    DrawnText drawn = {0};
    if (SUCCEEDED(CALL(fonts->factory, CreateTextFormat, FACES[font].family, (IDWriteFontCollection *)fonts->own,
                       FACES[font].weight, DWRITE_FONT_STYLE_NORMAL, DWRITE_FONT_STRETCH_NORMAL, (float)pixels, locale,
                       &format)) &&
        SUCCEEDED(CALL(fonts->factory, CreateTextLayout, wide.text, (UINT32)wcslen(wide.text), format, unlimited,
                       unlimited, &layout))) {
        drawn = glyph_painter_draw(fonts->factory, layout);
    }
    release(layout);
    release(format);
    return drawn;
}

/* Uniscribe tells OpenType's tag, which is the ISO code in lower case for all but a few scripts. Those still get a code
 * of their own. */
uint32_t font_script_of(uint32_t character) {
    const uint32_t common = FONT_SCRIPT('Z', 'y', 'y', 'y');
    if (character < 0x80) { return SDL_isalpha((int)character) ? FONT_SCRIPT('L', 'a', 't', 'n') : common; }
    bool is_pair = character > 0xFFFF;
    wchar_t units[] = {(wchar_t)(is_pair ? 0xD7C0 + (character >> 10) : character),
                       (wchar_t)(0xDC00 | (character & 0x3FF))};
    SCRIPT_ITEM items[4];
    OPENTYPE_TAG tags[4] = {0};
    ScriptItemizeOpenType(units, 1 + is_pair, COUNT_OF(items) - 1, NULL, NULL, items, tags, &(int){0});
    uint32_t tag = SDL_Swap32(tags[0]);
    return SDL_islower((int)(tag >> 24)) ? tag - FONT_SCRIPT('a' - 'A', 0, 0, 0) : common;
}
