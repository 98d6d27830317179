#include "view/svg/style.h"

#include "view/svg/limits.h"

#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n"

static const char *const NAMES[SVG_PROPERTY_COUNT] = {
    [SVG_DISPLAY] = "display",
    [SVG_OPACITY] = "opacity",
    [SVG_BLEND_MODE] = "mix-blend-mode",
    [SVG_FILTER] = "filter",
    [SVG_MASK] = "mask",
    [SVG_CLIP_PATH] = "clip-path",
    [SVG_FILL] = "fill",
    [SVG_STROKE] = "stroke",
    [SVG_STROKE_WIDTH] = "stroke-width",
    [SVG_DASHES] = "stroke-dasharray",
    [SVG_MARKER] = "marker",
    [SVG_MARKER_START] = "marker-start",
    [SVG_MARKER_MID] = "marker-mid",
    [SVG_MARKER_END] = "marker-end",
};

bool svg_value_is(const char *value, const char *word) {
    return value && svg_begins_with(value + strspn(value, BLANKS), word);
}

/* Returns where they end: at '}', or the end of the text. */
static const char *read_declarations(const char *at, const char **properties) {
    for (; *(at += strspn(at, BLANKS ";")) && *at != '}'; at += strcspn(at, ";}")) {
        size_t length = strcspn(at, BLANKS ":;}");
        const char *colon = at + length + strspn(at + length, BLANKS);
        for (int i = 0; *colon == ':' && i < SVG_PROPERTY_COUNT; i++) {
            if (strlen(NAMES[i]) == length && svg_value_is(at, NAMES[i])) { properties[i] = colon + 1; }
        }
    }
    return at;
}

static bool has_word(const char *words, const char *word, size_t length) {
    while (words && *(words += strspn(words, BLANKS))) {
        size_t size = strcspn(words, BLANKS);
        if (size == length && memcmp(words, word, length) == 0) { return true; }
        words += size;
    }
    return false;
}

static void apply_rule(SvgTree *tree, const char *selector, const char *end, const char *const *properties) {
    while (end > selector && strchr(BLANKS, end[-1])) { end--; }
    const char *name = end;
    while (name > selector && !strchr(BLANKS ".#>+~", name[-1])) { name--; }
    int kind = name > selector ? name[-1] : ' ';
    size_t length = strcspn(name, BLANKS "*[:,{");
    for (int i = 0; i < tree->count; i++) {
        SvgElement *element = tree->elements[i];
        const char *own =
            kind == '.' || kind == '#' ? svg_attribute(element, kind == '.' ? "class" : "id") : element->tag;
        if (length > 0 && !has_word(own, name, length)) { continue; }
        for (int at = 0; at < SVG_PROPERTY_COUNT; at++) {
            if (properties[at]) { element->properties[at] = properties[at]; }
        }
    }
}

static void blank_comments(char *sheet) {
    for (char *end; (sheet = strstr(sheet, "/*")) && (end = strstr(sheet + 2, "*/"));) {
        memset(sheet, ' ', (size_t)(end + 2 - sheet));
    }
}

/* `selectors_left` is what the limit still allows. */
static bool apply_sheet(SvgTree *tree, const char *at, int *selectors_left) {
    for (const char *block; (block = strchr(at, '{'));) {
        const char *properties[SVG_PROPERTY_COUNT] = {0};
        const char *end = read_declarations(block + 1, properties);
        for (; at < block; at += strcspn(at, ",{") + 1) {
            if (--*selectors_left < 0) { return false; }
            apply_rule(tree, at, at + strcspn(at, ",{"), properties);
        }
        at = end + (*end == '}');
    }
    return true;
}

bool svg_style_resolve(SvgTree *tree, Error *error) {
    for (int i = 0; i < tree->count; i++) {
        for (int at = 0; at < SVG_PROPERTY_COUNT; at++) {
            tree->elements[i]->properties[at] = svg_attribute(tree->elements[i], NAMES[at]);
        }
    }
    int selectors_left = SVG_STYLE_MATCHES_MAX / tree->count;
    for (int i = 0; i < tree->count; i++) {
        SvgElement *element = tree->elements[i];
        if (!element->text || !svg_is(element->parent, "style")) { continue; }
        blank_comments(element->text);
        if (!apply_sheet(tree, element->text, &selectors_left)) {
            return error_set(error, "line %d: its style rules times its elements are over the limit of %d",
                             element->line, SVG_STYLE_MATCHES_MAX);
        }
    }
    for (int i = 0; i < tree->count; i++) {
        const char *style = svg_attribute(tree->elements[i], "style");
        if (style) { read_declarations(style, tree->elements[i]->properties); }
    }
    return true;
}
