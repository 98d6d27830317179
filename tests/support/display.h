/* A virtual X display, and the programs that a test runs on it. A test program has one at a time. */
#pragma once

#include "support/process.h"

/* `size` is as "640x360". Sets this program's own environment, so that it and all that it starts use the display. */
void display_start(const char *size);
void display_stop(void);

/* For the game's environment: graphics drivers leak as they unload. window_options_test checks it without one. */
#define DRIVERS_LEAK "ASAN_OPTIONS=detect_leaks=0"

/* Runs xdotool to its end, and returns its status. */
int display_xdotool(const char *const *words);
#define XDO(...) assert_int_equal(display_xdotool(WORDS("xdotool", __VA_ARGS__)), 0)

/* The game's title names its scene. A window that matches gets the focus. */
bool display_has_title(const Process *game, const char *pattern);
void display_await_title(Process *game, const char *pattern);
