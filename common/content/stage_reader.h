/* Reads the objects that make a stage of a map. Private to this folder. */
#pragma once

#include "content/level_objects.h"

void read_mover(LevelReader *reader, const MapObject *object);
void read_spikes(LevelReader *reader, const MapObject *object);
void read_gravity(LevelReader *reader, const MapObject *object);
void read_plate(LevelReader *reader, const MapObject *object);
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

enum { PICKUP_KINDS = 3 };
extern const char *const PICKUP_NAMES[PICKUP_KINDS];
