/* The names of keys and pad buttons, for the screen and for files. Codes are as in a Signal. */
#pragma once

#include "input/devices.h"

typedef struct {
    char text[32];
} ButtonName;

/* What is printed on it; for a key, in the player's layout. */
ButtonName button_name(Device device, int code);

/* Its name in a file, the same on every layout; and back again, with -1 for an unknown one. */
const char *button_id(Device device, int code);
int button_from_id(Device device, const char *id);

/* False for those that the game keeps for itself, such as Escape and Start. */
bool button_can_be_bound(Device device, int code);
