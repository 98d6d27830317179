#include "view/ground.h"

#include "view/shapes.h"
#include "view/space.h"

#define SEAM_GAP 96.0F
#define PLATE_GAP 160.0F
#define RIB_GAP 84.0F
#define LEDGE_THICKNESS 16.0F

typedef struct {
    Vec points[SOLID_POINTS_MAX];
    int count;
    float left, right, top, bottom;
} Outline;

static float run_on(float value, float low, float high, float view_low, float view_high) {
    if (value <= low + 1) { return MIN(value, view_low - PLATE_GAP); }
    return value >= high - 1 ? MAX(value, view_high + PLATE_GAP) : value;
}

static Outline outline_of(const Solid *solid, Rect bounds, Rect view) {
    Outline outline = {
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

static bool is_on_screen(const Outline *outline, Rect view) {
    return outline->right > view.x && outline->left < view.x + view.width && outline->bottom > view.y &&
           outline->top - DECK_BEHIND < view.y + view.height;
}

static bool is_box(const Outline *outline) {
    for (const Vec *at = outline->points; at < outline->points + outline->count; at++) {
        bool is_corner =
            (at->x == outline->left || at->x == outline->right) && (at->y == outline->top || at->y == outline->bottom);
        if (!is_corner) { return false; }
    }
    return outline->count == 4;
}

static void draw_lit_line(Canvas *canvas, Vec from, Vec to, float width, Color color) {
    Color halo = color_light(color, 0.22F);
    canvas_stroke(canvas, (StrokePoint[]){{from, width * 6, halo}, {to, width * 6, halo}}, 2, EDGE_SOFT);
    canvas_line(canvas, from, to, width, color);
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
        draw_lit_line(canvas, vec(from, near), vec(to, near), 2.6F, style->edge);
        const Vec plate[] = {{from + 4, near + 8}, {to - 4, near + 8}, {to - 14, near + 22}, {from + 14, near + 22}};
        canvas_polygon(canvas, plate, 4, style->plate);
    }
}

static void draw_ribs(Canvas *canvas, const Outline *outline, const GroundStyle *style, Rect view) {
    float bottom = MIN(outline->bottom - 24, view.y + view.height);
    for (int i = (int)ceilf(MAX(outline->top + 70, view.y - RIB_GAP) / RIB_GAP); (float)i * RIB_GAP < bottom; i++) {
        float y = (float)i * RIB_GAP;
        canvas_rect(canvas, (Rect){outline->left + 10, y, outline->right - outline->left - 20, 10}, style->plate);
        if (i % 3 != 0 || y + 62 > outline->bottom) { continue; }
        Color lamp = color_fade(style->edge, 0.7F);
        draw_lit_line(canvas, vec(outline->left + 9, y + 24), vec(outline->left + 9, y + 62), 2, lamp);
        draw_lit_line(canvas, vec(outline->right - 9, y + 24), vec(outline->right - 9, y + 62), 2, lamp);
    }
}

/* Edges that face up can be stood on, and are the bright ones. */
static void draw_edges(Canvas *canvas, const Outline *outline, const GroundStyle *style) {
    for (int i = 0; i < outline->count; i++) {
        Vec from = outline->points[i], to = outline->points[(i + 1) % outline->count];
        if (vec_direction(vec_sub(to, from), vec(0, 0)).x < -0.7F) {
            draw_lit_line(canvas, from, to, 2.6F, style->edge);
        } else {
            canvas_line(canvas, from, to, 1.4F, color_fade(style->edge, 0.35F));
        }
    }
}

/* Thin, and open underneath, so that it looks like something to jump through. */
static void draw_ledge(Canvas *canvas, const Outline *outline, const GroundStyle *style) {
    float left = outline->left, right = outline->right, top = outline->top, under = top + LEDGE_THICKNESS;
    float bevel = MIN(14, (right - left) / 3);
    const Vec slab[] = {{left, top}, {right, top}, {right - bevel, under}, {left + bevel, under}};
    canvas_polygon(canvas, slab, 4, style->deck_near);
    canvas_outline(canvas, slab, 4, 1.4F, color_fade(style->edge, 0.35F));
    int brackets = (int)((right - left) / 44);
    for (int i = 0; i < brackets; i++) {
        float x = lerp(left, right, ((float)i + 0.5F) / (float)brackets);
        canvas_polygon(canvas, (Vec[]){{x - 14, under}, {x + 14, under}, {x + 9, under + 6}, {x - 9, under + 6}}, 4,
                       style->plate);
        canvas_line(canvas, vec(x - 6, top + 8), vec(x + 6, top + 8), 2, color_fade(style->edge, 0.5F));
    }
    draw_lit_line(canvas, vec(left, top), vec(right, top), 3, style->edge);
}

static bool has_deck(const Solid *solid, const Outline *outline) {
    float width = outline->right - outline->left, height = outline->bottom - outline->top;
    return !solid->one_way && is_box(outline) && height >= ART_PER_UNIT && width >= MIN(height, 8 * ART_PER_UNIT);
}

Decks ground_draw(Canvas *canvas, const Level *level, const GroundStyle *style, Rect view) {
    Decks decks = {0};
    /* Floors come first, so that walls and ramps stand on them. */
    for (int pass = 0; pass < 2; pass++) {
        for (const Solid *solid = level->solids; solid < level->solids + level->solid_count; solid++) {
            Outline outline = outline_of(solid, art_rect(level->bounds), view);
            if (!is_on_screen(&outline, view) || has_deck(solid, &outline) != (pass == 0)) { continue; }
            if (solid->one_way && is_box(&outline)) {
                draw_ledge(canvas, &outline, style);
                continue;
            }
            canvas_polygon(canvas, outline.points, outline.count, color_fade(style->body, solid->one_way ? 0.5F : 1));
            if (pass == 0) {
                float left = MAX(outline.left, view.x - PLATE_GAP);
                float right = MIN(outline.right, view.x + view.width + PLATE_GAP);
                Rect deck = {left, outline.top, right - left, DECK_AHEAD};
                draw_deck(canvas, deck, style, view.x + view.width / 2);
                if (decks.count < DECKS_MAX) { decks.items[decks.count++] = deck; }
            } else {
                if (is_box(&outline)) { draw_ribs(canvas, &outline, style, view); }
                draw_edges(canvas, &outline, style);
            }
        }
    }
    return decks;
}
