/* The six ways in which Tiled writes a layer's cells. */
#include "content/tmx_parts.h"

#include "content/inflate.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

static const char SPACES[] = " \t\r\n";

static bool decode_elements(const Xml *holder, uint32_t *gids, size_t count) {
    const Xml *tile = xml_child(holder, "tile");
    size_t at = 0;
    for (; tile && at < count; tile = xml_next(tile, "tile")) {
        gids[at++] = (uint32_t)xml_integer(tile, "gid", 0, UINT32_MAX, 0);
    }
    return at == count && !tile;
}

static bool decode_csv(const char *text, uint32_t *gids, size_t count) {
    for (size_t at = 0; at < count; at++) {
        char *end;
        long long gid = strtoll(text, &end, 10);
        if (end == text || gid < 0 || gid > UINT32_MAX) { return false; }
        gids[at] = (uint32_t)gid;
        text = end + strspn(end, SPACES);
        text += *text == ',';
    }
    return !text[strspn(text, SPACES)];
}

static bool unpack(const Xml *data, Bytes packed, Bytes out) {
    const char *compression = xml_text(data, "compression", "");
    if (strcmp(compression, "zlib") == 0 || strcmp(compression, "gzip") == 0) { return inflate_exactly(packed, out); }
    if (strcmp(compression, "zstd") == 0) {
        return ZSTD_decompress(out.data, out.size, packed.data, packed.size) == out.size;
    }
    if (compression[0]) {
        xml_fail(data, "the compression \"%.32s\" is not read; set Map Properties > Tile Layer Format to CSV",
                 compression);
    }
    memcpy(out.data, packed.data, MIN(packed.size, out.size));
    return packed.size == out.size;
}

static bool decode_base64(const Xml *data, const char *text, uint32_t *gids, size_t count) {
    size_t length = strlen(text);
    Bytes packed = {.data = allocate(length, 1)};
    bool ok = sodium_base642bin(packed.data, length, text, length, SPACES, &packed.size, NULL,
                                sodium_base64_VARIANT_ORIGINAL) == 0 &&
              unpack(data, packed, (Bytes){(uint8_t *)gids, count * sizeof *gids});
    free(packed.data);
    for (size_t at = 0; at < count; at++) {
        const uint8_t *bytes = (const uint8_t *)&gids[at];
        gids[at] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
    }
    return ok;
}

uint32_t *cells_decode(const Xml *data, const Xml *holder, size_t count) {
    uint32_t *gids = allocate(count, sizeof *gids);
    const char *encoding = xml_text(data, "encoding", "");
    const char *text = holder->text ? holder->text : "";
    bool ok = false;
    if (strcmp(encoding, "csv") == 0) {
        ok = decode_csv(text, gids, count);
    } else if (strcmp(encoding, "base64") == 0) {
        ok = decode_base64(data, text, gids, count);
    } else if (!encoding[0]) {
        ok = decode_elements(holder, gids, count);
    } else {
        xml_fail(data, "the encoding \"%.32s\" is not read; set Map Properties > Tile Layer Format to CSV", encoding);
    }
    if (!ok) {
        xml_fail(holder, "the layer's data is damaged, or is not the %zu cells that its size calls for", count);
    }
    return gids;
}
