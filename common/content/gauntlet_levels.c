#include "content/gauntlet_levels.h"

#include <string.h>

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
