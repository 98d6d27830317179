/* What a key means, as against where it is. Menus and shortcuts go by meaning, and play goes by position. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

/* Follows the player's layout and remapping. A keypad's key means what its twin on the main keyboard does, and a letter
 * of another alphabet means the Latin one in its place, so that Ctrl+V works on every layout. */
SDL_Keycode key_meaning(SDL_Keysym key);

/* The other Shift, Ctrl, Alt, Super or Enter. SDL_SCANCODE_UNKNOWN for a key that is not one of a pair. */
SDL_Scancode key_twin(SDL_Scancode key);

/* A press of F11, or of Alt with Enter. */
bool key_asks_for_full_screen(const SDL_Event *event);

/* A press of F8. */
bool key_asks_for_report(const SDL_Event *event);
