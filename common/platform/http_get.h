/* Fetches pages from one HTTP server, one at a time, and never waits. */
#pragma once

#include <stdint.h>

typedef struct HttpGet HttpGet;

/* Given the page's text; or NULL if there was no answer in 5 s, or its status was not 200. */
typedef void HttpPageHandler(void *context, const char *page);

/* `host` is a numeric address. */
HttpGet *http_get_create(const char *host, uint16_t port, HttpPageHandler *handle, void *context);
void http_get_destroy(HttpGet *get);

/* The handler is called once for each request: from this call or from a later http_get_poll. */
void http_get_request(HttpGet *get, const char *path);
void http_get_poll(HttpGet *get);
