/* What is drawn about the fighters to explain the fight. All of it follows from the Frame, and keeps no state. */
#pragma once

#include "view/figures/cast.h"

typedef struct {
    Canvas *canvas;
    const Art *art;
    const Frame *frame;
    const Cast *cast;
    Box view; /* The part of the world on screen. */
    double clock;
    ViewOptions options;
} Sight;

/* These draw through the camera. */
void draw_danger_zones(const Sight *sight);
void draw_wind_up_icons(const Sight *sight);
void draw_hit_looks(const Sight *sight);
void draw_stun_rings(const Sight *sight);
void draw_shots(const Sight *sight);
void draw_player_markers(const Sight *sight);
void draw_off_screen_arrows(const Sight *sight);
void draw_hitboxes(const Sight *sight);

/* The star that says parry, or the triangle that says dodge. */
void draw_harm_icon(const Sight *sight, const Harm *harm, Vec at, float scale, float opacity);

/* Icons shrink less than the world does as the camera pulls back. */
static inline float sight_icon_scale(const Sight *sight) { return sqrtf(2 * sight->view.half.y / CAMERA_HEIGHT_MIN); }
