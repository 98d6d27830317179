#include "scenes/window.h"

static const char *const HINTS[][2] = {
    {SDL_HINT_APP_NAME, "Riposte"},
    {SDL_HINT_RENDER_BATCHING, "1"},
    {SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1"},
    /* By default SDL switches off the desktop's compositor and its screen saver. */
    {SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0"},
    {SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1"},
    /* An input method lists its own candidates, and sends a long composition whole. */
    {SDL_HINT_IME_SHOW_UI, "1"},
    {SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1"},
};

static bool has_screen(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0;
}

/* With no display SDL quietly falls back to a driver that shows nothing. */
static bool is_invisible_by_accident(void) {
    const char *asked = SDL_GetHint(SDL_HINT_VIDEODRIVER);
    return !(asked && asked[0]) && !has_screen();
}

static bool start_sdl(bool headless, Error *error) {
    if (headless) { SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE); }
    for (size_t index = 0; index < COUNT_OF(HINTS); index++) { SDL_SetHint(HINTS[index][0], HINTS[index][1]); }
    /* input/pad_models.h needs buttons by their places. */
    SDL_SetHintWithPriority(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0", SDL_HINT_OVERRIDE);
    if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) != 0) {
        return error_set(error, "cannot open a window: %s; --headless runs without one", SDL_GetError());
    }
    return !is_invisible_by_accident() ||
           error_set(error, "there is no display to open a window on; --headless runs without one");
}

/* Makes it smaller, in the same shape, until it fits between the desktop's panels with its title bar and borders. */
static void fit_to_screen(SDL_Window *handle, int width, int height) {
    SDL_Rect room;
    if (SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(handle), &room) != 0) { return; }
    int top = 0, left = 0, bottom = 0, right = 0;
    SDL_GetWindowBordersSize(handle, &top, &left, &bottom, &right);
    room = (SDL_Rect){room.x + left, room.y + top, room.w - left - right, room.h - top - bottom};
    if (SDL_RectEmpty(&room) || (width <= room.w && height <= room.h)) { return; }
    int fitted_width = MIN(room.w, room.h * width / height), fitted_height = MIN(room.h, room.w * height / width);
    SDL_SetWindowSize(handle, fitted_width, fitted_height);
    SDL_SetWindowPosition(handle, room.x + (room.w - fitted_width) / 2, room.y + (room.h - fitted_height) / 2);
}

/* A desktop may maximise a window that appears too large, and tells the size of the borders only once it shows. */
static void show(SDL_Window *handle, const WindowConfig *config) {
    bool fits = !config->exact_size && has_screen();
    if (fits) { fit_to_screen(handle, config->width, config->height); }
    SDL_ShowWindow(handle);
    SDL_PumpEvents();
    if (fits) { fit_to_screen(handle, config->width, config->height); }
}

static SDL_Renderer *create_renderer(SDL_Window *handle) {
    return SDL_CreateRenderer(handle, -1, SDL_RENDERER_PRESENTVSYNC);
}

static bool create(Window *window, const WindowConfig *config, Error *error) {
    window->handle =
        SDL_CreateWindow("Riposte", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, config->width, config->height,
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN);
    if (window->handle) { window->renderer = create_renderer(window->handle); }
    if (!window->renderer) { return error_set(error, "cannot open a window: %s", SDL_GetError()); }
    show(window->handle, config);
    window->view =
        (config->starts_with_level ? view_create_for_level : view_create)(window->renderer, config->folders, error);
    window->audio = (config->headless ? audio_open_offline : audio_open)(config->folders);
    return window->view != NULL;
}

bool window_open(Window *window, const WindowConfig *config, Error *error) {
    *window = (Window){.folders = config->folders};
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

bool window_renew_graphics(Window *window, const Content *content, Error *error) {
    view_drop_graphics(window->view);
    SDL_DestroyRenderer(window->renderer);
    window->renderer = create_renderer(window->handle);
    if (!window->renderer) { return error_set(error, "cannot get the graphics back: %s", SDL_GetError()); }
    return view_restore_graphics(window->view, window->renderer, content, error);
}

void window_keep_awake(bool awake) { (awake ? SDL_DisableScreenSaver : SDL_EnableScreenSaver)(); }

Micros window_refresh_period(const Window *window) {
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode);
    return MICROS_PER_SECOND / (mode.refresh_rate > 0 ? mode.refresh_rate : TICKS_PER_SECOND);
}
