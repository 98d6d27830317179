/* The pictures that a map's tilesets and image layers name. */
#pragma once

#include "content/content.h"
#include "content/png_file.h"
#include "view/paint/atlas_layout.h"

enum { MAP_PIXELS_MAX = 2 * 4096 * 4096 }; /* Of all one map's images together, and again of the tiles cut from them. */

/* Decodes it, with its transparent colour cleared, and adds its pixels to `spent`. */
bool map_image_read(ContentFolders folders, const DrawnImage *image, int64_t *spent, PngImage *out, Error *error);

/* For the tiles that a map uses, which have that many pixels together. */
bool map_tiles_fit(int64_t pixels, Error *error);

/* Where a tile is in its image. Of no width when the image does not reach that far. */
PixelBox map_tile_in_image(const DrawnTile *tile, const PngImage *image);
