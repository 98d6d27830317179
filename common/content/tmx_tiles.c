/* Tilesets, and the solids that their tiles make. */
#include "content/tmx_parts.h"

#include "core/text.h"

#include <stdlib.h>
#include <string.h>

static int by_id(const void *a, const void *b) {
    uint32_t first = ((const Tile *)a)->id;
    uint32_t second = ((const Tile *)b)->id;
    return (first > second) - (first < second);
}

static cpVect read_size(const Xml *element, const char *width, const char *height, cpVect fallback) {
    double x = xml_number(element, width, 0, TILE_PIXELS_MAX, fallback.x);
    double y = xml_number(element, height, 0, TILE_PIXELS_MAX, fallback.y);
    return x >= 1 && y >= 1 ? cpv(x, y) : fallback;
}

static cpVect read_alignment(const Xml *tileset) {
    static const char *const PLACES[] = {"topleft", "top",        "topright", "left",       "center",
                                         "right",   "bottomleft", "bottom",   "bottomright"};
    int place = text_find(xml_text(tileset, "objectalignment", ""), PLACES, COUNT_OF(PLACES));
    div_t grid = div(place, 3);
    return place < 0 ? cpv(0, 1) : cpv(grid.rem / 2.0, grid.quot / 2.0);
}

static void read_tileset(const TmxReader *reader, const Xml *element, Tileset *tileset) {
    const Xml *offset = xml_child(element, "tileoffset");
    tileset->element = element;
    tileset->plain = (Tile){.type = "", .size = read_size(element, "tilewidth", "tileheight", reader->cell)};
    tileset->offset.x = xml_number(offset, "x", -TILE_PIXELS_MAX, TILE_PIXELS_MAX, 0);
    tileset->offset.y = xml_number(offset, "y", -TILE_PIXELS_MAX, TILE_PIXELS_MAX, 0);
    tileset->alignment = read_alignment(element);
    tileset->fills_cell = strcmp(xml_text(element, "tilerendersize", ""), "grid") == 0;
    tileset->keeps_aspect = strcmp(xml_text(element, "fillmode", ""), "preserve-aspect-fit") == 0;
    tileset->sheet = xml_child(element, "image");
    size_t count = 0;
    for (const Xml *tile = xml_child(element, "tile"); tile; tile = xml_next(tile, "tile")) { count++; }
    tileset->tiles = allocate(count, sizeof(Tile));
    for (const Xml *tile = xml_child(element, "tile"); tile; tile = xml_next(tile, "tile")) {
        Tile *entry = &tileset->tiles[tileset->tile_count++];
        entry->id = (uint32_t)xml_integer(tile, "id", 0, GID_BITS, 0);
        entry->element = tile;
        entry->type = tmx_type(tile, "");
        entry->properties = properties_of(tile);
        entry->shapes = xml_child(tile, "objectgroup");
        entry->animation = xml_child(tile, "animation");
        entry->size = read_size(xml_child(tile, "image"), "width", "height", tileset->plain.size);
        entry->size = read_size(tile, "width", "height", entry->size);
    }
    qsort(tileset->tiles, count, sizeof(Tile), by_id);
    for (size_t at = 1; at < count; at++) {
        if (tileset->tiles[at].id != tileset->tiles[at - 1].id) { continue; }
        xml_fail(element, "describes the tile %u twice", tileset->tiles[at].id);
    }
}

void tileset_free(Tileset *tileset) {
    for (int index = 0; index < tileset->tile_count; index++) { free(tileset->tiles[index].pieces.items); }
    free(tileset->tiles);
    free(tileset->drawn);
}

TileUse tileset_find(Tileset *tileset, uint32_t id) {
    Tile *tile = bsearch(&(Tile){.id = id}, tileset->tiles, (size_t)tileset->tile_count, sizeof(Tile), by_id);
    return (TileUse){.tileset = tileset, .tile = tile ? tile : &tileset->plain, .id = id};
}

void palette_read(TmxReader *reader, const Xml *owner, Palette *palette) {
    palette->count = 0;
    for (const Xml *use = xml_child(owner, "tileset"); use && tmx_ok(reader); use = xml_next(use, "tileset")) {
        const Xml *element = xml_text(use, "source", NULL) ? tmx_follow(reader, use, "source", "tileset") : use;
        if (!element) { return; }
        int at = 0;
        while (at < reader->tileset_count && reader->tilesets[at].element != element) { at++; }
        if (at == MAP_TILESETS_MAX || palette->count == MAP_TILESETS_MAX) {
            xml_fail(use, "takes the map over the limit of %d tilesets", MAP_TILESETS_MAX);
            return;
        }
        if (at == reader->tileset_count) { read_tileset(reader, element, &reader->tilesets[reader->tileset_count++]); }
        palette->first_gids[palette->count] = (uint32_t)xml_integer(use, "firstgid", 1, GID_BITS, 1);
        palette->tilesets[palette->count++] = &reader->tilesets[at];
    }
}

TileUse palette_find(const Palette *palette, const Xml *user, uint32_t gid) {
    uint32_t number = gid & GID_BITS;
    if (number == 0) { return (TileUse){0}; }
    Tileset *tileset = NULL;
    uint32_t first = 0;
    for (int index = 0; index < palette->count; index++) {
        if (palette->first_gids[index] > number || palette->first_gids[index] <= first) { continue; }
        first = palette->first_gids[index];
        tileset = palette->tilesets[index];
    }
    if (!tileset) {
        xml_fail(user, "the tile %u is in no tileset", number);
        return (TileUse){0};
    }
    TileUse use = tileset_find(tileset, number - first);
    use.gid = gid;
    return use;
}

/* An ellipse or a capsule collides as its box with the corners cut off. */
static void round_off(MapObject *object) {
    static const float CUT = 0.29F;
    Vec *points = allocate(8, sizeof *points);
    for (int at = 0; at < 8; at++) {
        points[at] = vec_lerp(object->points[at / 2], object->points[(at / 2 + 1) % 4], at % 2 ? 1 - CUT : CUT);
    }
    free(object->points);
    object->points = points;
    object->point_count = 8;
    object->outline = OUTLINE_AREA;
}

static void prepare_pieces(TmxReader *reader, Tile *tile) {
    if (tile->prepared) { return; }
    tile->prepared = true;
    for (const Xml *shape = xml_child(tile->shapes, "object"); shape && tmx_ok(reader);
         shape = xml_next(shape, "object")) {
        MapObject object = object_read(reader, shape, NULL, cpTransformIdentity, NULL);
        bool one_way = strcmp(object.type[0] ? object.type : tile->type, "platform") == 0;
        float slack = DRAWING_SLACK * (float)reader->cell.x;
        if (object.outline == OUTLINE_ROUND) { round_off(&object); }
        const char *fault =
            object.outline == OUTLINE_POINT ? NULL : tmx_add_solids(&object, one_way, slack, &tile->pieces);
        if (fault) { xml_warn(shape, "%s", fault); }
        object_free(&object);
        if (tile->pieces.count > TILE_PIECES_MAX) {
            xml_fail(shape, "takes the tile over the limit of %d convex pieces", TILE_PIECES_MAX);
        }
    }
}

void tileset_check(TmxReader *reader, const Xml *element) {
    Tileset *tileset = &reader->tilesets[reader->tileset_count++];
    read_tileset(reader, element, tileset);
    for (int index = 0; index < tileset->tile_count; index++) { prepare_pieces(reader, &tileset->tiles[index]); }
}

static void add_piece(TmxReader *reader, const Xml *user, Solid piece, cpTransform transform, SolidList *solids) {
    for (int at = 0; at < piece.point_count; at++) {
        piece.points[at] = tmx_place(user, transform, cpv((double)piece.points[at].x, (double)piece.points[at].y));
    }
    solids_add(solids, piece);
    if (++reader->piece_count > MAP_CELLS_MAX || solids->count > UNMERGED_SOLIDS_MAX) {
        xml_fail(user, "the tiles make more than the limit of %d solids; paint plainer walls", LEVEL_SOLIDS_MAX);
    }
}

void tile_add_shapes(TmxReader *reader, const Xml *user, TileUse use, cpTransform square, Collision collision,
                     SolidList *solids) {
    prepare_pieces(reader, use.tile);
    cpTransform flip = tile_flipped(cpTransformScale(1 / use.tile->size.x, 1 / use.tile->size.y), use.gid);
    for (int index = 0; index < use.tile->pieces.count && tmx_ok(reader); index++) {
        Solid piece = use.tile->pieces.items[index];
        if (collision != COLLISION_BY_TILE) { piece.one_way = collision == COLLISION_PLATFORM; }
        add_piece(reader, user, piece, cpTransformMult(square, flip), solids);
    }
}

void tile_paint(TmxReader *reader, const Xml *layer, TileUse use, cpTransform to_world, cpVect corner,
                Collision collision) {
    cpVect size = use.tileset->fills_cell ? reader->cell : use.tile->size;
    cpTransform square =
        cpTransformMult(to_world, tile_square_in_cell(corner, size, use.tile->size, use.tileset->offset,
                                                      use.tileset->keeps_aspect, use.gid));
    tile_add_shapes(reader, layer, use, square, collision, &reader->map->solids);
    if (use.tile->pieces.count > 0) { return; }

    if (collision == COLLISION_BY_TILE && strcmp(use.tile->type, "platform") == 0) { collision = COLLISION_PLATFORM; }
    if (collision == COLLISION_BY_TILE && strcmp(use.tile->type, "solid") != 0) { return; }
    Solid whole = solid_box(vec(0, 0), vec(1, 1));
    whole.one_way = collision == COLLISION_PLATFORM;
    add_piece(reader, layer, whole, square, &reader->map->solids);
}
