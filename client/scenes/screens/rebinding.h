/* The settings' two pages of buttons: a row for each control, and in it a place for each of its buttons. */
#pragma once

#include "audio/audio.h"
#include "scenes/profile/profile.h"
#include "scenes/screen.h"

/* The screen that waits for a button. */
extern const ScreenType REBIND_SCREEN;

/* Item ids run from 0 to below this. */
enum { REBINDING_IDS = CONTROL_COUNT * BINDING_SLOTS + 1 };

void rebinding_list(const Bindings *bindings, const Devices *devices, Menu *menu, Device device, Rect page);

/* `place` is the player's, on the couch. */
Next rebinding_choose(Profile *profile, int place, Audio *audio, Device device, Pick pick);
void rebinding_draw(Canvas *canvas, Rect page);
