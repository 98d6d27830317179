/* A Tiled map, with Tiled's own notions resolved: encodings, tilesets, templates, groups, flips and rotation.
 * What is left is painted solids and a flat list of objects, in units, with y up and the lower left corner at 0, 0. */
#pragma once

#include "content/level.h"
#include "content/xml.h"
#include "geometry/solids.h"

enum {
    MAP_OBJECTS_MAX = 4096,
    MAP_CELLS_MAX = 1 << 22, /* Of all its tile layers together. */
    MAP_TILESETS_MAX = 64,
    MAP_PROPERTIES_MAX = 64, /* Of any one thing. */
    TILE_PIECES_MAX = 32,
    UNMERGED_SOLIDS_MAX = 8 * LEVEL_SOLIDS_MAX,
    TEMPLATE_SIZE_MAX = 16 << 10,
};

/* Lists of custom properties, where an earlier one wins: a thing's own, its template's and its tile's. */
typedef struct {
    const Xml *lists[3];
} Properties;

typedef enum { OUTLINE_AREA, OUTLINE_POINT, OUTLINE_LINE, OUTLINE_ROUND, OUTLINE_TEXT } ObjectOutline;

typedef struct {
    const Xml *element; /* Where to report errors. */
    const char *type, *name;
    Properties properties;
    ObjectOutline outline;
    Vec *points; /* At least one. Anything round has the corners of its box. */
    int point_count;
    bool is_tile;
    SolidList tile_solids; /* A tile object's collision shapes, placed. */
    bool is_hidden;        /* In Tiled: itself or its layer. */
    TileStamp *stamp;      /* How a tile object is drawn, or NULL. */
} MapObject;

typedef struct {
    XmlForest forest;
    const Xml *root;
    Properties properties;
    Vec size;
    SolidList solids;
    MapObject *objects;
    int object_count;
    bool is_foreign;       /* Nothing in its properties says that it was made for this game. */
    bool is_drawn;         /* Maps of version 1 that have scenery show only their solids. */
    LevelDrawing *drawing; /* The level's. */
} TmxMap;

/* Fills the level's drawing and warnings. Always call tmx_free after.
 * Errors of the caller's own go through xml_fail, and show in forest.failed. */
bool tmx_read(TmxMap *map, Source *source, const SourceFile *file, Level *level, Error *error);
void tmx_free(TmxMap *map);

/* Reads the tileset or template of that name as a map that used it would, and logs its warnings. */
bool tmx_check_part(Source *source, const char *name, Error *error);

/* Adds an object's area to `solids`. Returns NULL, or why it has none. */
const char *tmx_add_solids(const MapObject *object, bool one_way, float slack, SolidList *solids);

/* Whether the map's own pictures show where this solid object is: it is a tile, or tiles are painted in its shape. */
bool tmx_pictures_show(TmxMap *map, const MapObject *object);

/* The <properties> of `owner`, or NULL. */
const Xml *properties_of(const Xml *owner);

/* The <property> of that name, or NULL. */
const Xml *property_find(const Properties *properties, const char *name);

const char *property_text(const Properties *properties, const char *name, const char *fallback);
int property_int(const Properties *properties, const char *name, int min, int max, int fallback);
float property_float(const Properties *properties, const char *name, float min, float max, float fallback);
bool property_flag(const Properties *properties, const char *name);
int property_choice(const Properties *properties, const char *name, const char *const *choices, size_t count,
                    int fallback);

/* In a foreign map, a property of a name that we use may be the other game's. Unless its value `is_ours`, this warns of
 * it and returns false. */
bool property_counts(const TmxMap *map, const Properties *properties, const char *name, bool is_ours);
bool property_is_int(const Properties *properties, const char *name, int min, int max);

/* Warns of any property that is not among `known`, which ends in NULL. A tile's may be for another game, and pass. */
void properties_allow(const Properties *properties, const char *const *known);
