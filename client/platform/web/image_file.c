#include "platform/image_file.h"

bool image_file_save_png(SDL_Surface *image, const char *path) {
    (void)image, (void)path;
    SDL_SetError("a browser takes screenshots itself");
    return false;
}
