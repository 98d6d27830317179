/* Maps, enemies, the player's rules, and the bundles that carry them. Whatever loads is then played. */
#include "fuzz/fuzz.h"

#include "content/readers.h"
#include "core/random.h"
#include "sim/threats.h"
#include "sim/world_input.h"

#include <stdlib.h>
#include <string.h>

#define TINY_FOLDER "tiny" /* A content folder of two tiny levels. */

enum { PLAYED_TICKS = 96, PLAYED_SEATS = 2 };

/* A short fight reaches few of an enemy's actions, so each is also judged at a few moments of its life. */
static void judge_every_action(const Content *content) {
    static Timeline timeline;
    static Threats threats;
    Point start = point_of(content->level.starts[0]);
    for (int index = 0; index < content->action_count; index++) {
        const Action *action = &content->actions[index];
        timeline.count = 1;
        timeline.records[0] = (Record){.id = 1,
                                       .kind = RECORD_ACTION,
                                       .until = action->ticks,
                                       .enemy = {.index = index, .facing = 1, .origin = start, .aim = start}};
        Tick moments[] = {0, action->wind_up, action->ticks / 2, action->ticks - 1, action->reach - 1};
        for (size_t moment = 0; moment < COUNT_OF(moments); moment++) {
            threats_at(content, &timeline, moments[moment], content->level.bounds, &threats);
        }
    }
}

void play_briefly(const Content *content) {
    judge_every_action(content);
    static World world;
    Random random = random_stream(1, 0);
    world_init(&world, content, DIFFICULTY_NORMAL, 1);
    Loadout loadout = {.fighter = content->kits->fighter_count - 1};
    for (int boon = 0; boon < content->kits->boon_count; boon++) { boon_set_add(&loadout.boons, boon); }
    for (int seat = 0; seat < PLAYED_SEATS; seat++) {
        world_seat(&world, seat);
        world_take_input(&world, (WorldInput){.kind = INPUT_LOADOUT, .seat = seat, .loadout = loadout}, NULL);
    }
    world_start_run(&world);
    Command commands[PLAYED_SEATS];
    for (int tick = 0; tick < PLAYED_TICKS; tick++) {
        world_advance(&world);
        for (int seat = 0; seat < PLAYED_SEATS; seat++) {
            if (tick % 6 == 0) { commands[seat] = (Command)(random_bits(&random) & COMMAND_BITS); }
            Deeds deeds;
            world_run_command(&world, seat, commands[seat], &deeds);
            Vec at = world.seats[seat].state.position;
            require(isfinite(at.x) && isfinite(at.y), "a player is somewhere");
        }
    }
    for (int index = 0; index < world.timeline.count; index++) {
        require(record_is_valid(&world.timeline.records[index], content), "a client accepts an honest record");
    }
}

/* Takes over `content`, which may be NULL. */
static void play(Content *content) {
    if (content) { play_briefly(content); }
    content_destroy(content);
}

static bool keeps_player, leaves_out_kits;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
bool __real_read_player(Loader *loader);

/* Where the input cannot change player.json, it is read once. */
bool __wrap_read_player(Loader *loader) {
    static PlayerRules kept;
    if (keeps_player && kept.health > 0) {
        loader->content->player = kept;
        return true;
    }
    bool ok = __real_read_player(loader);
    if (ok) { kept = loader->content->player; }
    return ok;
}

bool __real_read_kits(Loader *loader);

bool __wrap_read_kits(Loader *loader) {
    if (!leaves_out_kits) { return __real_read_kits(loader); }
    loader->content->kits->fighters[loader->content->kits->fighter_count++].rules = loader->content->player;
    return true;
}
// NOLINTEND(bugprone-reserved-identifier)

Content *load_without_kits(const char *level, Error *error) {
    keeps_player = leaves_out_kits = true;
    return content_load(fuzz_folders(OVERLAY), level, error);
}

/* The input takes the place of the file `name`, in the overlay, and `level` is loaded. */
static void play_with(const char *level, const char *name, const uint8_t *data, size_t size) {
    scratch_write(path_format(OVERLAY "/%s", name).text, data, size);
    Error error;
    Content *content = strcmp(name, "assets/player.json") == 0 ? content_load(fuzz_folders(OVERLAY), level, &error)
                                                               : load_without_kits(level, &error);
    require_of_seed(content, &error);
    play(content);
}

static void run_map(const uint8_t *data, size_t size) { play_with("subject", "levels/subject.tmx", data, size); }
static void run_player(const uint8_t *data, size_t size) { play_with("duel", "assets/player.json", data, size); }

static void run_bundle(const uint8_t *data, size_t size) {
    Error error;
    Content *content = content_from_bundle(data, size, &error);
    require_of_seed(content, &error);
    play(content);
}

static void run_enemy(const uint8_t *data, size_t size) {
    play_with("duel", "assets/enemies/subject.json", data, size);
}

/* Tiled begins a template with <template, and a tileset with <tileset. */
static void run_tileset(const uint8_t *data, size_t size) {
    play_with(size > 2 && data[2] == 'e' ? "stamped" : "painted", "levels/part.xml", data, size);
}

static void run_campaign(const uint8_t *data, size_t size) {
    keeps_player = true;
    scratch_write(TINY_FOLDER "/levels/campaign.json", data, size);
    Catalog catalog;
    Error error;
    require_of_seed(catalog_load(&catalog, (ContentFolders){.built_in = TINY_FOLDER}, &error), &error);
    require(catalog.campaign_count <= catalog.level_count, "the campaign is of levels that there are");
    catalog_free(&catalog);
}

static void sow_campaign(void) {
    static const char MAP[] = "<map height='4'><objectgroup><object type='start' x='16' y='99'/></objectgroup></map>";
    Bytes player;
    Error error;
    require(file_read(PROJECT_DIR "/assets/player.json", JSON_SIZE_MAX, &player, &error), error.text);
    scratch_write(TINY_FOLDER "/assets/player.json", player.data, player.size);
    free(player.data);
    scratch_write(TINY_FOLDER "/levels/a.tmx", MAP, strlen(MAP));
    scratch_write(TINY_FOLDER "/levels/b.tmx", MAP, strlen(MAP));
    seed_add_text("{\"version\": 1, \"levels\": [\n\"b\",\n\"a\",\n\"b\"]}");
}

static void sow_player(void) { seed_add_files("assets/player.json"); }
static void sow_stage(void) { seed_add_files("levels/*.tmx"); }

static void sow_tileset(void) {
    seed_add_files("tests/fuzz/seeds/tileset/*");
    seed_add_files("levels/tiles/*.tsx");
}

static void sow_enemy(void) {
    seed_add_files("tests/fuzz/seeds/enemy/*");
    seed_add_files("assets/enemies/*.json");
}

/* No shipped map has tile layers in every encoding. */
static void sow_map(void) {
    static const char *const LAYERS[] = {
        "<data encoding='csv'>0,0,0,0,\n1,2,3,1</data>",
        "<data><tile/><tile/><tile/><tile/><tile gid='1'/><tile gid='2'/><tile gid='3'/><tile gid='1'/></data>",
        "<data encoding='base64'>AAAAAAAAAAAAAAAAAAAAAAEAAAACAAAAAwAAAAEAAAA=</data>",
        "<data encoding='base64' compression='zlib'>eJxjYEAFjEDMBMTMUDYAAGQACA==</data>",
        "<data encoding='base64' compression='zstd'>KLUv/SAgAQEAAAAAAAAAAAAAAAAAAAAAAAEAAAACAAAAAwAAAAEAAAA=</data>",
    };
    for (size_t index = 0; index < COUNT_OF(LAYERS); index++) {
        Path map = path_format(
            "<map orientation='orthogonal' width='4' height='2' tilewidth='32' tileheight='32'>\n"
            "<tileset firstgid='1' source='tiles/blocks.tsx'/>\n"
            "<layer name='walls' width='4' height='2'>\n%s\n</layer>\n<objectgroup>\n"
            "<object id='1' type='start' x='16' y='16'/>\n"
            "<object id='2' type='enemy' name='subject' x='112' y='16'/>\n"
            "<object id='3' type='solid' x='200' y='0' rotation='0'><polygon points='0,0 9,0 9,9'/></object>\n"
            "</objectgroup></map>",
            LAYERS[index]);
        seed_add_text(map.text);
    }
    seed_add_files("tests/fuzz/seeds/map/*");
}

void sow_bundles(void) {
    Error error;
    Content *levels[] = {fuzz_small_level(),
                         content_load(fuzz_folders(OVERLAY), PROJECT_DIR "/tests/fuzz/seeds/map/stage.tmx", &error)};
    for (size_t index = 0; index < COUNT_OF(levels); index++) {
        require(levels[index], error.text);
        Bytes bundle = bundle_join(&levels[index]->bundle);
        seed_add(bundle.data, bundle.size);
        free(bundle.data);
        content_destroy(levels[index]);
    }
}

size_t mutate_bundle(uint8_t *data, size_t size, size_t size_max, unsigned seed) {
    enum { MAGIC_SIZE = 4, GROWTH_MAX = 256 };
    Random random = random_stream(seed, 1);
    size_t chosen = random_bits(&random) % (size + size / 8 + 1);
    for (size_t at = MAGIC_SIZE; at < size && size + GROWTH_MAX <= size_max;) {
        uint32_t length;
        at += strnlen((const char *)data + at, size - at) + 1 + sizeof length;
        if (at > size) { break; }
        memcpy(&length, data + at - sizeof length, sizeof length);
        if (length > size - at) { break; }
        if (chosen < at + length) {
            size_t rest = size - at - length;
            memmove(data + at + length + GROWTH_MAX, data + at + length, rest);
            uint32_t changed = (uint32_t)mutate_text(data + at, length, length + GROWTH_MAX, seed);
            memmove(data + at + changed, data + at + length + GROWTH_MAX, rest);
            memcpy(data + at - sizeof changed, &changed, sizeof changed);
            return at + changed + rest;
        }
        at += length;
    }
    return mutate_text(data, size, size_max, seed);
}

const FuzzTarget BUNDLE_TARGET = {"bundle", sow_bundles, run_bundle, mutate_bundle, 24000, MILLION};
const FuzzTarget MAP_TARGET = {"map", sow_map, run_map, mutate_text, 5000, MILLION};
const FuzzTarget TILESET_TARGET = {"tileset", sow_tileset, run_tileset, mutate_text, 3000, MILLION};
const FuzzTarget ENEMY_TARGET = {"enemy", sow_enemy, run_enemy, mutate_text, 4000, MILLION};
const FuzzTarget PLAYER_TARGET = {"player", sow_player, run_player, mutate_text, 4000, MILLION};
const FuzzTarget CAMPAIGN_TARGET = {"campaign", sow_campaign, run_campaign, mutate_text, 600, MILLION};

/* The shipped files that are too large to be tried a million times. */
const FuzzTarget STAGE_TARGET = {"stage", sow_stage, run_map, mutate_text, 60000, 30000};
const FuzzTarget BOSS_TARGET = {"boss", sow_enemy, run_enemy, mutate_text, 40000, 50000};
