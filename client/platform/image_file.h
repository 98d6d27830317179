/* Pictures saved for the player. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

/* On failure, SDL_GetError gives the cause. */
bool image_file_save_png(SDL_Surface *image, const char *path);
