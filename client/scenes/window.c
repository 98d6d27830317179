#include "scenes/window.h"

/* With no display SDL quietly falls back to a driver that shows nothing. */
static bool is_invisible_by_accident(void) {
    const char *driver = SDL_GetCurrentVideoDriver(), *asked = SDL_GetHint(SDL_HINT_VIDEODRIVER);
    return !(asked && asked[0]) && (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0);
}

static bool start_sdl(bool headless, Error *error) {
    if (headless) { SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE); }
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) != 0) {
        return error_set(error, "cannot open a window: %s; --headless runs without one", SDL_GetError());
    }
    return !is_invisible_by_accident() ||
           error_set(error, "there is no display to open a window on; --headless runs without one");
}

static bool create(Window *window, const WindowConfig *config, Error *error) {
    window->handle = SDL_CreateWindow("Riposte", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, config->width,
                                      config->height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window->handle) { window->renderer = SDL_CreateRenderer(window->handle, -1, SDL_RENDERER_PRESENTVSYNC); }
    if (!window->renderer) { return error_set(error, "cannot open a window: %s", SDL_GetError()); }
    window->view = view_create(window->renderer, config->folders, error);
    window->audio = (config->headless ? audio_open_offline : audio_open)(config->folders);
    return window->view != NULL;
}

bool window_open(Window *window, const WindowConfig *config, Error *error) {
    *window = (Window){0};
    if (start_sdl(config->headless, error) && create(window, config, error)) { return true; }
    window_close(window);
    return false;
}

void window_close(Window *window) {
    audio_close(window->audio);
    if (window->view) { view_destroy(window->view); }
    if (window->renderer) { SDL_DestroyRenderer(window->renderer); }
    if (window->handle) { SDL_DestroyWindow(window->handle); }
    SDL_Quit();
    *window = (Window){0};
}

Micros window_refresh_period(const Window *window) {
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode);
    return MICROS_PER_SECOND / (mode.refresh_rate > 0 ? mode.refresh_rate : TICKS_PER_SECOND);
}
