/* The working parts of a stage, in its scenery's colours. All of it follows from the Frame, draws through the camera,
 * and leaves out what is off screen. */
#pragma once

#include "sim/setting.h"
#include "view/overlays/overlays.h"

/* Gravity zones go behind the ground; checkpoints and the exit go over it. */
void draw_gravity_zones(const OverlayContext *overlay);
void draw_landmarks(const OverlayContext *overlay);

void draw_movers(const OverlayContext *overlay);
void draw_hazards(const OverlayContext *overlay);
void draw_gates(const OverlayContext *overlay);
void draw_pickups(const OverlayContext *overlay);
void draw_power_auras(const OverlayContext *overlay);
void draw_flip_warning(const OverlayContext *overlay);

/* Over all that is drawn so far. `burst` is the brightest effect. */
void draw_darkness(const OverlayContext *overlay, const Light *burst);

/* How far shut an arena's gates look, 0 to 1. They are wholly shut on every tick on which they block. */
float gates_shut_share(const Frame *frame, int arena);

/* Ticks until gravity next turns over for the own player; INFINITY when no turn is announced. */
float ticks_until_flip(const Frame *frame);

/* Ticks until a shot that is being wound up or is in flight fells this mover; INFINITY when none will. */
float ticks_until_felled(const Frame *frame, int mover);
