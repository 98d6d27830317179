/* Shapes on a Canvas. All but rectangles have smooth edges. Angles are degrees clockwise from the right. */
#pragma once

#include "view/paint/canvas.h"

enum { STROKE_POINTS_MAX = 65, POLYGON_POINTS_MAX = 64 };

/* How many ornaments go along `length`. Past a limit they spread out, since a server's level may be any size. */
static inline int ornaments_along(float length, float pitch) { return (int)fminf(length / pitch, 256); }

typedef struct {
    Vec at;
    float width;
    Color color;
} StrokePoint;

typedef enum { EDGE_CRISP, EDGE_SOFT } Edge;

void canvas_rect(Canvas *canvas, Rect rect, Color color);
void canvas_gradient_down(Canvas *canvas, Rect rect, Color top, Color bottom);
void canvas_gradient_across(Canvas *canvas, Rect rect, Color left, Color right);

/* The points go round a convex shape, either way. */
void canvas_polygon(Canvas *canvas, const Vec *points, int count, Color color);
void canvas_outline(Canvas *canvas, const Vec *points, int count, float width, Color color);
void canvas_frame(Canvas *canvas, Rect rect, float width, Color color);

/* The interface's plate: a rectangle whose top edge leans right by a quarter of its height. */
void canvas_panel(Canvas *canvas, Rect rect, Color fill, Color edge);

/* A ribbon through the points. One thinner than a pixel fades instead of breaking up. */
void canvas_stroke(Canvas *canvas, const StrokePoint *points, int count, Edge edge);
void canvas_line(Canvas *canvas, Vec from, Vec to, float width, Color color);
void canvas_lit_line(Canvas *canvas, Vec from, Vec to, float width, Color color);
void canvas_dashes(Canvas *canvas, Vec from, Vec to, float width, Color color);
void canvas_chevron(Canvas *canvas, Vec tip, Vec way, float reach, Color color);
void canvas_arc(Canvas *canvas, Vec centre, float radius, float from, float sweep, float width, Color color);
void canvas_ring(Canvas *canvas, Vec centre, float radius, float width, Color color);
void canvas_disc(Canvas *canvas, Vec centre, float radius, Color color);

/* An ellipse that fades from its centre to nothing. */
void canvas_glow(Canvas *canvas, Vec centre, Vec radii, Color color);
