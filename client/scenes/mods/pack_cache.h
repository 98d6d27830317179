/* The packs that servers have sent, kept in a folder under their hashes. Losing one costs only its download. */
#pragma once

#include "content/pack.h"

enum { CACHED_PACKS_MAX = 64, CACHE_SIZE_MAX = 128 << 20 };

typedef struct {
    Path folder;
    bool may_write; /* An unattended run only reads. */
} PackCache;

/* NULL when it is not there, or is not what its name says. */
Pack *pack_cache_find(const PackCache *cache, PackHash hash);

/* Makes room by removing those that have gone unused for longest. A failure is only logged. */
void pack_cache_keep(const PackCache *cache, PackHash hash, Bytes archive);

/* The art in a server's archive. NULL unless it has that hash. */
Pack *pack_parse_sent(Bytes archive, PackHash hash, Error *error);
