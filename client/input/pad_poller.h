/* The former names of event_queue_time_pads, until the frame loop uses it. */
#pragma once

#define PAD_POLL_PERIOD MICROS_PER_MILLI
typedef void PadPoller;
#define pad_poller_start() NULL
#define pad_poller_stop(poller) (void)(poller)
#define pad_poller_work(poller) event_queue_time_pads(&loop->inbox, true)
#define pad_poller_rest(poller) event_queue_time_pads(&loop->inbox, false)
