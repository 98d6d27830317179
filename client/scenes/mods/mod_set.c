#include "scenes/mods/mod_set.h"

static void show(ModSet *mods, bool with_visiting) {
    ContentFolders folders = mods->folders;
    folders.visiting = with_visiting ? &mods->visiting : NULL;
    view_set_folders(mods->window->view, folders);
    audio_set_folders(mods->window->audio, folders);
    mods->is_shown = with_visiting;
}

void mod_set_leave(ModSet *mods) {
    if (mods->is_shown) { show(mods, false); }
    for (int index = 0; index < mods->visiting.count; index++) { pack_destroy(mods->visiting.packs[index]); }
    mods->visiting.count = mods->wanted.count = 0;
    mods->lacks_next = false;
    mods->share_fetched = 0;
}

static Pack *find_at_hand(const ModSet *mods, PackHash hash) {
    const PackOffer *own = &mods->catalog->offer;
    Bytes archive = pack_offer_find(own, hash);
    if (archive.data) { return pack_parse_sent(archive, hash, &(Error){0}); }
    return pack_cache_find(&mods->cache, hash);
}

/* Takes over the pack. */
static bool add_visiting(ModSet *mods, Pack *pack, Error *error) {
    PackSet *set = &mods->visiting;
    size_t size = pack->size;
    int files = pack->count;
    for (int index = 0; index < set->count; index++) {
        size += set->packs[index]->size;
        files += set->packs[index]->count;
    }
    if (size > PACKS_SIZE_MAX || files > PACKS_FILES_MAX) {
        pack_destroy(pack);
        return error_set(error, "the server's packs unzip to over the limit of %d files and %d MiB", PACKS_FILES_MAX,
                         PACKS_SIZE_MAX >> 20);
    }
    set->packs[set->count++] = pack;
    return true;
}

static float share_of(const PackList *list, int whole_packs, size_t more) {
    size_t done = more, all = 0;
    for (int index = 0; index < list->names.count; index++) {
        done += index < whole_packs ? (size_t)list->sizes[index] : 0;
        all += (size_t)list->sizes[index];
    }
    return (float)done / (float)all;
}

/* PACKS_SHOWN stands for having it. */
static PackFetch fetch_next(ModSet *mods, Client *client, Error *error) {
    const PackList *list = &client_status(client)->packs;
    int next = mods->visiting.count;
    PackHash hash = list->names.hashes[next];
    Pack *pack = mods->lacks_next ? NULL : find_at_hand(mods, hash);
    mods->lacks_next = !pack;
    if (!pack) {
        Bytes archive = client_fetch_pack(client, next);
        mods->share_fetched = share_of(list, next, archive.size);
        if (archive.size < (size_t)list->sizes[next]) { return PACKS_COMING; }
        pack = pack_parse_sent(archive, hash, error);
        if (pack) { pack_cache_keep(&mods->cache, hash, archive); }
        mods->lacks_next = false;
    }
    mods->share_fetched = share_of(list, next + 1, 0);
    return pack && add_visiting(mods, pack, error) ? PACKS_SHOWN : PACKS_FAILED;
}

PackFetch mod_set_fetch(ModSet *mods, Client *client, Error *error) {
    const PackNames *names = &client_status(client)->packs.names;
    if (!pack_names_equal(names, &mods->wanted)) {
        mod_set_leave(mods);
        mods->wanted = *names;
    }
    while (mods->visiting.count < names->count) {
        PackFetch state = fetch_next(mods, client, error);
        if (state != PACKS_SHOWN) { return state; }
    }
    if (names->count > 0 && !mods->is_shown) { show(mods, true); }
    return PACKS_SHOWN;
}

bool mod_set_recall(ModSet *mods, const PackNames *names) {
    mod_set_leave(mods);
    for (int index = 0; index < names->count; index++) {
        Pack *pack = find_at_hand(mods, names->hashes[index]);
        if (pack && !add_visiting(mods, pack, &(Error){0})) { break; }
    }
    if (mods->visiting.count > 0) { show(mods, true); }
    return mods->visiting.count == names->count;
}

bool is_mod_path(const char *path) {
    return path_has_extension_in_any_case(path, PACK_ENDING) || path_has_extension_in_any_case(path, ".zip") ||
           path_status(path).kind == PATH_FOLDER;
}

static Name first_level_new_in(const Catalog *fresh, const Catalog *old) {
    for (int index = 0; index < fresh->level_count; index++) {
        const Content *content = fresh->levels[index];
        if (!catalog_find(old, content->level.id.text)) { return content->level.id; }
    }
    return (Name){0};
}

/* Those that were there before have been reported. */
static bool adds_no_fault(const Catalog *fresh, const Catalog *old, Error *error) {
    for (int index = 0; index < fresh->skipped.count; index++) {
        const Error *cause = &fresh->skipped.items[index].cause;
        bool is_known = false;
        for (int at = 0; at < old->skipped.count; at++) {
            is_known |= strcmp(old->skipped.items[at].cause.text, cause->text) == 0;
        }
        if (!is_known) { return error_set(error, "%s", cause->text); }
    }
    return true;
}

bool mod_set_add(ModSet *mods, const char *path, Name *first_level, Error *error) {
    ContentFolders folders = mods->folders;
    int place = 0;
    while (folders.overlays[place] && strcmp(folders.overlays[place], path) != 0) { place++; }
    if (place == OVERLAYS_MAX) { return error_set(error, "%s: is over the limit of %d mods", path, OVERLAYS_MAX); }
    if (!folders.overlays[place]) {
        mods->dropped[place] = path_format("%s", path);
        folders.overlays[place] = mods->dropped[place].text;
    }
    folders.adopted = NULL;
    Catalog fresh;
    if (!catalog_load(&fresh, folders, error)) { return false; }
    bool ok = adds_no_fault(&fresh, mods->catalog, error) &&
              (!mods->folders.adopted || catalog_require(&fresh, folders, mods->folders.adopted, error));
    if (!ok) {
        catalog_free(&fresh);
        return false;
    }
    *first_level = first_level_new_in(&fresh, mods->catalog);
    mod_set_leave(mods);
    catalog_free(mods->catalog);
    *mods->catalog = fresh;
    mods->folders.packs = fresh.folders.packs;
    mods->folders.overlays[place] = folders.overlays[place];
    show(mods, false);
    return true;
}
