/* What the objects of a map mean. A new kind of object is a function and a row of OBJECT_TYPES. */
#include "content/level_reader.h"

#include "content/enemy_reader.h"
#include "content/foreign_objects.h"
#include "content/level_index.h"
#include "content/map_files.h"
#include "content/stage_reader.h"
#include "core/text.h"

#include <stdlib.h>
#include <string.h>

enum { OBJECT_PROPERTIES_MAX = 8, WALL_THICKNESS = 4, WALL_OVERHANG = 1024, PAR_SECONDS_MAX = 36000 };

static void add_solids(LevelReader *reader, const MapObject *object, bool one_way) {
    const char *fault = tmx_add_solids(object, one_way, DRAWING_SLACK, &reader->map.solids);
    /* A click that was meant as a drag leaves a shape with no area, and other games do not mind. */
    if (fault) { (reader->map.is_foreign ? xml_warn : xml_fail)(object->element, "%s", fault); }
    if (reader->level->drawing.layer_count > 0 && !object->is_hidden && !tmx_pictures_show(&reader->map, object)) {
        tmx_add_solids(object, one_way, DRAWING_SLACK, &reader->bare_solids);
    }
}

static void read_solid(LevelReader *reader, const MapObject *object) { add_solids(reader, object, false); }
static void read_platform(LevelReader *reader, const MapObject *object) { add_solids(reader, object, true); }

static void read_start(LevelReader *reader, const MapObject *object) {
    if (reader->has_start) { xml_fail(object->element, "a second start; a level has one, for all four players"); }
    reader->has_start = true;
    read_seats(reader, object, reader->level->starts);
}

static void place_enemy(LevelReader *reader, const MapObject *object, Placement placement) {
    Level *level = reader->level;
    placement.position = read_foot(reader, object, reader->loader->content->enemies[placement.enemy].size.y);
    placement.arena = arena_around(level, placement.position);
    placement.wave = property_int(&object->properties, "wave", 1, WAVES_MAX, 1);
    if (placement.wave > 1 && placement.arena == NO_ARENA) {
        xml_fail(object->element, "only an enemy inside an arena can be in a later wave");
    }
    int in_wave = 0;
    for (int index = 0; index < level->placement_count; index++) {
        const Placement *other = &level->placements[index];
        in_wave += other->wave == placement.wave && (placement.wave == 1 || other->arena == placement.arena);
    }
    if (has_room_for(object, in_wave, placement.wave == 1 ? LEVEL_ENEMIES_MAX : WAVE_ENEMIES_MAX,
                     placement.wave == 1 ? "enemies" : "enemies in a later wave") &&
        has_room_for(object, level->placement_count, LEVEL_PLACEMENTS_MAX, "enemies in all waves")) {
        APPEND(level->placements, level->placement_count, placement);
    }
}

static void read_enemy(LevelReader *reader, const MapObject *object) {
    static const char *const FACINGS[] = {"left", "right"};
    Error cause;
    int enemy = note_enemy(reader->loader, object->name, &cause);
    if (enemy < 0) {
        xml_fail(object->element, "%s", cause.text);
        return;
    }
    if (!read_enemies(reader->loader)) {
        reader->map.forest.failed = true;
        return;
    }
    int facing = property_choice(&object->properties, "facing", FACINGS, COUNT_OF(FACINGS), 0) ? 1 : -1;
    if (reader->loader->content->enemies[enemy].route != ROUTE_NONE) {
        read_roamer(reader, object, enemy, facing);
    } else {
        place_enemy(reader, object, (Placement){.enemy = enemy, .facing = facing});
    }
}

static void read_camera(LevelReader *reader, const MapObject *object) {
    APPEND(reader->level->camera_zones, reader->level->camera_zone_count, read_rectangle(object));
}

typedef struct {
    const char *name;
    void (*read)(LevelReader *, const MapObject *);
    ObjectTest *is_meant; /* Whether, in a foreign map, it can be one of ours. */
    bool comes_first;     /* The rest can query the finished Terrain, and the arenas. */
    bool is_marker;       /* What it stands for moves or goes, so as a tile object it shows only in Tiled. */
    const char *properties[OBJECT_PROPERTIES_MAX + 1];
} ObjectType;

static const ObjectType OBJECT_TYPES[] = {
    {.name = "solid", .read = read_solid, .comes_first = true},
    {.name = "platform", .read = read_platform, .comes_first = true},
    {.name = "start", .read = read_start, .is_meant = could_be_start, .is_marker = true},
    {.name = "enemy",
     .read = read_enemy,
     .is_meant = could_be_enemy,
     .is_marker = true,
     .properties = {"facing", "wave", "range", "angle"}},
    {.name = "camera", .read = read_camera, .is_meant = could_be_rectangle},
    {.name = "mover",
     .read = read_mover,
     .is_meant = could_be_rectangle,
     .is_marker = true,
     .properties = {"swing_x", "swing_y", "period", "delay", "crumbles", "group", "hidden"}},
    {.name = "spikes",
     .read = read_spikes,
     .is_meant = could_be_rectangle,
     .properties = {"damage", "look", "group", "hidden"}},
    {.name = "gravity", .read = read_gravity, .is_meant = could_be_rectangle, .properties = {"group", "hidden"}},
    {.name = "plate", .read = read_plate, .is_meant = could_be_plate, .properties = {"group", "linger"}},
    {.name = "pickup", .read = read_pickup, .is_meant = could_be_pickup, .is_marker = true, .properties = {"amount"}},
    {.name = "prompt", .read = read_prompt, .is_meant = could_be_prompt},
    {.name = "checkpoint", .read = read_checkpoint, .is_meant = could_be_rectangle},
    {.name = "arena", .read = read_arena, .is_meant = could_be_rectangle, .comes_first = true},
    {.name = "entry", .read = read_entry, .is_meant = could_be_entry, .is_marker = true},
    {.name = "exit", .read = read_exit, .is_meant = could_be_rectangle},
    {.name = "decoration",
     .read = read_decoration,
     .is_meant = could_be_decoration,
     .is_marker = true,
     .properties = {"in_front", "mirrored", "group", "hidden"}},
    {.name = "route", .read = read_route, .is_meant = could_be_route},
};

/* NULL for what is at most there to be seen, and for what is the other pass's. */
static const ObjectType *type_of(const LevelReader *reader, const MapObject *object, bool first) {
    const char *names[COUNT_OF(OBJECT_TYPES)];
    for (size_t index = 0; index < COUNT_OF(names); index++) { names[index] = OBJECT_TYPES[index].name; }
    const char *name = !object->type[0] && object->tile_solids.count > 0 ? "solid" : object->type;
    int found = text_find(name, names, COUNT_OF(names));
    const ObjectType *type = found < 0 ? NULL : &OBJECT_TYPES[found];
    if (type && type->comes_first != first) { return NULL; }
    if (type && (!reader->map.is_foreign || !type->is_meant || type->is_meant(reader, object))) { return type; }
    if (type && type->read == read_start) {
        xml_warn(object->element, "a second start is passed over; a level has one, for all four players");
    } else if (type) {
        xml_warn(object->element,
                 "the %s \"%.64s\" is passed over as another game's: its shape or name is none of ours", name,
                 object->name);
    } else if (name[0]) {
        xml_warn(object->element, "unknown object type \"%.64s\"%s", name,
                 spelling_hint(name, names, COUNT_OF(names)).text);
    } else if (!object->is_tile && object->outline != OUTLINE_TEXT) {
        xml_warn(object->element, "the object has no Type (Class, in newer Tiled)%s",
                 spelling_hint(object->name, names, COUNT_OF(names)).text);
    }
    return NULL;
}

static bool read_objects(LevelReader *reader, bool first) {
    TmxMap *map = &reader->map;
    for (int index = 0; index < map->object_count && !map->forest.failed; index++) {
        const MapObject *object = &map->objects[index];
        const ObjectType *type = type_of(reader, object, first);
        if (!type) { continue; }
        properties_allow(&object->properties, type->properties);
        if (object->stamp && (type->is_marker || property_find(&object->properties, "group"))) {
            object->stamp->opacity = 0;
        }
        type->read(reader, object);
    }
    return !map->forest.failed;
}

static bool check_arenas(const LevelReader *reader) {
    int arena = 0;
    for (const MapObject *object = reader->map.objects; object < reader->map.objects + reader->map.object_count;
         object++) {
        if (strcmp(object->type, "arena") == 0 && type_of(reader, object, true)) {
            check_arena(reader, object, arena++);
        }
    }
    return !reader->map.forest.failed;
}

static bool build_terrain(LevelReader *reader) {
    SolidList *solids = &reader->map.solids;
    Level *level = reader->level;
    solids_merge(solids);
    solids_merge(&reader->bare_solids);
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
    level->terrain = terrain_create(level->solids, level->solid_count + 2, reader->loader->content->player.size,
                                    reader->loader->slack);
    level->bounds = (Box){vec_scale(size, 0.5F), vec_scale(size, 0.5F)};
    return true;
}

static Name read_map_name(const Properties *properties, const char *key) {
    Name name = {0};
    const char *text = property_text(properties, key, "");
    if (text[0] && !name_set(&name, text)) {
        xml_warn(property_find(properties, key), "%s: %s", key, NAME_RULE);
        name = (Name){0};
    }
    return name;
}

static void read_map_properties(const TmxMap *map, Level *level) {
    const Properties *properties = &map->properties;
    if (property_counts(map, properties, "version", false) &&
        property_int(properties, "version", 1, INT32_MAX, 1) > FORMAT_VERSION) {
        xml_fail(property_find(properties, "version"), "the map is for a newer Riposte; this one reads version %d",
                 FORMAT_VERSION);
    }
    properties_allow(properties, (const char *const[]){"version", "title", "scenery", "music", "par", NULL});
    const char *title = property_text(properties, "title", level->id.text);
    if (strlen(title) >= sizeof level->title) {
        (map->is_foreign ? xml_warn : xml_fail)(property_find(properties, "title"),
                                                "the title is over the limit of %zu bytes", sizeof level->title - 1);
    }
    text_copy(level->title, sizeof level->title, title);
    if (property_counts(map, properties, "par", property_is_int(properties, "par", 1, PAR_SECONDS_MAX))) {
        level->par_seconds = property_int(properties, "par", 1, PAR_SECONDS_MAX, 0);
    }
    level->scenery = read_map_name(properties, "scenery");
    level->music = read_map_name(properties, "music");
}

bool read_level(Loader *loader, const SourceFile *file) {
    LevelReader reader = {.loader = loader, .level = &loader->content->level};
    if (!has_map_ending(file->name.text) ||
        !name_of_file(&reader.level->id, file->name.text, strrchr(file->name.text, '.'))) {
        return error_set(loader->error, "%s: %s", file->label, NAME_RULE);
    }
    if (tmx_read(&reader.map, loader->source, file, reader.level, loader->error)) {
        read_map_properties(&reader.map, reader.level);
        if (read_objects(&reader, true) && build_terrain(&reader) && read_objects(&reader, false) &&
            check_arenas(&reader) && !reader.has_start) {
            xml_fail(reader.map.root, "the map has no start; add a point with the type \"start\"");
        }
    }
    bool ok = !reader.map.forest.failed;
    if (ok) {
        level_index_build(reader.level, loader->content->changes, loader->content->change_count);
        level_drawing_sort_stamps(&reader.level->drawing);
    }
    reader.level->drawing.bare_solids = reader.bare_solids.items;
    reader.level->drawing.bare_solid_count = reader.bare_solids.count;
    tmx_free(&reader.map);
    return ok;
}

void level_free(Level *level) {
    level_drawing_free(&level->drawing);
    free(level->warnings.items);
    terrain_destroy(level->terrain);
    free(level->solids);
    free(level->placements);
    free(level->camera_zones);
    for (int index = 0; index < level->roamer_count; index++) { free(level->roamers[index].route.points); }
    free(level->roamers);
    free(level->movers);
    free(level->zones);
    free(level->plates);
    free(level->arenas);
    free(level->checkpoints);
    free(level->decorations);
    free(level->waypoints);
    for (int things = 0; things < THINGS_COUNT; things++) { free(level->columns[things]); }
}
