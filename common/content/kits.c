#include "content/kits.h"

#include "content/spelling.h"

#include <stdlib.h>
#include <string.h>

Kits *kits_share(Kits *kits) {
    kits->sharers++;
    return kits;
}

void kits_release(Kits *kits) {
    if (kits && kits->sharers-- == 0) { free(kits); }
}

int kits_find_fighter(const Kits *kits, const char *id) {
    for (int index = 0; index < kits->fighter_count; index++) {
        if (strcmp(kits->fighters[index].label.id.text, id) == 0) { return index; }
    }
    return -1;
}

int kits_find_boon(const Kits *kits, const char *id) {
    for (int index = 0; index < kits->boon_count; index++) {
        if (strcmp(kits->boons[index].label.id.text, id) == 0) { return index; }
    }
    return -1;
}

int kits_require_fighter(const Kits *kits, const char *id, Error *error) {
    int found = kits_find_fighter(kits, id);
    if (found >= 0) { return found; }
    const char *ids[FIGHTERS_MAX];
    for (int index = 0; index < kits->fighter_count; index++) { ids[index] = kits->fighters[index].label.id.text; }
    error_set(error, "no fighter \"%.64s\"%s", id, spelling_hint(id, ids, (size_t)kits->fighter_count).text);
    return -1;
}

int kits_require_boon(const Kits *kits, const char *id, Error *error) {
    int found = kits_find_boon(kits, id);
    if (found >= 0) { return found; }
    const char *ids[BOONS_MAX];
    for (int index = 0; index < kits->boon_count; index++) { ids[index] = kits->boons[index].label.id.text; }
    error_set(error, "no boon \"%.64s\"%s", id, spelling_hint(id, ids, (size_t)kits->boon_count).text);
    return -1;
}

bool loadout_is_valid(const Kits *kits, const Loadout *loadout) {
    return loadout->fighter >= 0 && loadout->fighter < kits->fighter_count &&
           boon_set_next(&loadout->boons, kits->boon_count) == BOONS_MAX;
}

bool loadouts_are_equal(const Loadout *a, const Loadout *b) { return memcmp(a, b, sizeof *a) == 0; }
