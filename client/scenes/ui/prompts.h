/* Tells the player what to press, on the device in use. */
#pragma once

#include "content/level.h"
#include "input/bindings.h"
#include "view/paint/canvas.h"

/* Every move, on a card centred on `centre`. On a slim screen it has two rows. */
void prompts_draw_controls(Canvas *canvas, const Bindings *bindings, const Devices *devices, Vec centre, float alpha);

/* One move: its buttons and a word or two, on a small plate centred on `centre`. */
void prompts_draw_lesson(Canvas *canvas, const Bindings *bindings, const Devices *devices, Lesson lesson, Vec centre,
                         float alpha);

/* How to choose and to go back, along the bottom. `back` names where that leads, or is NULL. */
void prompts_draw_menu(Canvas *canvas, const Devices *devices, const char *back);

/* The same where text is entered. */
void prompts_draw_entry(Canvas *canvas, const Devices *devices);

/* For something that the button that selects, or a tap, cuts short. */
void prompts_draw_skip(Canvas *canvas, const Devices *devices);
