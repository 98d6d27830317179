/* Which button works which control. Keys are physical positions, so the hand sits the same on every layout. */
#pragma once

#include "input/buttons.h"

typedef enum {
    CONTROL_LEFT,
    CONTROL_RIGHT,
    CONTROL_DOWN,
    CONTROL_JUMP,
    CONTROL_DASH,
    CONTROL_GUARD,
    CONTROL_SLASH,
    CONTROL_SHOOT,
    CONTROL_CHAT, /* These two are for the scenes: they put nothing in a Command. */
    CONTROL_PING,
    CONTROL_COUNT
} Control;

/* Their names in a file. */
extern const char *const CONTROL_NAMES[CONTROL_COUNT];

/* A control has up to BINDING_SLOTS buttons on each device. */
enum { BINDING_SLOTS = 3, BINDINGS_MAX = 3 * BINDING_SLOTS * CONTROL_COUNT };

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

Bindings bindings_default(void);

/* NULL for a button that does nothing. */
const Binding *bindings_find(const Bindings *bindings, Device device, int code);

/* The same for play: a Shift, Ctrl, Alt or Enter with no binding of its own does what the other of its pair does. */
const Binding *bindings_for_signal(const Bindings *bindings, const Signal *signal);

/* The button_label of the control's first button on that device. Empty when it has none there. */
ButtonName bindings_label(const Bindings *bindings, const Devices *devices, Control control, Device device);

/* Whether the signal is a press of one of the control's buttons. */
bool bindings_presses(const Bindings *bindings, const Signal *signal, Control control);

/* NULL for an empty slot. Slots fill from the first. */
const Binding *bindings_slot(const Bindings *bindings, Control control, Device device, int slot);

void bindings_clear(Bindings *bindings, Control control, Device device);

/* Takes the button from any other control. This one must have an empty slot. */
void bindings_add(Bindings *bindings, Binding binding);

/* Puts the button in the slot. If another control had it, that one gets the slot's old button in exchange.
 * Refuses to leave a control with no button on the device. */
bool bindings_assign(Bindings *bindings, Binding binding, int slot);

/* Likewise refuses the last one. */
bool bindings_remove(Bindings *bindings, Control control, Device device, int slot);

/* Gives `onto` the buttons of each control that differs between `before` and `after`. If that would leave another
 * control with no button, it takes all of the device's from `after`. */
void bindings_merge(Bindings *onto, const Bindings *before, const Bindings *after, Device device);

/* Brings back the usual buttons of one device. */
void bindings_reset(Bindings *bindings, Device device);
