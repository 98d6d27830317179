/* What the camera should show of a Frame: all who play at this screen, and their boss. */
#pragma once

#include "view/camera.h"
#include "view/figures/figure_set.h"

bool gravity_can_turn(const Content *content);

/* `aspect` is the screen's width over its height. */
CameraSubject framing_of(const FigureSet *figures, const Frame *frame, float aspect);
