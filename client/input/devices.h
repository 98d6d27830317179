/* Turns SDL's events into Signals: what a key, pad, mouse or finger did, the same for play and for menus.
 * Opens pads as they are plugged in, and closes them as they are pulled. */
#pragma once

#include "core/vec.h"
#include "input/pad_models.h"
#include "input/rumble.h"

#include <SDL.h>

enum { PADS_MAX = 8 };

typedef enum { DEVICE_KEYS, DEVICE_PAD, DEVICE_MOUSE, DEVICE_TOUCH } Device;

typedef enum {
    SIGNAL_DOWN,
    SIGNAL_REPEAT, /* A key that is still down. */
    SIGNAL_MOVE,   /* The mouse or a finger. */
    SIGNAL_UP,
    SIGNAL_FOCUS_LOST, /* Nothing is held any more, on any device. */
} SignalKind;

typedef struct {
    SignalKind kind;
    Device device;
    int64_t which; /* Tells pads apart, and fingers. */
    int code;      /* An SDL_Scancode, a pad code, or a mouse button; SDL_BUTTON_LEFT for fingers and motion. */
    Vec at;        /* Of the mouse or finger, as shares of the window's width and height from its top left. */
    Vec window;    /* Its size at the time. */
    int meaning;   /* For menus: see key_meaning and pad_model_meaning. `code` is the button's place, for play. */
} Signal;

typedef struct {
    Signal items[PAD_CODE_COUNT];
    int count;
} Signals;

typedef struct {
    SDL_GameController *handle; /* NULL for a free slot. */
    SDL_JoystickID id;
    PadModel model;
    bool down[PAD_CODE_COUNT];
} Pad;

/* Starts zeroed. */
typedef struct {
    Pad pads[PADS_MAX];
    bool mouse_seen;
    Vec mouse;
    Device in_use; /* The last one pressed, for prompts. */
    SDL_JoystickID pad_in_use;
} Devices;

/* `window` is the window's size in the units of SDL's mouse events. A pad that is pulled lets go of its buttons. */
Signals devices_read(Devices *devices, const SDL_Event *event, Vec window);

/* The pad that was pressed last, or else any. NULL with none plugged in. */
const Pad *devices_latest_pad(const Devices *devices);

/* Shakes the pad in use, if a pad is. */
void devices_rumble(const Devices *devices, Rumble rumble, float strength);

void devices_close(Devices *devices);

static inline bool signal_is_pointer(const Signal *signal) {
    return (signal->device == DEVICE_MOUSE || signal->device == DEVICE_TOUCH) && signal->code == SDL_BUTTON_LEFT;
}
