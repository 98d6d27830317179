/* Which button works which control. Keys are physical positions, so the hand sits the same on every layout. */
#pragma once

#include "input/devices.h"

enum { BINDINGS_MAX = 48 };

typedef enum {
    CONTROL_LEFT,
    CONTROL_RIGHT,
    CONTROL_DOWN,
    CONTROL_JUMP,
    CONTROL_DASH,
    CONTROL_GUARD,
    CONTROL_SLASH,
    CONTROL_SHOOT,
    CONTROL_COUNT
} Control;

typedef struct {
    Control control;
    Device device;
    int code; /* As in a Signal. */
} Binding;

/* A control may have many buttons. Prompts show its first on the device in use. */
typedef struct {
    Binding rows[BINDINGS_MAX];
    int count;
} Bindings;

typedef struct {
    char text[32];
} ButtonName;

Bindings bindings_default(void);

/* NULL for a button that does nothing. */
const Binding *bindings_find(const Bindings *bindings, Device device, int code);

/* What is printed on the control's first key, in the player's layout, or on its first pad button.
 * Empty when it has none on that device. */
ButtonName bindings_name(const Bindings *bindings, Control control, Device device);
