#include "platform/http_get.h"

#include "core/basics.h"

#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>
#include <stdlib.h>

enum { PAGE_SIZE_MAX = 1 << 20, TIMEOUT_SECONDS = 5 };

struct HttpGet {
    HttpPageHandler *handle;
    void *context;
    struct event_base *base;
    struct evhttp_connection *connection;
};

HttpGet *http_get_create(const char *host, uint16_t port, HttpPageHandler *handle, void *context) {
    HttpGet *get = allocate(1, sizeof *get);
    *get = (HttpGet){handle, context, .base = event_base_new()};
    get->connection = evhttp_connection_base_new(get->base, NULL, host, port);
    evhttp_connection_set_max_body_size(get->connection, PAGE_SIZE_MAX);
    evhttp_connection_set_timeout(get->connection, TIMEOUT_SECONDS);
    return get;
}

void http_get_destroy(HttpGet *get) {
    evhttp_connection_free(get->connection);
    event_base_free(get->base);
    free(get);
}

static void take_answer(struct evhttp_request *request, void *context) {
    const HttpGet *get = context;
    const char *page = NULL;
    if (request && evhttp_request_get_response_code(request) == HTTP_OK) {
        struct evbuffer *body = evhttp_request_get_input_buffer(request);
        evbuffer_add(body, "", 1);
        page = (const char *)evbuffer_pullup(body, -1);
    }
    get->handle(get->context, page);
}

void http_get_request(HttpGet *get, const char *path) {
    struct evhttp_request *request = evhttp_request_new(take_answer, get);
    evhttp_add_header(evhttp_request_get_output_headers(request), "Host", "localhost");
    if (evhttp_make_request(get->connection, request, EVHTTP_REQ_GET, path) != 0) { get->handle(get->context, NULL); }
}

void http_get_poll(HttpGet *get) { event_base_loop(get->base, EVLOOP_NONBLOCK); }
