#include "platform/web_socket.h"

#include "core/text.h"
#include "platform/log.h"
#include "platform/native/tls.h"
#include "platform/native/web_frames.h"
#include "platform/tcp.h"

#include <stdlib.h>

enum { READ_SIZE = 16 << 10, ANSWER_SIZE_MAX = 16 << 10, OUTPUT_MAX = 1 << 20 };

struct WebSocket {
    Line url;
    int tcp; /* -1 once it has ended. */
    Tls *tls;
    StreamBuffers wire, plain; /* The same buffers without TLS. */
    WebKey key;
    bool is_open;
    WebFrames *frames;
    struct evbuffer *messages; /* Each is its size, then its bytes. */
};

static void keep_message(void *context, const uint8_t *data, size_t size) {
    const WebSocket *socket = context;
    evbuffer_add(socket->messages, &size, sizeof size);
    evbuffer_add(socket->messages, data, size);
}

static StreamBuffers buffers_create(void) { return (StreamBuffers){evbuffer_new(), evbuffer_new()}; }

static void buffers_free(StreamBuffers buffers) {
    evbuffer_free(buffers.in);
    evbuffer_free(buffers.out);
}

/* From HOST[:PORT] or [HOST][:PORT]. */
static Line host_in(const char *authority) {
    bool is_bracketed = authority[0] == '[';
    return line_of("%.*s", (int)strcspn(authority + is_bracketed, is_bracketed ? "%]" : ":/"),
                   authority + is_bracketed);
}

WebSocket *web_socket_open(const char *url, Address server) {
    const char *authority = strstr(url, "//") + 2, *path = strchr(authority, '/');
    WebSocket *socket = allocate(1, sizeof *socket);
    *socket = (WebSocket){.url = line_of("%s", url),
                          .tcp = tcp_connect(server),
                          .tls = strncmp(url, "wss:", 4) == 0 ? tls_create(host_in(authority).text) : NULL,
                          .wire = buffers_create(),
                          .key = web_key_create(),
                          .frames = web_frames_create((WebFramesConfig){true, keep_message, socket}),
                          .messages = evbuffer_new()};
    socket->plain = socket->tls ? buffers_create() : socket->wire;
    evbuffer_add_printf(socket->plain.out,
                        "GET %s HTTP/1.1\r\nHost: %.*s\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
                        "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: %s\r\n\r\n",
                        path, (int)(path - authority), authority, socket->key.text);
    return socket;
}

void web_socket_close(WebSocket *socket) {
    if (!socket) { return; }
    tcp_close(socket->tcp);
    if (socket->tls) { buffers_free(socket->plain); }
    tls_destroy(socket->tls);
    buffers_free(socket->wire);
    web_frames_destroy(socket->frames);
    evbuffer_free(socket->messages);
    free(socket);
}

static bool read_answer(WebSocket *socket, Error *error) {
    struct evbuffer *in = socket->plain.in;
    ev_ssize_t end = evbuffer_search(in, "\r\n\r\n", 4, NULL).pos;
    if (end < 0) { return evbuffer_get_length(in) < ANSWER_SIZE_MAX || error_set(error, "its answer is not HTTP"); }
    char *answer = allocate((size_t)end + 5, 1);
    evbuffer_remove(in, answer, (size_t)end + 4);
    socket->is_open = strncmp(answer, "HTTP/1.1 101", 12) == 0 && strstr(answer, web_key_answer(socket->key.text).text);
    if (!socket->is_open) { error_set(error, "it answered \"%.*s\"", (int)MIN(strcspn(answer, "\r"), 80), answer); }
    free(answer);
    return socket->is_open;
}

static bool read_frames(WebSocket *socket) {
    struct evbuffer *in = socket->plain.in;
    size_t size = evbuffer_get_length(in);
    bool goes_on = size == 0 || web_frames_read(socket->frames, evbuffer_pullup(in, -1), size) >= 0;
    evbuffer_drain(in, size);
    return goes_on;
}

static bool pump_tls(WebSocket *socket, Error *error) {
    return !socket->tls || tls_pump(socket->tls, socket->plain, socket->wire, error);
}

static bool pump_out(WebSocket *socket, Error *error) {
    if (socket->is_open) { evbuffer_add_buffer(socket->plain.out, web_frames_output(socket->frames)); }
    return pump_tls(socket, error) && tcp_send_buffer(socket->tcp, socket->wire.out) &&
           evbuffer_get_length(socket->wire.out) < OUTPUT_MAX;
}

static bool pump_in(WebSocket *socket, Error *error) {
    uint8_t piece[READ_SIZE];
    int size = tcp_receive(socket->tcp, piece, sizeof piece);
    if (size <= 0) { return size == 0; }
    evbuffer_add(socket->wire.in, piece, (size_t)size);
    bool goes_on = pump_tls(socket, error); /* The last messages may come with the end. */
    return (socket->is_open || read_answer(socket, error)) && (!socket->is_open || read_frames(socket)) && goes_on;
}

static void pump(WebSocket *socket, bool receives) {
    Error error = {""};
    if (socket->tcp < 0 || ((!receives || pump_in(socket, &error)) && pump_out(socket, &error))) { return; }
    if (error.text[0]) { log_line(LOG_WARNING, "cannot use %s: %s", socket->url.text, error.text); }
    tcp_close(socket->tcp);
    socket->tcp = -1;
}

void web_socket_send(WebSocket *socket, const uint8_t *data, size_t size) {
    if (socket->tcp >= 0) { web_frames_write(socket->frames, data, size); }
    pump(socket, false);
}

size_t web_socket_backlog(const WebSocket *socket) {
    size_t held = evbuffer_get_length(web_frames_output(socket->frames));
    return socket->is_open ? held + evbuffer_get_length(socket->wire.out) + tcp_unsent(socket->tcp) : held;
}

size_t web_socket_receive(WebSocket *socket, uint8_t *data, size_t capacity) {
    if (evbuffer_get_length(socket->messages) == 0) { pump(socket, true); }
    for (size_t size; evbuffer_remove(socket->messages, &size, sizeof size) > 0;) {
        if (size <= capacity) { return (size_t)evbuffer_remove(socket->messages, data, size); }
        evbuffer_drain(socket->messages, size);
    }
    return 0;
}

void web_socket_wait(WebSocket *socket, Micros timeout) {
    if (evbuffer_get_length(socket->messages) == 0) { tcp_wait(socket->tcp, timeout); }
}
