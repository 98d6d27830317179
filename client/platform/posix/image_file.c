#include "platform/image_file.h"

#include <SDL_image.h>

bool image_file_save_png(SDL_Surface *image, const char *path) { return IMG_SavePNG(image, path) == 0; }
