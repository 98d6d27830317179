#include "content/tmx_json.h"

#include "core/text.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char text[32];
} Digits;

/* An element, and where its next child goes. */
typedef struct {
    XmlForest *forest;
    const SourceFile *file;
    Xml *element; /* NULL above the root, and after an error. */
    Xml **link;
    int depth;
} Branch;

/* Members that hold other things, and the tags of those. A layer's tag goes by its type. */
static const struct {
    const char *key, *tag;
    bool is_list;
} CHILDREN[] = {
    {"tilesets", "tileset", true},       {"tileset", "tileset", false},         {"layers", NULL, true},
    {"objects", "object", true},         {"object", "object", false},           {"tiles", "tile", true},
    {"tileoffset", "tileoffset", false}, {"objectgroup", "objectgroup", false},
};

static const char *const NO_ATTRIBUTES[] = {NULL};

/* NULL for a list, an object or null. */
static const char *scalar_text(const json_t *value, Digits *digits) {
    if (json_is_boolean(value)) { return json_is_true(value) ? "1" : "0"; }
    if (!json_is_number(value)) { return json_string_value(value); }
    snprintf(digits->text, sizeof digits->text, "%.15g", json_number_value(value));
    return digits->text;
}

static const char *text_at(const json_t *object, const char *key, Digits *digits) {
    const char *text = scalar_text(json_object_get(object, key), digits);
    return text ? text : "";
}

static Branch add(Branch *parent, const char *tag, const char *const *attributes, const char *key, int index) {
    Branch branch = {.forest = parent->forest, .file = parent->file, .depth = parent->depth + 1};
    if (parent->forest->failed) { return branch; }
    if (parent->depth == XML_DEPTH_MAX) {
        xml_fail(parent->element, XML_DEPTH_RULE);
        return branch;
    }
    Xml *element = xml_create(parent->forest, parent->file, tag, attributes);
    branch.element = element ? element : xml_create(parent->forest, parent->file, tag, NO_ATTRIBUTES);
    branch.element->parent = parent->element;
    branch.element->key = key;
    branch.element->line = index;
    branch.link = &branch.element->child;
    *parent->link = branch.element;
    parent->link = &branch.element->next;
    if (!element) { xml_fail(branch.element, XML_TAG_RULE); }
    return branch;
}

/* Its attributes are the object's plain members. */
static Branch add_object(Branch *parent, const char *tag, json_t *object, const char *key, int index) {
    const char *attributes[2 * (XML_ATTRIBUTES_MAX + 1) + 1] = {0};
    Digits digits[XML_ATTRIBUTES_MAX + 1];
    size_t count = 0;
    const char *name;
    json_t *value;
    json_object_foreach(object, name, value) {
        const char *text = count <= XML_ATTRIBUTES_MAX ? scalar_text(value, &digits[count]) : NULL;
        if (!text || !name[0] || strcmp(name, "data") == 0) { continue; }
        attributes[2 * count] = name;
        attributes[2 * count++ + 1] = text;
    }
    Branch branch = add(parent, tag, attributes, key, index);
    if (!json_is_object(object)) { xml_fail(branch.element, "must be an object, in { }"); }
    return branch;
}

/* NULL, after an error, if it is there but is no list. */
static json_t *list_at(const Branch *branch, const json_t *object, const char *key) {
    json_t *list = json_object_get(object, key);
    if (list && !json_is_array(list) && !json_is_null(list)) {
        xml_fail(branch->element, "%s must be a list, in [ ]", key);
    }
    return json_is_array(list) ? list : NULL;
}

static void append_text(Xml *element, size_t *capacity, const char *text) {
    size_t length = strlen(text);
    if (element->text_length + length >= *capacity) {
        *capacity = 2 * (element->text_length + length + 1);
        element->text = reallocate(element->text, *capacity, 1);
    }
    memcpy(element->text + element->text_length, text, length + 1);
    element->text_length += length;
}

/* Base64 is kept, and a list is written out as CSV. */
static void set_cells(Xml *holder, const json_t *data) {
    size_t capacity = 0;
    if (!holder) { return; }
    if (json_is_string(data)) { append_text(holder, &capacity, json_string_value(data)); }
    for (size_t at = 0; at < json_array_size(data); at++) {
        const json_t *cell = json_array_get(data, at);
        double gid = json_number_value(cell);
        bool is_gid = json_is_number(cell) && gid >= 0 && gid <= UINT32_MAX && gid == (uint32_t)gid;
        Digits digits = {"?,"};
        if (is_gid) { snprintf(digits.text, sizeof digits.text, "%lu,", (unsigned long)gid); }
        append_text(holder, &capacity, digits.text);
    }
}

static void add_cells(Branch *layer, const json_t *json) {
    const char *encoding = xml_text(layer->element, "encoding", "csv");
    const char *compression = xml_text(layer->element, "compression", "");
    Branch data =
        add(layer, "data", (const char *const[]){"encoding", encoding, "compression", compression, NULL}, "", -1);
    set_cells(data.element, json_object_get(json, "data"));
    json_t *chunks = list_at(layer, json, "chunks");
    for (size_t at = 0; at < json_array_size(chunks); at++) {
        json_t *chunk = json_array_get(chunks, at);
        set_cells(add_object(&data, "chunk", chunk, "chunks", (int)at).element, json_object_get(chunk, "data"));
    }
}

static void add_property(Branch *list, const char *name, const json_t *value, int index) {
    Digits digits;
    const char *text = scalar_text(value, &digits);
    if (json_is_boolean(value)) { text = json_is_true(value) ? "true" : "false"; }
    Xml *property = add(list, "property", (const char *const[]){"name", name, NULL}, "properties", index).element;
    if (property && text) { append_text(property, &(size_t){0}, text); }
}

/* Before Tiled 1.2 they were an object, by name. */
static void add_properties(Branch *owner, json_t *properties) {
    Branch list = add(owner, "properties", NO_ATTRIBUTES, "", -1);
    for (size_t at = 0; at < json_array_size(properties); at++) {
        const json_t *property = json_array_get(properties, at);
        add_property(&list, text_at(property, "name", &(Digits){0}), json_object_get(property, "value"), (int)at);
    }
    const char *name;
    json_t *value;
    json_object_foreach(properties, name, value) { add_property(&list, name, value, -1); }
}

static void add_image(Branch *owner) {
    const Xml *of = owner->element;
    const char *const attributes[] = {
        "source", xml_text(of, "image", ""),       "trans",  xml_text(of, "transparentcolor", ""),
        "width",  xml_text(of, "imagewidth", "0"), "height", xml_text(of, "imageheight", "0"),
        NULL};
    add(owner, "image", attributes, "image", -1);
}

static void add_points(Branch *object, const char *tag, const json_t *points) {
    Xml joined = {0};
    size_t capacity = 0;
    append_text(&joined, &capacity, "");
    for (size_t at = 0; at < json_array_size(points); at++) {
        const json_t *point = json_array_get(points, at);
        Digits x;
        Digits y;
        append_text(&joined, &capacity, line_of("%s,%s ", text_at(point, "x", &x), text_at(point, "y", &y)).text);
    }
    add(object, tag, (const char *const[]){"points", joined.text, NULL}, tag, -1);
    free(joined.text);
}

static void add_shape(Branch *object, const json_t *json) {
    static const char *const SHAPES[] = {"polygon", "polyline", "point", "ellipse", "capsule", "text"};
    for (size_t at = 0; at < COUNT_OF(SHAPES); at++) {
        const json_t *shape = json_object_get(json, SHAPES[at]);
        if (json_is_array(shape)) {
            add_points(object, SHAPES[at], shape);
        } else if (shape && !json_is_false(shape) && !json_is_null(shape)) {
            add(object, SHAPES[at], NO_ATTRIBUTES, SHAPES[at], -1);
        }
    }
}

static void add_animation(Branch *tile, json_t *frames) {
    Branch animation = add(tile, "animation", NO_ATTRIBUTES, "", -1);
    for (size_t at = 0; at < json_array_size(frames); at++) {
        add_object(&animation, "frame", json_array_get(frames, at), "animation", (int)at);
    }
}

/* Before Tiled 1.2 a tileset's tiles were an object, by id. */
static void list_old_tiles(json_t *tileset) {
    json_t *tiles = json_object_get(tileset, "tiles");
    if (!json_is_object(tiles)) { return; }
    json_t *list = json_array();
    const char *id;
    json_t *tile;
    json_object_foreach(tiles, id, tile) {
        json_object_set_new(tile, "id", json_string(id));
        json_array_append(list, tile);
    }
    json_object_set_new(tileset, "tiles", list);
}

static const char *tag_of_layer(const json_t *layer) {
    static const char *const TYPES[] = {"tilelayer", "objectgroup", "imagelayer", "group"};
    int type = text_find(text_at(layer, "type", &(Digits){0}), TYPES, COUNT_OF(TYPES));
    return type < 0 ? "unknown" : type == 0 ? "layer" : TYPES[type];
}

static void add_tree(Branch *parent, const char *tag, json_t *json, const char *key, int index) {
    Branch branch = add_object(parent, tag ? tag : tag_of_layer(json), json, key, index);
    if (branch.forest->failed) { return; }
    if (xml_is(branch.element, "unknown")) { xml_warn(branch.element, "the layer has no type that is known"); }
    if (xml_is(branch.element, "layer")) { add_cells(&branch, json); }
    if (xml_is(branch.element, "object")) { add_shape(&branch, json); }
    if (xml_is(branch.element, "tileset")) { list_old_tiles(json); }
    if (json_object_get(json, "properties")) { add_properties(&branch, json_object_get(json, "properties")); }
    if (json_object_get(json, "image")) { add_image(&branch); }
    if (json_object_get(json, "animation")) { add_animation(&branch, list_at(&branch, json, "animation")); }
    for (size_t kind = 0; kind < COUNT_OF(CHILDREN); kind++) {
        const char *member = CHILDREN[kind].key;
        json_t *child = CHILDREN[kind].is_list ? list_at(&branch, json, member) : json_object_get(json, member);
        if (!CHILDREN[kind].is_list && child) { add_tree(&branch, CHILDREN[kind].tag, child, member, -1); }
        for (size_t at = 0; CHILDREN[kind].is_list && at < json_array_size(child); at++) {
            add_tree(&branch, CHILDREN[kind].tag, json_array_get(child, at), member, (int)at);
        }
    }
}

static bool build_from_json(XmlForest *forest, const SourceFile *file, Bytes text, Xml **root) {
    json_error_t fault;
    json_t *json = json_loadb((const char *)text.data, text.size, JSON_REJECT_DUPLICATES, &fault);
    if (!json) {
        forest->failed = true;
        return error_set(forest->error, "%s:%d: %s", file->label, fault.line,
                         json_error_code(&fault) == json_error_invalid_utf8
                             ? "is not UTF-8 text; save it with the encoding UTF-8"
                             : fault.text);
    }
    const char *tag = json_object_get(json, "layers")   ? "map"
                      : json_object_get(json, "object") ? "template"
                                                        : "tileset";
    add_tree(&(Branch){.forest = forest, .file = file, .link = root}, tag, json, "", -1);
    json_decref(json);
    return !forest->failed;
}

static bool has_json_ending(const char *name) {
    static const char *const ENDINGS[] = {".tmj", ".tsj", ".tj", ".json"};
    const char *ending = strrchr(name, '.');
    return ending && text_find(ending, ENDINGS, COUNT_OF(ENDINGS)) >= 0;
}

bool tmx_build_either(XmlForest *forest, const SourceFile *file, Xml **root) {
    char *converted = text_from_utf16(file->bytes.data, file->bytes.size);
    Bytes text = converted ? (Bytes){(uint8_t *)converted, strlen(converted)} : file->bytes;
    char first = (char)text.data[strspn((const char *)text.data, " \t\r\n")];
    bool is_json = first == '{' || (first != '<' && has_json_ending(file->name.text));
    bool ok = is_json ? build_from_json(forest, file, text, root) : xml_build(forest, file, root);
    free(converted);
    return ok;
}
