/* The names of keys and pad buttons, for the screen and for files. Codes are as in a Signal. */
#pragma once

#include "input/devices.h"

typedef struct {
    char text[32];
} ButtonName;

/* What is printed on it: for a key in the player's layout, and for a pad button on the pad that was used last. */
ButtonName button_label(const Devices *devices, Device device, int code);

/* Its name in a file, the same on every layout and pad; and back again, with -1 for an unknown one. */
const char *button_id(Device device, int code);
int button_from_id(Device device, const char *id);

/* False for the places that the game keeps for itself, such as Escape's and Start's. */
bool button_can_be_bound(Device device, int code);

/* The same for a press, which also refuses a key that was remapped to one of those. */
bool signal_can_be_bound(const Signal *signal);
