/* The map as a whole: its layers, groups and size. */
#include "content/tmx_json.h"
#include "content/tmx_parts.h"

#include <stdlib.h>
#include <string.h>

static cpBB extended(cpBB box, Vec point) { return cpBBExpand(box, cpv((double)point.x, (double)point.y)); }

/* `holder` is a layer's data, or one of its chunks; `frame` is the element that gives its size. */
static void paint_cells(TmxReader *reader, const Xml *data, const Xml *holder, const Xml *frame, LayerContext context,
                        DrawnLayer *drawn) {
    int64_t left = xml_integer(frame, "x", -COORDINATE_MAX, COORDINATE_MAX, 0);
    int64_t top = xml_integer(frame, "y", -COORDINATE_MAX, COORDINATE_MAX, 0);
    int64_t width = xml_integer(frame, "width", 1, LEVEL_EXTENT_MAX, 1);
    int64_t count = width * xml_integer(frame, "height", 1, LEVEL_EXTENT_MAX, 1);
    reader->cell_count += count;
    if (reader->cell_count > MAP_CELLS_MAX) {
        xml_fail(frame, "takes the map over the limit of %d cells in all its layers", MAP_CELLS_MAX);
        return;
    }
    uint32_t *gids = cells_decode(data, holder, (size_t)count);
    for (int64_t at = 0; at < count && tmx_ok(reader); at++) {
        TileUse use = palette_find(&reader->palette, holder, gids[at]);
        if (!use.tile) { continue; }
        int64_t row = top + at / width;
        int64_t column = left + at % width;
        int64_t pieces_before = reader->piece_count;
        if (context.collision != COLLISION_NONE) {
            cpVect corner = cpv((double)column * reader->cell.x, (double)(row + 1) * reader->cell.y);
            Vec low = tmx_place(holder, context.to_world, corner);
            reader->painted = extended(extended(reader->painted, low), vec_add(low, vec(1, 1)));
            tile_paint(reader, holder, use, context.to_world, corner, context.collision);
        }
        if (drawn) { drawing_add_cell(reader, drawn, use, (int)column, (int)row, reader->piece_count > pieces_before); }
    }
    free(gids);
}

static void read_tile_layer(TmxReader *reader, const Xml *layer, LayerContext context, DrawnLayer *drawn) {
    const Xml *data = xml_child(layer, "data");
    if (data && !reader->infinite) {
        paint_cells(reader, data, data, layer, context, drawn);
        return;
    }
    for (const Xml *chunk = xml_child(data, "chunk"); chunk && tmx_ok(reader); chunk = xml_next(chunk, "chunk")) {
        paint_cells(reader, data, chunk, chunk, context, drawn);
    }
}

static void keep_object(TmxMap *map, MapObject object, LayerContext context) {
    bool untyped_area = !object.type[0] && object.outline == OUTLINE_AREA;
    if (untyped_area && context.collision != COLLISION_BY_TILE) {
        object.type = context.collision == COLLISION_SOLID ? "solid" : "platform";
    }
    object.is_hidden |= context.is_hidden;
    map->objects = reallocate_for_one_more(map->objects, map->object_count, sizeof(MapObject));
    map->objects[map->object_count++] = object;
}

/* Earlier releases did not read such a layer, so their bundles lack its templates. */
static bool lacks_template(const TmxReader *reader, const Xml *item) {
    FileName name;
    const char *template = xml_text(item, "template", NULL);
    if (!template ||
        (file_name_resolve(item->file->name.text, template, &name) && source_has(reader->source, name.text))) {
        return false;
    }
    xml_warn(item, "the template \"%.100s\" is not in the content folder, so it is not drawn", template);
    return true;
}

static void read_object_layer(TmxReader *reader, const Xml *layer, LayerContext context, DrawnLayer *drawn) {
    bool is_scenery = context.collision == COLLISION_NONE;
    int *count = is_scenery ? &reader->scenery_object_count : &reader->map->object_count;
    for (const Xml *item = xml_child(layer, "object"); item && tmx_ok(reader); item = xml_next(item, "object")) {
        if (*count == MAP_OBJECTS_MAX) {
            xml_fail(item, "takes the map over the limit of %d objects", MAP_OBJECTS_MAX);
            return;
        }
        if (is_scenery && lacks_template(reader, item)) { continue; }
        MapObject object = object_read(reader, item, &reader->palette, context.to_world, drawn);
        if (is_scenery) {
            ++*count;
            object_free(&object);
        } else {
            keep_object(reader->map, object, context);
        }
    }
}

static Collision read_collision(const TmxMap *map, const Properties *properties, Collision outer) {
    static const char *const COLLISIONS[] = {[COLLISION_BY_TILE] = "by_tile",
                                             [COLLISION_SOLID] = "solid",
                                             [COLLISION_PLATFORM] = "platform",
                                             [COLLISION_NONE] = "none"};
    /* Maps made for other games often have it as a tick box. */
    const char *text = property_text(properties, "collision", "");
    if (strcmp(text, "true") == 0) { return COLLISION_SOLID; }
    if (strcmp(text, "false") == 0) { return outer; }
    bool is_ours = spelling_is_near_one(text, COLLISIONS, COUNT_OF(COLLISIONS));
    if (!property_counts(map, properties, "collision", is_ours)) { return outer; }
    return (Collision)property_choice(properties, "collision", COLLISIONS, COUNT_OF(COLLISIONS), (int)outer);
}

static LayerContext context_of(const TmxMap *map, const Xml *layer, LayerContext outer) {
    Properties properties = {{properties_of(layer)}};
    properties_allow(&properties, (const char *const[]){"collision", "in_front", NULL});
    cpVect offset = {.x = xml_number(layer, "offsetx", -PIXELS_MAX, PIXELS_MAX, 0)};
    offset.y = xml_number(layer, "offsety", -PIXELS_MAX, PIXELS_MAX, 0);
    LayerContext context = {.to_world = cpTransformMult(outer.to_world, cpTransformTranslate(offset))};
    context.collision = read_collision(map, &properties, outer.collision);
    context.is_hidden = outer.is_hidden || xml_number(layer, "visible", -1, 1, 1) == 0;
    context.look = look_read(layer, outer.look);
    context.look.offset = vec_add(outer.look.offset, vec((float)offset.x, (float)offset.y));
    if (property_find(&properties, "in_front")) { context.look.in_front = property_flag(&properties, "in_front"); }
    return context;
}

static void read_layer(TmxReader *reader, const Xml *layer, LayerContext context) {
    if (has_parallax(&context.look)) {
        if (context.collision == COLLISION_SOLID || context.collision == COLLISION_PLATFORM) {
            xml_warn(layer, "a layer with parallax is only scenery; for it to collide, set its Parallax Factor to 1");
        }
        context.collision = COLLISION_NONE;
    }
    DrawnLayer *drawn = drawing_add_layer(reader, layer, context);
    if (!drawn && context.collision == COLLISION_NONE) { return; }
    if (xml_is(layer, "layer")) {
        read_tile_layer(reader, layer, context, drawn);
    } else {
        read_object_layer(reader, layer, context, drawn);
    }
    drawing_end_layer(reader, drawn);
}

static void read_layers(TmxReader *reader, const Xml *group, LayerContext outer) {
    for (const Xml *layer = group->child; layer && tmx_ok(reader); layer = layer->next) {
        if (xml_is(layer, "group")) {
            read_layers(reader, layer, context_of(reader->map, layer, outer));
        } else if (xml_is(layer, "layer") || xml_is(layer, "objectgroup")) {
            read_layer(reader, layer, context_of(reader->map, layer, outer));
        } else if (xml_is(layer, "imagelayer") && reader->map->is_drawn) {
            drawing_add_image_layer(reader, layer, context_of(reader->map, layer, outer));
        }
    }
}

static void shift_points(Vec *points, int count, Vec by) {
    for (int at = 0; at < count; at++) { points[at] = vec_add(points[at], by); }
}

static void shift_solids(SolidList *solids, Vec by) {
    for (int at = 0; at < solids->count; at++) {
        shift_points(solids->items[at].points, solids->items[at].point_count, by);
    }
}

/* An infinite map is as large as what is in it. */
static void fit_to_contents(const TmxReader *reader) {
    TmxMap *map = reader->map;
    cpBB all = reader->painted;
    for (const MapObject *object = map->objects; object < map->objects + map->object_count; object++) {
        if (object->outline == OUTLINE_TEXT) { continue; }
        for (int at = 0; at < object->point_count; at++) { all = extended(all, object->points[at]); }
    }
    if (all.l > all.r) { return; }
    Vec by = vec((float)-floor(all.l), (float)-floor(all.b));
    map->size = vec(MAX((float)ceil(all.r) + by.x, 1), MAX((float)ceil(all.t) + by.y, 1));
    if (map->size.x > LEVEL_EXTENT_MAX || map->size.y > LEVEL_EXTENT_MAX) {
        xml_fail(map->root, "its contents span more than the limit of %d tiles", LEVEL_EXTENT_MAX);
    }
    map->drawing->origin = vec_add(map->drawing->origin, by);
    shift_solids(&map->solids, by);
    for (MapObject *object = map->objects; object < map->objects + map->object_count; object++) {
        shift_points(object->points, object->point_count, by);
        shift_solids(&object->tile_solids, by);
    }
}

static void read_map(TmxReader *reader, const Xml *root) {
    TmxMap *map = reader->map;
    const char *orientation = xml_text(root, "orientation", "orthogonal");
    if (strcmp(orientation, "orthogonal") != 0) {
        xml_fail(root, "%.32s maps are not read; set Map Properties > Orientation to Orthogonal", orientation);
    }
    map->properties.lists[0] = properties_of(root);
    map->is_foreign = !property_text(&map->properties, "scenery", "")[0] &&
                      !property_is_int(&map->properties, "version", 1, INT32_MAX);
    reader->cell.x = (double)xml_integer(root, "tilewidth", 1, TILE_PIXELS_MAX, 32);
    reader->cell.y = (double)xml_integer(root, "tileheight", 1, TILE_PIXELS_MAX, 32);
    if (!reader->infinite) {
        map->size.x = (float)xml_integer(root, "width", 1, LEVEL_EXTENT_MAX, 1);
        map->size.y = (float)xml_integer(root, "height", 1, LEVEL_EXTENT_MAX, 1);
    }
    drawing_begin(reader);
    palette_read(reader, root, &reader->palette);
    cpTransform to_world = cpTransformNew(1 / reader->cell.x, 0, 0, -1 / reader->cell.y, 0, (double)map->size.y);
    read_layers(reader, root, (LayerContext){.to_world = to_world, .look = {.parallax = {1, 1}, .tint = {1, 1, 1, 1}}});
    if (reader->infinite) { fit_to_contents(reader); }
}

bool tmx_read(TmxMap *map, Source *source, const SourceFile *file, Level *level, Error *error) {
    *map = (TmxMap){.forest = {.error = error, .warnings = &level->warnings},
                    .drawing = &level->drawing,
                    .objects = allocate(1, sizeof(MapObject))};
    map->root = xml_parse(&map->forest, file, "map", tmx_build_either);
    if (!map->root) { return false; }
    TmxReader reader = {.map = map,
                        .source = source,
                        .infinite = xml_integer(map->root, "infinite", 0, 1, 0),
                        .painted = cpBBNew(HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL)};
    read_map(&reader, map->root);
    for (int index = 0; index < reader.tileset_count; index++) { tileset_free(&reader.tilesets[index]); }
    return !map->forest.failed;
}

bool tmx_check_part(Source *source, const char *name, Error *error) {
    const SourceFile *file = source_read(source, name, error);
    Warnings warnings = {0};
    TmxMap map = {.forest = {.error = error, .warnings = &warnings}};
    TmxReader reader = {.map = &map, .source = source, .cell = {32, 32}};
    const Xml *root = file ? xml_parse(&map.forest, file, NULL, tmx_build_either) : NULL;
    if (xml_is(root, "tileset")) {
        tileset_check(&reader, root);
    } else if (xml_is(root, "template")) {
        palette_read(&reader, root, &reader.palette);
        MapObject object = object_read(&reader, template_object(root), &reader.palette,
                                       cpTransformScale(1 / reader.cell.x, 1 / reader.cell.y), NULL);
        object_free(&object);
    } else {
        xml_fail(root, "must hold a <tileset> or a <template>, not a <%.32s>", root ? root->words : "");
    }
    warnings_log(&warnings);
    free(warnings.items);
    for (int index = 0; index < reader.tileset_count; index++) { tileset_free(&reader.tilesets[index]); }
    tmx_free(&map);
    return root && !map.forest.failed;
}

void tmx_free(TmxMap *map) {
    for (int index = 0; index < map->object_count; index++) { object_free(&map->objects[index]); }
    free(map->objects);
    free(map->solids.items);
    xml_forest_free(&map->forest);
}
