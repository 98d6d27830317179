/* What each request is answered with. It touches no socket and reads no clock. */
#pragma once

#include "protocol/server_status.h"
#include "web/caller.h"
#include "web/site.h"

#include <event2/buffer.h>

typedef enum {
    HTTP_SWITCHING = 101,
    HTTP_FINE = 200,
    HTTP_MOVED = 301,
    HTTP_UNCHANGED = 304,
    HTTP_MALFORMED = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_MISSING = 404,
    HTTP_WRONG_METHOD = 405,
    HTTP_NEEDS_UPGRADE = 426,
    HTTP_TOO_MANY = 429,
    HTTP_HEAD_TOO_LARGE = 431,
    HTTP_UNAVAILABLE = 503,
} HttpStatus;

typedef struct {
    const Site *site; /* Must outlast every answer, which refers to its bytes. */
    const Invite *public_url;
    ServerStatus status;
} AnswerSources;

/* After HTTP_SWITCHING the connection is a WebSocket. */
HttpStatus answer_request(const HttpRequest *request, const AnswerSources *sources, struct evbuffer *out);

/* For what is not to be read or served. The connection is to close after it. */
void answer_refusal(HttpStatus status, struct evbuffer *out);
