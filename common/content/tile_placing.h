/* Where Tiled puts a tile, for its picture and its collision shapes alike. Lengths are pixels, and y points down. */
#pragma once

#include <chipmunk/chipmunk.h>
#include <stdbool.h>
#include <stdint.h>

#define FLIPPED_SIDEWAYS UINT32_C(0x80000000)
#define FLIPPED_UPRIGHT UINT32_C(0x40000000)
#define FLIPPED_DIAGONALLY UINT32_C(0x20000000)
#define GID_BITS UINT32_C(0x0FFFFFFF)

/* `into_square`, followed by the flips of the unit square that `gid` asks for. */
static inline cpTransform tile_flipped(cpTransform into_square, uint32_t gid) {
    cpTransform flip = into_square;
    if (gid & FLIPPED_DIAGONALLY) { flip = cpTransformMult(cpTransformNew(0, 1, 1, 0, 0, 0), flip); }
    if (gid & FLIPPED_SIDEWAYS) { flip = cpTransformMult(cpTransformNew(-1, 0, 0, 1, 1, 0), flip); }
    if (gid & FLIPPED_UPRIGHT) { flip = cpTransformMult(cpTransformNew(1, 0, 0, -1, 0, 1), flip); }
    return flip;
}

/* Shrinks the unit square about its middle, so that in a box of size `box` it has the aspect of `own`. */
static inline cpTransform tile_fitted(cpVect box, cpVect own) {
    double scale = fmin(fabs(box.x) / own.x, fabs(box.y) / own.y);
    cpVect share = cpv(scale * own.x / fabs(box.x), scale * own.y / fabs(box.y));
    return cpTransformNew(share.x, 0, 0, share.y, (1 - share.x) / 2, (1 - share.y) / 2);
}

/* Places the unit square of a tile whose own size is `own`, drawn at size `box` from its cell's lower left `corner`. */
static inline cpTransform tile_square_in_cell(cpVect corner, cpVect box, cpVect own, cpVect offset, bool keeps_aspect,
                                              uint32_t gid) {
    if (gid & FLIPPED_DIAGONALLY) {
        box = cpv(box.y, box.x);
        own = cpv(own.y, own.x);
    }
    corner = cpvadd(corner, offset);
    cpTransform square = cpTransformNew(box.x, 0, 0, box.y, corner.x, corner.y - box.y);
    return keeps_aspect ? cpTransformMult(square, tile_fitted(box, own)) : square;
}
