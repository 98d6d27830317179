#include "content/catalog.h"

#include "content/content_files.h"
#include "content/kits_reader.h"
#include "content/map_files.h"
#include "content/readers.h"

#include <stdlib.h>
#include <string.h>

enum { CAMPAIGN_LEVELS_MAX = 256 };

/* The count when there is none. */
static int index_of(const Catalog *catalog, const char *id) {
    int index = 0;
    while (index < catalog->level_count && strcmp(catalog->levels[index]->level.id.text, id) != 0) { index++; }
    return index;
}

void catalog_add(Catalog *catalog, Content *content) {
    int at = index_of(catalog, content->level.id.text);
    if (at < catalog->level_count) {
        content_destroy(catalog->levels[at]);
    } else {
        catalog->levels = reallocate(catalog->levels, (size_t)++catalog->level_count, sizeof(Content *));
    }
    catalog->levels[at] = content;
}

static void append_to_campaign(Catalog *catalog, int at) {
    if (at < catalog->campaign_count) { return; }
    Content *content = catalog->levels[at];
    Content **end = &catalog->levels[catalog->campaign_count];
    memmove(end + 1, end, (size_t)(at - catalog->campaign_count++) * sizeof(Content *));
    *end = content;
}

/* False if it is broken. */
static bool read_campaign(Catalog *catalog, const ContentFile *campaign) {
    Error cause;
    JsonFile file;
    Name ids[CAMPAIGN_LEVELS_MAX];
    Json list = json_list(json_open_content(&file, campaign, FORMAT_VERSION, &cause), "levels", 0, CAMPAIGN_LEVELS_MAX);
    for (int item = 0; item < list.count; item++) { ids[item] = read_name(json_item(list, item), NULL, NULL); }
    if (!json_close(&file)) {
        skipped_add(&catalog->skipped, (Name){0}, &cause);
        return false;
    }
    for (int item = 0; item < list.count; item++) {
        int at = index_of(catalog, ids[item].text);
        if (at < catalog->level_count) {
            append_to_campaign(catalog, at);
        } else if (!skipped_find(&catalog->skipped, ids[item].text)) {
            error_set(&cause, "%s: levels[%d]: there is no levels/%s.tmx", campaign->path.text, item, ids[item].text);
            skipped_add(&catalog->skipped, (Name){0}, &cause);
        }
    }
    return true;
}

static void put_campaign_first(Catalog *catalog, ContentFolders folders) {
    bool replaced = false;
    ContentFile built_in = {0};
    for (ContentFile file = {0}; content_next(folders, "levels/campaign.json", &file);) {
        if (content_is_built_in(&file)) {
            built_in = file;
        } else {
            replaced |= read_campaign(catalog, &file);
        }
    }
    if (!replaced && built_in.exists) { read_campaign(catalog, &built_in); }
}

static void load_level(Catalog *catalog, ContentFolders folders, const char *id) {
    if (skipped_find(&catalog->skipped, id)) { return; }
    Path path = content_find(folders, map_name_of(folders, id).text).path;
    Name name;
    Error cause;
    if (!name_set(&name, id)) {
        error_set(&cause, "%s: %s", path.text, NAME_RULE);
        skipped_add(&catalog->skipped, (Name){0}, &cause);
        return;
    }
    Content *content = content_load(folders, id, &cause);
    if (content) {
        catalog_add(catalog, content);
        return;
    }
    /* The fault may be in an enemy or a tileset, which several levels share. */
    if (!strstr(cause.text, path.text)) { error_set(&cause, "%s (needed by the level \"%s\")", cause.text, id); }
    skipped_add(&catalog->skipped, name, &cause);
}

static bool load_levels(Catalog *catalog, ContentFolders folders, Error *error) {
    Names ids = map_ids(folders);
    SourceCache cache = {0};
    folders.cache = &cache;
    for (size_t index = 0; index < ids.count; index++) { load_level(catalog, folders, ids.items[index]); }
    source_cache_free(&cache);
    size_t found = ids.count;
    names_free(&ids);
    if (catalog->level_count > 0) { return true; }
    if (found == 0) { return error_set(error, "%s/levels: holds no .tmx file", folders.built_in); }
    *error = catalog->skipped.items[catalog->skipped.count - 1].cause;
    return false;
}

bool catalog_offer_art(Catalog *catalog, Pack *const made[OVERLAYS_MAX], Error *error) {
    const OpenPacks *open = catalog->folders.packs;
    pack_offer_free(&catalog->offer);
    for (int overlay = 0, next = 0; overlay < OVERLAYS_MAX; overlay++) {
        for (; open && next < open->set.count && open->overlays[next] == overlay; next++) {
            if (!pack_offer_add(&catalog->offer, open->set.packs[next], error)) { return false; }
        }
        if (made[overlay] && !pack_offer_add(&catalog->offer, made[overlay], error)) { return false; }
    }
    return true;
}

static bool can_be_won(const Level *level) { return level->has_exit || level->placement_count > 0; }

static void drop_unplayable(Catalog *catalog, FightPool *pool) {
    int kept = 0;
    for (int index = 0; index < pool->level_count; index++) {
        const char *id = pool->levels[index].text;
        const Content *content = catalog_find(catalog, id);
        if (content && can_be_won(&content->level)) {
            pool->levels[kept++] = pool->levels[index];
        } else if (!skipped_find(&catalog->skipped, id)) {
            Error cause;
            error_set(&cause, GAUNTLET_FILE ": levels/%s.tmx %s", id,
                      content ? "has no enemy and no exit, so it cannot be won" : "is missing");
            skipped_add(&catalog->skipped, (Name){0}, &cause);
        }
    }
    pool->level_count = kept;
}

/* Levels that its rules name and the catalog lacks leave the draw. */
static void load_gauntlet(Catalog *catalog, ContentFolders folders) {
    gauntlet_rules_load(&catalog->gauntlet, folders, &catalog->skipped);
    drop_unplayable(catalog, &catalog->gauntlet.arenas);
    drop_unplayable(catalog, &catalog->gauntlet.bosses);
}

bool catalog_load(Catalog *catalog, ContentFolders folders, Error *error) {
    *catalog = (Catalog){.folders = folders};
    bool is_open = content_folders_open(&catalog->folders, &catalog->skipped, error);
    folders = catalog->folders;
    bool is_sound = is_open && content_folders_check(folders, &catalog->skipped, error);
    if (is_sound) { unlist_broken_kits(folders, &catalog->skipped); }
    if (!is_sound || !catalog_offer_art(catalog, (Pack *[OVERLAYS_MAX]){0}, error) ||
        !load_levels(catalog, folders, error)) {
        catalog_free(catalog);
        return false;
    }
    put_campaign_first(catalog, folders);
    load_gauntlet(catalog, folders);
    catalog->unsent_art = content_folders_unsent_art(folders);
    return true;
}

const Content *catalog_require(Catalog *catalog, ContentFolders folders, const char *level, Error *error) {
    const Content *known = catalog_find(catalog, level);
    if (known) { return known; }
    const SkippedFile *skipped = skipped_find(&catalog->skipped, level);
    if (skipped) {
        *error = skipped->cause;
        return NULL;
    }
    folders.packs = catalog->folders.packs;
    Content *content = content_load(folders, level, error);
    if (content) { catalog_add(catalog, content); }
    return content;
}

const Content *catalog_find(const Catalog *catalog, const char *id) {
    int index = index_of(catalog, id);
    return index < catalog->level_count ? catalog->levels[index] : NULL;
}

const Content *catalog_find_hash(const Catalog *catalog, ContentHash hash) {
    for (int index = 0; index < catalog->level_count; index++) {
        if (content_hash_equal(catalog->levels[index]->hash, hash)) { return catalog->levels[index]; }
    }
    return NULL;
}

void catalog_free(Catalog *catalog) {
    for (int index = 0; index < catalog->level_count; index++) { content_destroy(catalog->levels[index]); }
    free(catalog->levels);
    free(catalog->skipped.items);
    content_folders_close(&catalog->folders);
    pack_offer_free(&catalog->offer);
    *catalog = (Catalog){0};
}
