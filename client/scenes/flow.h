/* Which screen the state of a session calls for. */
#pragma once

#include "audio/audio.h"
#include "scenes/online/keyring.h"
#include "scenes/screen.h"

/* While it runs. `present` is the lowest screen that is open. */
const ScreenType *flow_screen_during(const Session *session, const ScreenType *present);

/* Once it has closed: the question or the failure to show. The screen keeps no pointer into the session. */
Screen *flow_screen_after(const Session *session, Keyring *keyring, bool autoplay, Audio *audio);
