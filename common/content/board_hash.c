#include "content/board_hash.h"

#include "content/gauntlet_levels.h"
#include "content/kits_reader.h"

#include <sodium.h>
#include <string.h>

static void add_bytes(crypto_generichash_state *state, const void *bytes, size_t size) {
    uint64_t count = size;
    crypto_generichash_update(state, (const uint8_t *)&count, sizeof count);
    crypto_generichash_update(state, bytes, size);
}

static ContentHash finish(crypto_generichash_state *state) {
    ContentHash hash;
    crypto_generichash_final(state, hash.bytes, sizeof hash.bytes);
    return hash;
}

ContentHash board_hash_of_files(const Source *source) {
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, sizeof(ContentHash));
    const SourceFile *file;
    for (int index = 0; (file = source_file(source, index)); index++) {
        if (is_kit_file(file->name.text)) { continue; }
        add_bytes(&state, file->name.text, strlen(file->name.text));
        add_bytes(&state, file->bytes.data, file->bytes.size);
    }
    return finish(&state);
}

static void add_numbers(crypto_generichash_state *state, Strength strength, int32_t first, int32_t second) {
    add_bytes(state, (int32_t[]){strength.toughness, strength.damage, strength.rest, first, second},
              5 * sizeof(int32_t));
}

static void add_pool(crypto_generichash_state *state, const Catalog *catalog, const FightPool *pool) {
    for (int index = 0; index < pool->level_count; index++) {
        add_bytes(state, &catalog_find(catalog, pool->levels[index].text)->board, sizeof(ContentHash));
    }
    add_numbers(state, pool->first, pool->fights, pool->healing);
    add_numbers(state, pool->last, 0, 0);
    add_bytes(state, pool->by_party, sizeof pool->by_party);
}

ContentHash board_hash(const Catalog *catalog, const Content *content) {
    if (!catalog_is_gauntlet(catalog, content)) { return content->board; }
    const GauntletRules *rules = &catalog->gauntlet;
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, sizeof(ContentHash));
    add_pool(&state, catalog, &rules->arenas);
    add_pool(&state, catalog, &rules->bosses);
    for (const Variant *variant = rules->variants; variant < rules->variants + rules->variant_count; variant++) {
        add_numbers(&state, variant->strength, rules->first_variant_chance, rules->last_variant_chance);
    }
    return finish(&state);
}

const Content *catalog_find_board(const Catalog *catalog, ContentHash board) {
    for (int index = 0; index < catalog->level_count; index++) {
        ContentHash its = board_hash(catalog, catalog->levels[index]);
        if (content_hash_equal(its, board)) { return catalog->levels[index]; }
    }
    return NULL;
}
