#include "view/art/map_images.h"

#include "content/content_files.h"

#include <stdlib.h>

static bool decode_within_limit(Bytes file, int64_t *spent, PngImage *out, Error *error) {
    if (!png_measure(file, out, error)) { return false; }
    int64_t total = *spent + (int64_t)out->width * out->height;
    if (total > MAP_PIXELS_MAX) {
        return error_set(error, "takes the map's images over the limit of %d pixels together", MAP_PIXELS_MAX);
    }
    *spent = total;
    return png_decode(file, out, error);
}

bool map_image_read(ContentFolders folders, const DrawnImage *image, int64_t *spent, PngImage *out, Error *error) {
    ContentFile file = content_find(folders, image->name.text);
    Bytes bytes;
    *out = (PngImage){0};
    if (!file.exists) { return error_set(error, "%s: the map's image is missing", image->name.text); }
    if (!content_read(&file, PNG_SIZE_MAX, &bytes, error)) { return false; }
    bool ok = decode_within_limit(bytes, spent, out, error);
    free(bytes.data);
    if (!ok) {
        *out = (PngImage){0};
        return error_set(error, "%s: %s", file.path.text, error->text);
    }
    for (int at = 0; image->has_clear && at < out->width * out->height; at++) {
        if (out->pixels[at] == (image->clear | UINT32_C(0xFF000000))) { out->pixels[at] = 0; }
    }
    return true;
}

bool map_tiles_fit(int64_t pixels, Error *error) {
    return pixels <= MAP_PIXELS_MAX ||
           error_set(error, "the map's tiles are over the limit of %d pixels together", MAP_PIXELS_MAX);
}

PixelBox map_tile_in_image(const DrawnTile *tile, const PngImage *image) {
    PixelBox box = {tile->x, tile->y, tile->width ? tile->width : image->width,
                    tile->height ? tile->height : image->height};
    if (tile->is_in_sheet) {
        int columns = (image->width - tile->x + tile->spacing) / (tile->width + tile->spacing);
        if (columns <= 0 || tile->id / columns >= image->height) { return (PixelBox){0}; }
        box.x += tile->id % columns * (tile->width + tile->spacing);
        box.y += tile->id / columns * (tile->height + tile->spacing);
    }
    bool is_inside = box.x + box.width <= image->width && box.y + box.height <= image->height;
    return is_inside && box.height > 0 ? box : (PixelBox){0};
}
