/* The signs of team play, and the pieces that they share. Mint is the team's colour: it says where to stand or strike.
 */
#pragma once

#include "view/overlays/overlays.h"

#define COLOR_TEAM color_hex(0xA8FFE0)

/* These draw through the camera: holds and pips in front of the players, and the rest behind them. */
void draw_check_rings(const OverlayContext *overlay);
void draw_plates(const OverlayContext *overlay);
void draw_check_pips(const OverlayContext *overlay);
void draw_marks(const OverlayContext *overlay);
void draw_holds(const OverlayContext *overlay);
void draw_weak_points(const OverlayContext *overlay); /* Parts, openings, and who can hurt what. */

/* It fades in with its action, and out with its verdict. */
float check_shown_share(const Frame *frame, const CheckView *view);

typedef enum { PIP_PLAYER, PIP_PARRY, PIP_STRIKE } PipKind;

/* A row of places for the players that something needs. Each of `seats` fills one with its marker, and `filled` more
 * are filled by nobody in particular. */
typedef struct {
    PipKind kind;
    int count, seats, filled;
    float shown;
} Pips;

/* Returns where the row's middle went, to keep clear of the players' markers. */
Vec draw_pips(const OverlayContext *overlay, Pips pips, Vec at);

/* Two crossed cuts: strike here. */
void draw_strike_sign(Canvas *canvas, Vec at, float reach, Color color);

/* A line of dashes that run from `from` to `to`. */
void draw_tether(const OverlayContext *overlay, Vec from, Vec to, Color color);
