/* How the players are drawn once the run is won: slowed through the kill, then side by side with their swords raised.
 */
#pragma once

#include "view/figures/figure_set.h"

/* Changes the stance that the seat's avatar asks for. */
void party_pose_direct(FigureSet *figures, const Frame *frame, int seat, FigureStance *stance, float seconds);
