/* Turns what the player presses into moves and choices in the present scene's menu. */
#pragma once

#include "scenes/app.h"

/* Whether the signal is a pointer coming down on a button, and so no move in the fight. */
bool menu_input_claims(const App *app, const Signal *signal);

void menu_input_read(App *app, const Signal *signal);

/* Call at every update: a direction held on a pad goes on moving the focus, as a held key does. */
void menu_input_repeat(App *app);
