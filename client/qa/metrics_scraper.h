/* Reads a server's /metrics once a second, and enters its tick time, late ticks and memory in a Report. */
#pragma once

#include "qa/report.h"

typedef struct MetricsScraper MetricsScraper;

/* `where` is HOST:PORT. NULL on failure. */
MetricsScraper *metrics_scraper_create(const char *where, Report *report, Error *error);

/* `seconds` count from the job's start. Never waits. */
void metrics_scraper_update(MetricsScraper *scraper, double seconds);

/* Releases it, and returns whether it ever read the tick time. It may wait for a first answer. */
bool metrics_scraper_finish(MetricsScraper *scraper);
