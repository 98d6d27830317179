/* What keys and pad buttons mean in a menu. These are fixed, so that no rebinding can lock a player out. */
#pragma once

#include "input/devices.h"

typedef enum {
    NAVIGATE_NONE,
    NAVIGATE_UP,
    NAVIGATE_DOWN,
    NAVIGATE_LEFT,
    NAVIGATE_RIGHT,
    NAVIGATE_CONFIRM,
    NAVIGATE_BACK,   /* A pad's B, which fights too. */
    NAVIGATE_ESCAPE, /* Escape or Start: goes back in a menu, and pauses a fight. */
} Navigation;

/* While `typing`, keys that write something do not navigate. Only directions repeat. */
Navigation navigation_of(const Signal *signal, bool typing);
