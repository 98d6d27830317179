#include "platform/clipboard.h"

#include <SDL.h>

bool clipboard_write(const char *text, Error *error) {
    return SDL_SetClipboardText(text) == 0 || error_set(error, "%s", SDL_GetError());
}

char *clipboard_read(void) {
    char *text = SDL_GetClipboardText();
    size_t size = strlen(text) + 1;
    char *copy = memcpy(allocate(size, 1), text, size);
    SDL_free(text);
    return copy;
}
