/* SDL, the window, the view that draws in it, and the sound. */
#pragma once

#include "audio/audio.h"
#include "view/view.h"

typedef struct {
    int width, height;
    bool headless; /* Draws off screen, and needs no display. */
    ContentFolders folders;
} WindowConfig;

typedef struct {
    SDL_Window *handle;
    SDL_Renderer *renderer;
    View *view;
    Audio *audio;
} Window;

/* Starts SDL. Leaves nothing open on failure. */
bool window_open(Window *window, const WindowConfig *config, Error *error);
void window_close(Window *window);

/* The time between the display's refreshes. */
Micros window_refresh_period(const Window *window);
