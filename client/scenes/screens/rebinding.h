/* The settings' two pages of buttons: a row for each control, and in it a place for each of its buttons. */
#pragma once

#include "input/bindings.h"
#include "scenes/ui/menu.h"

typedef struct App App;

/* The slot that is waiting for a button. */
typedef struct {
    Device device;
    Control control;
    int slot;
} Rebinding;

/* Item ids run from 0 to below this. */
enum { REBINDING_IDS = CONTROL_COUNT * BINDING_SLOTS + 1 };

void rebinding_list(const App *app, Menu *menu, Device device, Rect page);
void rebinding_choose(App *app, Device device, Pick pick);
void rebinding_draw(Canvas *canvas, Rect page);
