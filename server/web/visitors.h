/* The HTTP connections on a listener, in one event loop: their limits, their deadlines and their requests. */
#pragma once

#include "web/answer.h"

#include <event2/event.h>

enum {
    VISITORS_MAX = 1024, /* Past this, the one that has been quiet for longest makes room. */
    VISITORS_FOR_EACH_ORIGIN = 128,
    REQUESTS_A_SECOND = 30, /* For each origin, with connections counted too. */
    REQUESTS_AT_ONCE = 600,
};

/* For a whole request to arrive, and for each further piece of an answer to be taken. */
#define VISITOR_PATIENCE (10 * MICROS_PER_SECOND)

typedef struct {
    struct event_base *events;
    int listener;           /* Becomes theirs. */
    AddressCap per_address; /* Only says whom the limits for each origin spare. */
    TrustedProxies proxies;
    Micros patience;
    PageMaker pages;
    void *context;
    AnswerSources (*sources)(void *context);
    /* Takes ownership of a socket on which a WebSocket has opened. */
    void (*hand_over)(void *context, int socket, Address caller);
} VisitorsConfig;

typedef struct Visitors Visitors;

Visitors *visitors_create(const VisitorsConfig *config);
void visitors_destroy(Visitors *visitors);
