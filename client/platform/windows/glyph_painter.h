/* Turns text that DirectWrite has laid out into pixels. */
#pragma once

#include "platform/font.h"
#include "platform/windows/win32.h"

#include <initguid.h>

#include <dwrite_3.h>

/* A method of a COM object. */
#define CALL(object, method, ...) (object)->lpVtbl->method(object, __VA_ARGS__)

/* Takes NULL. */
static inline void release(void *object) {
    if (object) { ((IUnknown *)object)->lpVtbl->Release(object); }
}

/* The layout holds one line. */
DrawnText glyph_painter_draw(IDWriteFactory5 *factory, IDWriteTextLayout *layout);
