/* The half of icon_set.h that needs no window. */
#include "view/art/icon_set.h"

#include <stdlib.h>

NamedIcon *icon_set_find(const IconSet *set, const char *name) {
    for (NamedIcon *icon = set->items; icon < set->items + set->count; icon++) {
        if (strcmp(icon->name.text, name) == 0) { return icon; }
    }
    return NULL;
}

static bool load_icon(IconSet *set, ArtLoader *loader, const char *stem, Error *error) {
    Name name;
    if (!name_set(&name, stem) || path_has_extension(stem, ".lit") || icon_set_find(set, name.text)) { return true; }
    if (set->count == ICONS_MAX) {
        return error_set(error, "assets/art/icons/%s: is over the limit of %d icons", stem, ICONS_MAX);
    }
    NamedIcon *icon = &set->items[set->count++];
    *icon = (NamedIcon){.name = name};
    return loader->painter->icon(icon, loader, path_format("icons/%s", name.text).text, error);
}

bool icon_set_load(IconSet *set, ArtLoader *loader, Error *error) {
    static const char *const ENDINGS[] = {".svg", ".png"};
    *set = (IconSet){.items = allocate(ICONS_MAX, sizeof *set->items), .loader = loader};
    bool ok = true;
    for (size_t kind = 0; kind < COUNT_OF(ENDINGS); kind++) {
        Names stems = content_list(loader->folders, "assets/art/icons", ENDINGS[kind]);
        for (size_t i = 0; ok && i < stems.count; i++) { ok = load_icon(set, loader, stems.items[i], error); }
        names_free(&stems);
    }
    return ok;
}

void icon_set_release(IconSet *set) {
    for (int i = 0; i < set->count; i++) { panel_release(&set->items[i].large); }
    free(set->items);
}
