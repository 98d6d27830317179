/* The art of a server's packs, ready to send to those who join. */
#pragma once

#include "content/pack.h"

/* How packs are named to another program, in the order in which they lie over one another. */
typedef struct {
    int32_t count;
    PackHash hashes[PACKS_MAX]; /* By pack_art_hash. */
} PackNames;

/* Starts zeroed. */
typedef struct {
    PackNames names;
    Bytes archives[PACKS_MAX];
    size_t size; /* Counts each as an archive or unzipped, whichever is more. */
    int file_count;
} PackOffer;

/* Adds the pack's art, if it has any. Fails past the limits. */
bool pack_offer_add(PackOffer *offer, const Pack *pack, Error *error);
void pack_offer_free(PackOffer *offer);

/* No bytes when it is not on offer. */
Bytes pack_offer_find(const PackOffer *offer, PackHash hash);

bool pack_names_equal(const PackNames *a, const PackNames *b);
