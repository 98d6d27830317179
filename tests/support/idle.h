/* Controls for a client that only has to be there. */
#pragma once

#include "sync/client.h"

static inline Command press_nothing(void *context, const Frame *frame, Micros due) {
    (void)context, (void)frame, (void)due;
    return 0;
}

#define IDLE_CONTROLS ((Controls){press_nothing, NULL})
