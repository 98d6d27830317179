#include "content/png_picture.h"

#include "core/text.h"

#include <stdlib.h>
#include <string.h>

enum { PLACING_VERSION = 1 };

ContentFile picture_find(ContentFolders folders, const char *name) {
    ContentFile svg = content_find(folders, path_format("assets/art/%s.svg", name).text);
    ContentFile png = content_find(folders, path_format("assets/art/%s.png", name).text);
    return png.layer > svg.layer ? png : svg;
}

static Path name_beside(const char *base, const char *ending) {
    return path_format("%.*s%s", (int)(strrchr(base, '.') - base), base, ending);
}

static bool read_and_measure(const ContentFile *file, Bytes *bytes, PngImage *measures, Error *error) {
    if (!content_read(file, PNG_SIZE_MAX, bytes, error)) { return false; }
    return png_measure(*bytes, measures, error) || error_set(error, "%s: %s", file->path.text, error->text);
}

static bool read_placing(const ContentFile *file, PngPicture *out, Error *error) {
    JsonFile json;
    Json root = json_open_content(&json, file, PLACING_VERSION, error);
    out->size = json_vec_or(root, "size", 1, PICTURE_SIDE_MAX, out->size);
    out->pivot = json_vec_or(root, "pivot", -PICTURE_SIDE_MAX, PICTURE_SIDE_MAX, out->pivot);
    return json_close(&json);
}

bool png_picture_read(ContentFolders folders, const ContentFile *base, PngPicture *out, Error *error) {
    *out = (PngPicture){0};
    PngImage own = {0}, of_lit = {0};
    if (!read_and_measure(base, &out->base, &own, error)) { return false; }
    out->width = own.width;
    out->height = own.height;
    out->size = vec((float)own.width, (float)own.height);

    ContentFile lit = content_find_beside(folders, base, name_beside(base->name.text, ".lit.png").text);
    if (lit.exists && !read_and_measure(&lit, &out->lit, &of_lit, error)) { return false; }
    if (lit.exists && (of_lit.width != own.width || of_lit.height != own.height)) {
        return error_set(error, "%s: must be %d by %d pixels, like its picture", lit.path.text, own.width, own.height);
    }
    ContentFile placing = content_find_beside(folders, base, name_beside(base->name.text, ".json").text);
    if (placing.exists && !read_placing(&placing, out, error)) { return false; }
    return MAX(out->size.x, out->size.y) <= PICTURE_SIDE_MAX ||
           error_set(error, "%s: is over the limit of %d art pixels a side", base->path.text, PICTURE_SIDE_MAX);
}

void png_picture_release(PngPicture *picture) {
    free(picture->base.data);
    free(picture->lit.data);
    *picture = (PngPicture){0};
}

bool png_picture_pack(const PngPicture *picture, const char *base, Pack *pack, Error *error) {
    Line text =
        line_of("{\"version\": %d, \"size\": [%.9g, %.9g], \"pivot\": [%.9g, %.9g]}", PLACING_VERSION,
                (double)picture->size.x, (double)picture->size.y, (double)picture->pivot.x, (double)picture->pivot.y);
    size_t length = strlen(text.text);
    return pack_add(pack, name_beside(base, ".json").text, bytes_copy(text.text, length), error) &&
           pack_add(pack, name_beside(base, ".png").text, png_without_notes(picture->base), error) &&
           (!picture->lit.data ||
            pack_add(pack, name_beside(base, ".lit.png").text, png_without_notes(picture->lit), error));
}
