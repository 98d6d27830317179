/* The real picture and sound, drawn into a few pixels of memory and never heard.
 * Every SVG file stands for the same small square, since rasterising would be nearly all of the time. */
#pragma once

#include "sync/frame.h"
#include "view/paint/canvas.h"

Canvas *studio_canvas(void);

/* Forgets the game that was shown, so that an input does not depend on the one before. */
void studio_begin(void);

/* Follows a frame, which may be NULL, and draws it if asked. Only files under assets/ may be read for it. */
void studio_show(const Frame *frame, bool draws);

/* Takes the art and sound from these packs too, or for NULL only from the shipped files. */
void studio_visit(const PackSet *packs);
