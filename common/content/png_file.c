#include "content/png_file.h"

#include <spng.h>
#include <stdlib.h>
#include <string.h>

enum { SIGNATURE_SIZE = 8, CHUNK_FRAME_SIZE = 12 };
static const char NEEDED_CHUNKS[][4] = {"IHDR", "PLTE", "tRNS", "IDAT", "IEND"};

static bool is_needed(const uint8_t *type) {
    for (size_t index = 0; index < COUNT_OF(NEEDED_CHUNKS); index++) {
        if (memcmp(type, NEEDED_CHUNKS[index], sizeof *NEEDED_CHUNKS) == 0) { return true; }
    }
    return false;
}

Bytes png_without_notes(Bytes file) {
    Bytes kept = {allocate(file.size + 1, 1), MIN(file.size, SIGNATURE_SIZE)};
    memcpy(kept.data, file.data, kept.size);
    for (size_t at = kept.size; file.size - at >= CHUNK_FRAME_SIZE;) {
        const uint8_t *chunk = file.data + at;
        size_t size = (size_t)chunk[0] << 24 | (size_t)chunk[1] << 16 | (size_t)chunk[2] << 8 | chunk[3];
        size = MIN(size, file.size - at - CHUNK_FRAME_SIZE) + CHUNK_FRAME_SIZE;
        if (is_needed(chunk + 4)) {
            memcpy(kept.data + kept.size, chunk, size);
            kept.size += size;
        }
        at = memcmp(chunk + 4, "IEND", 4) == 0 ? file.size : at + size;
    }
    return kept;
}

/* In place, from RGBA in bytes to ARGB in words. */
static void gather_channels(PngImage *image) {
    for (size_t at = 0; at < (size_t)image->width * (size_t)image->height; at++) {
        const uint8_t *rgba = (const uint8_t *)&image->pixels[at];
        image->pixels[at] = (uint32_t)rgba[3] << 24 | (uint32_t)rgba[0] << 16 | (uint32_t)rgba[1] << 8 | rgba[2];
    }
}

static bool read_image(spng_ctx *reader, bool wants_pixels, PngImage *out, Error *error) {
    struct spng_ihdr header;
    int status = spng_get_ihdr(reader, &header);
    if (status == SPNG_OK && (header.width > PNG_SIDE_MAX || header.height > PNG_SIDE_MAX ||
                              header.width * header.height > PNG_PIXELS_MAX)) {
        return error_set(error, "%u by %u pixels is over the limit of %d a side and %d in all", header.width,
                         header.height, PNG_SIDE_MAX, PNG_PIXELS_MAX);
    }
    if (status == SPNG_OK) { *out = (PngImage){(int)header.width, (int)header.height, NULL}; }
    if (status == SPNG_OK && wants_pixels) {
        size_t count = (size_t)header.width * header.height;
        out->pixels = allocate(count, sizeof *out->pixels);
        status = spng_decode_image(reader, out->pixels, count * sizeof *out->pixels, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
        gather_channels(out);
    }
    if (status == SPNG_OK) { return true; }
    free(out->pixels);
    *out = (PngImage){0};
    return error_set(error, "is cut short or damaged (%s)", spng_strerror(status));
}

static bool read_file(Bytes file, bool wants_pixels, PngImage *out, Error *error) {
    *out = (PngImage){0};
    if (memcmp(file.data, "\x89PNG", MIN(file.size, 4)) != 0) { return error_set(error, "is not a PNG picture"); }
    spng_ctx *reader = spng_ctx_new(0);
    spng_set_png_buffer(reader, file.data, file.size);
    bool ok = read_image(reader, wants_pixels, out, error);
    spng_ctx_free(reader);
    return ok;
}

bool png_measure(Bytes file, PngImage *out, Error *error) { return read_file(file, false, out, error); }

/* Compressed text and profiles could take any time and memory. */
bool png_decode(Bytes file, PngImage *out, Error *error) {
    Bytes plain = png_without_notes(file);
    bool ok = read_file(plain, true, out, error);
    free(plain.data);
    return ok;
}

Bytes png_encode(PngImage image) {
    size_t count = (size_t)image.width * (size_t)image.height;
    uint8_t *rgba = allocate(count, 4);
    for (size_t at = 0; at < count; at++) {
        uint32_t pixel = image.pixels[at];
        memcpy(rgba + 4 * at,
               (uint8_t[]){(uint8_t)(pixel >> 16), (uint8_t)(pixel >> 8), (uint8_t)pixel, (uint8_t)(pixel >> 24)}, 4);
    }
    spng_ctx *writer = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_option(writer, SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_ihdr(writer, &(struct spng_ihdr){.width = (uint32_t)image.width,
                                              .height = (uint32_t)image.height,
                                              .bit_depth = 8,
                                              .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA});
    int status = spng_encode_image(writer, rgba, 4 * count, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    Bytes file = {0};
    void *encoded = status == SPNG_OK ? spng_get_png_buffer(writer, &file.size, &status) : NULL;
    if (!encoded) { abort(); } /* Only for lack of memory. */
    file.data = reallocate(encoded, file.size + 1, 1);
    file.data[file.size] = 0;
    spng_ctx_free(writer);
    free(rgba);
    return file;
}
