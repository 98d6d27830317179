/* What the readers of a map's objects share. Private to this folder. */
#pragma once

#include "content/readers.h"
#include "content/tmx.h"

typedef struct {
    Loader *loader;
    Level *level;
    TmxMap map;
    SolidList bare_solids; /* For the drawing. */
    bool has_start;
    uint32_t arenas_entered;
} LevelReader;

/* Where a body `height` tall stands: on a point, or in the middle of any other shape's bottom edge. */
Vec read_foot(const LevelReader *reader, const MapObject *object, float height);

/* Seats four players around the object. */
void read_seats(const LevelReader *reader, const MapObject *object, Vec seats[PLAYERS_MAX]);

bool is_upright_rectangle(const MapObject *object);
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
