/* SDL, the window, the view that draws in it, and the sound. */
#pragma once

#include "audio/audio.h"
#include "view/view.h"

typedef struct {
    int width, height;
    bool headless; /* Draws off screen, and needs no display. */
    ContentFolders folders;
    bool exact_size;        /* As for a screenshot. Otherwise a window too large for the screen is made smaller. */
    bool starts_with_level; /* No menu comes before the loading screen. */
} WindowConfig;

typedef struct {
    SDL_Window *handle;
    SDL_Renderer *renderer;
    View *view;
    Audio *audio;
    ContentFolders folders; /* That it was opened with. */
} Window;

/* Starts SDL. Leaves nothing open on failure. */
bool window_open(Window *window, const WindowConfig *config, Error *error);
void window_close(Window *window);

/* After SDL_RENDER_DEVICE_RESET: makes the renderer anew, and the view's textures, with those of `content` if that is
 * not NULL. Destroy any other texture first. After a failure the window can only be closed. */
bool window_renew_graphics(Window *window, const Content *content, Error *error);

/* Holds off the screen saver, which does not notice a pad or a replay. Cheap enough for every frame. */
void window_keep_awake(bool awake);

/* The time between the display's refreshes. */
Micros window_refresh_period(const Window *window);
