#include "ops/http.h"

#include <event2/buffer.h>

enum { REQUEST_PART_SIZE_MAX = 16 << 10, PATIENCE_SECONDS = 10 };

struct evhttp *http_serve(Worker *worker, int socket, ev_uint16_t methods,
                          void (*handle)(struct evhttp_request *request, void *context), void *context) {
    struct evhttp *http = evhttp_new(worker_events(worker));
    evhttp_set_allowed_methods(http, methods);
    evhttp_set_max_headers_size(http, REQUEST_PART_SIZE_MAX);
    evhttp_set_max_body_size(http, REQUEST_PART_SIZE_MAX);
    evhttp_set_timeout(http, PATIENCE_SECONDS);
    evhttp_set_default_content_type(http, "text/plain; version=0.0.4; charset=utf-8");
    evhttp_set_gencb(http, handle, context);
    evhttp_accept_socket(http, socket);
    return http;
}

void http_answer(struct evhttp_request *request, int status, const char *line) {
    struct evbuffer *out = evhttp_request_get_output_buffer(request);
    if (line) { evbuffer_add_printf(out, "%s\n", line); }
    if (evhttp_request_get_command(request) == EVHTTP_REQ_HEAD) { evbuffer_drain(out, evbuffer_get_length(out)); }
    evhttp_send_reply(request, status, NULL, NULL);
}
