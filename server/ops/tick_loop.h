/* The tick thread's life: ticks while anyone is there, sleeps otherwise, drains, and says goodbye. */
#pragma once

#include "ops/admin.h"
#include "ops/monitor.h"

#include <signal.h>

typedef struct {
    Server *server;
    Link *link;
    RunSaver *saver;
    Worker *http_worker;
    Monitor *monitor;
    Admin *admin;
    const char *name;
    int rooms_max;
    int drain_seconds;                         /* After the first signal. */
    const volatile sig_atomic_t *stop_signals; /* How many have come. */
} TickLoop;

/* Returns after a signal or an ordered drain, once everyone has been sent away. */
void tick_loop_run(const TickLoop *loop);
