#include "view/svg/parts.h"

#include "core/text.h"
#include "view/svg/limits.h"
#include "view/svg/style.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DRAWN SVG_GROUPS " " SVG_SHAPES " use"

/* Illustrator writes a character that an id cannot hold as _x20_, and an underscore as _x5F_. */
static size_t separator_size(const char *text) {
    if (svg_value_is(text, "_x5f_") || svg_value_is(text, "_x20_") || svg_value_is(text, "_x2d_")) { return 5; }
    return *text && strchr(" _-.#", *text);
}

/* The word in any case, with what editors add to tell copies apart: lit_2, lit-5-3, lit_1_, "lit copy 2". */
static bool names(const char *text, const char *word) {
    if (!svg_value_is(text, word)) { return false; }
    text += strspn(text, " \t\r\n") + strlen(word);
    if (*text && separator_size(text) == 0) { return false; }
    for (size_t size = 1; *text && size > 0; text += size) {
        bool is_escaped_digit = strncmp(text, "_x3", 3) == 0 && isdigit((unsigned char)text[3]);
        size = *text == ' ' ? 1 : is_escaped_digit ? 4 : svg_value_is(text, "copy") ? 4 : separator_size(text);
        if (size == 0) { size = strspn(text, "0123456789"); }
    }
    return *text == '\0';
}

static bool has_exact_id(const SvgElement *element, const char *word) {
    const char *id = svg_attribute(element, "id");
    return id && strcmp(id, word) == 0;
}

/* A copy that was renamed keeps an id like its original's, so a label comes before such an id. */
static bool is_named(const SvgElement *element, const char *word) {
    return has_exact_id(element, word) || names(element->label ? element->label : svg_attribute(element, "id"), word);
}

static bool is_in_picture(const SvgElement *element) {
    if (!svg_is(element, DRAWN)) { return false; }
    while (svg_is(element->parent, SVG_GROUPS " defs symbol")) { element = element->parent; }
    return !element->parent;
}

static bool is_hidden(const SvgElement *element) {
    return element && (svg_value_is(element->properties[SVG_DISPLAY], "none") || is_hidden(element->parent));
}

static int pivot_rank(const SvgElement *pivot) {
    return pivot ? 1 + 2 * has_exact_id(pivot, "pivot") + !is_hidden(pivot) : 0;
}

static void mark_holders(SvgElement *element) {
    for (; element && !element->holds_lit; element = element->parent) { element->holds_lit = true; }
}

/* A copy is lit, or left undrawn, as its original is. Returns whether more is lit. */
static bool mark_copies(const SvgTree *tree) {
    bool has_changed = false;
    for (int i = 0; i < tree->count; i++) {
        SvgElement *copy = tree->elements[i];
        if (copy->holds_lit || !svg_is(copy, "use")) { continue; }
        const SvgElement *original = svg_tree_find(tree, svg_attribute(copy, "href"));
        copy->is_pivot |= original && original->is_pivot;
        if (!original || !original->holds_lit || !is_in_picture(copy)) { continue; }
        copy->is_lit = original->is_lit;
        mark_holders(copy);
        has_changed = true;
    }
    return has_changed;
}

const SvgElement *svg_parts_find(SvgTree *tree) {
    const SvgElement *root = tree->elements[0], *pivot = NULL;
    /* Illustrator gives the root the name of a drawing's only layer. */
    bool is_all_lit = is_named(root, "lit");
    for (int i = 1; i < tree->count; i++) {
        SvgElement *element = tree->elements[i];
        bool is_lit = is_named(element, "lit") || (is_all_lit && element->parent == root);
        bool is_pivot = is_named(element, "pivot");
        if (!(is_lit || is_pivot) || !is_in_picture(element)) { continue; }
        element->is_pivot = is_pivot;
        element->is_lit = !is_pivot;
        if (element->is_lit) { mark_holders(element); }
        if (is_pivot && pivot_rank(element) > pivot_rank(pivot)) { pivot = element; }
    }
    for (int depth = 0; depth < SVG_DEPTH_MAX && mark_copies(tree); depth++) {}
    return pivot;
}

typedef struct {
    char *text;
    size_t size, capacity;
    SvgPart part;
} SvgWriter;

static void put_bytes(SvgWriter *writer, const char *bytes, size_t size) {
    if (writer->size + size >= writer->capacity) {
        writer->capacity = 2 * (writer->size + size) + 1;
        writer->text = reallocate(writer->text, writer->capacity, 1);
    }
    memcpy(writer->text + writer->size, bytes, size);
    writer->size += size;
    writer->text[writer->size] = '\0';
}

static void put(SvgWriter *writer, const char *text) { put_bytes(writer, text, strlen(text)); }

static void put_escaped(SvgWriter *writer, const char *text) {
    while (*text) {
        size_t plain = strcspn(text, "<>&\"");
        put_bytes(writer, text, plain);
        text += plain;
        if (!*text) { break; }
        put(writer, *text == '<' ? "&lt;" : *text == '>' ? "&gt;" : *text == '&' ? "&amp;" : "&quot;");
        text++;
    }
}

static void put_attributes(SvgWriter *writer, const SvgElement *element) {
    static const char *const PAGE[] = {"x", "y", "width", "height", "viewBox", "preserveAspectRatio"};
    for (int i = 0; i < element->attribute_count; i++) {
        const SvgAttribute *attribute = &element->attributes[i];
        if (!element->parent && text_find(attribute->name, PAGE, COUNT_OF(PAGE)) >= 0) { continue; }
        put(writer, strcmp(attribute->name, "href") == 0 ? " xlink:" : " ");
        put(writer, attribute->name);
        put(writer, "=\"");
        put_escaped(writer, attribute->value);
        put(writer, "\"");
    }
}

/* Whether the rest of the picture could need it. */
static bool may_be_referred_to(const SvgElement *element) {
    for (const SvgElement *child = element->child; child; child = child->next) {
        if (may_be_referred_to(child)) { return true; }
    }
    return svg_is(element, "style") || svg_attribute(element, "id");
}

static void put_element(SvgWriter *writer, const SvgElement *element, bool takes_all);

/* What belongs to another part goes into <defs>, where it is not drawn but can still be referred to. */
static void put_children(SvgWriter *writer, const SvgElement *element, bool takes_all) {
    for (const SvgElement *child = element->child; child; child = child->next) {
        bool is_other_part = writer->part == SVG_PART_BASE
                                 ? child->is_lit
                                 : !takes_all && !child->holds_lit && svg_is(child, DRAWN) && !svg_is(element, "defs");
        bool child_takes_all = takes_all || child->is_lit || !child->holds_lit;
        if (!is_other_part && !child->is_pivot) {
            put_element(writer, child, child_takes_all);
        } else if (may_be_referred_to(child) && !svg_is(element, "switch")) {
            put(writer, "<defs>");
            put_element(writer, child, true);
            put(writer, "</defs>");
        }
    }
}

static void put_element(SvgWriter *writer, const SvgElement *element, bool takes_all) {
    if (element->text) {
        put_escaped(writer, element->text);
        return;
    }
    put(writer, "<");
    put(writer, element->tag);
    put_attributes(writer, element);
    put(writer, ">");
    put_children(writer, element, takes_all);
    put(writer, "</");
    put(writer, element->tag);
    put(writer, ">");
}

char *svg_parts_write(const SvgTree *tree, SvgPage page, SvgPart part) {
    SvgWriter writer = {.part = part};
    put(&writer, line_of("<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
                         "width=\"%.9g\" height=\"%.9g\" viewBox=\"%.9g %.9g %.9g %.9g\" preserveAspectRatio=\"none\"",
                         (double)page.size.x, (double)page.size.y, (double)page.box.x, (double)page.box.y,
                         (double)page.box.width, (double)page.box.height)
                     .text);
    put_attributes(&writer, tree->elements[0]);
    put(&writer, ">");
    put_children(&writer, tree->elements[0], false);
    put(&writer, "</svg>");
    return writer.text;
}
