/* Text as a QR code. */
#pragma once

#include "view/paint/canvas.h"

/* Dark on light, with its margin, in the middle of `place` and as large as whole pixels allow. */
void draw_qr_code(Canvas *canvas, const char *text, Rect place);
