/* A level's prompts: one small sign at a time, in the world, until it is obeyed. */
#pragma once

#include "input/bindings.h"
#include "view/view.h"

bool level_has_lessons(const Level *level);

/* The nearest prompt that one's own player has not obeyed and could obey now, the earliest of equals; or NULL. */
const Zone *lesson_to_show(const Frame *frame);

/* `size` is the screen's. Signs for other players take the rows above the first. */
void draw_lesson(Canvas *canvas, Vec size, const Frame *frame, const View *view, const Bindings *bindings,
                 const Devices *devices, int row);
