#include "content/plain_svg.h"

#include "core/text.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

enum { NESTING_MAX = 100 }; /* SDL_image has room for 128 open groups. */
enum { SHEET_SIZE = 8192 };

static const char *const SHAPES[] = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"};
static const char *const GROUPS[] = {"g", "a"};
static const char *const DEFINITIONS[] = {"linearGradient", "radialGradient", "stop", "style"};

/* Each is named where it is used: as an element, or as a property that is not "none". */
static const char *const UNKNOWN_ELEMENTS[] = {"use", "text", "image", "svg", "switch", "pattern", "foreignObject"};
static const char *const UNKNOWN_PROPERTIES[] = {"clip-path",    "mask",         "filter",     "marker",
                                                 "marker-start", "marker-mid",   "marker-end", "mix-blend-mode",
                                                 "paint-order",  "vector-effect"};

typedef struct {
    char *text;
    size_t size;
    int width, height;
    int depth;
    int hidden_depth; /* Of the outermost open element that draws nothing, or 0. */
    int faded_depth;  /* Of the outermost open group that has an opacity, or 0. */
    int faded_shapes;
    bool is_in_style;
    char sheet[SHEET_SIZE]; /* As much of the styles as is searched. */
    char left_out[256];
} SvgCopy;

#define IS_AMONG(name, names) (text_find(name, names, COUNT_OF(names)) >= 0)

static void put(SvgCopy *copy, const char *text) {
    size_t size = strlen(text);
    memcpy(copy->text + copy->size, text, size + 1);
    copy->size += size;
}

/* SDL_image knows no entities, and nothing that it reads needs these. */
static void put_plain(SvgCopy *copy, const char *text, size_t size) {
    for (const char *end = text + size; text < end; text++) {
        copy->text[copy->size++] = (char)(strchr("<>\"", *text) ? ' ' : *text);
    }
}

static void leave_out(SvgCopy *copy, const char *feature) {
    if (strstr(copy->left_out, feature)) { return; }
    text_copy(copy->left_out, sizeof copy->left_out,
              line_of("%s%s%s", copy->left_out, copy->left_out[0] ? ", " : "", feature).text);
}

static bool is_default(const char *value) {
    value += strspn(value, ": ");
    return strncmp(value, "none", 4) == 0 || strncmp(value, "normal", 6) == 0;
}

static void note_properties(SvgCopy *copy, const char *name, const char *value) {
    for (size_t index = 0; index < COUNT_OF(UNKNOWN_PROPERTIES); index++) {
        const char *property = UNKNOWN_PROPERTIES[index];
        const char *declared = strcmp(name, "style") == 0 ? strstr(value, line_of("%s:", property).text) : NULL;
        if (declared ? !is_default(declared + strlen(property)) : strcmp(name, property) == 0 && !is_default(value)) {
            leave_out(copy, property);
        }
    }
}

static const char *tag_in_copy(const SvgCopy *copy, const char *tag) {
    if (copy->depth == 1 || IS_AMONG(tag, DEFINITIONS)) { return tag; }
    if (copy->hidden_depth) { return NULL; }
    return IS_AMONG(tag, GROUPS) ? "g" : IS_AMONG(tag, SHAPES) ? tag : NULL;
}

static bool is_undisplayed(const char **attributes) {
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], "display") == 0 && strcmp(attributes[1], "none") == 0) { return true; }
        if (strcmp(attributes[0], "style") == 0 && strstr(attributes[1], "display:none")) { return true; }
    }
    return false;
}

static bool is_below_one(const char *opacity) {
    char *end;
    double number = strtod(opacity, &end);
    return end != opacity && number < (*end == '%' ? 100 : 1);
}

/* Within the declarations that `style` begins with. */
static bool declares_opacity(const char *style) {
    static const char NAME[] = "opacity";
    const char *end = style + strcspn(style, "}");
    for (const char *at = style; (at = strstr(at, NAME)) && at < end; at++) {
        const char *value = at + strlen(NAME);
        if ((at == style || at[-1] != '-') && is_below_one(value + strspn(value, ": "))) { return true; }
    }
    return false;
}

/* The first for that class, or NULL. */
static const char *find_rule(const SvgCopy *copy, const char *class) {
    Line selector = line_of(".%s", class);
    for (const char *at = copy->sheet; (at = strstr(at, selector.text)); at++) {
        if (strspn(at + strlen(selector.text), " ,{") > 0) { return at; }
    }
    return NULL;
}

static bool is_faded(const SvgCopy *copy, const char **attributes) {
    bool is = false;
    for (; *attributes; attributes += 2) {
        const char *name = attributes[0], *value = attributes[1];
        const char *rule = strcmp(name, "class") == 0 ? find_rule(copy, value) : NULL;
        is |= strcmp(name, "opacity") == 0 && is_below_one(value);
        is |= strcmp(name, "style") == 0 && declares_opacity(value);
        is |= rule && declares_opacity(rule);
    }
    return is;
}

/* SDL_image fades each shape by itself, so those of one group show through one another. */
static void note_group_opacity(SvgCopy *copy, const char *tag, const char **attributes) {
    if (!copy->faded_depth && IS_AMONG(tag, GROUPS) && is_faded(copy, attributes)) {
        copy->faded_depth = copy->depth;
        copy->faded_shapes = 0;
    }
    if (copy->faded_depth && IS_AMONG(tag, SHAPES) && ++copy->faded_shapes == 2) {
        leave_out(copy, "a group's opacity as a whole");
    }
}

static void start_element(void *context, const char *tag, const char **attributes) {
    SvgCopy *copy = context;
    copy->is_in_style = strcmp(tag, "style") == 0;
    bool is_root = ++copy->depth == 1, is_shown = !copy->hidden_depth && !is_undisplayed(attributes);
    if (!is_root && (is_shown || strcmp(tag, "pattern") == 0) && IS_AMONG(tag, UNKNOWN_ELEMENTS)) {
        leave_out(copy, line_of("<%s>", tag).text);
    }
    if (is_shown && copy->depth > NESTING_MAX) { leave_out(copy, "deeply nested groups"); }
    if (!copy->hidden_depth && (!is_shown || !tag_in_copy(copy, tag) || copy->depth > NESTING_MAX)) {
        copy->hidden_depth = copy->depth;
    }
    const char *copied = tag_in_copy(copy, tag);
    if (!copied) { return; }
    note_group_opacity(copy, copied, attributes);
    put(copy, line_of("<%s", copied).text);
    for (; *attributes; attributes += 2) {
        const char *name = attributes[0], *value = attributes[1];
        note_properties(copy, name, value);
        if (is_root && (strcmp(name, "width") == 0 || strcmp(name, "height") == 0)) { continue; }
        put(copy, " ");
        put(copy, name);
        put(copy, "=\"");
        put_plain(copy, value, strlen(value));
        put(copy, "\"");
    }
    put(copy, is_root ? line_of(" width=\"%d\" height=\"%d\">", copy->width, copy->height).text : ">");
}

static void end_element(void *context, const char *tag) {
    SvgCopy *copy = context;
    if (tag_in_copy(copy, tag)) { put(copy, line_of("</%s>", tag_in_copy(copy, tag)).text); }
    if (copy->faded_depth == copy->depth) { copy->faded_depth = 0; }
    if (copy->hidden_depth == copy->depth--) { copy->hidden_depth = 0; }
    copy->is_in_style = false;
}

static void take_text(void *context, const char *text, int size) {
    SvgCopy *copy = context;
    if (!copy->is_in_style) { return; }
    put_plain(copy, text, (size_t)size);
    note_properties(copy, "style", copy->text + copy->size - size);
    size_t used = strlen(copy->sheet);
    text_copy_bytes(copy->sheet + used, sizeof copy->sheet - used, text, (size_t)size);
}

PlainSvg plain_svg_of(const char *document, int width, int height) {
    /* Only "<a/>" grows, to "<a></a>", and the root's size. */
    SvgCopy copy = {.text = allocate(2 * strlen(document) + sizeof(Line), 1), .width = width, .height = height};
    XML_Parser parser = XML_ParserCreate("UTF-8");
    XML_SetUserData(parser, &copy);
    XML_SetElementHandler(parser, start_element, end_element);
    XML_SetCharacterDataHandler(parser, take_text);
    XML_Parse(parser, document, (int)strlen(document), XML_TRUE);
    XML_ParserFree(parser);
    PlainSvg plain = {.text = copy.text, .size = copy.size};
    text_copy(plain.left_out, sizeof plain.left_out, copy.left_out);
    return plain;
}
