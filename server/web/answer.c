#include "web/answer.h"

#include "core/text.h"
#include "platform/native/web_frames.h"
#include "protocol/probe.h"

#include <ctype.h>
#include <stdlib.h>

enum { BYTES_HELD_MAX = 64 << 20 };

#define CONTENT_POLICY                                                                                                 \
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; "                     \
    "img-src 'self' blob: data:; font-src 'self' blob: data:; connect-src 'self' blob: data: ws: wss:; base-uri "      \
    "'none'"
#define BOARDS_POLICY "default-src 'self'; base-uri 'none'"

static const struct {
    HttpStatus status;
    const char *title, *advice, *header;
} MEANINGS[] = {
    {HTTP_FINE, "OK", "", ""},
    {HTTP_MOVED, "Moved Permanently", "", ""},
    {HTTP_UNCHANGED, "Not Modified", "", ""},
    {HTTP_MALFORMED, "Bad Request", "That is not a request that this server takes.", ""},
    {HTTP_FORBIDDEN, "Forbidden", "That is only for this server's own pages, at its own address.", ""},
    {HTTP_MISSING, "Not Found", "There is no such page, board or replay. A room's link ends in 10 letters and digits.",
     ""},
    {HTTP_WRONG_METHOD, "Method Not Allowed", "This server takes GET and HEAD.", "Allow: GET, HEAD\r\n"},
    {HTTP_NEEDS_UPGRADE, "Upgrade Required", "This is the game's WebSocket.",
     "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"},
    {HTTP_TOO_MANY, "Too Many Requests", "Too many requests come from your address.", "Retry-After: 1\r\n"},
    {HTTP_HEAD_TOO_LARGE, "Request Header Fields Too Large", "The request's headers are too large.", ""},
    {HTTP_FAILED, "Internal Server Error", "The server cannot read its records just now.", ""},
    {HTTP_UNAVAILABLE, "Service Unavailable",
     "This server was set up without the web game. Open this link in the Riposte program to join.", ""},
};

static size_t meaning_of(HttpStatus status) {
    size_t index = 0;
    while (MEANINGS[index].status != status) { index++; }
    return index;
}

typedef struct {
    struct evbuffer *out;
    bool is_last, wants_body;
} HttpReply;

static void begin(HttpReply reply, HttpStatus status, const char *caching) {
    size_t meaning = meaning_of(status);
    evbuffer_add_printf(reply.out, "HTTP/1.1 %d %s\r\nCache-Control: %s\r\nX-Content-Type-Options: nosniff\r\n%s%s",
                        status, MEANINGS[meaning].title, caching, MEANINGS[meaning].header,
                        reply.is_last ? "Connection: close\r\n" : "");
}

static void end_head(HttpReply reply, const char *type, size_t size) {
    evbuffer_add_printf(reply.out, "Content-Type: %s\r\nContent-Length: %lu\r\n\r\n", type, (unsigned long)size);
}

static void end_with_line(HttpReply reply, const char *type, const char *line) {
    end_head(reply, type, strlen(line) + 1);
    if (reply.wants_body) { evbuffer_add_printf(reply.out, "%s\n", line); }
}

static HttpStatus refuse(HttpReply reply, HttpStatus status) {
    begin(reply, status, "no-store");
    end_with_line(reply, "text/plain; charset=utf-8", MEANINGS[meaning_of(status)].advice);
    return status;
}

void answer_refusal(HttpStatus status, struct evbuffer *out) {
    refuse((HttpReply){out, .is_last = true, .wants_body = true}, status);
}

static void begin_file(HttpReply reply, HttpStatus status, const SiteFile *file) {
    begin(reply, status, file->is_immutable ? "public, max-age=31536000, immutable" : "no-cache");
    evbuffer_add_printf(reply.out,
                        "ETag: W/\"%s\"\r\nVary: Accept-Encoding\r\nReferrer-Policy: same-origin\r\n"
                        "Content-Security-Policy: " CONTENT_POLICY "\r\n",
                        file->tag);
}

static HttpStatus send_file(HttpReply reply, const HttpRequest *request, const Site *site, const SiteFile *file) {
    const char *known = request_header(request, "If-None-Match");
    if (known && strstr(known, file->tag)) {
        begin_file(reply, HTTP_UNCHANGED, file);
        evbuffer_add_printf(reply.out, "\r\n");
        return HTTP_UNCHANGED;
    }
    bool compresses = file->gzipped.size > 0 && request_lists(request, "Accept-Encoding", "gzip");
    struct evbuffer *body = evbuffer_new();
    bool is_read = compresses ? site_add_gzipped(file, body) : site_add_plain(site, file, body);
    if (is_read) {
        begin_file(reply, HTTP_FINE, file);
        if (compresses) { evbuffer_add_printf(reply.out, "Content-Encoding: gzip\r\n"); }
        end_head(reply, file->type, evbuffer_get_length(body));
        if (reply.wants_body) { evbuffer_add_buffer(reply.out, body); }
    }
    evbuffer_free(body);
    return is_read ? HTTP_FINE : refuse(reply, HTTP_FAILED);
}

static HttpStatus send_status(HttpReply reply, const ServerStatus *status) {
    begin(reply, HTTP_FINE, "no-store");
    end_with_line(reply, "application/json", server_status_json(status).text);
    return HTTP_FINE;
}

PendingRequest answer_put_off(const HttpRequest *request) {
    PendingRequest pending = {.is_last = request->is_last, .wants_body = strcmp(request->method, "HEAD") != 0};
    text_copy(pending.path, sizeof pending.path, request->path);
    return pending;
}

static void release_body(const void *body, size_t size, void *bytes_held) {
    *(size_t *)bytes_held -= size;
    free((void *)body);
}

void answer_with_page(const PendingRequest *request, MadePage page, size_t *bytes_held, struct evbuffer *out) {
    HttpReply reply = {out, request->is_last, request->wants_body};
    if (page.status != HTTP_FINE || *bytes_held + page.body.size > BYTES_HELD_MAX) {
        refuse(reply, page.status == HTTP_FINE ? HTTP_TOO_MANY : page.status);
        free(page.body.data);
        return;
    }
    begin(reply, HTTP_FINE, "no-store");
    evbuffer_add_printf(out, "Content-Security-Policy: " BOARDS_POLICY "\r\n");
    end_head(reply, page.type, page.body.size);
    if (reply.wants_body && page.body.size > 0) {
        *bytes_held += page.body.size;
        evbuffer_add_reference(out, page.body.data, page.body.size, release_body, bytes_held);
    } else {
        free(page.body.data);
    }
}

static bool is_within(const char *name, const char *folder) {
    size_t length = strlen(folder);
    return strncmp(name, folder, length) == 0 && (!name[length] || name[length] == '/');
}

static HttpStatus open_web_socket(HttpReply reply, const HttpRequest *request, const Invite *public_url) {
    const char *key = request_header(request, "Sec-WebSocket-Key");
    if (!caller_is_own_page(request, public_url)) { return refuse(reply, HTTP_FORBIDDEN); }
    if (!reply.wants_body || !request_lists(request, "Connection", "upgrade") ||
        !request_lists(request, "Upgrade", "websocket") || !request_lists(request, "Sec-WebSocket-Version", "13") ||
        !key || strlen(key) != WEB_KEY_LENGTH) {
        return refuse(reply, HTTP_NEEDS_UPGRADE);
    }
    evbuffer_add_printf(reply.out,
                        "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
                        "Sec-WebSocket-Accept: %s\r\n\r\n",
                        web_key_answer(key).text);
    return HTTP_SWITCHING;
}

/* With or without the slash and the punctuation that a pasted link gains. Whether there is such a room is not told. */
static bool is_room_link(const char *name) {
    size_t length = 0;
    while (isalnum((unsigned char)name[length])) { length++; }
    return length == ROOM_CODE_LENGTH && !name[length + strspn(name + length, "/.,;!)]'")];
}

/* The page names its files relatively, so it must be seen at /CODE. */
static HttpStatus send_to_room(HttpReply reply, const char *name) {
    begin(reply, HTTP_MOVED, "no-cache");
    evbuffer_add_printf(reply.out, "Location: /%.*s\r\nContent-Length: 0\r\n\r\n", ROOM_CODE_LENGTH, name);
    return HTTP_MOVED;
}

HttpStatus answer_request(const HttpRequest *request, const AnswerSources *sources, struct evbuffer *out) {
    HttpReply reply = {out, request->is_last, .wants_body = strcmp(request->method, "HEAD") != 0};
    const char *name = request->path + 1;
    if (reply.wants_body && strcmp(request->method, "GET") != 0) { return refuse(reply, HTTP_WRONG_METHOD); }
    if (strcmp(name, "play") == 0) { return open_web_socket(reply, request, sources->public_url); }
    if (strcmp(name, "status.json") == 0) { return send_status(reply, &sources->status); }
    if (is_within(name, "boards") || is_within(name, "replays")) {
        if (!caller_names_this_server(request, sources->public_url)) { return refuse(reply, HTTP_FORBIDDEN); }
        return sources->has_boards && strlen(request->path) < PAGE_PATH_SIZE ? HTTP_NOT_YET
                                                                             : refuse(reply, HTTP_MISSING);
    }
    if (is_room_link(name) && name[ROOM_CODE_LENGTH]) { return send_to_room(reply, name); }
    bool is_page = !name[0] || is_room_link(name);
    const SiteFile *file = site_find(sources->site, is_page ? SITE_INDEX : name);
    return file ? send_file(reply, request, sources->site, file)
                : refuse(reply, is_page ? HTTP_UNAVAILABLE : HTTP_MISSING);
}
