/* What a fighter's animator is told, from what the player is doing. */
#pragma once

#include "sync/frame.h"
#include "view/figures/animator.h"

#define WALKING_SPEED 0.03F /* Units a tick. */

/* A move names its clip as the stage. It also sets the parameter of the nearest move that every rig has, for a rig
 * that lacks the clip. */
AnimatorInput fighter_drive(const Avatar *avatar, const PlayerRules *rules);
