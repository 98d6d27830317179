/* Rasterises an SVG file that a test writes, at one pixel to an art pixel. */
#pragma once

#include "support/test.h"

#include "view/paint/image.h"
#include "view/svg/svg.h"

static inline bool rasterise_bytes(const void *bytes, size_t size, SvgCost *spent, SvgImages *out, Error *error) {
    static Path path;
    if (!path.text[0]) { path = path_format("%s/subject.svg", scratch_folder().text); }
    FILE *file = fopen(path.text, "wb");
    assert_true(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    return svg_rasterise(path.text, 1, spent, out, error);
}

static inline SvgImages drawn_from_bytes(const void *bytes, size_t size) {
    SvgImages images;
    Error error;
    if (!rasterise_bytes(bytes, size, &(SvgCost){0}, &images, &error)) { fail_msg("%s", error.text); }
    return images;
}

static inline SvgImages drawn(const char *text) { return drawn_from_bytes(text, strlen(text)); }
