#include "ops/replay_packs.h"

#include <stdlib.h>
#include <string.h>

PackOffer *replay_packs_copy(const PackOffer *offer) {
    PackOffer *packs = allocate(1, sizeof *packs);
    *packs = *offer;
    for (int index = 0; index < packs->names.count; index++) {
        packs->archives[index] = bytes_copy(offer->archives[index].data, offer->archives[index].size);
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
        return (MadePage){
            .status = HTTP_FINE, .type = "text/plain", .body = bytes_copy(count.text, strlen(count.text))};
    }
    for (int index = 0; packs && index < packs->names.count; index++) {
        if (strcmp(name, path_format("%d" PACK_ENDING, index).text) != 0) { continue; }
        return (MadePage){.status = HTTP_FINE,
                          .type = "application/zip",
                          .body = bytes_copy(packs->archives[index].data, packs->archives[index].size)};
    }
    return (MadePage){.status = HTTP_MISSING};
}
