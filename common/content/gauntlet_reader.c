#include "content/gauntlet_rules.h"

#include "content/content_files.h"
#include "content/readers.h"
#include "core/text.h"

#include <stdlib.h>
#include <string.h>

enum { GAUNTLET_VERSION = 1, POOL_FIGHTS_MAX = GAUNTLET_FIGHTS_MAX / 2 };

static int32_t percent_of(float share) { return (int32_t)(100 * share + 0.5F); }

static int32_t read_percent(Json object, const char *key, float min, float max, int32_t fallback) {
    return percent_of(json_float_or(object, key, min, max, (float)fallback / 100));
}

static Strength read_strength(Json object) {
    return (Strength){read_percent(object, "toughness", 0.1F, 20, 100) - 100,
                      read_percent(object, "damage", 0.1F, 5, 100) - 100,
                      read_percent(object, "rest", 0.1F, 5, 100) - 100};
}

static void read_levels(Json list, FightPool *pool) {
    for (int item = 0; item < list.count; item++) {
        Name level = read_name(json_item(list, item), NULL, NULL);
        if (fight_pool_has(pool, level.text)) { continue; }
        if (pool->level_count == GAUNTLET_LEVELS_MAX || strcmp(level.text, GAUNTLET_LEVEL) == 0) {
            json_fail(json_item(list, item), "must be one of at most %d levels, and not the waiting room",
                      GAUNTLET_LEVELS_MAX);
            return;
        }
        pool->levels[pool->level_count++] = level;
    }
}

static void read_pool(Json json, int fewest_fights, FightPool *pool) {
    read_levels(json_list(json, "levels", 0, GAUNTLET_LEVELS_MAX), pool);
    pool->fights = json_int_or(json, "fights", fewest_fights, POOL_FIGHTS_MAX, pool->fights);
    if (json_has(json, "first")) { pool->first = read_strength(json_at(json, "first")); }
    if (json_has(json, "last")) { pool->last = read_strength(json_at(json, "last")); }
    Json sizes = json_list(json, "by_party", json_has(json, "by_party") ? PLAYERS_MAX : 0, PLAYERS_MAX);
    for (int size = 0; size < sizes.count; size++) { pool->by_party[size] = read_strength(json_item(sizes, size)); }
    pool->healing = read_percent(json, "healing", 0, 1, pool->healing);
}

static Name id_of(Json member) {
    Name id = {0};
    if (!name_set(&id, member.key) || strchr(member.key, ',')) { json_fail(member, "%s; and no comma", NAME_RULE); }
    return id;
}

static uint32_t read_colour(Json object) {
    const char *text = json_text(object, "colour");
    if (text[0] == '#' && strspn(text + 1, "0123456789abcdefABCDEF") == 6 && !text[7]) {
        return (uint32_t)strtoul(text + 1, NULL, 16);
    }
    json_fail(json_at(object, "colour"), "must be a colour such as \"#ffc53d\"");
    return 0;
}

static void read_variant(Json json, GauntletRules *rules) {
    Variant variant = {.look = {.id = id_of(json), .colour = read_colour(json)}, .strength = read_strength(json)};
    json_copy_text(json, "title", variant.look.title, sizeof variant.look.title, NULL);
    int at = 0;
    while (at < rules->variant_count && strcmp(rules->variants[at].look.id.text, json.key) != 0) { at++; }
    if (at == VARIANTS_MAX) {
        json_fail(json, "is over the limit of %d variants", VARIANTS_MAX);
        return;
    }
    rules->variants[at] = variant;
    rules->variant_count = MAX(rules->variant_count, at + 1);
}

/* The count when there is none. */
static int handicap_index(const GauntletRules *rules, const char *id) {
    int at = 0;
    while (at < rules->handicap_count && strcmp(rules->handicaps[at].card.id.text, id) != 0) { at++; }
    return at;
}

static void read_handicap(Json json, GauntletRules *rules) {
    Handicap handicap = {.card.id = id_of(json)};
    HandicapCard *card = &handicap.card;
    json_copy_text(json, "title", card->title, sizeof card->title, NULL);
    json_copy_text(json, "line", card->line, sizeof card->line, NULL);
    card->icon = read_name(json, "icon", card->id.text);
    card->rank = json_int(json, "rank", 1, HANDICAP_RANK_MAX);
    handicap.strength = read_strength(json);
    handicap.variant_chance = read_percent(json, "variant_chance", 0, 1, 0);
    handicap.healing = read_percent(json, "healing", 0, 1, 100) - 100;
    handicap.wounds = read_percent(json, "wounds", 0, 0.99F, 0);
    handicap.fewer_offered = json_int_or(json, "fewer_offered", 0, BOON_OFFER_MAX, 0);
    handicap.more_arenas = json_int_or(json, "more_arenas", 0, POOL_FIGHTS_MAX, 0);
    handicap.brutal_moves = json_flag_or(json, "brutal_moves", false);
    handicap.boons_after_bosses_only = json_flag_or(json, "boons_after_bosses_only", false);
    int at = handicap_index(rules, json.key);
    if (at == HANDICAPS_MAX) {
        json_fail(json, "is over the limit of %d handicaps", HANDICAPS_MAX);
        return;
    }
    rules->handicaps[at] = handicap;
    rules->handicap_count = MAX(rules->handicap_count, at + 1);
}

static void read_rules(Json root, GauntletRules *rules) {
    rules->pick_ticks = json_int_or(root, "pick_ticks", TICKS_PER_SECOND, TICKS_MAX, rules->pick_ticks);
    rules->arenas_in_a_row = json_int_or(root, "arenas_in_a_row", 1, POOL_FIGHTS_MAX, rules->arenas_in_a_row);
    read_pool(json_at(root, "arenas"), 0, &rules->arenas);
    read_pool(json_at(root, "bosses"), 1, &rules->bosses);
    if (json_has(root, "variant_chance")) {
        Vec chance = json_vec(root, "variant_chance", 0, 1);
        rules->first_variant_chance = percent_of(chance.x);
        rules->last_variant_chance = percent_of(chance.y);
    }
    Json variants = json_table(root, "variants", 0, VARIANTS_MAX);
    for (int item = 0; item < variants.count; item++) { read_variant(json_item(variants, item), rules); }
    Json handicaps = json_table(root, "handicaps", 0, HANDICAPS_MAX);
    for (int item = 0; item < handicaps.count; item++) { read_handicap(json_item(handicaps, item), rules); }
}

void gauntlet_rules_load(GauntletRules *rules, ContentFolders folders, SkippedFiles *skipped) {
    *rules = (GauntletRules){0};
    for (ContentFile copy = {0}; content_next(folders, GAUNTLET_FILE, &copy);) {
        GauntletRules draft = *rules;
        Error cause;
        JsonFile file;
        read_rules(json_open_content(&file, &copy, GAUNTLET_VERSION, &cause), &draft);
        if (json_close(&file)) {
            *rules = draft;
        } else {
            skipped_add(skipped, (Name){0}, &cause);
        }
    }
}

bool fight_pool_has(const FightPool *pool, const char *level) {
    for (int index = 0; index < pool->level_count; index++) {
        if (strcmp(pool->levels[index].text, level) == 0) { return true; }
    }
    return false;
}

bool handicaps_named(const GauntletRules *rules, const char *list, uint32_t *handicaps, Error *error) {
    *handicaps = 0;
    for (const char *rest = list; *rest; rest += *rest == ',') {
        Line id = line_of("%.*s", (int)strcspn(rest, ","), rest);
        rest += strcspn(rest, ",");
        int at = handicap_index(rules, id.text);
        if (at < rules->handicap_count) {
            *handicaps |= 1U << at;
            continue;
        }
        const char *ids[HANDICAPS_MAX];
        for (int index = 0; index < rules->handicap_count; index++) {
            ids[index] = rules->handicaps[index].card.id.text;
        }
        return error_set(error, "no handicap \"%.64s\"%s", id.text,
                         spelling_hint(id.text, ids, (size_t)rules->handicap_count).text);
    }
    return true;
}
