/* A person at the controls: turns Signals into one Command for each tick.
 * Each signal goes to the first tick that is due at or after it, however many ticks a frame covers. A press shorter
 * than a tick acts for exactly one, and a second press of the same control inside a tick acts on the next. */
#pragma once

#include "input/bindings.h"
#include "sync/frame.h"

typedef struct Controller Controller;

/* `bindings` must outlive the controller, and may change under it. */
Controller *controller_create(const Bindings *bindings);
void controller_destroy(Controller *controller);

/* `at` is on the client's clock. */
void controller_read(Controller *controller, const Signal *signal, Micros at);

/* Forgets the buttons that are down on a device which has gone to another player. `which` is as in a Signal. */
void controller_let_go(Controller *controller, Device device, int64_t which);

/* While muted, as under a menu, commands are neutral. Buttons still down afterwards hold, but do not press. */
void controller_mute(Controller *controller, bool muted);

/* When set, a guard button raises the guard until it or another move is pressed. Gestures still hold. */
void controller_set_toggle_guard(Controller *controller, bool toggles);

Command controller_command(Controller *controller, Micros due);
Controls controller_controls(Controller *controller);
