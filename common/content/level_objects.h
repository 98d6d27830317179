/* The readers of a map's objects, shared by level_reader.c and stage_reader.c. Private to them. */
#pragma once

#include "content/readers.h"
#include "content/tmx.h"

typedef struct {
    Loader *loader;
    Level *level;
    TmxMap map;
    bool has_start;
    uint32_t arenas_entered;
} LevelReader;

/* Where a body `height` tall stands: on a point, or in the middle of any other shape's bottom edge. */
Vec read_foot(const LevelReader *reader, const MapObject *object, float height);

/* Seats four players around the object. */
void read_seats(const LevelReader *reader, const MapObject *object, Vec seats[PLAYERS_MAX]);

Box read_rectangle(const MapObject *object);

/* Fails the object unless there is room for one more. */
bool has_room_for(const MapObject *object, int count, int limit, const char *what);

/* The arena that holds the point, or NO_ARENA. */
int arena_around(const Level *level, Vec point);

#define APPEND(items, count, item)                                                                                     \
    do {                                                                                                               \
        (items) = reallocate(items, (size_t)(count) + 1, sizeof *(items));                                             \
        (items)[(count)++] = (item);                                                                                   \
    } while (0)

void read_mover(LevelReader *reader, const MapObject *object);
void read_spikes(LevelReader *reader, const MapObject *object);
void read_gravity(LevelReader *reader, const MapObject *object);
void read_pickup(LevelReader *reader, const MapObject *object);
void read_prompt(LevelReader *reader, const MapObject *object);
void read_checkpoint(LevelReader *reader, const MapObject *object);
void read_arena(LevelReader *reader, const MapObject *object);
void read_entry(LevelReader *reader, const MapObject *object);
void read_exit(LevelReader *reader, const MapObject *object);
void read_decoration(LevelReader *reader, const MapObject *object);
void read_route(LevelReader *reader, const MapObject *object);

/* Bakes the route of an enemy that has no brain. */
void read_roamer(LevelReader *reader, const MapObject *object, int enemy, int facing);

/* After every object: what only the whole map can show. */
void check_arena(const LevelReader *reader, const MapObject *object, int index);
