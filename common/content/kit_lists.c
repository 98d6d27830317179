#include "content/kit_lists.h"

#include "core/text.h"

#include <string.h>

/* Moves `rest` past it; to NULL after the last. */
static Line next_id(const char **rest) {
    size_t length = strcspn(*rest, ",");
    Line id = {0};
    text_copy_trimmed(id.text, sizeof id.text, line_of("%.*s", (int)length, *rest).text);
    *rest = (*rest)[length] ? *rest + length + 1 : NULL;
    return id;
}

bool fighter_list_parse(const char *text, FighterList *out, Error *error) {
    *out = (FighterList){0};
    for (const char *rest = text; rest;) {
        if (out->count == PLAYERS_MAX || !name_set(&out->ids[out->count++], next_id(&rest).text)) {
            return error_set(error, "name 1 to %d fighters, with commas between; not '%.100s'", PLAYERS_MAX, text);
        }
    }
    return true;
}

bool fighter_list_check(const FighterList *list, const Kits *kits, Error *error) {
    for (int index = 0; index < list->count; index++) {
        if (kits_require_fighter(kits, list->ids[index].text, error) < 0) { return false; }
    }
    return true;
}

bool boon_list_parse(const char *text, const Kits *kits, BoonSet *out, Error *error) {
    for (const char *rest = text; rest;) {
        int boon = kits_require_boon(kits, next_id(&rest).text, error);
        if (boon < 0) { return false; }
        boon_set_add(out, boon);
    }
    return true;
}

BoonSet boons_at_random(const Kits *kits, int count, int party, Random *random) {
    int pool[BOONS_MAX];
    int left = 0;
    for (int boon = 0; boon < kits->boon_count; boon++) {
        if (party > 1 || !kits->boons[boon].needs_teammates) { pool[left++] = boon; }
    }
    BoonSet drawn = {0};
    for (; count > 0 && left > 0; count--) {
        int *place = &pool[random_below(random, (uint32_t)left)];
        boon_set_add(&drawn, *place);
        *place = pool[--left];
    }
    return drawn;
}
