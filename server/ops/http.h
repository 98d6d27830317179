/* What the server's HTTP listeners share. */
#pragma once

#include "ops/worker.h"

#include <event2/http.h>

/* Serves the given methods on a listening socket, which it then owns, with small limits on size and patience. */
struct evhttp *http_serve(Worker *worker, int socket, ev_uint16_t methods,
                          void (*handle)(struct evhttp_request *request, void *context), void *context);

/* Sends the request's output buffer, followed by `line` and a newline unless it is NULL. */
void http_answer(struct evhttp_request *request, int status, const char *line);
