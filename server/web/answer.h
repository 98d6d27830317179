/* What each request is answered with. It touches no socket and reads no clock. */
#pragma once

#include "protocol/server_status.h"
#include "web/caller.h"
#include "web/page_maker.h"
#include "web/site.h"

#include <event2/buffer.h>

typedef struct {
    const Site *site; /* Must outlast every answer, which refers to its bytes. */
    const Invite *public_url;
    ServerStatus status;
    bool has_boards;
} AnswerSources;

/* After HTTP_SWITCHING the connection is a WebSocket. For HTTP_NOT_YET nothing has been written. */
HttpStatus answer_request(const HttpRequest *request, const AnswerSources *sources, struct evbuffer *out);

/* What is kept of a request that got HTTP_NOT_YET. */
typedef struct {
    char path[PAGE_PATH_SIZE];
    bool is_last, wants_body;
} PendingRequest;

PendingRequest answer_put_off(const HttpRequest *request);

/* Takes over the page. `*bytes_held` counts the bodies that have yet to be sent; past a limit, more are refused. */
void answer_with_page(const PendingRequest *request, MadePage page, size_t *bytes_held, struct evbuffer *out);

/* For what is not to be read or served. The connection is to close after it. */
void answer_refusal(HttpStatus status, struct evbuffer *out);
