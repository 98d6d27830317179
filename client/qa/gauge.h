/* Reads a server's /metrics once a second, without ever waiting, and enters its tick time in a Report. */
#pragma once

#include "qa/report.h"

typedef struct Gauge Gauge;

/* `where` is HOST:PORT. NULL on failure. */
Gauge *gauge_create(const char *where, Report *report, Error *error);
void gauge_destroy(Gauge *gauge);

/* `seconds` count from the trial's start. */
void gauge_update(Gauge *gauge, double seconds);
