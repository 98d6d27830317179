/* Gathers a map's LevelDrawing while its layers are read. */
#include "content/tmx_parts.h"

#include <stdlib.h>
#include <string.h>

enum { NOT_DRAWN = -1, SHEET_TILES_MAX = 1 << 18, PARALLAX_MAX = 1000 };

/* 0xAARRGGBB, from "#rrggbb" or "#aarrggbb"; the # may be left out. */
static uint32_t read_color_bits(const Xml *element, const char *attribute, uint32_t fallback) {
    const char *text = xml_text(element, attribute, "");
    text += text[0] == '#';
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (!text[digits] && (digits == 6 || digits == 8)) {
        return (uint32_t)strtoul(text, NULL, 16) | (digits == 6 ? UINT32_C(0xFF000000) : 0);
    }
    if (text[0]) { xml_warn(element, "%s must be a colour such as \"#ffc53d\"", attribute); }
    return fallback;
}

static MapColor read_color(const Xml *element, const char *attribute, uint32_t fallback) {
    uint32_t bits = read_color_bits(element, attribute, fallback);
    return (MapColor){(float)(bits >> 16 & 255) / 255, (float)(bits >> 8 & 255) / 255, (float)(bits & 255) / 255,
                      (float)(bits >> 24) / 255};
}

static Vec read_pair(const Xml *element, const char *x, const char *y, double fallback) {
    float first = (float)xml_number(element, x, -PIXELS_MAX, PIXELS_MAX, fallback);
    return vec(first, (float)xml_number(element, y, -PIXELS_MAX, PIXELS_MAX, fallback));
}

LayerLook look_read(const Xml *layer, LayerLook outer) {
    LayerLook look = outer;
    Vec parallax = read_pair(layer, "parallaxx", "parallaxy", 1);
    look.parallax = vec(CLAMP(outer.parallax.x * parallax.x, -PARALLAX_MAX, PARALLAX_MAX),
                        CLAMP(outer.parallax.y * parallax.y, -PARALLAX_MAX, PARALLAX_MAX));
    MapColor tint = read_color(layer, "tintcolor", UINT32_MAX);
    float opacity = (float)xml_number(layer, "opacity", -PIXELS_MAX, PIXELS_MAX, 1);
    look.tint = (MapColor){outer.tint.r * tint.r, outer.tint.g * tint.g, outer.tint.b * tint.b,
                           outer.tint.a * tint.a * CLAMP(opacity, 0, 1)};
    return look;
}

void drawing_begin(TmxReader *reader) {
    TmxMap *map = reader->map;
    bool has_scenery = property_text(&map->properties, "scenery", "")[0];
    map->is_drawn = !has_scenery || property_int(&map->properties, "version", 1, INT32_MAX, 1) > 1;
    if (!map->is_drawn) { return; }
    const char *order = xml_text(map->root, "renderorder", "");
    *map->drawing = (LevelDrawing){.origin = {0, map->size.y},
                                   .cell = {(float)reader->cell.x, (float)reader->cell.y},
                                   .parallax_origin = read_pair(map->root, "parallaxoriginx", "parallaxoriginy", 0),
                                   .draws_leftward = strstr(order, "left-") != NULL,
                                   .draws_upward = strstr(order, "-up") != NULL};
    if (!has_scenery) { map->drawing->background = read_color(map->root, "backgroundcolor", 0); }
}

static bool has_room(const Xml *element, int count, int limit, const char *what) {
    if (count == limit) { xml_warn(element, "is not drawn, being over the limit of %d %s", limit, what); }
    return count < limit;
}

static int note_image(LevelDrawing *drawing, const Xml *element) {
    const char *source = xml_text(element, "source", "");
    uint32_t clear = read_color_bits(element, "trans", 0);
    DrawnImage image = {.has_clear = clear != 0, .clear = clear & 0xFFFFFF};
    if (!source[0]) {
        if (xml_child(element, "data")) { xml_warn(element, "an embedded image is not drawn; save it as a PNG file"); }
        return NOT_DRAWN;
    }
    if (!file_name_resolve(element->file->name.text, source, &image.name)) {
        xml_warn(element, "the image \"%.100s\" is outside the content folder, so it is not drawn", source);
        return NOT_DRAWN;
    }
    for (int index = 0; index < drawing->image_count; index++) {
        const DrawnImage *known = &drawing->images[index];
        if (strcmp(known->name.text, image.name.text) == 0 && known->has_clear == image.has_clear &&
            known->clear == image.clear) {
            return index;
        }
    }
    if (!has_room(element, drawing->image_count, DRAWN_IMAGES_MAX, "images")) { return NOT_DRAWN; }
    drawing->images = reallocate_for_one_more(drawing->images, drawing->image_count, sizeof image);
    drawing->images[drawing->image_count] = image;
    return drawing->image_count++;
}

static int add_tile(LevelDrawing *drawing, const Xml *image, DrawnTile tile) {
    if (!image || !has_room(image, drawing->tile_count, DRAWN_TILES_MAX, "different tiles")) { return NOT_DRAWN; }
    tile.image = note_image(drawing, image);
    if (tile.image == NOT_DRAWN) { return NOT_DRAWN; }
    drawing->tiles = reallocate_for_one_more(drawing->tiles, drawing->tile_count, sizeof tile);
    drawing->tiles[drawing->tile_count] = tile;
    return drawing->tile_count++;
}

static int read_pixels(const Xml *element, const char *attribute) {
    return (int)xml_number(element, attribute, 0, TILE_PIXELS_MAX, 0);
}

static int read_tile(LevelDrawing *drawing, TileUse use) {
    const Tileset *set = use.tileset;
    const Xml *own = use.tile->element;
    DrawnTile tile = {.offset = {(float)set->offset.x, (float)set->offset.y},
                      .fills_cell = set->fills_cell,
                      .keeps_aspect = set->keeps_aspect};
    if (!set->sheet) {
        tile.x = read_pixels(own, "x");
        tile.y = read_pixels(own, "y");
        tile.width = read_pixels(own, "width");
        tile.height = read_pixels(own, "height");
        return add_tile(drawing, xml_child(own, "image"), tile);
    }
    tile.is_in_sheet = true;
    tile.id = (int)use.id;
    tile.x = tile.y = read_pixels(set->element, "margin");
    tile.spacing = read_pixels(set->element, "spacing");
    tile.width = (int)set->plain.size.x;
    tile.height = (int)set->plain.size.y;
    return add_tile(drawing, set->sheet, tile);
}

/* Each tile is read once. What is remembered is 0 until then, and otherwise 1 more than its index, or NOT_DRAWN. */
static int note_still_tile(LevelDrawing *drawing, TileUse use) {
    Tileset *set = use.tileset;
    int *remembered = &use.tile->drawn;
    if (use.tile == &set->plain) {
        if (!set->sheet || use.id >= SHEET_TILES_MAX) { return NOT_DRAWN; }
        if (use.id >= set->drawn_count) {
            size_t count = 2 * (size_t)use.id + 1;
            set->drawn = reallocate(set->drawn, count, sizeof *set->drawn);
            memset(set->drawn + set->drawn_count, 0, (count - set->drawn_count) * sizeof *set->drawn);
            set->drawn_count = count;
        }
        remembered = &set->drawn[use.id];
    }
    if (*remembered == 0) {
        int index = read_tile(drawing, use);
        *remembered = index == NOT_DRAWN ? NOT_DRAWN : index + 1;
    }
    return *remembered == NOT_DRAWN ? NOT_DRAWN : *remembered - 1;
}

static int note_tile(LevelDrawing *drawing, TileUse use) {
    int index = note_still_tile(drawing, use);
    if (index == NOT_DRAWN || !use.tile->animation) { return index; }
    int first = drawing->frame_count;
    int64_t until = 0;
    for (const Xml *frame = xml_child(use.tile->animation, "frame");
         frame && has_room(frame, drawing->frame_count, DRAWN_FRAMES_MAX, "frames of animation");
         frame = xml_next(frame, "frame")) {
        uint32_t id = (uint32_t)xml_integer(frame, "tileid", 0, GID_BITS, 0);
        int shown = note_still_tile(drawing, tileset_find(use.tileset, id));
        until += xml_integer(frame, "duration", 0, INT32_MAX, 0);
        drawing->frames = reallocate_for_one_more(drawing->frames, drawing->frame_count, sizeof(TileFrame));
        drawing->frames[drawing->frame_count++] = (TileFrame){shown == NOT_DRAWN ? index : shown, until};
    }
    drawing->tiles[index].first_frame = first;
    drawing->tiles[index].frame_count = drawing->frame_count - first;
    use.tile->animation = NULL;
    return index;
}

DrawnLayer *drawing_add_layer(TmxReader *reader, const Xml *element, LayerContext context) {
    LevelDrawing *drawing = reader->map->drawing;
    if (!reader->map->is_drawn || context.is_hidden) { return NULL; }
    if (!has_room(element, drawing->layer_count, DRAWN_LAYERS_MAX, "layers with pictures")) {
        drawing->has_bare_tiles = true;
        return NULL;
    }
    if (strcmp(xml_text(element, "mode", "normal"), "normal") != 0) {
        xml_warn(element, "a layer's Blend Mode is not read; it is drawn as Normal");
    }
    drawing->layers = reallocate_for_one_more(drawing->layers, drawing->layer_count, sizeof(DrawnLayer));
    DrawnLayer *layer = &drawing->layers[drawing->layer_count++];
    *layer = (DrawnLayer){.look = context.look};
    if (xml_is(element, "objectgroup")) {
        /* All at once, since objects point to theirs. */
        size_t count = 0;
        for (const Xml *item = element->child; item; item = item->next) { count++; }
        layer->stamps = allocate(count, sizeof(TileStamp));
        layer->sorts_stamps = strcmp(xml_text(element, "draworder", ""), "index") != 0;
    }
    return layer;
}

static int by_place(const void *a, const void *b) {
    const DrawnCell *first = a;
    const DrawnCell *second = b;
    return first->row != second->row ? first->row - second->row : first->column - second->column;
}

void drawing_end_layer(TmxReader *reader, DrawnLayer *layer) {
    if (!layer) { return; }
    LevelDrawing *drawing = reader->map->drawing;
    if (layer->cell_count == 0 && layer->stamp_count == 0 && !layer->has_backdrop) {
        free(layer->stamps);
        drawing->layer_count--;
        return;
    }
    if (reader->infinite && layer->cells) {
        qsort(layer->cells, (size_t)layer->cell_count, sizeof(DrawnCell), by_place);
    }
}

static void note_solid(LevelDrawing *drawing, int tile) {
    drawing->images[drawing->tiles[tile].image].shows_solid = true;
}

void drawing_add_cell(TmxReader *reader, DrawnLayer *layer, TileUse use, int column, int row, bool is_ground) {
    LevelDrawing *drawing = reader->map->drawing;
    int tile = note_tile(drawing, use);
    if (tile == NOT_DRAWN) {
        drawing->has_bare_tiles |= is_ground;
        return;
    }
    if (is_ground) { note_solid(drawing, tile); }
    layer->cells = reallocate_for_one_more(layer->cells, layer->cell_count, sizeof(DrawnCell));
    layer->cells[layer->cell_count++] =
        (DrawnCell){(int16_t)column, (int16_t)row, (uint32_t)tile | (use.gid & ~GID_BITS)};
}

TileStamp *drawing_add_stamp(TmxReader *reader, DrawnLayer *layer, TileUse use, cpTransform square) {
    int tile = note_tile(reader->map->drawing, use);
    if (tile == NOT_DRAWN) { return NULL; }
    cpTransform place = cpTransformMult(square, tile_flipped(cpTransformIdentity, use.gid));
    TileStamp *stamp = &layer->stamps[layer->stamp_count];
    *stamp = (TileStamp){.tile = tile,
                         .origin = {(float)place.tx, (float)place.ty},
                         .x_axis = {(float)place.a, (float)place.b},
                         .y_axis = {(float)place.c, (float)place.d},
                         .order = layer->stamp_count++};
    return stamp;
}

void drawing_add_image_layer(TmxReader *reader, const Xml *element, LayerContext context) {
    DrawnLayer *layer = drawing_add_layer(reader, element, context);
    if (!layer) { return; }
    /* Before Tiled 0.15, an image layer had a position in place of an offset. */
    layer->look.offset = vec_add(layer->look.offset, read_pair(element, "x", "y", 0));
    layer->backdrop = add_tile(reader->map->drawing, xml_child(element, "image"), (DrawnTile){0});
    layer->has_backdrop = layer->backdrop != NOT_DRAWN;
    layer->repeats_x = xml_integer(element, "repeatx", 0, 1, 0);
    layer->repeats_y = xml_integer(element, "repeaty", 0, 1, 0);
    drawing_end_layer(reader, layer);
}

static const DrawnCell *cell_under(const LevelDrawing *drawing, const DrawnLayer *layer, Vec world) {
    int column = (int)floorf(world.x - drawing->origin.x - layer->look.offset.x / drawing->cell.x);
    int row = (int)floorf(drawing->origin.y - world.y - layer->look.offset.y / drawing->cell.y);
    int at = drawn_cell_from(layer, column, row);
    bool found = at < layer->cell_count && layer->cells[at].column == column && layer->cells[at].row == row;
    return found ? &layer->cells[at] : NULL;
}

/* A layer that is painted on every side of the box as well is only a backdrop to it. */
static bool has_edge_at(const TmxMap *map, const DrawnLayer *layer, Box box) {
    static const Vec WAYS[] = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}};
    for (const Vec *way = WAYS; way < WAYS + COUNT_OF(WAYS); way++) {
        Vec beside = vec_add(box.centre, vec(way->x * (box.half.x + 0.75F), way->y * (box.half.y + 0.75F)));
        bool is_in_map = beside.x > 0 && beside.x < map->size.x && beside.y > 0 && beside.y < map->size.y;
        if (is_in_map && !cell_under(map->drawing, layer, beside)) { return true; }
    }
    return false;
}

bool tmx_pictures_show(TmxMap *map, const MapObject *object) {
    LevelDrawing *drawing = map->drawing;
    if (object->stamp) {
        note_solid(drawing, object->stamp->tile);
        return true;
    }
    Vec middle = {0};
    for (int at = 0; at < object->point_count; at++) {
        middle = vec_lerp(middle, object->points[at], 1 / (float)(at + 1));
    }
    for (int index = 0; index < drawing->layer_count; index++) {
        const DrawnLayer *layer = &drawing->layers[index];
        const DrawnCell *cell = has_parallax(&layer->look) ? NULL : cell_under(drawing, layer, middle);
        if (cell && has_edge_at(map, layer, box_around(object->points, object->point_count))) {
            note_solid(drawing, (int)(cell->tile & GID_BITS));
            return true;
        }
    }
    return false;
}
