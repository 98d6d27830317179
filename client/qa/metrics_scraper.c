#include "qa/metrics_scraper.h"

#include "platform/clock.h"
#include "platform/http_get.h"
#include "platform/log.h"
#include "protocol/invite.h"

#include <stdlib.h>
#include <string.h>

struct MetricsScraper {
    Report *report;
    HttpGet *http;
    bool waits, has_warned, was_answered;
    double asked_at;
    double tick_seconds, ticks; /* The totals when last read. */
    double late_at_first;
};

static bool read_metric(const char *page, const char *line_start, double *value) {
    const char *found = strstr(page, line_start);
    if (found) { *value = strtod(found + strlen(line_start), NULL); }
    return found;
}

static void take_page(void *context, const char *page) {
    MetricsScraper *scraper = context;
    scraper->waits = false;
    double seconds, ticks, late, memory;
    if (!page || !read_metric(page, "\nriposte_tick_seconds_sum ", &seconds) ||
        !read_metric(page, "\nriposte_tick_seconds_count ", &ticks) ||
        !read_metric(page, "\nriposte_ticks_late_total ", &late) ||
        !read_metric(page, "\nriposte_peak_resident_bytes ", &memory)) {
        if (!scraper->has_warned) { log_line(LOG_WARNING, "--metrics: no answer, so tick time will have gaps"); }
        scraper->has_warned = true;
        return;
    }
    if (scraper->was_answered && ticks > scraper->ticks) {
        report_add_sample(scraper->report, SERIES_TICK_TIME, scraper->asked_at,
                          1000 * (seconds - scraper->tick_seconds) / (ticks - scraper->ticks));
        report_add_sample(scraper->report, SERIES_LATE_TICKS, scraper->asked_at, late - scraper->late_at_first);
    }
    report_add_sample(scraper->report, SERIES_MEMORY, scraper->asked_at, memory / (1 << 20));
    if (!scraper->was_answered) { scraper->late_at_first = late; }
    scraper->was_answered = true;
    scraper->tick_seconds = seconds;
    scraper->ticks = ticks;
}

MetricsScraper *metrics_scraper_create(const char *where, Report *report, Error *error) {
    Invite place;
    Address address;
    if (!invite_parse(where, &place, error) || !address_resolve(place.host, place.port, &address, error)) {
        error_set(error, "--metrics: %s", error->text);
        return NULL;
    }
    MetricsScraper *scraper = allocate(1, sizeof *scraper);
    *scraper = (MetricsScraper){.report = report, .asked_at = -1};
    scraper->http = http_get_create(ip_format(address.host).text, address.port, take_page, scraper);
    return scraper;
}

void metrics_scraper_update(MetricsScraper *scraper, double seconds) {
    if (!scraper->waits && seconds >= scraper->asked_at + 1) {
        scraper->waits = true;
        scraper->asked_at = seconds;
        http_get_request(scraper->http, "/metrics");
    }
    http_get_poll(scraper->http);
}

bool metrics_scraper_finish(MetricsScraper *scraper) {
    while (scraper->waits && !scraper->was_answered) {
        clock_sleep_until(clock_now() + micros_of(1));
        http_get_poll(scraper->http);
    }
    bool was_answered = scraper->was_answered;
    http_get_destroy(scraper->http);
    free(scraper);
    return was_answered;
}
