#include "view/stage/ground.h"

#include "core/random.h"
#include "view/paint/shapes.h"
#include "view/space.h"

#define SEAM_GAP 96.0F
#define PLATE_GAP 160.0F
#define RIB_GAP 84.0F
#define LEDGE_THICKNESS 16.0F
#define EDGE_STEP 15.0F
#define RIBBED_WIDTH_MAX 120.0F
#define FACE_REACH 60.0F
#define MORTAR 4.0F
#define DECK_CLEARANCE 30.0F
enum { SHOWN_MAX = 256 };
enum { DRAWN_MAX = 2048 }; /* More than the screen has tiles: only solids heaped on each other reach it. */

typedef struct {
    Vec points[SOLID_POINTS_MAX];
    int count;
    float left, right, top, bottom;
} GroundOutline;

/* The solids on screen. More than SHOWN_MAX are drawn in batches, with a seam between. */
typedef struct {
    Canvas *canvas;
    const GroundStyle *style;
    Rect view;
    bool has_hanging_decks;
    GroundOutline outlines[SHOWN_MAX];
    int count;
    Decks decks;
} Ground;

static float run_on(float value, float low, float high, float view_low, float view_high) {
    if (value <= low + 1) { return MIN(value, view_low - PLATE_GAP); }
    return value >= high - 1 ? MAX(value, view_high + PLATE_GAP) : value;
}

static GroundOutline outline_of(const Solid *solid, Rect bounds, Rect view) {
    GroundOutline outline = {
        .count = solid->point_count, .left = INFINITY, .right = -INFINITY, .top = INFINITY, .bottom = -INFINITY};
    for (int i = 0; i < solid->point_count; i++) {
        Vec at = art_point(solid->points[i]);
        if (!solid->one_way) {
            at = vec(run_on(at.x, bounds.x, bounds.x + bounds.width, view.x, view.x + view.width),
                     run_on(at.y, bounds.y, bounds.y + bounds.height, view.y, view.y + view.height));
        }
        outline.points[i] = at;
        outline.left = MIN(outline.left, at.x);
        outline.right = MAX(outline.right, at.x);
        outline.top = MIN(outline.top, at.y);
        outline.bottom = MAX(outline.bottom, at.y);
    }
    return outline;
}

/* With room for the neighbours of what shows. */
static bool is_on_screen(const GroundOutline *outline, Rect view) {
    Rect around = {outline->left - PLATE_GAP, outline->top - PLATE_GAP, outline->right - outline->left + 2 * PLATE_GAP,
                   outline->bottom - outline->top + 2 * PLATE_GAP};
    return rects_overlap(around, view);
}

static bool is_box(const GroundOutline *outline) {
    for (const Vec *at = outline->points; at < outline->points + outline->count; at++) {
        bool is_corner =
            (at->x == outline->left || at->x == outline->right) && (at->y == outline->top || at->y == outline->bottom);
        if (!is_corner) { return false; }
    }
    return outline->count == 4;
}

static void draw_deck(Canvas *canvas, Rect deck, const GroundStyle *style, float eye_x) {
    float far = deck.y - DECK_BEHIND, near = deck.y + DECK_AHEAD, left = deck.x, right = deck.x + deck.width;
    canvas_gradient_down(canvas, (Rect){left, far, deck.width, near - far}, style->deck_far, style->deck_near);
    Color seam = color_fade(style->body, 0.6F);
    for (int i = (int)ceilf(left / SEAM_GAP); (float)i * SEAM_GAP < right; i++) {
        float from_eye = (float)i * SEAM_GAP - eye_x;
        canvas_line(canvas, vec(CLAMP(eye_x + from_eye * 0.9F, left, right), far),
                    vec(CLAMP(eye_x + from_eye * 1.18F, left, right), near), 1.2F, seam);
    }
    canvas_line(canvas, vec(left, deck.y - 10), vec(right, deck.y - 10), 1.2F, seam);
    canvas_line(canvas, vec(left, deck.y + 9), vec(right, deck.y + 9), 1.2F, seam);
    canvas_line(canvas, vec(left, far), vec(right, far), 2, color_fade(style->edge, 0.85F));
    for (int i = (int)floorf(left / PLATE_GAP); (float)i * PLATE_GAP < right; i++) {
        float from = MAX((float)i * PLATE_GAP + 6, left), to = MIN((float)(i + 1) * PLATE_GAP - 6, right);
        if (to - from < 30) { continue; }
        canvas_lit_line(canvas, vec(from, near), vec(to, near), 2.6F, style->edge);
        const Vec plate[] = {{from + 4, near + 8}, {to - 4, near + 8}, {to - 14, near + 22}, {from + 14, near + 22}};
        canvas_polygon(canvas, plate, 4, style->plate);
    }
}

static void draw_ribs(Canvas *canvas, const GroundOutline *outline, const GroundStyle *style, Rect view) {
    float bottom = MIN(outline->bottom - 24, view.y + view.height);
    for (int i = (int)ceilf(MAX(outline->top + 70, view.y - RIB_GAP) / RIB_GAP); (float)i * RIB_GAP < bottom; i++) {
        float y = (float)i * RIB_GAP;
        canvas_rect(canvas, (Rect){outline->left + 10, y, outline->right - outline->left - 20, 10}, style->plate);
        if (i % 3 != 0 || y + 62 > outline->bottom) { continue; }
        Color lamp = color_fade(style->edge, 0.7F);
        canvas_lit_line(canvas, vec(outline->left + 9, y + 24), vec(outline->left + 9, y + 62), 2, lamp);
        canvas_lit_line(canvas, vec(outline->right - 9, y + 24), vec(outline->right - 9, y + 62), 2, lamp);
    }
}

/* Thin, and open underneath, so that it looks like something to jump through. */
static void draw_ledge(Canvas *canvas, const GroundOutline *outline, const GroundStyle *style) {
    float left = outline->left, right = outline->right, top = outline->top, under = top + LEDGE_THICKNESS;
    float bevel = MIN(14, (right - left) / 3);
    const Vec slab[] = {{left, top}, {right, top}, {right - bevel, under}, {left + bevel, under}};
    canvas_polygon(canvas, slab, 4, style->deck_near);
    canvas_outline(canvas, slab, 4, 1.4F, color_fade(style->edge, 0.35F));
    int brackets = ornaments_along(right - left, 44);
    for (int i = 0; i < brackets; i++) {
        float x = lerp(left, right, ((float)i + 0.5F) / (float)brackets);
        canvas_polygon(canvas, (Vec[]){{x - 14, under}, {x + 14, under}, {x + 9, under + 6}, {x - 9, under + 6}}, 4,
                       style->plate);
        canvas_line(canvas, vec(x - 6, top + 8), vec(x + 6, top + 8), 2, color_fade(style->edge, 0.5F));
    }
    canvas_lit_line(canvas, vec(left, top), vec(right, top), 3, style->edge);
}

static bool holds_point(const GroundOutline *outline, Vec point) {
    if (point.x < outline->left || point.x > outline->right || point.y < outline->top || point.y > outline->bottom) {
        return false;
    }
    for (int i = 0; i < outline->count; i++) {
        Vec edge = vec_sub(outline->points[(i + 1) % outline->count], outline->points[i]);
        if (vec_dot(vec(-edge.y, edge.x), vec_sub(point, outline->points[i])) > 0) { return false; }
    }
    return true;
}

static bool is_buried(const Ground *ground, Vec point) {
    for (int i = 0; i < ground->count; i++) {
        if (holds_point(&ground->outlines[i], point)) { return true; }
    }
    return false;
}

/* Only where all of it is in solid ground, clear of the deck. */
static void draw_block(const Ground *ground, Vec corner, float tone) {
    const GroundStyle *style = ground->style;
    Vec size = style->blocks.size;
    float cut = style->blocks.chamfer, right = size.x - MORTAR, bottom = size.y - MORTAR;
    Transform place = {{1, 0}, {-style->blocks.lean / size.y, 1}, corner};
    const Vec bounds[] = {{MORTAR, -DECK_CLEARANCE}, {right, -DECK_CLEARANCE}, {MORTAR, bottom}, {right, bottom}};
    for (size_t i = 0; i < COUNT_OF(bounds); i++) {
        if (!is_buried(ground, transform_point(place, bounds[i]))) { return; }
    }
    const Vec block[] = {{MORTAR + cut, MORTAR}, {right - cut, MORTAR}, {right, MORTAR + cut},
                         {right, bottom - cut},  {right - cut, bottom}, {MORTAR + cut, bottom},
                         {MORTAR, bottom - cut}, {MORTAR, MORTAR + cut}};
    Transform before = canvas_warp(ground->canvas, place);
    canvas_polygon(ground->canvas, block, COUNT_OF(block), color_fade(style->plate, tone));
    for (int slit = -1; slit <= 1 && tone > 0.93F; slit++) {
        Vec at = vec(size.x / 2 + 9 * (float)slit, size.y / 2);
        canvas_line(ground->canvas, vec(at.x, at.y - 8), vec(at.x, at.y + 8), 3, color_fade(style->edge, 0.3F));
    }
    canvas_unwarp(ground->canvas, before);
}

/* One pattern of blocks runs through every solid, so that neighbours read as one mass. */
static void draw_masonry(const Ground *ground) {
    Rect view = ground->view;
    const BlockPattern *blocks = &ground->style->blocks;
    Vec size = blocks->size;
    float left = view.x - size.x - fabsf(blocks->lean), right = view.x + view.width + fabsf(blocks->lean);
    for (int row = (int)floorf(view.y / size.y); (float)row * size.y < view.y + view.height; row++) {
        for (int column = (int)floorf(left / size.x); (float)column * size.x < right; column++) {
            Random random = random_stream((uint64_t)row, (uint64_t)column);
            Vec corner = vec(((float)column + (row % 2 ? blocks->stagger : 0)) * size.x, (float)row * size.y);
            draw_block(ground, corner, random_between(&random, 0.35F, 1));
        }
    }
}

/* A stretch of edge in the open. What can be stood on is a deck, sheared to its slope, or at least a bright line. */
static void draw_face(Ground *ground, const GroundOutline *outline, Vec from, Vec to) {
    Canvas *canvas = ground->canvas;
    float across = vec_direction(vec_sub(to, from), vec(0, 0)).x, up = across < 0 ? 1 : -1;
    if (fabsf(across) < 0.7F || (up < 0 && !ground->has_hanging_decks)) {
        canvas_line(canvas, from, to, 2, color_fade(ground->style->edge, 0.4F));
        return;
    }
    if (outline->bottom - outline->top < ART_PER_UNIT - 1) {
        canvas_lit_line(canvas, from, to, 2.6F, ground->style->edge);
        return;
    }
    float slope = (to.y - from.y) / (to.x - from.x);
    Rect deck = {MIN(from.x, to.x), 0, fabsf(to.x - from.x), DECK_AHEAD};
    Transform before = canvas_warp(canvas, (Transform){{1, slope}, {0, up}, {0, from.y - slope * from.x}});
    draw_deck(canvas, deck, ground->style, ground->view.x + ground->view.width / 2);
    canvas_unwarp(canvas, before);
    deck.y = from.y;
    if (up > 0 && fabsf(slope) < 1e-3F && ground->decks.count < DECKS_MAX) {
        ground->decks.items[ground->decks.count++] = deck;
    }
}

static void draw_open_faces(Ground *ground, const GroundOutline *outline, Vec from, Vec to) {
    Vec way = vec_direction(vec_sub(to, from), vec(0, 0)), out = vec(-way.y * 3, way.x * 3);
    int steps = (int)ceilf(vec_length(vec_sub(to, from)) / EDGE_STEP - 0.01F), start = -1;
    if (steps <= 0) { return; }
    /* Only the stretch that passes the screen is walked. */
    Rect view = ground->view;
    float middle = vec_dot(vec_sub(vec(view.x + view.width / 2, view.y + view.height / 2), from), way);
    float reach = view.width + view.height + PLATE_GAP;
    float pace = vec_length(vec_sub(to, from)) / (float)steps;
    int last = (int)MIN((middle + reach) / pace, (float)steps);
    for (int step = (int)MAX((middle - reach) / pace, 0); step <= last; step++) {
        Vec at = vec_add(vec_lerp(from, to, ((float)step + 0.5F) / (float)steps), out);
        Rect around = {at.x - FACE_REACH, at.y - FACE_REACH, 2 * FACE_REACH, 2 * FACE_REACH};
        bool is_open = step < steps && rects_overlap(around, ground->view) && !is_buried(ground, at);
        if (is_open && start < 0) { start = step; }
        if (is_open || start < 0) { continue; }
        draw_face(ground, outline, vec_lerp(from, to, (float)start / (float)steps),
                  vec_lerp(from, to, (float)step / (float)steps));
        start = -1;
    }
}

static void draw_batch(Ground *ground) {
    const GroundOutline *end = ground->outlines + ground->count;
    for (const GroundOutline *outline = ground->outlines; outline < end; outline++) {
        canvas_polygon(ground->canvas, outline->points, outline->count, ground->style->body);
        /* Two smoothed edges that meet would let the backdrop through. */
        canvas_outline(ground->canvas, outline->points, outline->count, 2 * ground->canvas->pixel, ground->style->body);
    }
    draw_masonry(ground);
    for (const GroundOutline *outline = ground->outlines; outline < end; outline++) {
        if (is_box(outline) && outline->right - outline->left < MAX(RIBBED_WIDTH_MAX, ground->style->blocks.size.x)) {
            draw_ribs(ground->canvas, outline, ground->style, ground->view);
        }
        for (int i = 0; i < outline->count; i++) {
            draw_open_faces(ground, outline, outline->points[i], outline->points[(i + 1) % outline->count]);
        }
    }
    ground->count = 0;
}

static void draw_one_way(Canvas *canvas, const GroundOutline *outline, const GroundStyle *style) {
    if (is_box(outline)) {
        draw_ledge(canvas, outline, style);
        return;
    }
    canvas_polygon(canvas, outline->points, outline->count, color_fade(style->body, 0.5F));
    for (int i = 0; i < outline->count; i++) {
        Vec from = outline->points[i], to = outline->points[(i + 1) % outline->count];
        if (to.x < from.x) { canvas_lit_line(canvas, from, to, 3, style->edge); }
    }
}

Decks ground_draw(Canvas *canvas, const Level *level, const GroundStyle *style, Rect view, bool has_hanging_decks) {
    Ground ground = {.canvas = canvas, .style = style, .view = view, .has_hanging_decks = has_hanging_decks};
    int drawn = 0;
    for (int index = 0; index < level->solid_count; index++) {
        const Solid *solid = &level->solids[index];
        GroundOutline outline = outline_of(solid, art_rect(level->bounds), view);
        if (!is_on_screen(&outline, view)) { continue; }
        if (++drawn > DRAWN_MAX) { break; }
        if (solid->one_way) {
            draw_one_way(canvas, &outline, style);
            continue;
        }
        if (ground.count == SHOWN_MAX) { draw_batch(&ground); }
        ground.outlines[ground.count++] = outline;
    }
    draw_batch(&ground);
    return ground.decks;
}

Decks ground_draw_floor(Canvas *canvas, const GroundStyle *style, Rect view) {
    enum { HALF = 60 };
    Solid floor = {{{-HALF, -4}, {HALF, -4}, {HALF, 0}, {-HALF, 0}}, 4, false};
    Level level = {.bounds = {.half = {HALF, HALF}}, .solids = &floor, .solid_count = 1};
    return ground_draw(canvas, &level, style, view, false);
}
