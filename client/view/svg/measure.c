#include "view/svg/measure.h"

#include "view/svg/limits.h"
#include "view/svg/style.h"

#include <string.h>

/* Work, as librsvg spends it in a large window: for each element and byte, for each art pixel of outline, for each time
 * that an outline may cross itself, and for each art pixel that is covered. */
enum {
    ELEMENT_WORK = 5000,
    BYTE_WORK = 10,
    EDGE_WORK = 30,
    CROSSING_WORK = 150,
    GRADIENT_WORK = 6,
    MASK_WORK = 10,
    FILTER_WORK = 60
};
#define PLAIN_WORK 0.3
enum { FILTER_BUFFERS = 3, LINKS_MAX = 16 };

typedef struct {
    const SvgTree *tree;
    const SvgElement *pivot;
    SvgMeasures *measures;
    double page_pixels, element_count, segment_count;
    Error *error;
    bool failed;
} SvgWalk;

/* What an element takes from the one that holds or uses it. */
typedef struct {
    Transform place;
    Vec viewport;
    const char *properties[SVG_PROPERTY_COUNT];
    int depth;
    double buffer_pixels;
    double tile_pixels; /* Inside a pattern, where every shape counts as filling the tile. */
    bool is_copy;
} SvgContext;

static SvgExtent visit(SvgWalk *walk, SvgElement *element, SvgContext context);

static void check(SvgWalk *walk, const SvgElement *element, double amount, int limit, const char *what) {
    if (walk->failed || amount <= limit) { return; }
    walk->failed = true;
    error_set(walk->error, "line %d: is over the limit of %d %s", element->line, limit, what);
}

static void hold_buffer(SvgWalk *walk, const SvgElement *element, SvgContext *context, double pixels) {
    context->buffer_pixels += pixels;
    walk->measures->work += pixels * PLAIN_WORK;
    check(walk, element, context->buffer_pixels, SVG_BUFFER_PIXELS_MAX,
          "pixels held at once for filters, masks, patterns and translucent groups");
}

static float scale_of(Transform place) { return fmaxf(vec_length(place.x_axis), vec_length(place.y_axis)); }

static double covered_by(const SvgWalk *walk, const SvgContext *context, Vec size) {
    return fmax(fmin((double)size.x * (double)size.y, walk->page_pixels), context->tile_pixels);
}

static float length_of(const SvgElement *element, const char *name, float whole, float fallback) {
    return svg_length(svg_attribute(element, name), whole, fallback);
}

static SvgExtent visit_children(SvgWalk *walk, const SvgElement *element, const SvgContext *context) {
    SvgExtent extent = SVG_NO_EXTENT;
    for (SvgElement *child = element->child; child; child = child->next) {
        if (child->text) { walk->segment_count += (double)strlen(child->text); }
        if (svg_is(child, SVG_GROUPS " " SVG_SHAPES " use tspan textPath tref")) {
            extent = svg_extent_joined(extent, visit(walk, child, *context));
        }
    }
    return extent;
}

static SvgExtent visit_copy(SvgWalk *walk, SvgElement *element, SvgContext context) {
    context.is_copy = true;
    return visit(walk, element, context);
}

/* A mask, marker or pattern takes no style from what it is applied to. */
static void visit_resource(SvgWalk *walk, SvgElement *resource, SvgContext context) {
    memset((void *)context.properties, 0, sizeof context.properties);
    visit_copy(walk, resource, context);
}

/* A pattern takes what it lacks from the one that it links to. */
static const char *pattern_attribute(const SvgWalk *walk, const SvgElement *pattern, const char *name) {
    for (int i = 0; pattern && i < LINKS_MAX; i++) {
        if (svg_attribute(pattern, name)) { return svg_attribute(pattern, name); }
        pattern = svg_tree_find(walk->tree, svg_attribute(pattern, "href"));
    }
    return NULL;
}

static void add_pattern(SvgWalk *walk, SvgElement *pattern, SvgContext context, Vec shape_size) {
    bool is_absolute = svg_value_is(pattern_attribute(walk, pattern, "patternUnits"), "userSpaceOnUse");
    Vec whole = is_absolute ? context.viewport : vec(1, 1), unit = is_absolute ? vec(1, 1) : shape_size;
    Transform place =
        transform_within(context.place, svg_transform(pattern_attribute(walk, pattern, "patternTransform")));
    float width = svg_length(pattern_attribute(walk, pattern, "width"), whole.x, 0) * unit.x * vec_length(place.x_axis);
    float height =
        svg_length(pattern_attribute(walk, pattern, "height"), whole.y, 0) * unit.y * vec_length(place.y_axis);
    context.tile_pixels = fabs((double)width * (double)height);
    hold_buffer(walk, pattern, &context, context.tile_pixels);
    for (int i = 0; pattern && !pattern->child && i < LINKS_MAX; i++) {
        pattern = svg_tree_find(walk->tree, svg_attribute(pattern, "href"));
    }
    visit_resource(walk, pattern, context);
}

static void add_paint(SvgWalk *walk, const char *paint, const SvgContext *context, Vec shape_size, double pixels) {
    SvgElement *source = svg_tree_find(walk->tree, paint);
    walk->measures->work += pixels * (source ? GRADIENT_WORK : PLAIN_WORK);
    if (source && svg_is(source, "pattern")) { add_pattern(walk, source, *context, shape_size); }
}

static double dash_count(const char *dashes, float length) {
    float steps[16], sum = 0;
    int count = svg_read_numbers(&dashes, steps, COUNT_OF(steps));
    for (int i = 0; i < count; i++) { sum += steps[i]; }
    return sum > 0 ? (double)length * count / (double)sum / 2 : 0;
}

static SvgExtent add_shape(SvgWalk *walk, const SvgElement *shape, const SvgContext *context) {
    const char *const *properties = context->properties;
    SvgOutline outline = svg_outline(shape, context->viewport);
    SvgExtent extent = svg_extent_placed(outline.extent, context->place);
    Vec own_size = svg_extent_size(outline.extent), size = svg_extent_size(extent);
    float scale = scale_of(context->place);
    walk->segment_count += outline.segment_count;
    /* What lies far off the page is cut away before it is filled. */
    double edge = fmin((double)(outline.length * scale), outline.segment_count * sqrt(walk->page_pixels));
    double crossings = fmin(edge * edge / walk->page_pixels, pow(outline.segment_count, 2));
    walk->measures->work += shape->image_work + edge * EDGE_WORK + crossings * CROSSING_WORK;
    if (!svg_value_is(properties[SVG_FILL], "none")) {
        add_paint(walk, properties[SVG_FILL], context, own_size, covered_by(walk, context, size));
    }
    if (properties[SVG_STROKE] && !svg_value_is(properties[SVG_STROKE], "none")) {
        float width = fabsf(svg_length(properties[SVG_STROKE_WIDTH], context->viewport.x, 1)) * scale;
        add_paint(walk, properties[SVG_STROKE], context, own_size,
                  covered_by(walk, context, vec(outline.length * scale + width, width)));
        walk->segment_count += dash_count(properties[SVG_DASHES], outline.length);
    }
    for (int property = SVG_MARKER; property <= SVG_MARKER_END; property++) {
        SvgElement *marker = svg_tree_find(walk->tree, properties[property]);
        int count = property == SVG_MARKER || property == SVG_MARKER_MID ? outline.segment_count : 1;
        for (int i = 0; marker && i < count && !walk->failed; i++) { visit_resource(walk, marker, *context); }
    }
    return extent;
}

/* For each art pixel of the filter's region. */
static double work_of_filter_step(const SvgElement *step, float scale) {
    float n[2] = {1, 0};
    const char *text = svg_attribute(step, svg_is(step, "feMorphology")       ? "radius"
                                           : svg_is(step, "feConvolveMatrix") ? "order"
                                                                              : "numOctaves");
    if (svg_read_numbers(&text, n, 2) < 2) { n[1] = n[0]; }
    double across = fabs((double)n[0]), down = fabs((double)n[1]);
    if (svg_is(step, "feMorphology")) { return 4 * (4 * across * (double)scale + 1) * (4 * down * (double)scale + 1); }
    if (svg_is(step, "feConvolveMatrix")) { return FILTER_WORK + 20 * across * down; }
    if (svg_is(step, "feTurbulence")) { return FILTER_WORK * (1 + 2 * across); }
    return svg_is(step, "feGaussianBlur feDropShadow feDiffuseLighting feSpecularLighting") ? FILTER_WORK
                                                                                            : FILTER_WORK / 4;
}

static void add_filter(SvgWalk *walk, const SvgElement *filter, SvgContext context, Vec size) {
    float scale = scale_of(context.place);
    bool is_absolute = svg_value_is(svg_attribute(filter, "filterUnits"), "userSpaceOnUse");
    Vec whole = is_absolute ? context.viewport : vec(1, 1), unit = is_absolute ? vec(scale, scale) : size;
    double region = covered_by(walk, &context,
                               vec(fabsf(length_of(filter, "width", whole.x, 1.2F * whole.x)) * unit.x,
                                   fabsf(length_of(filter, "height", whole.y, 1.2F * whole.y)) * unit.y));
    if (svg_value_is(svg_attribute(filter, "primitiveUnits"), "objectBoundingBox")) { scale = MAX(size.x, size.y); }
    for (const SvgElement *step = filter->child; step && !walk->failed; step = step->next) {
        if (svg_attribute(step, "result")) { hold_buffer(walk, step, &context, walk->page_pixels); }
        double work = ELEMENT_WORK + 2 * walk->page_pixels + region * work_of_filter_step(step, scale);
        walk->measures->work += work + step->image_work;
        for (const SvgElement *input = step->child; input; input = input->next) { walk->measures->work += work; }
        visit_resource(walk, svg_tree_find(walk->tree, svg_attribute(step, "href")), context);
    }
}

/* The value is a list, of references and of functions such as blur(). */
static void add_filters(SvgWalk *walk, const char *filters, const SvgContext *context, Vec size) {
    while (filters && !walk->failed && filters[strcspn(filters, "(;}")] == '(') {
        const SvgElement *filter = svg_tree_find(walk->tree, filters);
        if (filter) { add_filter(walk, filter, *context, size); }
        walk->measures->work += ELEMENT_WORK + (filter ? 0 : walk->page_pixels * FILTER_WORK);
        filters = strchr(filters, '(') + 1;
        filters += strcspn(filters, "();}");
        filters += *filters == ')';
    }
}

/* For an inner <svg> or a <symbol>, whose viewBox is centred in its size. */
static void enter_viewport(const SvgElement *element, SvgContext *context) {
    Vec size = vec(length_of(element, "width", context->viewport.x, context->viewport.x),
                   length_of(element, "height", context->viewport.y, context->viewport.y));
    Rect box = {0, 0, size.x, size.y};
    float scale = svg_view_box(element, &box) ? fminf(size.x / box.width, size.y / box.height) : 1;
    Vec origin = vec(length_of(element, "x", context->viewport.x, 0) + size.x / 2 - (box.x + box.width / 2) * scale,
                     length_of(element, "y", context->viewport.y, 0) + size.y / 2 - (box.y + box.height / 2) * scale);
    context->place = transform_within(context->place, transform_at(origin, 0, scale));
    context->viewport = vec(box.width, box.height);
}

static SvgExtent visit_contents(SvgWalk *walk, const SvgElement *element, SvgContext context) {
    if (svg_is(element, "use tref")) {
        Vec whole = context.viewport;
        Vec offset = vec(length_of(element, "x", whole.x, 0), length_of(element, "y", whole.y, 0));
        SvgElement *original = svg_tree_find(walk->tree, svg_attribute(element, "href"));
        context.place = transform_within(context.place, transform_at(offset, 0, 1));
        if (svg_is(original, "svg symbol")) {
            context.viewport =
                vec(length_of(element, "width", whole.x, whole.x), length_of(element, "height", whole.y, whole.y));
        }
        return visit_copy(walk, original, context);
    }
    if (element->parent && svg_is(element, "svg symbol")) { enter_viewport(element, &context); }
    SvgExtent own = svg_is(element, SVG_SHAPES) ? add_shape(walk, element, &context) : SVG_NO_EXTENT;
    return svg_extent_joined(own, visit_children(walk, element, &context));
}

static bool is_set(const char *value, const char *plain) { return value && !svg_value_is(value, plain); }

/* Each of these is drawn through buffers as large as the page. */
static int buffers_for(const SvgWalk *walk, const SvgElement *element) {
    const char *const *own = element->properties;
    const SvgElement *clip = svg_tree_find(walk->tree, own[SVG_CLIP_PATH]);
    if (is_set(own[SVG_FILTER], "none")) { return FILTER_BUFFERS; }
    if (is_set(own[SVG_MASK], "none")) { return 2; }
    return svg_length(own[SVG_OPACITY], 1, 1) < 1 || is_set(own[SVG_BLEND_MODE], "normal") ||
           (clip && svg_value_is(svg_attribute(clip, "clipPathUnits"), "objectBoundingBox"));
}

static SvgExtent visit(SvgWalk *walk, SvgElement *element, SvgContext context) {
    if (!element || walk->failed) { return SVG_NO_EXTENT; }
    check(walk, element, ++walk->element_count, SVG_ELEMENTS_MAX, "elements, with every copy counted");
    check(walk, element, ++context.depth, SVG_DEPTH_MAX, "levels of nesting, with references followed");
    if (element->is_being_measured) { return SVG_NO_EXTENT; }
    element->is_being_measured = true;
    const char *const *own = element->properties;
    for (int i = SVG_FILL; i < SVG_PROPERTY_COUNT; i++) {
        if (is_set(own[i], "inherit")) { context.properties[i] = own[i]; }
    }
    context.place = transform_within(context.place, svg_transform(svg_attribute(element, "transform")));
    hold_buffer(walk, element, &context, buffers_for(walk, element) * walk->page_pixels);

    SvgExtent extent = visit_contents(walk, element, context);
    if (element == walk->pivot && !context.is_copy) { walk->measures->pivot = extent; }
    if (element->is_lit && !context.is_copy) { walk->measures->lit = svg_extent_joined(walk->measures->lit, extent); }
    SvgElement *mask = svg_tree_find(walk->tree, own[SVG_MASK]);
    visit_resource(walk, mask, context);
    visit_resource(walk, svg_tree_find(walk->tree, own[SVG_CLIP_PATH]), context);
    add_filters(walk, own[SVG_FILTER], &context, svg_extent_size(extent));
    walk->measures->work +=
        ELEMENT_WORK + (double)element->size * BYTE_WORK + (mask ? walk->page_pixels * MASK_WORK : 0);
    check(walk, element, walk->segment_count, SVG_SEGMENTS_MAX,
          "segments, dashes and letters, with every copy counted");
    check(walk, element, walk->measures->work, SVG_WORK_MAX,
          "steps of drawing; use fewer filters and translucent groups, or a smaller page");
    element->is_being_measured = false;
    return extent;
}

bool svg_measure(const SvgTree *tree, SvgPage page, const SvgElement *pivot, SvgMeasures *out, Error *error) {
    *out = (SvgMeasures){.lit = SVG_NO_EXTENT, .pivot = SVG_NO_EXTENT};
    SvgWalk walk = {tree, pivot, out, (double)page.size.x * (double)page.size.y, .error = error};
    Vec scale = vec(page.size.x / page.box.width, page.size.y / page.box.height);
    SvgContext context = {.place = transform_stretched(vec(-page.box.x * scale.x, -page.box.y * scale.y), 0, scale),
                          .viewport = {page.box.width, page.box.height}};
    out->drawing = visit(&walk, tree->elements[0], context);
    return !walk.failed;
}
