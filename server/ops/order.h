/* One of the host's orders, as the files that carry them out see it. */
#pragma once

#include "ops/admin.h"
#include "server/server_admin.h"

#include <jansson.h>

typedef struct Verb Verb;

/* It is copied from thread to thread. */
typedef struct {
    Admin *admin;
    struct evhttp_request *request;
    const Verb *verb;
    Path argument;
    Line reason, duration; /* Empty where none was given. */
    MemberView member;     /* Whom it concerns, if they are here. */
    json_t *rows;
    bool failed;
    Error error;
} Order;

/* Takes over `row`, as a line of the answer. */
static inline void order_add_row(Order *order, json_t *row) {
    if (!order->rows) { order->rows = json_array(); }
    json_array_append_new(order->rows, row);
}

static inline Database *order_database(const Order *order) { return order->admin->saver->database; }
