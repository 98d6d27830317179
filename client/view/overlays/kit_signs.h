/* What skills and boons leave on the stage: shots, wards, marks, charges, shields and the counter stance.
 * Each is in its player's colour. Lengths are art pixels. */
#pragma once

#include "view/overlays/overlays.h"

/* These draw through the camera: the first behind the players, and the second in front. */
void draw_wards_and_marks(const OverlayContext *overlay);
void draw_fighter_signs(const OverlayContext *overlay);

/* How far a ward or a mark has come: it forms before it holds, and then runs out. Both go from 0 to 1. */
typedef struct {
    float formed, spent;
} AidAge;

void draw_ward(Canvas *canvas, Vec at, float radius, AidAge age, Color color);
void draw_enemy_mark(Canvas *canvas, Vec at, float radius, AidAge age, Color color);

/* `look` may be NULL. */
void draw_own_shot(Canvas *canvas, const EffectSet *set, const OwnShot *shot, const ShotLook *look, Color color);

/* Draws nothing unless the avatar's skill is ready to turn a hit aside. */
void draw_counter_stance(Canvas *canvas, const Figure *figure, const Avatar *avatar, const PlayerRules *rules);
