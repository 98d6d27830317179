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

static inline IndexSet index_set_union(IndexSet a, IndexSet b) {
    for (int word = 0; word < INDEX_SET_WORDS; word++) { a.words[word] |= b.words[word]; }
    return a;
}

/* Removes the lowest index into `index`. False when the set is empty. */
static inline bool index_set_take(IndexSet *set, int *index) {
    for (int word = 0; word < INDEX_SET_WORDS; word++) {
        if (set->words[word] == 0) { continue; }
        *index = 64 * word + __builtin_ctzll(set->words[word]);
        set->words[word] &= set->words[word] - 1;
        return true;
    }
    return false;
}
