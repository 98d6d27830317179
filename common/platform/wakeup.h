/* How two threads wake each other: a main thread that sleeps or waits for datagrams, and a worker in an event loop. */
#pragma once

#include "core/error.h"

typedef struct Wakeup Wakeup;

/* The calling thread is the main one. NULL on failure. */
Wakeup *wakeup_create(Error *error);
void wakeup_destroy(Wakeup *wakeup);

/* For the worker's event loop. It is readable from wakeup_worker until wakeup_clear. */
int wakeup_descriptor(const Wakeup *wakeup);
void wakeup_worker(const Wakeup *wakeup);
void wakeup_clear(const Wakeup *wakeup);

/* Ends the wait that the main thread is in, but not one that it has yet to begin. */
void wakeup_main_thread(const Wakeup *wakeup);
