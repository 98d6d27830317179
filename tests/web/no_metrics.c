/* The bot that is built for node only simulates, and has no libevent to read a server's metrics with. */
#include "qa/metrics_scraper.h"

MetricsScraper *metrics_scraper_create(const char *where, Report *report, Error *error) {
    (void)where, (void)report;
    error_set(error, "--metrics: this build has no network");
    return NULL;
}

void metrics_scraper_destroy(MetricsScraper *scraper) { (void)scraper; }
void metrics_scraper_update(MetricsScraper *scraper, double seconds) { (void)scraper, (void)seconds; }
