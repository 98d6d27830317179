#include "content/level_objects.h"

#include "content/seating.h"

static const float SUNK_MAX = 0.25F; /* A point placed by hand may be this far into the floor. */

Vec read_foot(const LevelReader *reader, const MapObject *object, float height) {
    Box box = box_around(object->points, object->point_count);
    Vec foot = vec(box.centre.x, box.centre.y - box.half.y);
    if (foot.x < 0 || foot.x > reader->map.size.x || foot.y < 0 || foot.y > reader->map.size.y) {
        xml_fail(object->element, "the %s is outside the map", object->type);
    } else if (terrain_ray(reader->level->terrain, vec(foot.x, foot.y + SUNK_MAX),
                           vec(foot.x, foot.y + MAX(height - SUNK_MAX, SUNK_MAX))) < 1) {
        xml_fail(object->element, "the %s is inside a wall; move it into the open", object->type);
    }
    return foot;
}

void read_seats(const LevelReader *reader, const MapObject *object, Vec seats[PLAYERS_MAX]) {
    Vec size = reader->loader->content->player.size;
    if (!seat_players(reader->level->terrain, read_foot(reader, object, size.y), size, seats)) {
        xml_fail(object->element, "a player at the %s would be inside a wall; move it into the open", object->type);
    }
}

bool is_upright_rectangle(const MapObject *object) {
    Box box = box_around(object->points, object->point_count);
    bool upright = object->outline == OUTLINE_AREA && object->point_count == 4 &&
                   (object->points[0].x == object->points[1].x || object->points[0].y == object->points[1].y);
    return upright && box.half.x >= 0.25F && box.half.y >= 0.25F;
}

Box read_rectangle(const MapObject *object) {
    if (!is_upright_rectangle(object)) {
        xml_fail(object->element, "a %s must be a rectangle of at least half a tile, with Rotation 0", object->type);
    }
    return box_around(object->points, object->point_count);
}

bool has_room_for(const MapObject *object, int count, int limit, const char *what) {
    if (count >= limit) { xml_fail(object->element, "takes the level over the limit of %d %s", limit, what); }
    return count < limit;
}

int arena_around(const Level *level, Vec point) {
    for (int index = 0; index < level->arena_count; index++) {
        if (boxes_overlap(level->arenas[index].box, (Box){point, {0.01F, 0.01F}})) { return index; }
    }
    return NO_ARENA;
}
