/* The system's ways of writing text: dead keys, input methods and a phone's keyboard. They answer in SDL's events. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

/* Keep it off outside a text field, or an input method would take the keys that fight.
 * Either way, whatever was being composed is dropped. */
void text_input_enable(bool enabled);

/* Where the text is being written, in the window's units, so that an input method lists its candidates there.
 * Cheap enough for every frame. */
void text_input_place(SDL_Rect place);
