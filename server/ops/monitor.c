#include "ops/monitor.h"

#include "ops/http.h"
#include "platform/clock.h"
#include "platform/tcp.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static const Micros OVERDUE_AFTER = 2 * MICROS_PER_SECOND;

struct Monitor {
    struct evhttp *http;
    _Atomic Micros promised;
    atomic_bool in_use; /* Guards `metrics`. */
    Metrics metrics;
};

Monitor *monitor_create(void) {
    Monitor *monitor = allocate(1, sizeof *monitor);
    monitor->promised = clock_now();
    return monitor;
}

void monitor_destroy(Monitor *monitor) {
    if (monitor->http) { evhttp_free(monitor->http); }
    free(monitor);
}

void monitor_publish(Monitor *monitor, const Metrics *metrics) {
    if (atomic_exchange(&monitor->in_use, true)) { return; }
    monitor->metrics = *metrics;
    monitor->in_use = false;
}

void monitor_promise(Monitor *monitor, Micros when) { monitor->promised = when; }
bool monitor_is_healthy(const Monitor *monitor) { return clock_now() - monitor->promised < OVERDUE_AFTER; }

static void handle(struct evhttp_request *request, void *context) {
    Monitor *monitor = context;
    const char *path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(request));
    if (path && strcmp(path, "/metrics") == 0) {
        while (atomic_exchange(&monitor->in_use, true)) { clock_sleep_until(clock_now() + MICROS_PER_MILLI); }
        Metrics metrics = monitor->metrics;
        monitor->in_use = false;
        metrics_write(&metrics, evhttp_request_get_output_buffer(request));
        http_answer(request, HTTP_OK, NULL);
    } else if (!path || strcmp(path, "/healthz") != 0) {
        http_answer(request, HTTP_NOTFOUND, "try /metrics or /healthz");
    } else if (monitor_is_healthy(monitor)) {
        http_answer(request, HTTP_OK, "ok");
    } else {
        http_answer(request, HTTP_SERVUNAVAIL, "a tick is overdue");
    }
}

bool monitor_listen(Monitor *monitor, Worker *worker, Address *address, Error *error) {
    int listener = tcp_listen(address, error);
    if (listener < 0) {
        return error_set(error, "cannot serve HTTP at %s: %s", address_format(*address).text, error->text);
    }
    monitor->http = http_serve(worker, listener, EVHTTP_REQ_GET | EVHTTP_REQ_HEAD, handle, monitor);
    return true;
}
