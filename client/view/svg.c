#include "view/svg.h"

#include <SDL_image.h>
#include <stdlib.h>

enum { SVG_BYTES_MAX = 1 << 20 };
static const char BASE_GROUP[] = "<g id=\"base\"";
static const char LIT_GROUP[] = "<g id=\"lit\"";
static const char VIEW_BOX[] = "viewBox=\"";
static const char *const UNSUPPORTED[] = {"<filter", "<clipPath", "<mask", "<use",
                                          "<text",   "<pattern",  "rgba(", "hsl("};

static int line_of(const char *text, const char *place) {
    int line = 1;
    for (; text < place; text++) { line += *text == '\n'; }
    return line;
}

static bool read_view_box(const char *text, Rect *out) {
    const char *at = strstr(text, VIEW_BOX);
    if (!at) { return false; }
    at += strlen(VIEW_BOX);
    float numbers[4];
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        char *end = NULL;
        numbers[i] = strtof(at, &end);
        if (end == at || !(fabsf(numbers[i]) <= SVG_SIDE_MAX)) { return false; }
        at = end + (*end == ',');
    }
    *out = (Rect){numbers[0], numbers[1], numbers[2], numbers[3]};
    return out->width >= 1 && out->height >= 1;
}

static bool check(const char *path, const char *text, Rect *bounds, Error *error) {
    for (size_t i = 0; i < COUNT_OF(UNSUPPORTED); i++) {
        const char *found = strstr(text, UNSUPPORTED[i]);
        if (found) {
            return error_set(error, "%s:%d: \"%s\" cannot be drawn; use paths, shapes, gradients and #rrggbb", path,
                             line_of(text, found), UNSUPPORTED[i]);
        }
    }
    if (!read_view_box(text, bounds)) {
        return error_set(error, "%s: needs a viewBox of four numbers, at most %d each", path, SVG_SIDE_MAX);
    }
    const char *base = strstr(text, BASE_GROUP), *lit = strstr(text, LIT_GROUP);
    if (!base || (lit && lit < base)) { return error_set(error, "%s: its first group must be %s>", path, BASE_GROUP); }
    return true;
}

/* Draws the file's head, which holds its size and gradients, followed by the text from `from` to `to`. */
static SDL_Surface *rasterise_span(const char *text, const char *from, const char *to, Vec pixels) {
    size_t head = (size_t)(strstr(text, BASE_GROUP) - text), span = (size_t)(to - from);
    char *joined = allocate(head + span + 1, 1);
    memcpy(joined, text, head);
    memcpy(joined + head, from, span);
    SDL_RWops *source = SDL_RWFromConstMem(joined, (int)(head + span));
    SDL_Surface *drawn = IMG_LoadSizedSVG_RW(source, (int)ceilf(pixels.x), (int)ceilf(pixels.y));
    SDL_RWclose(source);
    free(joined);
    SDL_Surface *image = drawn ? SDL_ConvertSurfaceFormat(drawn, SDL_PIXELFORMAT_ARGB8888, 0) : NULL;
    SDL_FreeSurface(drawn);
    return image;
}

bool svg_rasterise(const char *path, float density, SvgImages *out, Error *error) {
    *out = (SvgImages){0};
    Bytes file;
    if (!file_read(path, SVG_BYTES_MAX, &file, error)) { return false; }
    const char *text = (const char *)file.data, *end = text + strlen(text);
    bool ok = check(path, text, &out->bounds, error);
    if (ok) {
        const char *lit = strstr(text, LIT_GROUP);
        Vec pixels = vec_scale(vec(out->bounds.width, out->bounds.height), density);
        out->base = rasterise_span(text, strstr(text, BASE_GROUP), lit ? lit : end, pixels);
        out->lit = lit ? rasterise_span(text, lit, end, pixels) : NULL;
        if (!out->base || (lit && !out->lit)) {
            ok = error_set(error, "%s: cannot be drawn: %s", path, SDL_GetError());
            svg_release(out);
        }
    }
    free(file.data);
    return ok;
}

void svg_release(SvgImages *images) {
    SDL_FreeSurface(images->base);
    SDL_FreeSurface(images->lit);
    images->base = images->lit = NULL;
}
