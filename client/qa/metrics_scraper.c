#include "qa/metrics_scraper.h"

#include "platform/log.h"
#include "protocol/invite.h"

#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>
#include <stdlib.h>
#include <string.h>

enum { PAGE_SIZE_MAX = 1 << 20, TIMEOUT_SECONDS = 5 };

struct MetricsScraper {
    Report *report;
    struct event_base *base;
    struct evhttp_connection *connection;
    bool waits, has_warned;
    double asked_at;
    double tick_seconds, ticks; /* The totals when last read. */
};

static double read_metric(const char *page, const char *line_start) {
    const char *found = strstr(page, line_start);
    return found ? strtod(found + strlen(line_start), NULL) : 0;
}

static void take_answer(struct evhttp_request *request, void *context) {
    MetricsScraper *scraper = context;
    scraper->waits = false;
    if (!request || evhttp_request_get_response_code(request) != HTTP_OK) {
        if (!scraper->has_warned) { log_line(LOG_WARNING, "--metrics: no answer, so tick time will have gaps"); }
        scraper->has_warned = true;
        return;
    }
    struct evbuffer *body = evhttp_request_get_input_buffer(request);
    evbuffer_add(body, "", 1);
    const char *page = (const char *)evbuffer_pullup(body, -1);
    double seconds = read_metric(page, "\nriposte_tick_seconds_sum ");
    double ticks = read_metric(page, "\nriposte_tick_seconds_count ");
    if (scraper->ticks > 0 && ticks > scraper->ticks) {
        report_add_sample(scraper->report, SERIES_TICK_TIME, scraper->asked_at,
                          1000 * (seconds - scraper->tick_seconds) / (ticks - scraper->ticks));
    }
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
    *scraper = (MetricsScraper){.report = report, .base = event_base_new(), .asked_at = -1};
    scraper->connection = evhttp_connection_base_new(scraper->base, NULL, ip_format(address.host).text, address.port);
    evhttp_connection_set_max_body_size(scraper->connection, PAGE_SIZE_MAX);
    evhttp_connection_set_timeout(scraper->connection, TIMEOUT_SECONDS);
    return scraper;
}

void metrics_scraper_destroy(MetricsScraper *scraper) {
    if (!scraper) { return; }
    evhttp_connection_free(scraper->connection);
    event_base_free(scraper->base);
    free(scraper);
}

void metrics_scraper_update(MetricsScraper *scraper, double seconds) {
    if (!scraper->waits && seconds >= scraper->asked_at + 1) {
        scraper->waits = true;
        scraper->asked_at = seconds;
        struct evhttp_request *request = evhttp_request_new(take_answer, scraper);
        evhttp_add_header(evhttp_request_get_output_headers(request), "Host", "localhost");
        evhttp_make_request(scraper->connection, request, EVHTTP_REQ_GET, "/metrics");
    }
    event_base_loop(scraper->base, EVLOOP_NONBLOCK);
}
