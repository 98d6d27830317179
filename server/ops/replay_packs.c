#include "ops/replay_packs.h"

#include <stdlib.h>
#include <string.h>

static Bytes copy_of(Bytes bytes) {
    return (Bytes){memcpy(allocate(bytes.size + 1, 1), bytes.data, bytes.size), bytes.size};
}

PackOffer *replay_packs_copy(const PackOffer *offer) {
    PackOffer *packs = allocate(1, sizeof *packs);
    *packs = *offer;
    for (int index = 0; index < packs->names.count; index++) {
        packs->archives[index] = copy_of(offer->archives[index]);
    }
    return packs;
}

void replay_packs_destroy(PackOffer *packs) {
    if (packs) { pack_offer_free(packs); }
    free(packs);
}

MadePage replay_packs_make(const PackOffer *packs, const char *name) {
    if (strcmp(name, "count") == 0) {
        Path count = path_format("%d\n", packs ? packs->names.count : 0);
        Bytes text = {(uint8_t *)count.text, strlen(count.text)};
        return (MadePage){.status = HTTP_FINE, .type = "text/plain", .body = copy_of(text)};
    }
    for (int index = 0; packs && index < packs->names.count; index++) {
        if (strcmp(name, path_format("%d" PACK_ENDING, index).text) != 0) { continue; }
        return (MadePage){.status = HTTP_FINE, .type = "application/zip", .body = copy_of(packs->archives[index])};
    }
    return (MadePage){.status = HTTP_MISSING};
}
