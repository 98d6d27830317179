/* A World on a small level made for one test, with a log of every deed. The player's rules are the built-in ones. */
#pragma once

#include "sim/world.h"
#include "support/test.h"

/* The map is 64 by 32 units. Unless the plan says otherwise, a floor spans it and the party starts at x = 20. */
enum { ARENA_WIDTH = 64, ARENA_HEIGHT = 32, ARENA_FLOOR = 4, ARENA_START = 20, ARENA_PLAN_MAX = 12 };

/* A map object, in units with y up: a point, or a rectangle from its lower left corner. */
typedef struct {
    const char *type;
    float x, y, width, height;
    const char *name;
    const char *properties; /* "name=value name=value" */
} ArenaObject;

typedef struct {
    const char *name;
    const char *json; /* Single quotes stand for double ones. */
    float x;          /* Where it stands on the floor; 0 for one that is not placed. */
} ArenaEnemy;

typedef struct {
    ArenaEnemy enemies[ARENA_PLAN_MAX];
    ArenaObject objects[ARENA_PLAN_MAX]; /* A "start" among them replaces the usual one. */
    const char *tmx_objects;             /* More <object> elements, in pixels: 32 to a unit, y down. */
    const char *tmx;                     /* A whole map, in place of all the above but the enemies' files. */
    const char *level;                   /* Or the id of a built-in level. */
    bool no_floor;
    int players;            /* 0 for one. */
    const char *difficulty; /* NULL for normal. */
    uint64_t seed;
} ArenaPlan;

typedef struct {
    int seat;
    Tick tick;
    Deed deed;
} LoggedDeed;

typedef struct {
    Content *content;
    const PlayerRules *rules;
    World world;
    int lag[PLAYERS_MAX]; /* How many ticks each seat's commands run behind the world. Change it at any time. */
    LoggedDeed *log;
    int log_count;
} Arena;

/* An enemy, 2 by 4 units, that rests for 10 ticks at a time. `traits` give at least its health; `actions` each end in
 * a comma; `choices` are those of its one phase. */
#define ARENA_ENEMY(traits, actions, choices)                                                                          \
    "{'version': 1, 'size': [2, 4], " traits ", 'actions': {" actions                                                  \
    "'rest': {'stages': [{'ticks': 10, 'pose': 'idle'}]}}, 'phases': [{'rest': 'rest', 'choices': [" choices "]}]}"

/* Seats the players, starts the run, and goes on until all have spawned and are free to move.
 * They are still immune from spawning. Bad content fails the test. */
Arena *arena_create(const ArenaPlan *plan);

/* Only loads the content and makes the World: nobody is seated, and no tick has passed. */
Arena *arena_create_empty(const ArenaPlan *plan);

void arena_destroy(Arena *arena);

/* Moves the world one tick, then runs each seat's command until that seat is only its lag behind. */
void arena_step(Arena *arena, const Command commands[PLAYERS_MAX]);

/* `ticks` steps in which one seat gives `command` and the others nothing. */
void arena_run(Arena *arena, int seat, Command command, int ticks);
void arena_wait(Arena *arena, int ticks);

/* Waits until the seat's next command is the one for `tick`. */
void arena_wait_for(Arena *arena, int seat, Tick tick);

/* Repeats `command` until the seat does a deed of that kind, and returns it. Fails the test after a minute of play. */
LoggedDeed arena_run_until(Arena *arena, int seat, Command command, DeedKind kind);

int arena_count(const Arena *arena, int seat, DeedKind kind);

/* Fails the test when there is none. */
LoggedDeed arena_last(const Arena *arena, int seat, DeedKind kind);

/* How many records of that kind the Timeline holds now, and the newest, or NULL. */
int arena_count_records(const Arena *arena, RecordKind kind);
const Record *arena_last_record(const Arena *arena, RecordKind kind);

/* Waits until an enemy starts the action of that name, and returns its record. Fails after a minute of play. */
Record arena_await_action(Arena *arena, const char *name);

static inline PlayerState *arena_player(Arena *arena, int seat) { return &arena->world.seats[seat].state; }
static inline Tick arena_cursor(const Arena *arena, int seat) { return arena->world.seats[seat].cursor; }
