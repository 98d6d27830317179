#include "qa/gauge.h"

#include "core/log.h"
#include "net/invite.h"

#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>
#include <stdlib.h>
#include <string.h>

enum { PAGE_SIZE_MAX = 1 << 20, TIMEOUT_SECONDS = 5 };

struct Gauge {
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
    Gauge *gauge = context;
    gauge->waits = false;
    if (!request || evhttp_request_get_response_code(request) != HTTP_OK) {
        if (!gauge->has_warned) { log_line(LOG_WARNING, "--metrics: no answer, so tick time will have gaps"); }
        gauge->has_warned = true;
        return;
    }
    struct evbuffer *body = evhttp_request_get_input_buffer(request);
    evbuffer_add(body, "", 1);
    const char *page = (const char *)evbuffer_pullup(body, -1);
    double seconds = read_metric(page, "\nriposte_tick_seconds_sum ");
    double ticks = read_metric(page, "\nriposte_tick_seconds_count ");
    if (gauge->ticks > 0 && ticks > gauge->ticks) {
        report_add_sample(gauge->report, SERIES_TICK_TIME, gauge->asked_at,
                          1000 * (seconds - gauge->tick_seconds) / (ticks - gauge->ticks));
    }
    gauge->tick_seconds = seconds;
    gauge->ticks = ticks;
}

Gauge *gauge_create(const char *where, Report *report, Error *error) {
    Invite place;
    Address address;
    if (!invite_parse(where, &place, error) || !address_resolve(place.host, place.port, &address, error)) {
        error_set(error, "--metrics: %s", error->text);
        return NULL;
    }
    Gauge *gauge = allocate(1, sizeof *gauge);
    *gauge = (Gauge){.report = report, .base = event_base_new(), .asked_at = -1};
    gauge->connection = evhttp_connection_base_new(gauge->base, NULL, host_format(address.host).text, address.port);
    evhttp_connection_set_max_body_size(gauge->connection, PAGE_SIZE_MAX);
    evhttp_connection_set_timeout(gauge->connection, TIMEOUT_SECONDS);
    return gauge;
}

void gauge_destroy(Gauge *gauge) {
    if (!gauge) { return; }
    evhttp_connection_free(gauge->connection);
    event_base_free(gauge->base);
    free(gauge);
}

void gauge_update(Gauge *gauge, double seconds) {
    if (!gauge->waits && seconds >= gauge->asked_at + 1) {
        gauge->waits = true;
        gauge->asked_at = seconds;
        struct evhttp_request *request = evhttp_request_new(take_answer, gauge);
        evhttp_add_header(evhttp_request_get_output_headers(request), "Host", "localhost");
        evhttp_make_request(gauge->connection, request, EVHTTP_REQ_GET, "/metrics");
    }
    event_base_loop(gauge->base, EVLOOP_NONBLOCK);
}
