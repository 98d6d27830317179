/* A boss for the rule tests, which stands in reach of a slash and repeats one attack; and ways to fight any boss. */
#pragma once

#include "support/arena.h"

#include <string.h>

enum { WIND_UP = 120, SPAR_HEALTH = 10000, SPAR_POSTURE = 100, SPAR_STUN = 150, SPAR_X = ARENA_START + 2 };
enum { BLOW_DAMAGE = 20, BLOW_POSTURE = 10, NO_OUTCOME = DEED_KIND_COUNT };

/* Hits that cover the whole map. Ticks count from the end of the wind-up. */
#define HIT(first, last, harm) "{'first': " #first ", 'last': " #last ", 'box': [200, 100], " harm "}"
#define GOLD_HARM "'damage': 20, 'knockback': [10, 8], 'parryable': true, 'posture': 10"
#define RED_HARM "'damage': 20, 'knockback': [10, 8]"
#define GOLD(tick) HIT(tick, tick, GOLD_HARM)
#define RED(tick) HIT(tick, tick, RED_HARM)
#define STUNNING(tick) HIT(tick, tick, "'damage': 0, 'parryable': true, 'posture': 1000")
#define LETHAL(tick) HIT(tick, tick, "'damage': 10000, 'parryable': true")
#define SHOT(tick) "{'tick': " #tick ", 'ticks': 200, 'at': [0, 1], 'speed': 12, 'radius': 0.3, " GOLD_HARM "}"

#define TAP_AND_HOLD (PRESS_GUARD | HOLD_GUARD)
#define assert_near(value, expected) assert_float_equal((float)(value), (float)(expected), 0.01F)

/* Every field may be left out. */
typedef struct {
    const char *hits, *shots, *summons;
    const char *traits;      /* Each ends in a comma. */
    const char *later_phase; /* Begins with a comma. */
    float x;
    ArenaPlan plan; /* Its first enemy is filled in. */
} Sparring;

static inline const char *or_empty(const char *text) { return text ? text : ""; }

/* Everyone stands at ARENA_START, facing the boss, whose first attack has not begun. */
static inline Arena *spar(Sparring sparring) {
    Path json = path_format(
        "{'version': 1, 'boss': true, 'size': [2, 4], 'health': %d, 'posture': %d, 'stun_ticks': %d, %s 'actions': {"
        "'enter': {'stages': [{'ticks': 90, 'pose': 'idle'}]},"
        "'change': {'stages': [{'ticks': 60, 'pose': 'roar', 'untouchable': true}]},"
        "'attack': {'stages': [{'ticks': %d, 'pose': 'wind_up'},"
        "  {'ticks': 120, 'pose': 'strike', 'hits': [%s], 'shots': [%s], 'summons': [%s]}]}},"
        "'phases': [{'opening': 'enter', 'rest': 'enter', 'choices': [{'actions': ['attack']}]} %s]}",
        SPAR_HEALTH, SPAR_POSTURE, SPAR_STUN, or_empty(sparring.traits), WIND_UP, or_empty(sparring.hits),
        or_empty(sparring.shots), or_empty(sparring.summons), or_empty(sparring.later_phase));
    sparring.plan.enemies[0] = (ArenaEnemy){"partner", json.text, sparring.x > 0 ? sparring.x : SPAR_X};
    Arena *arena = arena_create(&sparring.plan);
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { arena_player(arena, seat)->position.x = ARENA_START; }
    return arena;
}

static inline EnemyState *partner(Arena *arena) { return &arena->world.enemies[0]; }

static inline const Action *action_of(const Arena *arena, Record record) {
    return &arena->content->actions[record.enemy.index];
}

/* The first enemy's latest action. */
static inline const Action *doing(Arena *arena) { return action_of(arena, partner(arena)->latest); }
static inline bool is_doing(Arena *arena, const char *name) { return strcmp(doing(arena)->name.text, name) == 0; }

/* Waits, and keeps the first player in full health. */
static inline void endure(Arena *arena, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        arena_player(arena, 0)->health = arena->rules->health;
        arena_wait(arena, 1);
    }
}

/* Waits for the next attack to begin, and gives the tick on which its wind-up ends. */
static inline Tick next_strike(Arena *arena) { return arena_await_action(arena, "attack").from + WIND_UP; }

/* Gives the seat's command for `tick`, and nothing before it. */
static inline void press_at(Arena *arena, int seat, Tick tick, Command command) {
    arena_wait_for(arena, seat, tick);
    arena_run(arena, seat, command, 1);
}

/* Holds `command` up to `tick`, and tells how the seat met a hit on that tick: a DeedKind, or NO_OUTCOME. */
static inline int outcome_at(Arena *arena, int seat, Tick tick, Command command) {
    while (arena_cursor(arena, seat) < tick) { arena_run(arena, seat, command, 1); }
    for (const LoggedDeed *logged = arena->log; logged < arena->log + arena->log_count; logged++) {
        if (logged->seat == seat && logged->tick == tick && deed_is_outcome(&logged->deed)) {
            return (int)logged->deed.kind;
        }
    }
    return NO_OUTCOME;
}

static inline void everyone(Arena *arena, Command command) {
    arena_step(arena, (Command[PLAYERS_MAX]){command, command, command, command});
}

/* Slashes once, and waits for the blade to land. */
static inline LoggedDeed slash(Arena *arena, int seat) {
    arena_run(arena, seat, PRESS_SLASH, 1);
    return arena_run_until(arena, seat, 0, DEED_STRIKE);
}

/* With LETHAL(0): seat 0 parries the blow, and everyone else falls to it. */
static inline void down_all_but_the_first(Arena *arena) { press_at(arena, 0, next_strike(arena), PRESS_GUARD); }

/* By a pit. */
static inline void strike_down(Arena *arena, int seat) {
    arena_player(arena, seat)->health = 1;
    arena_player(arena, seat)->position.y = -10;
    arena_run_until(arena, seat, 0, DEED_DOWNED);
}
