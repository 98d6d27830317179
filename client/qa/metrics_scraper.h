/* Reads a server's /metrics once a second, without ever waiting, and enters its tick time in a Report. */
#pragma once

#include "qa/report.h"

typedef struct MetricsScraper MetricsScraper;

/* `where` is HOST:PORT. NULL on failure. */
MetricsScraper *metrics_scraper_create(const char *where, Report *report, Error *error);
void metrics_scraper_destroy(MetricsScraper *scraper);

/* `seconds` count from the plan's start. */
void metrics_scraper_update(MetricsScraper *scraper, double seconds);
