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
    const GroundStyle *ground;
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

/* For each stronger variant. It begins the canvas anew, for text. */
void draw_variant_titles(const OverlayContext *overlay, Transform camera);

/* The ground that a hit will cover: barbed and striped when it is red, and ringed with stars when it is gold.
 * `nearness` rises to 1 as it lands. */
void draw_warning_shape(const OverlayContext *overlay, Shape shape, const Harm *harm, float nearness, float shown);

/* Arrows along the way that a moving, growing or turning hit has yet to go. */
void draw_hit_path(const OverlayContext *overlay, const Attack *attack, const HitWindow *hit, float shown);

/* Where a sign of that half size goes, so that it is at `at` or as little above as keeps it off every player's marker.
 */
Vec overlay_clear_of_markers(const OverlayContext *overlay, Vec at, Vec half);

/* The star that says parry, or the triangle that says dodge. */
void draw_harm_icon(const OverlayContext *overlay, const Harm *harm, Vec at, float scale, float opacity);

/* Icons shrink less than the world does as the camera pulls back. */
static inline float overlay_icon_scale(const OverlayContext *overlay) {
    return sqrtf(2 * overlay->view.half.y / CAMERA_HEIGHT_MIN);
}
