/* Other games also call things "enemy" or "exit". In a map that may be theirs, these tell whether an object of one of
 * our types could be meant for us. A name that is nearly ours is, so that a slip is still an error. */
#pragma once

#include "content/level_objects.h"

typedef bool ObjectTest(const LevelReader *reader, const MapObject *object);

ObjectTest could_be_start, could_be_rectangle, could_be_enemy, could_be_plate, could_be_pickup, could_be_prompt,
    could_be_entry, could_be_decoration, could_be_route;
