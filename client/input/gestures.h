/* Reads strokes of the fingers and of the mouse's left button. Distances are shares of the window's shorter side.
 * A touch that starts in the left third is a stick. Any other guards at once, and may go on to become one swipe. */
#pragma once

#include "core/tick.h"
#include "input/devices.h"
#include "sim/command.h"

enum { STROKES_MAX = 10 };

typedef enum { STROKE_NONE, STROKE_STICK, STROKE_GUARD, STROKE_SPENT } StrokeRole;

typedef struct {
    StrokeRole role;
    Device device;
    int64_t which;
    Micros began;
    Vec window; /* The size that `origin` was measured in. */
    Vec origin; /* A stick's trails the finger, so that turning round takes a short move. */
    Command held;
} Stroke;

/* Starts zeroed, and zeroing it lets go of everything. */
typedef struct {
    Stroke strokes[STROKES_MAX];
} Gestures;

typedef struct {
    Command pressed;      /* One PRESS_ bit, or none. */
    const Stroke *stroke; /* The one that pressed it; for a two-finger tap, the first. */
} Gesture;

/* Takes a signal for which signal_is_pointer holds. */
Gesture gestures_read(Gestures *gestures, const Signal *signal, Micros at);

/* The HOLD_ bits of all the strokes. */
Command gestures_held(const Gestures *gestures);
