/* A fight's grade as it is shown: the letter, and each part with its stars. */
#pragma once

#include "scenes/profile/grade.h"
#include "view/paint/canvas.h"

/* The letter alone, `size` high. Nothing for GRADE_NONE. */
void draw_grade_letter(Canvas *canvas, Grade grade, Vec at, float size, float alpha);

/* The stars come one by one as `age` in seconds rises, and then the letter. `millis` is the fight's time. */
void draw_grade_card(Canvas *canvas, const Grading *grading, int32_t millis, Rect place, float age);

/* One line, centred on `at`, of what would raise it. */
void draw_grade_advice(Canvas *canvas, const Grading *grading, Vec at, float width, float age);
