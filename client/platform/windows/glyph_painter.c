#include "platform/windows/glyph_painter.h"

#include <math.h>
#include <stdlib.h>

/* The layout is drawn twice: to measure its ink, and then into an image of that size. */
typedef struct {
    IDWriteFactory5 *factory;
    RECT ink; /* From the start of the baseline. */
    DrawnText drawn;
} GlyphPainter;

static void paint(GlyphPainter *painter, IDWriteGlyphRunAnalysis *shape, RECT box, DWRITE_COLOR_F color) {
    int width = box.right - box.left, height = box.bottom - box.top;
    SDL_Surface *layer = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_ARGB8888);
    uint8_t *coverage = allocate((size_t)width, (size_t)height);
    CALL(shape, CreateAlphaTexture, DWRITE_TEXTURE_ALIASED_1x1, &box, coverage, (UINT32)(width * height));
    for (int at = 0; layer && at < width * height; at++) {
        ((Uint32 *)layer->pixels)[at] = SDL_MapRGBA(layer->format, (Uint8)(255 * color.r), (Uint8)(255 * color.g),
                                                    (Uint8)(255 * color.b), (Uint8)(coverage[at] * color.a));
    }
    SDL_BlitSurface(layer, NULL, painter->drawn.image,
                    &(SDL_Rect){box.left - painter->ink.left, box.top - painter->ink.top, 0, 0});
    SDL_FreeSurface(layer);
    free(coverage);
}

static void take_glyphs(GlyphPainter *painter, const DWRITE_GLYPH_RUN *run, float x, float y, DWRITE_COLOR_F color) {
    IDWriteGlyphRunAnalysis *shape = NULL;
    RECT box;
    if (SUCCEEDED(CALL(painter->factory, IDWriteFactory2_CreateGlyphRunAnalysis, run, NULL,
                       DWRITE_RENDERING_MODE_NATURAL_SYMMETRIC, DWRITE_MEASURING_MODE_NATURAL,
                       DWRITE_GRID_FIT_MODE_DEFAULT, DWRITE_TEXT_ANTIALIAS_MODE_GRAYSCALE, x, y, &shape)) &&
        SUCCEEDED(CALL(shape, GetAlphaTextureBounds, DWRITE_TEXTURE_ALIASED_1x1, &box)) && !IsRectEmpty(&box)) {
        if (painter->drawn.image) {
            paint(painter, shape, box, color);
        } else {
            UnionRect(&painter->ink, &painter->ink, &box);
        }
    }
    release(shape);
}

/* The methods of IDWriteTextRenderer. Plain text has no lines or inline objects to draw. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

static HRESULT draw_run(IDWriteTextRenderer *self, void *context, FLOAT x, FLOAT y, DWRITE_MEASURING_MODE mode,
                        const DWRITE_GLYPH_RUN *run, const DWRITE_GLYPH_RUN_DESCRIPTION *description,
                        IUnknown *effect) {
    const DWRITE_COLOR_F white = {.r = 1, .g = 1, .b = 1, .a = 1};
    const UINT16 text_color = 0xFFFF;
    GlyphPainter *painter = context;
    IDWriteColorGlyphRunEnumerator *layers = NULL;
    if (FAILED(CALL(painter->factory, TranslateColorGlyphRun, x, y, run, description, mode, NULL, 0, &layers))) {
        take_glyphs(painter, run, x, y, white);
        return S_OK;
    }
    painter->drawn.has_own_colors = true;
    const DWRITE_COLOR_GLYPH_RUN *layer = NULL;
    for (BOOL more;
         SUCCEEDED(CALL(layers, MoveNext, &more)) && more && SUCCEEDED(CALL(layers, GetCurrentRun, &layer));) {
        take_glyphs(painter, &layer->glyphRun, layer->baselineOriginX, layer->baselineOriginY,
                    layer->paletteIndex == text_color ? white : layer->runColor);
    }
    release(layers);
    return S_OK;
}

static HRESULT query_interface(IDWriteTextRenderer *self, REFIID id, void **out) {
    bool is_known = IsEqualIID(id, &IID_IDWriteTextRenderer) || IsEqualIID(id, &IID_IDWritePixelSnapping);
    *out = is_known ? self : NULL;
    return is_known ? S_OK : E_NOINTERFACE;
}

static ULONG keep_for_ever(IDWriteTextRenderer *self) { return 1; }

static HRESULT never_snap(IDWriteTextRenderer *self, void *context, BOOL *is_disabled) {
    *is_disabled = TRUE;
    return S_OK;
}

static HRESULT tell_transform(IDWriteTextRenderer *self, void *context, DWRITE_MATRIX *transform) {
    *transform = (DWRITE_MATRIX){.m11 = 1, .m22 = 1};
    return S_OK;
}

static HRESULT tell_scale(IDWriteTextRenderer *self, void *context, FLOAT *pixels_per_unit) {
    *pixels_per_unit = 1;
    return S_OK;
}

DrawnText glyph_painter_draw(IDWriteFactory5 *factory, IDWriteTextLayout *layout) {
    static IDWriteTextRendererVtbl methods = {.QueryInterface = query_interface,
                                              .AddRef = keep_for_ever,
                                              .Release = keep_for_ever,
                                              .IsPixelSnappingDisabled = never_snap,
                                              .GetCurrentTransform = tell_transform,
                                              .GetPixelsPerDip = tell_scale,
                                              .DrawGlyphRun = draw_run};
    IDWriteTextRenderer renderer = {&methods};
    DWRITE_TEXT_METRICS size = {0};
    DWRITE_LINE_METRICS line = {0};
    CALL(layout, GetMetrics, &size);
    CALL(layout, GetLineMetrics, &line, 1, &(UINT32){0});
    GlyphPainter painter = {.factory = factory, .drawn.advance = (int)lroundf(size.widthIncludingTrailingWhitespace)};
    CALL(layout, Draw, &painter, &renderer, 0, -line.baseline);
    /* A space has no ink, and still needs an image to be given its width. */
    if (IsRectEmpty(&painter.ink)) { painter.ink = (RECT){0, 0, MIN(painter.drawn.advance, 1), 1}; }
    RECT ink = painter.ink;
    if (IsRectEmpty(&ink)) { return (DrawnText){0}; }
    painter.drawn.image =
        SDL_CreateRGBSurfaceWithFormat(0, ink.right - ink.left, ink.bottom - ink.top, 32, SDL_PIXELFORMAT_ARGB8888);
    painter.drawn.left = ink.left;
    painter.drawn.top = -ink.top;
    /* Clear white, so that the edges of white letters do not darken. */
    SDL_FillRect(painter.drawn.image, NULL, painter.drawn.has_own_colors ? 0 : 0x00FFFFFF);
    CALL(layout, Draw, &painter, &renderer, 0, -line.baseline);
    return painter.drawn;
}
