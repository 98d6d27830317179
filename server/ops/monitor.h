/* How the server is doing: told by the tick thread, and served by the worker as /metrics and /healthz. */
#pragma once

#include "ops/metrics.h"
#include "ops/worker.h"

typedef struct Monitor Monitor;

Monitor *monitor_create(void);
void monitor_destroy(Monitor *monitor);

/* Port 0 becomes the one that was picked. Call it before the worker starts. */
bool monitor_listen(Monitor *monitor, Worker *worker, Address *address, Error *error);

/* Never waits: figures that come while the last are being read are skipped. */
void monitor_publish(Monitor *monitor, const Metrics *metrics);

/* The tick thread says when it will next be heard from, and is unhealthy once that is well past. */
void monitor_promise(Monitor *monitor, Micros when);
bool monitor_is_healthy(const Monitor *monitor);
