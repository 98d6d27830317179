#include "view/svg/embedded.h"

#include <math.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static Bytes without_percent_escapes(const char *text) {
    Bytes bytes = {allocate(strlen(text) + 1, 1), 0};
    for (; *text; bytes.size++) {
        bool is_escape =
            text[0] == '%' && text[1] && sodium_hex2bin(bytes.data + bytes.size, 1, text + 1, 2, NULL, NULL, NULL) == 0;
        if (!is_escape) { bytes.data[bytes.size] = (uint8_t)*text; }
        text += is_escape ? 3 : 1;
    }
    return bytes;
}

bool embedded_decode(const char *address, Bytes *out) {
    const char *comma = strchr(address, ','), *mark = strstr(address, ";base64");
    *out = (Bytes){0};
    if (!comma) { return false; }
    Bytes text = without_percent_escapes(comma + 1);
    if (!mark || mark > comma) {
        *out = text;
        return true;
    }
    out->data = allocate(text.size + 1, 1);
    bool ok = sodium_base642bin(out->data, text.size, (const char *)text.data, text.size, " \t\r\n=", &out->size, NULL,
                                sodium_base64_VARIANT_ORIGINAL_NO_PADDING) == 0;
    free(text.data);
    return ok;
}

char *embedded_encode(const char *type, Bytes bytes) {
    size_t size =
        strlen(type) + sizeof "data:;base64," + sodium_base64_encoded_len(bytes.size, sodium_base64_VARIANT_ORIGINAL);
    char *address = allocate(size, 1);
    size_t start = (size_t)snprintf(address, size, "data:%s;base64,", type);
    sodium_bin2base64(address + start, size - start, bytes.data, bytes.size, sodium_base64_VARIANT_ORIGINAL);
    return address;
}

static uint32_t big_16(const uint8_t *at) { return (uint32_t)at[0] << 8 | at[1]; }
static uint32_t little_16(const uint8_t *at) { return (uint32_t)at[1] << 8 | at[0]; }
static double big_32(const uint8_t *at) { return big_16(at) << 16 | big_16(at + 2); }
static double little_32(const uint8_t *at) { return (int32_t)(little_16(at + 2) << 16 | little_16(at)); }

/* The size is in the first "start of frame" segment. */
static EmbeddedHeader read_jpeg_header(Bytes bytes) {
    for (size_t at = 2; at + 9 <= bytes.size && bytes.data[at] == 0xFF;) {
        const uint8_t *segment = bytes.data + at;
        uint8_t kind = segment[1];
        if (kind >= 0xC0 && kind <= 0xCF && kind != 0xC4 && kind != 0xC8 && kind != 0xCC) {
            return (EmbeddedHeader){"image/jpeg", (double)big_16(segment + 5) * big_16(segment + 7)};
        }
        at += kind == 0xFF ? 1 : 2 + big_16(segment + 2);
    }
    return (EmbeddedHeader){0};
}

EmbeddedHeader embedded_read_header(Bytes bytes) {
    const uint8_t *at = bytes.data;
    if (bytes.size < 26) { return (EmbeddedHeader){0}; }
    if (memcmp(at, "\x89PNG", 4) == 0) { return (EmbeddedHeader){"image/png", big_32(at + 16) * big_32(at + 20)}; }
    if (memcmp(at, "GIF8", 4) == 0) {
        return (EmbeddedHeader){"image/gif", (double)little_16(at + 6) * little_16(at + 8)};
    }
    if (memcmp(at, "BM", 2) == 0) {
        return (EmbeddedHeader){"image/bmp", fabs(little_32(at + 18) * little_32(at + 22))};
    }
    return memcmp(at, "\xFF\xD8", 2) == 0 ? read_jpeg_header(bytes) : (EmbeddedHeader){0};
}
