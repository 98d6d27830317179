/* A page may not ask other servers, so no request gets an answer. */
#include "platform/http_get.h"

#include "core/basics.h"

#include <stdlib.h>

struct HttpGet {
    HttpPageHandler *handle;
    void *context;
};

HttpGet *http_get_create(const char *host, uint16_t port, HttpPageHandler *handle, void *context) {
    (void)host, (void)port;
    HttpGet *get = allocate(1, sizeof *get);
    *get = (HttpGet){handle, context};
    return get;
}

void http_get_destroy(HttpGet *get) { free(get); }
void http_get_request(HttpGet *get, const char *path) { (void)path, get->handle(get->context, NULL); }
void http_get_poll(HttpGet *get) { (void)get; }
