#include "content/pack_offer.h"

#include <stdlib.h>
#include <string.h>

bool pack_offer_add(PackOffer *offer, const Pack *pack, Error *error) {
    enum { VERSION_FILE_ROOM = 64 };
    size_t size = VERSION_FILE_ROOM;
    int files = 1;
    for (const PackEntry *entry = pack->entries; entry < pack->entries + pack->count; entry++) {
        if (!pack_part_holds(PACK_ART, entry->name.text)) { continue; }
        size += entry->bytes.size;
        files++;
    }
    if (files == 1) { return true; }
    Bytes archive = pack_archive(pack, PACK_ART);
    size = MAX(size, archive.size);
    if (offer->names.count == PACKS_MAX || size > PACK_SIZE_MAX || files > PACK_FILES_MAX ||
        offer->size + size > PACKS_SIZE_MAX || offer->file_count + files > PACKS_FILES_MAX) {
        free(archive.data);
        return error_set(error,
                         "%s: takes the art and sound over the limit of %d packs, with %d files and %d MiB in all",
                         pack->label, PACKS_MAX, PACKS_FILES_MAX, PACKS_SIZE_MAX >> 20);
    }
    offer->file_count += files;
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
