#include "content/foreign_objects.h"

#include "content/stage_reader.h"

bool could_be_start(const LevelReader *reader, const MapObject *object) {
    (void)object;
    return !reader->has_start;
}

bool could_be_rectangle(const LevelReader *reader, const MapObject *object) {
    (void)reader;
    return is_upright_rectangle(object);
}

bool could_be_enemy(const LevelReader *reader, const MapObject *object) {
    Names names = source_list(reader->loader->source, "assets/enemies", ".json");
    bool could = spelling_is_near_one(object->name, (const char *const *)names.items, names.count);
    names_free(&names);
    return could;
}

bool could_be_plate(const LevelReader *reader, const MapObject *object) {
    return could_be_rectangle(reader, object) && property_find(&object->properties, "group");
}

bool could_be_pickup(const LevelReader *reader, const MapObject *object) {
    (void)reader;
    return spelling_is_near_one(object->name, PICKUP_NAMES, PICKUP_KINDS);
}

bool could_be_prompt(const LevelReader *reader, const MapObject *object) {
    return could_be_rectangle(reader, object) && spelling_is_near_one(object->name, LESSON_NAMES, LESSON_COUNT);
}

bool could_be_entry(const LevelReader *reader, const MapObject *object) {
    (void)object;
    return reader->level->arena_count > 0;
}

/* Ours shows the art of its name, where a tile object has a picture already. */
bool could_be_decoration(const LevelReader *reader, const MapObject *object) {
    (void)reader;
    return !object->is_tile && name_set(&(Name){0}, object->name);
}

bool could_be_route(const LevelReader *reader, const MapObject *object) {
    (void)reader;
    return object->outline == OUTLINE_LINE;
}
