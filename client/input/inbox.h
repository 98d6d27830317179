/* The former names of platform/events.h, until the frame loop uses the new ones. */
#pragma once

#include "platform/events.h"

typedef EventQueue Inbox;
typedef TimedEvent Arrival;
#define inbox_open event_queue_open
#define inbox_close event_queue_close
#define inbox_collect event_queue_collect
