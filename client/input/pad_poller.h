/* Polls the pads while the window's thread is held up in drawing or by the display. SDL passes on no time of a pad's
 * own, so a press is only as well dated as the pad is often polled. */
#pragma once

#include "core/tick.h"

#define PAD_POLL_PERIOD MICROS_PER_MILLI

typedef struct PadPoller PadPoller;

/* It starts at rest, where it costs nothing. Call all of these from the thread that reads SDL's events. */
PadPoller *pad_poller_start(void);
void pad_poller_stop(PadPoller *poller);

/* Rest it before reading events: SDL names a new pad by an index, which the next poll may change. */
void pad_poller_work(PadPoller *poller);
void pad_poller_rest(PadPoller *poller);
