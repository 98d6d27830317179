#include "support/arena.h"

#include "core/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TILE_PIXELS = 32, PATIENCE = 60 * TICKS_PER_SECOND };

static void print_object(FILE *map, ArenaObject object) {
    fprintf(map, "<object type='%s' name='%s' x='%f' y='%f' width='%f' height='%f'>%s<properties>", object.type,
            object.name ? object.name : "", (double)(object.x * TILE_PIXELS),
            (double)((ARENA_HEIGHT - object.y - object.height) * TILE_PIXELS), (double)(object.width * TILE_PIXELS),
            (double)(object.height * TILE_PIXELS), object.width > 0 ? "" : "<point/>");
    char name[32];
    char value[32];
    int used;
    for (const char *at = object.properties; at && sscanf(at, " %31[^=]=%31s%n", name, value, &used) == 2; at += used) {
        fprintf(map, "<property name='%s' value='%s'/>", name, value);
    }
    fputs("</properties></object>\n", map);
}

static void write_map(const Path *folder, const ArenaPlan *plan) {
    char *text;
    size_t size;
    FILE *map = open_memstream(&text, &size);
    assert_non_null(map);
    fprintf(map, "<map orientation='orthogonal' width='%d' height='%d' tilewidth='%d' tileheight='%d'><objectgroup>\n",
            ARENA_WIDTH, ARENA_HEIGHT, TILE_PIXELS, TILE_PIXELS);
    if (!plan->no_floor) { print_object(map, (ArenaObject){"solid", .width = ARENA_WIDTH, .height = ARENA_FLOOR}); }
    bool has_start = false;
    for (int index = 0; index < ARENA_PLAN_MAX && plan->objects[index].type; index++) {
        print_object(map, plan->objects[index]);
        has_start |= strcmp(plan->objects[index].type, "start") == 0;
    }
    if (!has_start) { print_object(map, (ArenaObject){"start", .x = ARENA_START, .y = ARENA_FLOOR}); }
    for (const ArenaEnemy *enemy = plan->enemies; enemy < plan->enemies + ARENA_PLAN_MAX; enemy++) {
        if (enemy->x > 0) { print_object(map, (ArenaObject){"enemy", enemy->x, ARENA_FLOOR, .name = enemy->name}); }
    }
    fprintf(map, "%s</objectgroup></map>\n", plan->tmx_objects ? plan->tmx_objects : "");
    assert_int_equal(fclose(map), 0);
    scratch_file(folder, "levels/arena.tmx", plan->tmx ? plan->tmx : text);
    free(text);
}

Arena *arena_create_empty(const ArenaPlan *plan) {
    Path folder = scratch_folder();
    write_map(&folder, plan);
    for (const ArenaEnemy *enemy = plan->enemies; enemy < plan->enemies + ARENA_PLAN_MAX; enemy++) {
        if (enemy->json) {
            scratch_json(&folder, path_format("assets/enemies/%s.json", enemy->name).text, enemy->json);
        }
    }
    Path built_in = path_of_built_in_content();
    Error error;
    Content *content =
        content_load((ContentFolders){built_in.text, {folder.text}}, plan->level ? plan->level : "arena", &error);
    if (!content) { fail_msg("%s", error.text); }
    int difficulty = text_find(plan->difficulty ? plan->difficulty : "normal", DIFFICULTY_NAMES, DIFFICULTY_COUNT);
    assert_true(difficulty >= 0);

    Arena *arena = allocate(1, sizeof *arena);
    arena->content = content;
    arena->rules = &content->player;
    world_init(&arena->world, content, (Difficulty)difficulty, plan->seed);
    return arena;
}

Arena *arena_create(const ArenaPlan *plan) {
    Arena *arena = arena_create_empty(plan);
    for (int seat = 0; seat < MAX(1, plan->players); seat++) { world_seat(&arena->world, seat); }
    world_start_run(&arena->world);
    while (arena_player(arena, 0)->move != MOVE_FREE) {
        assert_true(arena->world.tick < PATIENCE);
        arena_wait(arena, 1);
    }
    return arena;
}

void arena_destroy(Arena *arena) {
    content_destroy(arena->content);
    free(arena->log);
    free(arena);
}

static void log_deed(Arena *arena, int seat, Deed deed) {
    size_t count = (size_t)arena->log_count++;
    bool full = (count & (count - 1)) == 0; /* Room doubles at each power of two. */
    if (full) { arena->log = reallocate(arena->log, 2 * count + 1, sizeof *arena->log); }
    arena->log[count] = (LoggedDeed){seat, arena_cursor(arena, seat), deed};
}

void arena_step(Arena *arena, const Command commands[PLAYERS_MAX]) {
    World *world = &arena->world;
    world_advance(world);
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        while (world->seats[seat].taken && arena_cursor(arena, seat) < world->tick - arena->lag[seat]) {
            Deeds deeds;
            world_run_command(world, seat, commands[seat], &deeds);
            for (int index = 0; index < deeds.count; index++) { log_deed(arena, seat, deeds.items[index]); }
        }
    }
}

void arena_run(Arena *arena, int seat, Command command, int ticks) {
    Command commands[PLAYERS_MAX] = {0};
    commands[seat] = command;
    for (int tick = 0; tick < ticks; tick++) { arena_step(arena, commands); }
}

void arena_wait(Arena *arena, int ticks) { arena_run(arena, 0, 0, ticks); }

void arena_wait_for(Arena *arena, int seat, Tick tick) {
    assert_true(arena->world.seats[seat].taken && arena_cursor(arena, seat) < tick);
    while (arena->world.tick - arena->lag[seat] < tick - 1) { arena_wait(arena, 1); }
}

LoggedDeed arena_run_until(Arena *arena, int seat, Command command, DeedKind kind) {
    int before = arena_count(arena, seat, kind);
    for (int tick = 0; arena_count(arena, seat, kind) == before; tick++) {
        if (tick == PATIENCE) { fail_msg("seat %d did no deed of kind %d", seat, (int)kind); }
        arena_run(arena, seat, command, 1);
    }
    return arena_last(arena, seat, kind);
}

int arena_count(const Arena *arena, int seat, DeedKind kind) {
    int count = 0;
    for (int index = 0; index < arena->log_count; index++) {
        count += arena->log[index].seat == seat && arena->log[index].deed.kind == kind;
    }
    return count;
}

LoggedDeed arena_last(const Arena *arena, int seat, DeedKind kind) {
    for (int index = arena->log_count - 1; index >= 0; index--) {
        if (arena->log[index].seat == seat && arena->log[index].deed.kind == kind) { return arena->log[index]; }
    }
    fail_msg("seat %d has done no deed of kind %d", seat, (int)kind);
    return (LoggedDeed){0};
}

int arena_count_records(const Arena *arena, RecordKind kind) {
    const Timeline *timeline = &arena->world.timeline;
    int count = 0;
    for (int index = 0; index < timeline->count; index++) { count += timeline->records[index].kind == kind; }
    return count;
}

const Record *arena_last_record(const Arena *arena, RecordKind kind) {
    const Timeline *timeline = &arena->world.timeline;
    for (int index = timeline->count - 1; index >= 0; index--) {
        if (timeline->records[index].kind == kind) { return &timeline->records[index]; }
    }
    return NULL;
}

Record arena_await_action(Arena *arena, const char *name) {
    const Journal *journal = &arena->world.journal;
    int64_t next = journal->count;
    for (int tick = 0; tick < PATIENCE; tick++) {
        arena_wait(arena, 1);
        for (; next < journal->count; next++) {
            const Change *change = &journal->changes[next % JOURNAL_CAPACITY];
            if (!change->ends && change->record.kind == RECORD_ACTION &&
                strcmp(arena->content->actions[change->record.enemy.index].name.text, name) == 0) {
                return change->record;
            }
        }
    }
    fail_msg("no enemy started \"%s\"", name);
    return (Record){0};
}
