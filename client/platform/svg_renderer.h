/* The system's SVG renderer. It draws whole documents, which the view has already checked and split into parts.
 * A document is UTF-8 with no DOCTYPE, script or link to another file. Its root has a width and a height in pixels, a
 * viewBox and preserveAspectRatio="none". One picture gives the same text at every size, so the text can be a key. */
#pragma once

#include "core/error.h"

#include <SDL.h>

/* Whether a document can be drawn only once it has been requested and decoded, as in a browser. */
bool svg_renderer_needs_requests(void);

/* Starts to decode a copy of the document, unless that was done before. It stays decoded. */
void svg_renderer_request(const char *document);

/* Whether every request has ended, well or not. */
bool svg_renderer_is_ready(void);

/* Stretches the document over `image`, which is clear ARGB8888, and leaves premultiplied alpha. The error gives only
 * the cause. A renderer that succeeds but left features out names them in `error`, and otherwise leaves it alone. */
bool svg_renderer_draw(const char *document, SDL_Surface *image, Error *error);
