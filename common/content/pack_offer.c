#include "content/pack_offer.h"

#include <stdlib.h>
#include <string.h>

enum { VERSION_FILE_ROOM = 64 };

/* 0 when it has none. */
static size_t size_of_art(const Pack *pack) {
    size_t size = 0;
    for (const PackEntry *entry = pack->entries; entry < pack->entries + pack->count; entry++) {
        if (pack_part_holds(PACK_ART, entry->name.text)) { size += entry->bytes.size; }
    }
    return size ? size + VERSION_FILE_ROOM : 0;
}

bool pack_offer_add(PackOffer *offer, const Pack *pack, Error *error) {
    size_t size = size_of_art(pack);
    if (size == 0) { return true; }
    Bytes archive = pack_archive(pack, PACK_ART);
    size = MAX(size, archive.size);
    if (offer->names.count == PACKS_MAX || size > PACK_SIZE_MAX || offer->size + size > PACKS_SIZE_MAX) {
        free(archive.data);
        return error_set(error, "%s: takes the art and sound over the limit of %d packs, %d MiB each and %d MiB in all",
                         pack->label, PACKS_MAX, PACK_SIZE_MAX >> 20, PACKS_SIZE_MAX >> 20);
    }
    offer->size += size;
    offer->archives[offer->names.count] = archive;
    offer->names.hashes[offer->names.count++] = pack_art_hash(pack);
    return true;
}

void pack_offer_free(PackOffer *offer) {
    for (int index = 0; index < offer->names.count; index++) { free(offer->archives[index].data); }
    *offer = (PackOffer){0};
}

Bytes pack_offer_find(const PackOffer *offer, PackHash hash) {
    for (int index = 0; index < offer->names.count; index++) {
        if (memcmp(&offer->names.hashes[index], &hash, sizeof hash) == 0) { return offer->archives[index]; }
    }
    return (Bytes){0};
}

bool pack_names_equal(const PackNames *a, const PackNames *b) {
    return a->count == b->count && memcmp(a->hashes, b->hashes, (size_t)a->count * sizeof(PackHash)) == 0;
}
