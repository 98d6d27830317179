/* A level as data, from a Tiled map. One tile is one unit, and y points up. */
#pragma once

#include "content/enemy.h"
#include "content/level_drawing.h"
#include "content/warnings.h"
#include "core/index_set.h"
#include "geometry/terrain.h"

enum {
    LEVEL_EXTENT_MAX = 4096,
    LEVEL_ENEMIES_MAX = 24, /* With a brain, on the field at the start. */
    LEVEL_PLACEMENTS_MAX = 256,
    LEVEL_SOLIDS_MAX = 16384,
    LEVEL_ROAMERS_MAX = 256,
    LEVEL_MOVERS_MAX = 256,
    LEVEL_ZONES_MAX = 256,
    LEVEL_ARENAS_MAX = 32, /* And as many checkpoints. */
    WAVES_MAX = 8,
    WAVE_ENEMIES_MAX = 8, /* In each wave after the first. */
    LEVEL_GROUPS_MAX = 32,
    LEVEL_PLATES_MAX = 64,
    NO_ARENA = -1,
};

typedef struct {
    int enemy; /* Into Content.enemies. */
    Vec position;
    int facing;
    int arena; /* It waits for this arena's gates to close; or NO_ARENA. */
    int wave;  /* From 1. Each appears when the one before is dead. */
} Placement;

/* An enemy with a route instead of a brain. */
typedef struct {
    int enemy;
    Route route;
} Roamer;

/* Movers, spikes, gravity zones and decorations that are added, removed and moved together. */
typedef struct {
    Name name;
    bool hidden; /* At the start. */
    Vec shift;   /* No change moves it farther than this, either way. */
} Group;

/* Once all the plates of a group are lit at once, it appears if it was hidden, and else goes. */
typedef struct {
    Box box;
    int group;
    int linger; /* Ticks that it stays lit after being left, for a party with fewer heads than plates. */
} Plate;

/* A one-way platform that swings on a sine, and can be made to fall. */
typedef struct {
    Box home;
    Vec swing;
    int period, delay;
    bool crumbles; /* It falls when stood on. */
    int group;     /* 1 more than its index in Level.groups; 0 for none. */
} Mover;

typedef enum {
    ZONE_SPIKES,
    ZONE_GRAVITY,
    ZONE_HEALTH,
    ZONE_ENERGY,
    ZONE_POWER,
    ZONE_PROMPT,
    ZONE_CHECKPOINT,
    ZONE_ARENA,
    ZONE_EXIT,
} ZoneKind;

typedef enum {
    LESSON_STRAFE,
    LESSON_JUMP,
    LESSON_DROP,
    LESSON_DASH,
    LESSON_GUARD,
    LESSON_PARRY,
    LESSON_SLASH,
    LESSON_DIVE,
    LESSON_SHOOT,
    LESSON_FINISHER,
    LESSON_REVIVE, /* Its zone holds a fallen pupil, so that a lone player can practise. */
    LESSON_UNISON,
    LESSON_FLANK,
    LESSON_PLATES,
    LESSON_COUNT
} Lesson;
extern const char *const LESSON_NAMES[LESSON_COUNT];

/* Anything that reacts to a player's contact. */
typedef struct {
    ZoneKind kind;
    Box box;
    int amount; /* Of health or energy; or ticks of power. */
    int index;  /* Into Level.arenas or Level.checkpoints. */
    Lesson lesson;
    Harm harm;
    int group; /* As in Mover. Only spikes and gravity have one. */
    Name look; /* Of spikes, such as "lava"; empty for spikes. */
} Zone;

/* Its two sides are gates, shut from when a player is well inside until its enemies are dead. */
typedef struct {
    Box box;
    Vec starts[PLAYERS_MAX];
} LevelArena;

static inline bool arena_holds(const LevelArena *arena, Box body) {
    return fabsf(body.centre.x - arena->box.centre.x) <= arena->box.half.x - body.half.x + 0.01F;
}

typedef struct {
    int zone;
    Vec starts[PLAYERS_MAX];
} Checkpoint;

typedef struct {
    Name name;
    Box box; /* Without size when it was placed as a point. */
    bool in_front, mirrored;
    int group; /* As in Mover. */
} Decoration;

/* Spikes and gravity are zones too, and are known by their index among those. */
typedef enum { THINGS_ZONES, THINGS_SPIKES, THINGS_GRAVITY, THINGS_MOVERS, THINGS_ROAMERS, THINGS_COUNT } LevelThings;

typedef struct {
    Name id; /* The file's name, without its ending. */
    char title[64];
    Name scenery, music;
    int par_seconds; /* For a lone player's best grade; 0 leaves it to an estimate. */
    Box bounds;      /* A player who falls below it is in a pit; its sides are walls. */
    Solid *solids;
    int solid_count;
    Terrain *terrain;
    Vec starts[PLAYERS_MAX]; /* One for each seat, outside every solid. */
    Placement *placements;
    int placement_count;
    Box *camera_zones;
    int camera_zone_count;
    Roamer *roamers;
    Mover *movers;
    Zone *zones;
    LevelArena *arenas;
    Checkpoint *checkpoints;
    Decoration *decorations;
    Vec *waypoints; /* The way through, for bots. */
    int roamer_count, mover_count, zone_count, arena_count, checkpoint_count, decoration_count, waypoint_count;
    Group groups[LEVEL_GROUPS_MAX];
    Plate *plates;
    int group_count, plate_count;
    bool has_exit;                   /* Then crossing it wins; otherwise killing the boss does. */
    IndexSet *columns[THINGS_COUNT]; /* For level_index.h; NULL where there are none. */
    int column_words[THINGS_COUNT];  /* How many of each set's words are in use. */
    LevelDrawing drawing;
    Warnings warnings; /* Of what its map holds that means nothing to the game. */
} Level;

/* A boss on its own, with no way to go. */
static inline bool level_is_duel(const Level *level) { return !level->has_exit && level->arena_count == 0; }
