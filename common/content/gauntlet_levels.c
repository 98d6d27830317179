#include "content/gauntlet_levels.h"

#include <string.h>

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

void catalog_load_gauntlet(Catalog *catalog, ContentFolders folders) {
    gauntlet_rules_load(&catalog->gauntlet, folders, &catalog->skipped);
    drop_unplayable(catalog, &catalog->gauntlet.arenas);
    drop_unplayable(catalog, &catalog->gauntlet.bosses);
}

bool catalog_is_gauntlet(const Catalog *catalog, const Content *content) {
    const FightPool *bosses = &catalog->gauntlet.bosses;
    return bosses->level_count > 0 && bosses->fights > 0 && strcmp(content->level.id.text, GAUNTLET_LEVEL) == 0;
}

bool catalog_lists(const Catalog *catalog, const Content *content) {
    for (int index = 0; index < catalog->campaign_count; index++) {
        if (catalog->levels[index] == content) { return true; }
    }
    return !fight_pool_has(&catalog->gauntlet.arenas, content->level.id.text);
}
