/* A mod as one file: a ZIP archive of its content folder, held in memory. Its pictures are PNG, never SVG.
 * Reading trusts nothing in it, and no name in it ever reaches the file system. */
#pragma once

#include "content/name.h"
#include "platform/files.h"

#define PACK_ENDING ".rpack"

enum {
    PACK_SIZE_MAX = 32 << 20, /* Of the archive, and of its files together. */
    PACK_FILES_MAX = 4096,
    PACKS_MAX = 16, /* In use at once, like the next two. */
    PACKS_SIZE_MAX = 64 << 20,
    PACKS_FILES_MAX = 8192,
};

typedef struct {
    FileName name; /* Such as "assets/rigs/bell.json". */
    Bytes bytes;
} PackEntry;

typedef struct {
    char label[256];    /* What errors call it. */
    PackEntry *entries; /* Sorted by name. */
    int count;
    size_t size; /* Of the entries together. */
} Pack;

typedef struct {
    uint8_t bytes[16];
} PackHash;

/* A pack's art is all in it that is only seen or heard. That is what a server sends. */
typedef enum { PACK_WHOLE, PACK_ART } PackPart;

Pack *pack_create(const char *label);
void pack_destroy(Pack *pack);

/* Takes over `bytes`. Fails on a name that is taken or leaves the folder, on SVG art, and past the limits. */
bool pack_add(Pack *pack, const char *name, Bytes bytes, Error *error);

void pack_remove(Pack *pack, int index);

/* NULL when there is none. */
const Bytes *pack_find(const Pack *pack, const char *name);

bool pack_part_holds(PackPart part, const char *name);

/* Of the names and bytes of its art, so it does not depend on how it was archived. */
PackHash pack_art_hash(const Pack *pack);

/* Both give NULL on failure. */
Pack *pack_parse(Bytes archive, const char *label, PackPart part, Error *error);
Pack *pack_read(const char *path, PackPart part, Error *error);

/* Equal files give equal bytes. */
Bytes pack_archive(const Pack *pack, PackPart part);
