/* How each released format marks off its entries, and tells a file that was cut short from one that is damaged. */
#pragma once

#include "platform/files.h"

typedef enum { FRAMING_SOUND, FRAMING_CUT_SHORT, FRAMING_DAMAGED } Framing;

typedef struct {
    const uint8_t *data;
    size_t size;
    size_t next; /* The offset of the entry after. */
} EntryBytes;

/* Finds the entry at `offset`, which is past the preamble and at most the file's size. */
Framing framing_find(int version, Bytes file, size_t offset, EntryBytes *out);

enum { ENTRY_SIZE_MAX = 1100, FRAMING_HEAD_SIZE = 3, FRAMING_CHECKSUM_SIZE = 4 };

/* Frames an entry of `size` bytes in the present format. It lies FRAMING_HEAD_SIZE past `at`, with room for a checksum
 * after it, and the file's last FRAMING_CHECKSUM_SIZE bytes lie before `at`. Returns the size with the framing. */
size_t framing_seal(uint8_t *at, size_t size);
