/* A boss that does only what it is told to, and a party that is never idle. */
#pragma once

#include "common/sim/sparring.h"
#include "sim/world_input.h"

enum { HOME = 24, COACH_HEALTH = 10000 };

#define STAGE(ticks, members) "{'ticks': " #ticks ", 'pose': 'idle', " members "}"
#define PAUSE(ticks) "{'ticks': " #ticks ", 'pose': 'idle'}"
#define ACTION(name, members, stages) "'" name "': {" members "'stages': [" stages "]},"

/* Every field may be left out. Each of the texts ends in a comma. */
typedef struct {
    int players;
    const char *traits, *actions;
    const char *first_phase, *second_phase; /* Their members. The second begins at half health. */
    ArenaPlan plan;                         /* Its first enemy and its players are filled in. */
} Coaching;

static inline void put(Arena *arena, int seat, float x) { arena_player(arena, seat)->position.x = x; }

/* Everyone holds down, which does nothing but show that they are there. */
static inline void until(Arena *arena, Tick tick) {
    while (arena->world.tick < tick) { everyone(arena, HOLD_DOWN); }
}
static inline void pass(Arena *arena, int ticks) { until(arena, arena->world.tick + ticks); }

/* The boss stands at HOME, with 100 posture, and has the actions "idle", "won" and "lost" too. Nobody is immune. */
static inline Arena *coach(Coaching coaching) {
    Path json =
        path_format("{'version': 2, 'boss': true, 'size': [2, 4], 'health': %d, 'posture': 100, 'stun_ticks': 100, %s"
                    "'actions': {%s 'won': {'stages': [" PAUSE(40) "]}, 'lost': {'stages': [" PAUSE(
                        40) "]},"
                            "'idle': {'stages': [" PAUSE(
                                20) "]}}, 'phases': [{%s 'rest': 'idle'}, {%s 'health': 0.5, 'rest': 'idle'}]}",
                    COACH_HEALTH, or_empty(coaching.traits), or_empty(coaching.actions), or_empty(coaching.first_phase),
                    or_empty(coaching.second_phase));
    coaching.plan.enemies[0] = (ArenaEnemy){"coach", json.text, HOME};
    coaching.plan.players = coaching.players;
    Arena *arena = arena_create(&coaching.plan);
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { put(arena, seat, HOME - 2); }
    pass(arena, arena->rules->hurt.immune_ticks);
    return arena;
}

static inline bool takes(Arena *arena, WorldInput input) { return world_take_input(&arena->world, input, NULL); }
static inline void set(Arena *arena, WorldInput input) { assert_true(takes(arena, input)); }

static inline Record force(Arena *arena, const char *name) {
    int index = 0;
    while (strcmp(arena->content->actions[index].name.text, name) != 0) { index++; }
    set(arena, (WorldInput){INPUT_FORCE_ACTION, .index = index});
    pass(arena, 1);
    assert_true(is_doing(arena, name));
    return partner(arena)->latest;
}

/* Whether success follows, which it must do on the tick that the action ends. */
static inline bool is_won(Arena *arena, Record action) {
    until(arena, action.until);
    assert_int_equal(partner(arena)->latest.from, action.until);
    assert_true(is_doing(arena, "won") || is_doing(arena, "lost"));
    return is_doing(arena, "won");
}

/* One tick in which those seats give `command`. */
static inline void press(Arena *arena, int seats, Command command) {
    Command commands[PLAYERS_MAX];
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { commands[seat] = seats >> seat & 1 ? command : HOLD_DOWN; }
    arena_step(arena, commands);
}

static inline void parry_at(Arena *arena, Tick tick, int seats) {
    until(arena, tick - 2);
    press(arena, seats, PRESS_GUARD);
    pass(arena, 1);
}

static inline int hurts(Arena *arena, int seat) { return arena_count(arena, seat, DEED_HURT); }

/* How many records of that kind hold at the present. */
static inline int count_holding(const Arena *arena, RecordKind kind) {
    const Timeline *timeline = &arena->world.timeline;
    int count = 0;
    for (const Record *record = timeline->records; record < timeline->records + timeline->count; record++) {
        count += record->kind == kind && record_holds(record, arena->world.tick + 1);
    }
    return count;
}
