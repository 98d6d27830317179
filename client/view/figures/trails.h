/* What streams behind a figure: its weapon's smear and its scarf. Positions are art pixels on the stage. */
#pragma once

#include "view/paint/shapes.h"

enum { SMEAR_POINTS_MAX = STROKE_POINTS_MAX, SCARF_LINKS = 12 };

typedef struct {
    Vec tip, hilt;
    float age; /* Seconds. */
} SmearPoint;

typedef struct {
    SmearPoint points[SMEAR_POINTS_MAX]; /* Oldest first. */
    int count;
    float seconds; /* For which a point lasts. */
} Smear;

void smear_add(Smear *smear, SmearPoint point);
void smear_advance(Smear *smear, float seconds);

/* A crescent in four passes: soft halo, coloured body, thin white edge and streak. */
void smear_draw(Canvas *canvas, const Smear *smear, Color outer, Color inner);

typedef struct {
    Vec winds[SCARF_LINKS]; /* Each link follows the one before, so that a turn runs down the cloth. */
    float phase;
} Scarf;

/* `velocity` is art pixels a second. */
void scarf_advance(Scarf *scarf, Vec velocity, int facing, float seconds);
void scarf_draw(Canvas *canvas, const Scarf *scarf, Vec knot, Color at_knot, Color at_end);
