/* What the objects of a map mean. A new kind of object is a function and a row of OBJECT_TYPES. */
#include "content/readers.h"
#include "content/seating.h"
#include "content/tmx.h"
#include "core/text.h"

#include <stdlib.h>
#include <string.h>

enum { OBJECT_PROPERTIES_MAX = 8, WALL_THICKNESS = 4, WALL_OVERHANG = 1024 };
static const float SUNK_MAX = 0.25F; /* A point placed by hand may be this far into the floor. */

typedef struct {
    Loader *loader;
    Level *level;
    TmxMap map;
    bool has_start;
} LevelReader;

static void add_solids(LevelReader *reader, const MapObject *object, bool one_way) {
    tmx_add_solids(object, one_way, &reader->map.solids);
}

static void read_solid(LevelReader *reader, const MapObject *object) { add_solids(reader, object, false); }
static void read_platform(LevelReader *reader, const MapObject *object) { add_solids(reader, object, true); }

/* Where a body `height` tall stands: on a point, or in the middle of any other shape's bottom edge. */
static Vec read_foot(const LevelReader *reader, const MapObject *object, float height) {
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

static void read_start(LevelReader *reader, const MapObject *object) {
    if (reader->has_start) { xml_fail(object->element, "a second start; a level has one, for all four players"); }
    reader->has_start = true;
    Vec size = reader->loader->content->player.size;
    if (!seat_players(reader->level->terrain, read_foot(reader, object, size.y), size, reader->level->starts)) {
        xml_fail(object->element, "a player at the start would be inside a wall; move it into the open");
    }
}

static void read_enemy(LevelReader *reader, const MapObject *object) {
    static const char *const FACINGS[] = {"left", "right"};
    Level *level = reader->level;
    if (level->placement_count == LEVEL_ENEMIES_MAX) {
        xml_fail(object->element, "takes the level over the limit of %d enemies", LEVEL_ENEMIES_MAX);
        return;
    }
    Error cause;
    Placement placement = {.enemy = note_enemy(reader->loader, object->name, &cause)};
    if (placement.enemy < 0) {
        xml_fail(object->element, "%s", cause.text);
        return;
    }
    if (!read_enemies(reader->loader)) {
        reader->map.forest.failed = true;
        return;
    }
    placement.position = read_foot(reader, object, reader->loader->content->enemies[placement.enemy].size.y);
    placement.facing = property_choice(&object->properties, "facing", FACINGS, COUNT_OF(FACINGS), 0) ? 1 : -1;
    level->placements = reallocate(level->placements, (size_t)level->placement_count + 1, sizeof placement);
    level->placements[level->placement_count++] = placement;
}

static Box read_zone(const MapObject *object) {
    Box box = box_around(object->points, object->point_count);
    bool upright = object->outline == OUTLINE_AREA && object->point_count == 4 &&
                   (object->points[0].x == object->points[1].x || object->points[0].y == object->points[1].y);
    if (!upright || box.half.x < 0.25F || box.half.y < 0.25F) {
        xml_fail(object->element, "a %s must be a rectangle of at least half a tile, with Rotation 0", object->type);
    }
    return box;
}

static void read_camera(LevelReader *reader, const MapObject *object) {
    Level *level = reader->level;
    level->camera_zones = reallocate(level->camera_zones, (size_t)level->camera_zone_count + 1, sizeof(Box));
    level->camera_zones[level->camera_zone_count++] = read_zone(object);
}

typedef struct {
    const char *name;
    void (*read)(LevelReader *, const MapObject *);
    bool makes_terrain; /* These are read first; the rest can query the finished Terrain. */
    const char *properties[OBJECT_PROPERTIES_MAX + 1];
} ObjectType;

static const ObjectType OBJECT_TYPES[] = {
    {.name = "solid", .read = read_solid, .makes_terrain = true},
    {.name = "platform", .read = read_platform, .makes_terrain = true},
    {.name = "start", .read = read_start},
    {.name = "enemy", .read = read_enemy, .properties = {"facing"}},
    {.name = "camera", .read = read_camera},
};

/* NULL for what is only there to be seen in the editor, and after an error. */
static const ObjectType *type_of(const MapObject *object) {
    const char *names[COUNT_OF(OBJECT_TYPES)];
    for (size_t index = 0; index < COUNT_OF(names); index++) { names[index] = OBJECT_TYPES[index].name; }
    const char *name = !object->type[0] && object->tile_solids.count > 0 ? "solid" : object->type;
    int found = text_find(name, names, COUNT_OF(names));
    if (found >= 0) { return &OBJECT_TYPES[found]; }
    if (name[0]) {
        xml_fail(object->element, "unknown object type \"%.64s\"%s", name,
                 spelling_hint(name, names, COUNT_OF(names)).text);
    } else if (!object->is_tile && object->outline != OUTLINE_TEXT) {
        xml_fail(object->element, "the object has no Type (Class, in newer Tiled)%s",
                 spelling_hint(object->name, names, COUNT_OF(names)).text);
    }
    return NULL;
}

static bool read_objects(LevelReader *reader, bool making_terrain) {
    TmxMap *map = &reader->map;
    for (int index = 0; index < map->object_count && !map->forest.failed; index++) {
        const MapObject *object = &map->objects[index];
        const ObjectType *type = type_of(object);
        if (!type || type->makes_terrain != making_terrain) { continue; }
        properties_allow(&object->properties, type->properties);
        type->read(reader, object);
    }
    return !map->forest.failed;
}

static bool build_terrain(LevelReader *reader) {
    SolidList *solids = &reader->map.solids;
    Level *level = reader->level;
    solids_merge(solids);
    if (solids->count > LEVEL_SOLIDS_MAX) {
        xml_fail(reader->map.root, "%d solids is over the limit of %d", solids->count, LEVEL_SOLIDS_MAX);
        return false;
    }
    /* The two walls at the sides follow the level's own solids, uncounted. */
    Vec size = reader->map.size;
    level->solid_count = solids->count;
    level->solids = reallocate(solids->items, (size_t)solids->count + 2, sizeof(Solid));
    *solids = (SolidList){0};
    Solid *walls = &level->solids[level->solid_count];
    walls[0] = solid_box(vec(-WALL_THICKNESS, -WALL_OVERHANG), vec(0, size.y + WALL_OVERHANG));
    walls[1] = solid_box(vec(size.x, -WALL_OVERHANG), vec(size.x + WALL_THICKNESS, size.y + WALL_OVERHANG));
    level->terrain = terrain_create(level->solids, level->solid_count + 2, reader->loader->content->player.size);
    level->bounds = (Box){vec_scale(size, 0.5F), vec_scale(size, 0.5F)};
    return true;
}

static Name read_map_name(const Properties *properties, const char *key) {
    Name name = {0};
    const char *text = property_text(properties, key, "");
    if (text[0] && !name_set(&name, text)) { xml_fail(property_find(properties, key), "%s: %s", key, NAME_RULE); }
    return name;
}

static void read_map_properties(const TmxMap *map, Level *level) {
    const Properties *properties = &map->properties;
    if (property_int(properties, "version", 1, INT32_MAX, 1) > FORMAT_VERSION) {
        xml_fail(property_find(properties, "version"), "the map is for a newer Riposte; this one reads version %d",
                 FORMAT_VERSION);
    }
    properties_allow(properties, (const char *const[]){"version", "title", "scenery", "music", NULL});
    const char *title = property_text(properties, "title", level->id.text);
    if (strlen(title) >= sizeof level->title) {
        xml_fail(property_find(properties, "title"), "the title is over the limit of %zu bytes",
                 sizeof level->title - 1);
    }
    text_copy(level->title, sizeof level->title, title);
    level->scenery = read_map_name(properties, "scenery");
    level->music = read_map_name(properties, "music");
}

bool read_level(Loader *loader, const SourceFile *file) {
    LevelReader reader = {.loader = loader, .level = &loader->content->level};
    if (!name_of_file(&reader.level->id, file->name.text, ".tmx")) {
        return error_set(loader->error, "%s: %s", file->label, NAME_RULE);
    }
    if (tmx_read(&reader.map, loader->source, file, loader->error)) {
        read_map_properties(&reader.map, reader.level);
        if (read_objects(&reader, true) && build_terrain(&reader) && read_objects(&reader, false) &&
            !reader.has_start) {
            xml_fail(reader.map.root, "the map has no start; add a point with the type \"start\"");
        }
    }
    bool ok = !reader.map.forest.failed;
    tmx_free(&reader.map);
    return ok;
}

void level_free(Level *level) {
    terrain_destroy(level->terrain);
    free(level->solids);
    free(level->placements);
    free(level->camera_zones);
}
