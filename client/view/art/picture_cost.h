/* What a picture in PNG counts for against a level's limits, which are the same as for SVG. */
#pragma once

#include "content/png_picture.h"
#include "view/svg/limits.h"

static inline SvgCost png_picture_cost(const PngPicture *picture) {
    enum { PIXEL_WORK = 12, BYTE_WORK = 8 };
    double pixels = (double)picture->width * picture->height * (picture->lit.data ? 2 : 1);
    return (SvgCost){(double)(picture->size.x * picture->size.y),
                     pixels * PIXEL_WORK + (double)(picture->base.size + picture->lit.size) * BYTE_WORK};
}
