/* Tells the player what to press, on the device in use. */
#pragma once

#include "content/level.h"
#include "input/bindings.h"
#include "view/paint/canvas.h"

/* Every move, on a card centred on `centre`. On a slim screen it has two rows. */
void draw_controls(Canvas *canvas, const Bindings *bindings, Device device, Vec centre, float alpha);

/* One move: its buttons and a word or two, on a small plate centred on `centre`. */
void draw_lesson_sign(Canvas *canvas, const Bindings *bindings, Device device, Lesson lesson, Vec centre, float alpha);

/* How to choose and to go back, along the bottom. `back` names where that leads, or is NULL. */
void draw_menu_prompts(Canvas *canvas, Device device, const char *back);

/* The same where text is entered. */
void draw_entry_prompts(Canvas *canvas, Device device);
