#include "content/kits_reader.h"

#include "content/content_files.h"
#include "content/perk_reader.h"
#include "content/player_reader.h"
#include "content/swing_reader.h"
#include "core/text.h"

#include <stdlib.h>
#include <string.h>

enum { KIT_FORMAT_VERSION = 1, ORDER_MAX = 1000 };

static const char FIGHTERS_FOLDER[] = "assets/fighters";
static const char BOONS_FOLDER[] = "assets/boons";

static void read_words(Json json, const char *key, char *out, size_t size, const char *fallback) {
    json_copy_text(json, key, out, size, fallback);
    if (text_is_blank(out)) { json_fail(json_at(json, key), "must not be empty"); }
}

/* Ids are written in lists on command lines and in scenarios. */
static KitLabel read_label(Json json, const char *id) {
    KitLabel label = {0};
    if (!name_set(&label.id, id) || strpbrk(id, " ,#")) {
        json_fail(json, "an id has 1 to 31 bytes of printable text, with no space, comma, # or slash");
        return label;
    }
    if (strcmp(id, "random") == 0 || strcmp(id, "all") == 0 || text_to_number(id, &(double){0})) {
        json_fail(json, "the id \"%s\" means something else on the command line; rename the file", id);
    }
    read_words(json, "title", label.title, sizeof label.title, NULL);
    read_words(json, "line", label.line, sizeof label.line, NULL);
    label.icon = read_name(json, "icon", id);
    return label;
}

static void read_skill(Json json, CutFormat format, PlayerRules *rules) {
    FighterSkill *skill = &rules->skill;
    *skill = (FighterSkill){0};
    int cost = read_points(json, "cost");
    skill->cost = MIN(cost, rules->energy); /* A mod's player.json may allow less than a built-in fighter asks. */
    skill->cooldown = read_ticks(json, "cooldown", 1);
    skill->shoots = json_flag_or(json, "shoots", false);
    if (json_has(json, "pose") || json_has(json, "counter")) {
        skill->pose = read_pose(json_at(json, "pose"), "skill");
    }
    if (json_has(json, "counter")) { skill->counter = read_swing(json_at(json, "counter"), format, "counter"); }
}

static bool skill_does_something(const PlayerRules *rules, const Kits *kits) {
    bool does = rules->skill.shoots || rules->skill.counter.ticks > 0;
    for (int index = 0; index < rules->perks.count; index++) {
        does |= kits->perks[rules->perks.first + index].trigger == TRIGGER_SKILL;
    }
    return does;
}

/* Keeps the list in order, and those of equal order as they came. */
static void add_fighter(Kits *kits, const Fighter *fighter) {
    int at = kits->fighter_count++;
    for (; at > 0 && kits->fighters[at - 1].order > fighter->order; at--) {
        kits->fighters[at] = kits->fighters[at - 1];
    }
    kits->fighters[at] = *fighter;
}

static void read_fighter(Json root, const char *id, Content *content) {
    if (content->kits->fighter_count == FIGHTERS_MAX) {
        json_fail(root, "is over the limit of %d fighters", FIGHTERS_MAX);
        return;
    }
    Fighter fighter = {.label = read_label(root, id), .rules = content->player};
    if (!json_ok(root)) { return; }
    fighter.rig = read_name(root, "rig", id);
    fighter.order = json_int_or(root, "order", 0, ORDER_MAX, ORDER_MAX);
    read_words(root, "skill_title", fighter.skill_title, sizeof fighter.skill_title, "Shot");
    CutFormat format = {.has_rests = true, .inherits = true};
    read_cuts(root, format, &fighter.rules);
    if (json_has(root, "skill")) { read_skill(json_at(root, "skill"), format, &fighter.rules); }
    fighter.rules.perks = read_perks(root, 0, NO_BOON, content->kits);
    if (!skill_does_something(&fighter.rules, content->kits)) {
        json_fail(json_at(root, "skill"), "does nothing; give it \"shoots\", a \"counter\", or a perk on \"skill\"");
    }
    add_fighter(content->kits, &fighter);
}

static bool perk_needs_teammates(const Perk *perk) {
    bool is_of_reviving = perk->kind == PERK_REVIVE_SPEED || perk->kind == PERK_REVIVE_REACH;
    return perk->trigger >= OWN_TRIGGER_COUNT || perk->recipients == TO_TEAMMATES || is_of_reviving ||
           (perk->kind == PERK_MARK && perk->own_amount == 0);
}

static void read_boon(Json json, const char *id, Content *content) {
    Kits *kits = content->kits;
    if (kits->boon_count == BOONS_MAX) {
        json_fail(json, "is over the limit of %d boons", BOONS_MAX);
        return;
    }
    Boon boon = {.label = read_label(json, id), .needs_teammates = true};
    boon.starts_locked = json_flag_or(json, "locked", false);
    boon.perks = read_perks(json, 1, kits->boon_count, kits);
    for (int index = 0; index < boon.perks.count; index++) {
        boon.needs_teammates &= perk_needs_teammates(&kits->perks[boon.perks.first + index]);
    }
    kits->boons[kits->boon_count++] = boon;
}

typedef void KitReader(Json root, const char *id, Content *content);

static Path file_of_kit(const char *folder, const char *id) { return path_format("%s/%s.json", folder, id); }

static bool read_file(Loader *loader, const char *folder, const char *id, KitReader *read) {
    const SourceFile *source = source_read(loader->source, file_of_kit(folder, id).text, loader->error);
    if (!source) { return false; }
    JsonFile file;
    read(source_json(&file, source, KIT_FORMAT_VERSION, loader->error), id, loader->content);
    return json_close(&file);
}

static bool read_folder(Loader *loader, const char *folder, KitReader *read) {
    Names ids = source_list(loader->source, folder, ".json");
    bool ok = true;
    for (size_t index = 0; ok && index < ids.count; index++) { ok = read_file(loader, folder, ids.items[index], read); }
    names_free(&ids);
    return ok;
}

bool is_kit_file(const char *name) {
    return content_name_is_in(name, FIGHTERS_FOLDER, ".json") || content_name_is_in(name, BOONS_FOLDER, ".json");
}

/* Their files still join the bundle, in the order in which they were first read. */
static bool share_kits(Loader *loader, const SourceCache *cache) {
    kits_release(loader->content->kits);
    loader->content->kits = kits_share(cache->kits);
    for (int index = 0; index < cache->count; index++) {
        const char *name = cache->files[index].name.text;
        if (is_kit_file(name) && !source_read(loader->source, name, loader->error)) { return false; }
    }
    return true;
}

bool read_kits(Loader *loader) {
    Content *content = loader->content;
    SourceCache *cache = source_cache(loader->source);
    if (cache && cache->kits) { return share_kits(loader, cache); }
    if (!read_folder(loader, FIGHTERS_FOLDER, read_fighter)) { return false; }
    if (content->kits->fighter_count == 0) {
        add_fighter(content->kits, &(Fighter){.rig = {"player"}, .rules = content->player});
    }
    if (!read_folder(loader, BOONS_FOLDER, read_boon)) { return false; }
    if (cache) { cache->kits = kits_share(content->kits); }
    return true;
}

/* `content` gathers the sound ones, since the limits are on all of them together. */
static void unlist_broken_in(ContentFolders folders, const char *folder, KitReader *read, Content *content,
                             SkippedFiles *skipped) {
    Names ids = content_list(folders, folder, ".json");
    Kits *before = allocate(1, sizeof *before);
    for (size_t index = 0; index < ids.count; index++) {
        Error cause;
        Loader loader = {.source = source_of_folders(folders), .content = content, .error = &cause};
        *before = *content->kits;
        if (!read_file(&loader, folder, ids.items[index], read)) {
            *content->kits = *before;
            skipped_add(skipped, (Name){0}, &cause);
            names_add(&folders.packs->unlisted, file_of_kit(folder, ids.items[index]).text);
        }
        source_destroy(loader.source);
    }
    free(before);
    names_free(&ids);
}

void unlist_broken_kits(ContentFolders folders, SkippedFiles *skipped) {
    Error unused; /* The levels report a broken player.json. */
    Loader loader = {.source = source_of_folders(folders), .content = allocate(1, sizeof(Content)), .error = &unused};
    loader.content->kits = allocate(1, sizeof(Kits));
    if (read_player(&loader)) {
        unlist_broken_in(folders, FIGHTERS_FOLDER, read_fighter, loader.content, skipped);
        unlist_broken_in(folders, BOONS_FOLDER, read_boon, loader.content, skipped);
    }
    content_destroy(loader.content);
    source_destroy(loader.source);
}

const char *kit_folder_of(const char *path) {
    Path parent;
    const char *folder = path_resolve(path_parent(path).text, &parent) ? path_last_part(parent.text) : "";
    if (strcmp(folder, path_last_part(BOONS_FOLDER)) == 0) { return BOONS_FOLDER; }
    if (strcmp(folder, path_last_part(FIGHTERS_FOLDER)) == 0) { return FIGHTERS_FOLDER; }
    JsonFile file;
    Error unused; /* Whoever then reads the file reports it. */
    Json root = json_open(&file, path, FORMAT_VERSION, &unused);
    bool is_kit = json_has(root, "line");
    bool is_boon = json_has(root, "perks") && !json_has(root, "slashes") && !json_has(root, "skill");
    json_close(&file);
    return !is_kit ? NULL : is_boon ? BOONS_FOLDER : FIGHTERS_FOLDER;
}
