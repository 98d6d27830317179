/* One object, with what it inherits from its template and its tile. */
#include "content/tmx_parts.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const Xml *own, *inherited;
} Instance;

static const struct {
    const char *tag;
    ObjectOutline outline;
    bool has_points;
} SHAPES[] = {
    {.tag = "polygon", .outline = OUTLINE_AREA, .has_points = true},
    {.tag = "polyline", .outline = OUTLINE_LINE, .has_points = true},
    {.tag = "point", .outline = OUTLINE_POINT},
    {.tag = "ellipse", .outline = OUTLINE_ROUND},
    {.tag = "capsule", .outline = OUTLINE_ROUND},
    {.tag = "text", .outline = OUTLINE_TEXT},
};

static const Xml *holder_of(Instance instance, const char *attribute) {
    return xml_text(instance.own, attribute, NULL) ? instance.own : instance.inherited;
}

static double read_number(Instance instance, const char *attribute, double fallback) {
    return xml_number(holder_of(instance, attribute), attribute, -PIXELS_MAX, PIXELS_MAX, fallback);
}

static void add_point(MapObject *object, cpTransform transform, cpVect pixel) {
    object->points = reallocate(object->points, (size_t)object->point_count + 1, sizeof(Vec));
    object->points[object->point_count++] = tmx_place(object->element, transform, pixel);
}

static void add_corners(MapObject *object, cpTransform square) {
    static const cpVect CORNERS[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    for (size_t at = 0; at < COUNT_OF(CORNERS); at++) { add_point(object, square, CORNERS[at]); }
}

static void add_listed_points(MapObject *object, const Xml *shape, cpTransform transform) {
    const char *text = xml_text(shape, "points", "");
    do {
        char *comma;
        char *end = NULL;
        cpVect pixel = {.x = strtod(text, &comma)};
        if (comma != text && *comma == ',') { pixel.y = strtod(comma + 1, &end); }
        if (!end || end == comma + 1 || object->point_count == POLYGON_POINTS_MAX) {
            xml_fail(shape, "points must be from 1 to %d pairs such as \"0,0 32,0 32,-32\"", POLYGON_POINTS_MAX);
            return;
        }
        add_point(object, transform, pixel);
        text = end + strspn(end, " ");
    } while (*text);
}

/* False when `element` gives no shape, and so is a rectangle or takes its template's. */
static bool read_shape_of(const Xml *element, MapObject *object, cpTransform transform) {
    for (size_t kind = 0; kind < COUNT_OF(SHAPES); kind++) {
        const Xml *shape = xml_child(element, SHAPES[kind].tag);
        if (!shape) { continue; }
        object->outline = SHAPES[kind].outline;
        if (SHAPES[kind].has_points) { add_listed_points(object, shape, transform); }
        return true;
    }
    return false;
}

static void read_outline(Instance instance, MapObject *object, cpTransform transform) {
    if (!read_shape_of(instance.own, object, transform)) { read_shape_of(instance.inherited, object, transform); }
    if (object->point_count > 0) { return; }
    double width = read_number(instance, "width", 0);
    double height = read_number(instance, "height", 0);
    if (object->outline == OUTLINE_AREA && width == 0 && height == 0) { object->outline = OUTLINE_POINT; }
    if (object->outline == OUTLINE_POINT) {
        add_point(object, transform, cpvzero);
    } else {
        add_corners(object, cpTransformMult(transform, cpTransformScale(width, height)));
    }
}

static void read_tile_object(TmxReader *reader, Instance instance, TileUse use, MapObject *object, cpTransform to_world,
                             cpTransform pivot, DrawnLayer *layer) {
    cpVect size = {.x = read_number(instance, "width", 0)};
    size.y = read_number(instance, "height", 0);
    size = cpv(size.x == 0 ? use.tile->size.x : size.x, size.y == 0 ? use.tile->size.y : size.y);
    cpVect shift = cpv(use.tileset->offset.x / use.tile->size.x - use.tileset->alignment.x,
                       use.tileset->offset.y / use.tile->size.y - use.tileset->alignment.y);
    cpTransform placing = cpTransformMult(cpTransformScale(size.x, size.y), cpTransformTranslate(shift));
    if (use.tileset->keeps_aspect) { placing = cpTransformMult(placing, tile_fitted(size, use.tile->size)); }
    if (layer && !object->is_hidden) {
        object->stamp = drawing_add_stamp(reader, layer, use, cpTransformMult(pivot, placing));
    }
    if (object->stamp) {
        object->stamp->depth = (float)pivot.ty;
        object->stamp->opacity = (float)CLAMP(read_number(instance, "opacity", 1), 0, 1);
    }
    cpTransform square = cpTransformMult(cpTransformMult(to_world, pivot), placing);
    object->is_tile = true;
    object->properties.lists[2] = use.tile->properties;
    if (!object->type[0]) { object->type = use.tile->type; }
    add_corners(object, square);
    tile_add_shapes(reader, instance.own, use, square, COLLISION_BY_TILE, &object->tile_solids);
}

const Xml *template_object(const Xml *root) {
    if (root && root->file->bytes.size > TEMPLATE_SIZE_MAX) {
        xml_fail(root, "a template is at most %d bytes", TEMPLATE_SIZE_MAX);
        return NULL;
    }
    const Xml *object = xml_child(root, "object");
    if (!object) { xml_fail(root, "the template holds no object"); }
    return object;
}

/* A gid means what it does in the file where it is written. */
static TileUse read_tile_use(TmxReader *reader, Instance instance, const Palette *palette) {
    const Xml *holder = holder_of(instance, "gid");
    uint32_t gid = (uint32_t)xml_integer(holder, "gid", 0, UINT32_MAX, 0);
    if (gid == 0 || holder == instance.own) { return palette_find(palette, holder, gid); }
    Palette of_template;
    palette_read(reader, holder->parent, &of_template);
    return palette_find(&of_template, holder, gid);
}

MapObject object_read(TmxReader *reader, const Xml *element, const Palette *palette, cpTransform to_world,
                      DrawnLayer *layer) {
    Instance instance = {.own = element};
    if (palette && xml_text(element, "template", NULL)) {
        instance.inherited = template_object(tmx_follow(reader, element, "template", "template"));
    }
    MapObject object = {.element = element,
                        .type = tmx_type(element, tmx_type(instance.inherited, "")),
                        .name = xml_text(holder_of(instance, "name"), "name", "")};
    object.is_hidden = read_number(instance, "visible", 1) == 0;
    object.properties.lists[0] = properties_of(element);
    object.properties.lists[1] = properties_of(instance.inherited);

    Vec turn = vec_of_degrees((float)read_number(instance, "rotation", 0));
    cpTransform pivot = cpTransformNew((double)turn.x, (double)turn.y, -(double)turn.y, (double)turn.x, 0, 0);
    pivot.tx = read_number(instance, "x", 0);
    pivot.ty = read_number(instance, "y", 0);
    TileUse use = palette ? read_tile_use(reader, instance, palette) : (TileUse){0};
    if (use.tile) {
        read_tile_object(reader, instance, use, &object, to_world, pivot, layer);
    } else {
        read_outline(instance, &object, cpTransformMult(to_world, pivot));
    }
    return object;
}

void object_free(MapObject *object) {
    free(object->points);
    free(object->tile_solids.items);
}

const char *tmx_add_solids(const MapObject *object, bool one_way, float slack, SolidList *solids) {
    if (solids->count > UNMERGED_SOLIDS_MAX) {
        xml_fail(object->element, "takes the map over the limit of %d solids", LEVEL_SOLIDS_MAX);
    }
    for (int index = 0; index < object->tile_solids.count; index++) {
        Solid piece = object->tile_solids.items[index];
        piece.one_way |= one_way;
        solids_add(solids, piece);
    }
    if (object->tile_solids.count > 0) { return NULL; }
#define NOT_SOLID " cannot be solid; draw it with Insert Rectangle or as a closed polygon"
    static const char *const FAULTS[] = {
        [OUTLINE_AREA] = "the shape crosses itself or has no area; move its points with Edit Polygons",
        [OUTLINE_POINT] = "a point" NOT_SOLID,
        [OUTLINE_LINE] = "an open line" NOT_SOLID,
        [OUTLINE_ROUND] = "an ellipse or capsule" NOT_SOLID,
        [OUTLINE_TEXT] = "text" NOT_SOLID};
    bool added = object->outline == OUTLINE_AREA &&
                 solids_add_polygon(solids, object->points, object->point_count, one_way, slack);
    return added ? NULL : FAULTS[object->outline];
}
