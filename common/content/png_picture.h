/* A picture of assets/art as PNG, which is how a pack holds it: NAME.png, the parts to be tinted as NAME.lit.png, and
 * its size and pivot in art pixels as NAME.json. Without that file a pixel is an art pixel, and the pivot is 0,0. */
#pragma once

#include "content/content_files.h"
#include "content/png_file.h"

enum { PICTURE_SIDE_MAX = 2048 }; /* In art pixels. */

typedef struct {
    Vec size, pivot;   /* The pivot is measured from the top left corner. */
    int width, height; /* In real pixels. */
    Bytes base, lit;   /* The files. `lit` may have no data. */
} PngPicture;

/* The SVG or PNG file of the picture NAME: that of the later layer, or within one layer the SVG. */
ContentFile picture_find(ContentFolders folders, const char *name);

static inline bool picture_is_svg(const ContentFile *file) {
    return !file->packed && path_has_extension(file->path.text, ".svg");
}

/* Reads and measures the files that go with `base`, without decoding them. Release it even when this fails. */
bool png_picture_read(ContentFolders folders, const ContentFile *base, PngPicture *out, Error *error);
void png_picture_release(PngPicture *picture);

/* Adds copies of the files, as the picture that `base`, such as "assets/art/bell/body.svg", names. */
bool png_picture_pack(const PngPicture *picture, const char *base, Pack *pack, Error *error);
