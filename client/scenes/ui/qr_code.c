#include "scenes/ui/qr_code.h"

#include "core/text.h"
#include "scenes/ui/widgets.h"

#include <math.h>
#include <qrencode.h>
#include <string.h>

enum { MARGIN_MODULES = 4 };

/* The same text is drawn frame after frame, so the latest code is kept. */
static const QRcode *code_for(const char *text) {
    static QRcode *latest;
    static Line latest_text;
    if (!latest || strcmp(text, latest_text.text) != 0) {
        QRcode_free(latest);
        latest = QRcode_encodeString(text, 0, QR_ECLEVEL_L, QR_MODE_8, 1);
        latest_text = line_of("%s", text);
    }
    return latest;
}

void draw_qr_code(Canvas *canvas, const char *text, Rect place) {
    const QRcode *code = code_for(text);
    if (!code) { return; }
    float modules = (float)(code->width + 2 * MARGIN_MODULES), fit = MIN(place.width, place.height) / modules;
    float module = fit < 2 * canvas->pixel ? fit : canvas->pixel * floorf(fit / canvas->pixel);
    Rect whole = rect_around(rect_centre(place), module * modules, module * modules);
    canvas_rect(canvas, whole, (Color){1, 1, 1, .a = 1});
    for (int row = 0; row < code->width; row++) {
        const unsigned char *cells = code->data + row * code->width;
        for (int start = 0, end; start < code->width; start = end + 1) {
            for (end = start; end < code->width && cells[end] & 1;) { end++; }
            Rect run = {whole.x + module * (float)(MARGIN_MODULES + start),
                        whole.y + module * (float)(MARGIN_MODULES + row), module * (float)(end - start), module};
            if (end > start) { canvas_rect(canvas, run, (Color){.a = 1}); }
        }
    }
}
