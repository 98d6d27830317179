/* Where SDL needs help on Windows. The linker sends the game's calls here. */
#include <SDL.h>

int __real_SDL_Init(Uint32 flags);
int __wrap_SDL_Init(Uint32 flags);

int __wrap_SDL_Init(Uint32 flags) {
    /* Window sizes then follow the desktop's scale, and the picture still has every pixel. */
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
    int result = __real_SDL_Init(flags);
    /* Direct3D would take a window that is not real, and draw nothing. */
    const char *driver = SDL_GetCurrentVideoDriver();
    if (driver && SDL_strcmp(driver, "windows") != 0) { SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software"); }
    return result;
}
