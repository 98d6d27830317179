/* All that a client ever tells the server about play: one Command for each tick that it showed. */
#pragma once

#include <stdint.h>

/* Any combination of bits is safe. 0 is neutral. */
typedef uint16_t Command;

/* The commonest come first, since values below 128 travel in one byte. */
enum {
    HOLD_LEFT = 1 << 0,
    HOLD_RIGHT = 1 << 1,
    HOLD_GUARD = 1 << 2,
    HOLD_JUMP = 1 << 3,
    PRESS_SLASH = 1 << 4,
    PRESS_GUARD = 1 << 5,
    PRESS_JUMP = 1 << 6,
    HOLD_DOWN = 1 << 7,
    PRESS_SHOOT = 1 << 8,
    PRESS_DASH_LEFT = 1 << 9,
    PRESS_DASH_RIGHT = 1 << 10,
    PRESS_DASH = PRESS_DASH_LEFT | PRESS_DASH_RIGHT, /* Both: the way of the stick, or else of the face. */
    COMMAND_BITS = (1 << 11) - 1,
};

static inline int command_stick(Command command) { return !!(command & HOLD_RIGHT) - !!(command & HOLD_LEFT); }
