/* PNG files of any colour type, depth and interlacing. Reading trusts nothing in them. */
#pragma once

#include "platform/files.h"

enum { PNG_SIZE_MAX = 16 << 20, PNG_SIDE_MAX = 8192, PNG_PIXELS_MAX = 4096 * 4096 };

typedef struct {
    int width, height;
    uint32_t *pixels; /* ARGB with straight alpha, row after row. Released with free(). */
} PngImage;

/* Gives only the width and height, at almost no cost. Errors give only the cause, here and in png_decode. */
bool png_measure(Bytes file, PngImage *out, Error *error);

bool png_decode(Bytes file, PngImage *out, Error *error);

Bytes png_encode(PngImage image);

/* A copy with only what makes its pixels: no text, profile, date or place. */
Bytes png_without_notes(Bytes file);
