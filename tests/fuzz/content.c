/* Maps, enemies, the player's rules, and the bundles that carry them. Whatever loads is then played. */
#include "fuzz/fuzz.h"

#include "core/random.h"
#include "sim/threats.h"
#include "sim/world.h"

#include <stdlib.h>
#include <string.h>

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

/* Takes over `content`, which may be NULL. */
static void play(Content *content) {
    if (!content) { return; }
    judge_every_action(content);
    static World world;
    Random random = random_stream(1, 0);
    world_init(&world, content, DIFFICULTY_NORMAL, 1);
    for (int seat = 0; seat < PLAYED_SEATS; seat++) { world_seat(&world, seat); }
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
    content_destroy(content);
}

/* The input takes the place of the file `name` in a small level. */
static void play_with(const char *name, const uint8_t *data, size_t size) {
    static const char DUEL[] = "<map orientation='orthogonal' width='20' height='12' tilewidth='32' tileheight='32'>"
                               "<objectgroup><object id='1' type='solid' x='0' y='320' width='640' height='64'/>"
                               "<object id='2' type='platform' x='96' y='224' width='128' height='16'/>"
                               "<object id='3' type='start' x='256' y='320'/>"
                               "<object id='4' type='enemy' name='subject' x='352' y='320'/></objectgroup></map>";
    static const char SUBJECT[] = PROJECT_DIR "/assets/enemies/apprentice.json";
    static bool is_laid_out;
    if (!is_laid_out) {
        Bytes enemy;
        Error error;
        require(file_read(SUBJECT, BUNDLE_SIZE_MAX, &enemy, &error), error.text);
        scratch_write("overlay/assets/enemies/subject.json", enemy.data, enemy.size);
        scratch_write("overlay/levels/subject.tmx", DUEL, strlen(DUEL));
        free(enemy.data);
        is_laid_out = true;
    }
    scratch_write(path_format("overlay/%s", name).text, data, size);
    play(content_load((ContentFolders){PROJECT_DIR, "overlay"}, "subject", &(Error){0}));
}

static void run_map(const uint8_t *data, size_t size) { play_with("levels/subject.tmx", data, size); }
static void run_enemy(const uint8_t *data, size_t size) { play_with("assets/enemies/subject.json", data, size); }
static void run_player(const uint8_t *data, size_t size) { play_with("assets/player.json", data, size); }
static void run_bundle(const uint8_t *data, size_t size) { play(content_from_bundle(data, size, &(Error){0})); }

static void sow_enemy(void) { seed_add_files("assets/enemies/*.json"); }
static void sow_player(void) { seed_add_files("assets/player.json"); }

/* No shipped map has tile layers in every encoding. */
static void sow_map(void) {
    static const char *const LAYERS[] = {
        "<data encoding='csv'>0,0,0,0,\n1,2,3,1</data>",
        "<data><tile/><tile/><tile/><tile/><tile gid='1'/><tile gid='2'/><tile gid='3'/><tile gid='1'/></data>",
        "<data encoding='base64'>AAAAAAAAAAAAAAAAAAAAAAEAAAACAAAAAwAAAAEAAAA=</data>",
        "<data encoding='base64' compression='zlib'>eJxjYEAFjEDMBMTMUDYAAGQACA==</data>",
        "<data encoding='csv'><chunk x='0' y='0' width='4' height='2'>0,0,0,0,1,2,3,1</chunk></data>",
    };
    for (size_t index = 0; index < COUNT_OF(LAYERS); index++) {
        Path map = path_format(
            "<map orientation='orthogonal' width='4' height='2' tilewidth='32' tileheight='32'>\n"
            "<tileset firstgid='1' source='tiles/blocks.tsx'/>\n"
            "<layer name='walls' width='4' height='2'>\n%s\n</layer>\n<objectgroup>\n"
            "<object id='1' type='start' x='16' y='32'/>\n"
            "<object id='2' type='enemy' name='subject' x='112' y='32'/>\n"
            "<object id='3' type='solid' x='200' y='0' rotation='0'><polygon points='0,0 9,0 9,9'/></object>\n"
            "</objectgroup></map>",
            LAYERS[index]);
        seed_add(map.text, strlen(map.text));
    }
    seed_add_files("levels/*.tmx");
}

static void sow_bundle(void) {
    Content *content = fuzz_small_level();
    seed_add(content->bundle.data, content->bundle.size);
    content_destroy(content);
}

/* Changes one file of a bundle as text, and mends its size. */
static size_t mutate_bundle(uint8_t *data, size_t size, size_t size_max, unsigned seed) {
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

const Target BUNDLE_TARGET = {"bundle", sow_bundle, run_bundle, mutate_bundle, 10000, MILLION};
const Target MAP_TARGET = {"map", sow_map, run_map, mutate_text, 6000, MILLION};
const Target ENEMY_TARGET = {"enemy", sow_enemy, run_enemy, mutate_text, 4000, MILLION};
const Target PLAYER_TARGET = {"player", sow_player, run_player, mutate_text, 4000, MILLION};
