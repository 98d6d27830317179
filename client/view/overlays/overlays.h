/* What is drawn about the fighters to explain the fight. All of it follows from the Frame, and keeps no state. */
#pragma once

#include "view/figures/figure_set.h"

typedef struct {
    Canvas *canvas;
    const Art *art;
    const Frame *frame;
    const FigureSet *figures;
    Box view; /* The part of the world on screen. */
    double clock;
    ViewOptions options;
} OverlayContext;

/* These draw through the camera. */
void draw_danger_zones(const OverlayContext *overlay);
void draw_wind_up_icons(const OverlayContext *overlay);
void draw_hit_looks(const OverlayContext *overlay);
void draw_stun_rings(const OverlayContext *overlay);
void draw_shots(const OverlayContext *overlay);
void draw_player_markers(const OverlayContext *overlay);
void draw_off_screen_arrows(const OverlayContext *overlay);
void draw_hitboxes(const OverlayContext *overlay);

/* The star that says parry, or the triangle that says dodge. */
void draw_harm_icon(const OverlayContext *overlay, const Harm *harm, Vec at, float scale, float opacity);

/* Icons shrink less than the world does as the camera pulls back. */
static inline float overlay_icon_scale(const OverlayContext *overlay) {
    return sqrtf(2 * overlay->view.half.y / CAMERA_HEIGHT_MIN);
}
