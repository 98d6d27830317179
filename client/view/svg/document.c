#include "view/svg/document.h"

#include "view/svg/embedded.h"
#include "view/svg/page.h"
#include "view/svg/parts.h"
#include "view/svg/style.h"

#include <stdlib.h>
#include <string.h>

enum { EMBEDDING_DEPTH_MAX = 2, IMAGE_PIXEL_WORK = 2 };

/* One file, with all that is embedded in it. */
typedef struct {
    int depth;
    double embedded_pixels, embedded_work;
    int linking_line; /* Of the first image that is another file, or 0. */
    Error *error;
} SvgLoad;

static bool prepare(SvgLoad *load, Bytes file, SvgDocuments *out);

void svg_documents_release(SvgDocuments *documents) {
    free(documents->base);
    free(documents->lit);
}

/* The address to put in its place, or NULL after an error. */
static char *check_embedded_svg(SvgLoad *load, Bytes bytes, SvgElement *element) {
    SvgDocuments inner = {0};
    char *address = NULL;
    if (++load->depth <= EMBEDDING_DEPTH_MAX && prepare(load, bytes, &inner)) {
        double pixels = (double)(inner.bounds.width * inner.bounds.height);
        load->embedded_pixels += pixels;
        load->embedded_work += inner.work;
        element->image_work = inner.work + pixels * IMAGE_PIXEL_WORK;
        address = embedded_encode("image/svg+xml", (Bytes){(uint8_t *)inner.base, strlen(inner.base)});
    } else if (load->depth > EMBEDDING_DEPTH_MAX) {
        error_set(load->error, "is over the limit of %d SVG files inside one another", EMBEDDING_DEPTH_MAX + 1);
    }
    load->depth--;
    svg_documents_release(&inner);
    return address;
}

static bool check_embedded_image(SvgLoad *load, SvgElement *element, SvgAttribute *link) {
    Bytes bytes;
    bool is_whole = embedded_decode(link->value, &bytes);
    EmbeddedHeader header = embedded_read_header(bytes);
    char *address = NULL;
    if (is_whole && header.type) {
        load->embedded_pixels += header.pixels;
        element->image_work = header.pixels * IMAGE_PIXEL_WORK;
        address = embedded_encode(header.type, bytes);
    } else if (is_whole && svg_value_is(link->value, "data:image/svg")) {
        address = check_embedded_svg(load, bytes, element);
    } else {
        error_set(load->error, "is damaged, or not a PNG, JPEG, GIF, BMP or SVG");
    }
    free(bytes.data);
    if (!address) {
        return error_set(load->error, "line %d: the embedded image: %s", element->line, load->error->text);
    }
    free(link->value);
    link->value = address;
    if (load->embedded_pixels > SVG_EMBEDDED_PIXELS_MAX) {
        return error_set(load->error, "line %d: is over the limit of %d pixels of embedded images", element->line,
                         SVG_EMBEDDED_PIXELS_MAX);
    }
    return load->embedded_work <= SVG_WORK_MAX ||
           error_set(load->error, "line %d: is over the limit of %d steps of drawing", element->line, SVG_WORK_MAX);
}

/* Through a style, "data:" could bring in a sheet or a drawing that was never measured. */
static void disable_data_addresses(char *style) {
    for (; style && *style; style++) {
        if ((*style == 'd' || *style == 'D') && svg_value_is(style, "data:")) { *style = 'x'; }
    }
}

/* Leaves only links within the file, and embedded images that are within the limits. */
static bool check_links(SvgLoad *load, const SvgTree *tree) {
    for (int i = 0; i < tree->count; i++) {
        SvgElement *element = tree->elements[i];
        if (svg_is(element->parent, "style")) { disable_data_addresses(element->text); }
        for (int at = 0; at < element->attribute_count; at++) {
            SvgAttribute *link = &element->attributes[at];
            if (strcmp(link->name, "href") != 0) { disable_data_addresses(strchr(link->value, '(')); }
            if (strcmp(link->name, "href") != 0 || svg_value_is(link->value, "#")) { continue; }
            bool is_image = svg_is(element, "image feImage");
            if (is_image && svg_value_is(link->value, "data:")) {
                if (!check_embedded_image(load, element, link)) { return false; }
            } else {
                if (is_image && load->linking_line == 0) { load->linking_line = element->line; }
                link->value[0] = '\0';
            }
        }
    }
    return true;
}

/* Illustrator numbers a later artboard from the first, so a 0,0 that far away is not meant as the pivot. */
static Vec find_pivot(SvgPage page, SvgExtent marked) {
    if (!svg_extent_is_empty(marked)) {
        Vec middle = vec_lerp(marked.low, marked.high, 0.5F);
        return vec(CLAMP(middle.x, -SVG_SIDE_MAX, SVG_SIDE_MAX), CLAMP(middle.y, -SVG_SIDE_MAX, SVG_SIDE_MAX));
    }
    Vec origin = vec(-page.box.x * (page.size.x / page.box.width), -page.box.y * (page.size.y / page.box.height));
    return fabsf(origin.x) <= SVG_SIDE_MAX && fabsf(origin.y) <= SVG_SIDE_MAX ? origin : vec(0, 0);
}

static Vec size_on_page(SvgExtent extent, SvgPage page) {
    return vec(fmaxf(fminf(extent.high.x, page.size.x) - fmaxf(extent.low.x, 0), 0),
               fmaxf(fminf(extent.high.y, page.size.y) - fmaxf(extent.low.y, 0), 0));
}

/* Call svg_documents_release even when it fails. */
static bool prepare(SvgLoad *load, Bytes file, SvgDocuments *out) {
    SvgTree tree;
    SvgPage page;
    SvgMeasures measures;
    bool is_embedded = load->depth > 0;
    bool ok = svg_tree_parse(&tree, file, load->error) && svg_style_resolve(&tree, load->error) &&
              check_links(load, &tree) && svg_page_read(&tree, is_embedded, &page, load->error) &&
              svg_measure(&tree, page, is_embedded ? NULL : svg_parts_find(&tree), &measures, load->error);
    if (ok) {
        Vec pivot = find_pivot(page, measures.pivot);
        *out = (SvgDocuments){.bounds = {-pivot.x, -pivot.y, page.size.x, page.size.y},
                              .base = svg_parts_write(&tree, page, SVG_PART_BASE),
                              .lit = tree.elements[0]->holds_lit ? svg_parts_write(&tree, page, SVG_PART_LIT) : NULL,
                              .drawn_size = size_on_page(measures.drawing, page),
                              .lit_size = size_on_page(measures.lit, page),
                              .work = measures.work};
    }
    svg_tree_release(&tree);
    return ok;
}

bool svg_spend(SvgCost *spent, SvgCost cost, Error *error) {
    SvgCost total = {spent->pixels + cost.pixels, spent->work + cost.work};
    if (total.pixels > SVG_LEVEL_PIXELS_MAX) {
        return error_set(error, "takes the level's pictures over the limit of %d pixels together",
                         SVG_LEVEL_PIXELS_MAX);
    }
    if (total.work > SVG_LEVEL_WORK_MAX) {
        return error_set(error, "takes the level's pictures over the limit of %d steps of drawing together",
                         SVG_LEVEL_WORK_MAX);
    }
    *spent = total;
    return true;
}

bool svg_documents_read(const char *path, SvgCost *spent, SvgDocuments *out, Error *error) {
    *out = (SvgDocuments){0};
    SvgLoad load = {.error = error};
    Bytes file;
    if (!file_read(path, SVG_BYTES_MAX, &file, error)) { return false; }
    bool ok = prepare(&load, file, out) &&
              svg_spend(spent, (SvgCost){(double)(out->bounds.width * out->bounds.height), out->work}, error);
    out->linking_line = load.linking_line;
    free(file.data);
    return ok || error_set(error, "%s: %s", path, error->text);
}
