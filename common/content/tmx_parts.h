/* What the parts of the map reader share. Until a transform places them, positions are Tiled's pixels, y down. */
#pragma once

#include "content/tile_placing.h"
#include "content/tmx.h"

enum { PIXELS_MAX = 1 << 24, TILE_PIXELS_MAX = 8192, COORDINATE_MAX = 2 * LEVEL_EXTENT_MAX };

typedef enum { COLLISION_BY_TILE, COLLISION_SOLID, COLLISION_PLATFORM, COLLISION_NONE } Collision;

typedef struct {
    uint32_t id;
    const char *type;
    const Xml *element, *properties, *shapes;
    const Xml *animation; /* Until it has been read. */
    cpVect size;
    int drawn;        /* 1 more than its index in LevelDrawing.tiles, once it is there. */
    bool prepared;    /* Its shapes are parsed on first use, so those of unused tiles cannot fail. */
    SolidList pieces; /* From the tile's upper left corner. */
} Tile;

typedef struct {
    const Xml *element;
    Tile *tiles; /* Those that the file describes, in order of id. */
    int tile_count;
    Tile plain;       /* Stands for all the others. */
    cpVect offset;    /* Of every tile from where it is put. */
    cpVect alignment; /* The point of a tile object that its x and y name, as shares of its size. */
    bool fills_cell, keeps_aspect;
    const Xml *sheet; /* Its <image>, or NULL for a collection of them. */
    int *drawn;       /* As in Tile, by id, for those that `plain` stands for. */
    size_t drawn_count;
} Tileset;

/* The tilesets of one map or template. */
typedef struct {
    uint32_t first_gids[MAP_TILESETS_MAX];
    Tileset *tilesets[MAP_TILESETS_MAX];
    int count;
} Palette;

typedef struct {
    TmxMap *map;
    Source *source;
    cpVect cell; /* The size of one unit. */
    bool infinite;
    Palette palette;
    Tileset tilesets[MAP_TILESETS_MAX];
    int tileset_count;
    int scenery_object_count;
    int64_t cell_count, piece_count;
    cpBB painted; /* In units. */
} TmxReader;

/* A tile as a gid names it. */
typedef struct {
    Tileset *tileset;
    Tile *tile; /* NULL for an empty cell, and after an error. */
    uint32_t gid, id;
} TileUse;

/* What a layer takes from the groups around it. */
typedef struct {
    cpTransform to_world;
    Collision collision;
    bool is_hidden;
    LayerLook look;
} LayerContext;

static inline bool tmx_ok(const TmxReader *reader) { return !reader->map->forest.failed; }

/* The root, which must be `tag`, of the file that an attribute of `referrer` names. NULL on failure. */
const Xml *tmx_follow(TmxReader *reader, const Xml *referrer, const char *attribute, const char *tag);

/* Tiled 1.9 writes "class" where every other version writes "type". */
const char *tmx_type(const Xml *element, const char *fallback);

/* Where `transform` puts a pixel. Fails at `element` when that is beyond any map. */
Vec tmx_place(const Xml *element, cpTransform transform, cpVect pixel);

void palette_read(TmxReader *reader, const Xml *owner, Palette *palette);
TileUse palette_find(const Palette *palette, const Xml *user, uint32_t gid);
TileUse tileset_find(Tileset *tileset, uint32_t id);
void tileset_check(TmxReader *reader, const Xml *element); /* With the shapes of all its tiles. */
void tileset_free(Tileset *tileset);

/* Adds the tile's collision shapes, flipped, to `solids`. `square` places the unit square that the tile fills. */
void tile_add_shapes(TmxReader *reader, const Xml *user, TileUse use, cpTransform square, Collision collision,
                     SolidList *solids);

/* Adds the solids of a tile in a layer. `corner` is the lower left corner of its cell. */
void tile_paint(TmxReader *reader, const Xml *layer, TileUse use, cpTransform to_world, cpVect corner,
                Collision collision);

/* The `count` gids of `holder`, which is `data` or one of its chunks. Released with free(). */
uint32_t *cells_decode(const Xml *data, const Xml *holder, size_t count);

/* The <object> of a <template>. NULL on failure. */
const Xml *template_object(const Xml *root);

/* Always call object_free after. Without a `palette`, as in a tile's own shapes, it can be no tile or template.
 * A tile object that is not hidden is drawn in `layer`, unless that is NULL. */
MapObject object_read(TmxReader *reader, const Xml *element, const Palette *palette, cpTransform to_world,
                      DrawnLayer *layer);
void object_free(MapObject *object);

/* What a layer or group adds to the look of the group around it. */
LayerLook look_read(const Xml *layer, LayerLook outer);

/* Reads what the map as a whole says of its drawing. */
void drawing_begin(TmxReader *reader);

/* Starts the next layer, which lasts until another is started. NULL when it is not to be drawn. */
DrawnLayer *drawing_add_layer(TmxReader *reader, const Xml *element, LayerContext context);

/* Puts the layer in the order of its drawing, or drops it if it is empty. Accepts NULL. */
void drawing_end_layer(TmxReader *reader, DrawnLayer *layer);

/* `is_ground` tells that the tile stands for something solid. */
void drawing_add_cell(TmxReader *reader, DrawnLayer *layer, TileUse use, int column, int row, bool is_ground);

/* `square` is from the unit square that the tile fills to the layer's pixels. NULL when the tile has no picture. */
TileStamp *drawing_add_stamp(TmxReader *reader, DrawnLayer *layer, TileUse use, cpTransform square);

void drawing_add_image_layer(TmxReader *reader, const Xml *element, LayerContext context);
