/* What one player's camera should show of a Frame. */
#pragma once

#include "view/camera.h"
#include "view/figures/cast.h"

/* `aspect` is the screen's width over its height. */
bool gravity_can_turn(const Content *content);

CameraSubject framing_of(const Cast *cast, const Frame *frame, float aspect);
