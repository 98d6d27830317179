#include "replay/framing.h"

#include <string.h>
#include <zlib.h>

static size_t size_at(const uint8_t *at) { return at[0] | (size_t)at[1] << 8; }

/* Format 1: a size in two bytes, then the entry. */
static Framing find_in_format_1(Bytes file, size_t offset, EntryBytes *out) {
    static const uint8_t END[] = {2, 0, 0x91, 11};
    const uint8_t *at = file.data + offset;
    size_t left = file.size - offset;
    if (left < 2) { return FRAMING_CUT_SHORT; }
    size_t size = size_at(at);
    if (size > ENTRY_SIZE_MAX) { return FRAMING_DAMAGED; }
    if (2 + size > left) {
        /* A file that has its last entry was not cut: this size is wrong. */
        bool has_end = left >= sizeof END && memcmp(at + left - sizeof END + 2, END + 2, 2) == 0 &&
                       (left == sizeof END || memcmp(at + left - sizeof END, END, 2) == 0);
        return has_end ? FRAMING_DAMAGED : FRAMING_CUT_SHORT;
    }
    *out = (EntryBytes){at + 2, size, offset + 2 + size};
    return FRAMING_SOUND;
}

/* The size has a check of its own, or a wrong one that reached past the file's end would pass for a cut. */
static uint8_t size_check(const uint8_t *at) { return (uint8_t) ~(at[0] + at[1]); }

/* It covers the checksum before, so an entry is sound only in its place. */
static void make_checksum(const uint8_t *at, size_t size, uint8_t out[FRAMING_CHECKSUM_SIZE]) {
    uLong sum = crc32(0, at - FRAMING_CHECKSUM_SIZE, (uInt)(FRAMING_CHECKSUM_SIZE + FRAMING_HEAD_SIZE + size));
    for (int index = 0; index < FRAMING_CHECKSUM_SIZE; index++) { out[index] = (uint8_t)(sum >> 8 * index); }
}

/* Format 2: a size in two bytes, its check, the entry, and a checksum. */
static Framing find_in_format_2(Bytes file, size_t offset, EntryBytes *out) {
    const uint8_t *at = file.data + offset;
    size_t left = file.size - offset;
    if (left < FRAMING_HEAD_SIZE) { return FRAMING_CUT_SHORT; }
    size_t size = size_at(at);
    size_t framed = FRAMING_HEAD_SIZE + size + FRAMING_CHECKSUM_SIZE;
    if (size > ENTRY_SIZE_MAX || at[2] != size_check(at)) { return FRAMING_DAMAGED; }
    if (framed > left) { return FRAMING_CUT_SHORT; }
    uint8_t checksum[FRAMING_CHECKSUM_SIZE];
    make_checksum(at, size, checksum);
    *out = (EntryBytes){at + FRAMING_HEAD_SIZE, size, offset + framed};
    return memcmp(out->data + size, checksum, sizeof checksum) == 0 ? FRAMING_SOUND : FRAMING_DAMAGED;
}

Framing framing_find(int version, Bytes file, size_t offset, EntryBytes *out) {
    return version == 1 ? find_in_format_1(file, offset, out) : find_in_format_2(file, offset, out);
}

size_t framing_seal(uint8_t *at, size_t size) {
    at[0] = (uint8_t)size;
    at[1] = (uint8_t)(size >> 8);
    at[2] = size_check(at);
    make_checksum(at, size, at + FRAMING_HEAD_SIZE + size);
    return FRAMING_HEAD_SIZE + size + FRAMING_CHECKSUM_SIZE;
}
