#include "view/svg/svg.h"

#include "platform/log.h"
#include "platform/svg_renderer.h"
#include "view/paint/image.h"

#include <stdlib.h>

static bool draw(const char *document, Rect bounds, float density, SDL_Surface **out, Error *error) {
    *out = image_create((int)ceil((double)bounds.width * (double)density),
                        (int)ceil((double)bounds.height * (double)density));
    if (!svg_renderer_draw(document, *out, error)) { return false; }
    image_straighten_alpha(*out);
    return true;
}

bool svg_rasterise(const char *path, float density, SvgCost *spent, SvgImages *out, Error *error) {
    SvgDocuments documents;
    bool ok = svg_documents_read(path, spent, &documents, error);
    *out = (SvgImages){.bounds = documents.bounds};
    if (ok) { error->text[0] = '\0'; }
    if (ok && !(draw(documents.base, out->bounds, density, &out->base, error) &&
                (!documents.lit || draw(documents.lit, out->bounds, density, &out->lit, error)))) {
        ok = error_set(error, "%s: %s", path, error->text);
        svg_release(out);
    }
    if (ok && error->text[0]) { log_line(LOG_WARNING, "%s: %s", path, error->text); }
    if (ok && documents.linking_line > 0) {
        log_line(LOG_WARNING, "%s: line %d: " SVG_LINK_RULE, path, documents.linking_line);
    }
    svg_documents_release(&documents);
    return ok;
}

void svg_release(SvgImages *images) {
    SDL_FreeSurface(images->base);
    SDL_FreeSurface(images->lit);
    images->base = images->lit = NULL;
}

void svg_request(const char *path, SvgCost *spent) {
    Error error;
    SvgDocuments documents;
    if (svg_documents_read(path, spent, &documents, &error)) {
        svg_renderer_request(documents.base);
        if (documents.lit) { svg_renderer_request(documents.lit); }
    }
    svg_documents_release(&documents);
}
