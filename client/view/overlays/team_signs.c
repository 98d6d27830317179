#include "view/overlays/team_signs.h"

#include "view/space.h"

#define PIP_RADIUS 19.0F
#define PIP_PITCH 45.0F
#define TETHER_PITCH 34.0F
enum { PIPS_MAX = 12 };

void draw_strike_sign(Canvas *canvas, Vec at, float reach, Color color) {
    for (int side = -1; side <= 1; side += 2) {
        Vec tip = vec((float)side * reach, reach);
        const StrokePoint cut[] = {
            {vec_sub(at, tip), 0, color}, {at, 0.42F * reach, color}, {vec_add(at, tip), 0, color}};
        canvas_stroke(canvas, cut, 3, EDGE_CRISP);
    }
}

static void draw_pip_sign(const OverlayContext *overlay, PipKind kind, Vec at, float scale, Color color) {
    Canvas *canvas = overlay->canvas;
    if (kind == PIP_PARRY) {
        canvas_sprite(canvas, &overlay->art->icons.parry->lit, transform_at(at, 0, 0.55F * scale), color);
    }
    if (kind == PIP_STRIKE) { draw_strike_sign(canvas, at, 11 * scale, color); }
    if (kind != PIP_PLAYER) { return; }
    Transform before = canvas_warp(canvas, transform_at(at, 0, scale));
    canvas_disc(canvas, vec(0, -6), 5, color);
    canvas_polygon(canvas, (Vec[]){{-5, 1}, {5, 1}, {10, 11}, {-10, 11}}, 4, color);
    canvas_unwarp(canvas, before);
}

Vec draw_pips(const OverlayContext *overlay, Pips pips, Vec at) {
    Canvas *canvas = overlay->canvas;
    float scale = overlay_icon_scale(overlay), radius = PIP_RADIUS * scale;
    int count = MIN(pips.count, PIPS_MAX);
    float half = PIP_PITCH * scale * (float)(count - 1) / 2;
    at = overlay_clear_of_markers(overlay, at, vec(half + radius, radius));
    Color ink = color_fade(COLOR_INK, pips.shown);
    Color edge = color_fade(pips.kind == PIP_PARRY ? COLOR_PARRY : COLOR_TEAM, pips.shown);
    for (int i = 0, seat = 0; i < count; i++, seat++) {
        while (seat < PLAYERS_MAX && !(pips.seats >> seat & 1)) { seat++; }
        Vec place = vec(at.x - half + PIP_PITCH * scale * (float)i, at.y);
        canvas_disc(canvas, place, radius + 3 * scale, color_fade(ink, 0.85F));
        if (seat < PLAYERS_MAX) {
            canvas_disc(canvas, place, radius, color_fade(color_of_player(seat), pips.shown));
            canvas_sprite(canvas, &overlay->art->icons.marks[seat]->silhouette, transform_at(place, 0, scale), ink);
        } else if (pips.filled-- > 0) {
            canvas_disc(canvas, place, radius, edge);
            draw_pip_sign(overlay, pips.kind, place, scale, ink);
        } else {
            canvas_ring(canvas, place, radius - scale, 2.5F * scale, edge);
            draw_pip_sign(overlay, pips.kind, place, scale, color_fade(edge, 0.75F));
        }
    }
    return at;
}

void draw_tether(const OverlayContext *overlay, Vec from, Vec to, Color color) {
    int count = ornaments_along(vec_length(vec_sub(to, from)), TETHER_PITCH);
    float run = (float)fmod(overlay->clock * 2, 1);
    for (int i = 0; i < count; i++) {
        Vec tail = vec_lerp(from, to, ((float)i + run) / (float)count);
        Vec head = vec_lerp(from, to, MIN(((float)i + run + 0.6F) / (float)count, 1));
        canvas_stroke(overlay->canvas, (StrokePoint[]){{tail, 1, color}, {head, 5, color}}, 2, EDGE_CRISP);
    }
}
