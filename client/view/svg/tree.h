/* An SVG file as a tree of elements in UTF-8, without what draws nothing: editors' own data, scripts and animation. */
#pragma once

#include "platform/files.h"

/* The properties that bear on a picture's parts and cost. Those from SVG_FILL on are inherited. */
typedef enum {
    SVG_DISPLAY,
    SVG_OPACITY,
    SVG_BLEND_MODE,
    SVG_FILTER,
    SVG_MASK,
    SVG_CLIP_PATH,
    SVG_FILL,
    SVG_STROKE,
    SVG_STROKE_WIDTH,
    SVG_DASHES,
    SVG_MARKER,
    SVG_MARKER_START,
    SVG_MARKER_MID,
    SVG_MARKER_END,
    SVG_PROPERTY_COUNT
} SvgProperty;

typedef struct {
    char *name, *value;
} SvgAttribute;

typedef struct SvgElement SvgElement;

/* Character data is an element too, with an empty tag. */
struct SvgElement {
    char *tag, *text;
    char *label; /* Its name in the editor's list of layers, if the file has that apart from the id. */
    SvgAttribute *attributes;
    int attribute_count;
    int line;
    size_t size; /* Of its attributes but a link, in bytes. */
    SvgElement *parent, *child, *next;

    /* From svg_style_resolve. Each is NULL, or points into a longer text and ends at ';' or '}' at the latest. */
    const char *properties[SVG_PROPERTY_COUNT];
    double image_work;                /* Of drawing its embedded image once. */
    bool is_being_measured;           /* Ends a circle of references. */
    bool is_lit, holds_lit, is_pivot; /* From svg_parts_find. */
};

typedef struct {
    const char *id;
    int order;
    SvgElement *element;
} SvgId;

typedef struct {
    SvgElement **elements; /* In the file's order; the first is the root. */
    int count;
    SvgId *ids; /* Sorted. */
    int id_count;
    bool editor_shows_pixels; /* Inkscape's rulers and fields were in pixels. */
} SvgTree;

/* The error gives the line and the cause. Call svg_tree_release even when it fails. */
bool svg_tree_parse(SvgTree *tree, Bytes file, Error *error);
void svg_tree_release(SvgTree *tree);

/* `tags` is a list with a space between each two. */
bool svg_is(const SvgElement *element, const char *tags);

/* NULL without it. A link is called "href", whatever its prefix was. */
const char *svg_attribute(const SvgElement *element, const char *name);

/* What "#id" or "url(#id)" names. NULL if it names nothing, or is NULL. */
SvgElement *svg_tree_find(const SvgTree *tree, const char *reference);

#define SVG_GROUPS "svg g a switch"
#define SVG_SHAPES "path rect circle ellipse line polyline polygon text image"

/* In any case. */
bool svg_begins_with(const char *text, const char *word);
