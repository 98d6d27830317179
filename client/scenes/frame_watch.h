/* Notices a renderer that cannot keep up. A stall now and then, as when loading or resizing, does not count. */
#pragma once

#include "core/basics.h"
#include "core/tick.h"

/* Starts zeroed. */
typedef struct {
    int slow_frames; /* Each good frame forgives one. */
} FrameWatch;

/* `took` may include waiting for the display's refresh. True once slow frames have become the rule. */
static inline bool frame_watch_is_slow(FrameWatch *watch, Micros took, Micros refresh_period) {
    bool slow = took > MAX(refresh_period, micros_of(1)) * 3 / 2;
    watch->slow_frames = slow ? watch->slow_frames + 1 : MAX(watch->slow_frames - 1, 0);
    return watch->slow_frames >= 8;
}
