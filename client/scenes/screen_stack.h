/* The screens that are open, one over another. It lays out and draws the top one, and turns what the player presses
 * into that one's choices. It knows no particular screen. */
#pragma once

#include "audio/audio.h"
#include "scenes/profile/settings.h"
#include "scenes/screen.h"

enum { SCREENS_OPEN_MAX = 5 };

/* Fill in the pointers, and show a first screen. */
typedef struct {
    SDL_Window *window;
    Audio *audio;
    const Settings *settings;
    const CouchPlayer *first_player;
    const CouchPlayer *player; /* Who pressed last. */
    Notice *notice;

    Screen *screens[SCREENS_OPEN_MAX]; /* Lowest first. */
    int count;
    Micros now;
} ScreenStack;

static inline Screen *stack_top(const ScreenStack *stack) { return stack->screens[stack->count - 1]; }

/* The lowest decides whether a fight is drawn, and is the one that follows the session's state. */
static inline Screen *stack_base(const ScreenStack *stack) { return stack->screens[0]; }

/* The stack owns a screen from then on. To show one closes all the others. */
void stack_show(ScreenStack *stack, Screen *screen);
void stack_open(ScreenStack *stack, Screen *screen);
void stack_close(ScreenStack *stack);
void stack_clear(ScreenStack *stack);

/* In the units of SDL's mouse events. */
Vec stack_window_size(const ScreenStack *stack);

/* Sizes the top screen and lists its menu anew. Call it after whatever may have changed either. */
void stack_lay_out(ScreenStack *stack);

void stack_set_player(ScreenStack *stack, const CouchPlayer *player);

/* Whether the signal is a pointer coming down on a button, and so no move in the fight. */
bool stack_claims(const ScreenStack *stack, const Signal *signal);

Next stack_read(ScreenStack *stack, const Signal *signal);

/* Updates every screen. A direction held on a pad goes on moving the focus, as a held key does. */
void stack_update(ScreenStack *stack, Micros now);

/* The top screen and its menu. `seconds` are those since the last frame. */
void stack_draw(ScreenStack *stack, Canvas *canvas, float seconds);
void stack_skip_drawing(ScreenStack *stack);
