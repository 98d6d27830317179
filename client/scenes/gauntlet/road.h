/* A Gauntlet's fights in a row, and what else its screens draw alike. */
#pragma once

#include "view/view.h"

/* Along the middle of `place`: a dot for each arena and a diamond for each boss, lit as far as the party has won, with
 * a pointer over the next. `age` is in seconds. */
void draw_road(Canvas *canvas, const GauntletNews *run, Rect place, float age);

/* Icons that end at the right of `place`, and close up to fit it. */
void draw_boons_held(View *view, const Kits *kits, const BoonSet *boons, Rect place, float alpha);

static inline bool is_latecomer(const Frame *frame, int seat) {
    return frame->gauntlet.stage == GAUNTLET_FIGHT && !frame->gauntlet.seats[seat].plays;
}

/* Over a fight, for those at this screen who came too late for it. Draws nothing if there are none. */
void draw_latecomers_wait(Canvas *canvas, Vec size, const Frame *frame, float age);
