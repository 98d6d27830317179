/* A set of indexes below 256. Starts zeroed. */
#pragma once

#include "core/basics.h"

enum { INDEX_SET_WORDS = 4, INDEX_SET_SIZE = 64 * INDEX_SET_WORDS };

typedef struct {
    uint64_t words[INDEX_SET_WORDS];
} IndexSet;

static inline bool index_set_has(const IndexSet *set, int index) { return set->words[index / 64] >> index % 64 & 1; }

static inline void index_set_put(IndexSet *set, int index, bool value) {
    uint64_t *word = &set->words[index / 64];
    *word = (*word & ~(UINT64_C(1) << index % 64)) | (uint64_t)value << index % 64;
}
