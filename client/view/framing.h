/* What one player's camera should show of a Frame. */
#pragma once

#include "view/camera.h"
#include "view/figures/figure_set.h"

/* `aspect` is the screen's width over its height. */
bool gravity_can_turn(const Content *content);

CameraSubject framing_of(const FigureSet *figures, const Frame *frame, float aspect);
