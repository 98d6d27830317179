/* What a stranger can send to the web port: requests, and the frames of a WebSocket. */
#include "fuzz/fuzz.h"

#include "platform/native/web_frames.h"
#include "web/answer.h"

#include <stdlib.h>

#define SCRIPT "page.0123456789ab.js"

static void sow_requests(void) {
    seed_add_text("GET /ABCDEFGH23/?a=b HTTP/1.1\r\nHost: box\r\n\r\nHEAD /status.json HTTP/1.0\n\n");
    seed_add_text("GET /" SCRIPT " HTTP/1.1\r\nAccept-Encoding: br, gzip;q=0.5\r\nIf-None-Match: W/\"tag\"\r\n"
                  "Content-Length: 0\r\nConnection: close\r\n\r\n");
    seed_add_text("GET /play HTTP/1.1\r\nHost: [::1]:7460\r\nOrigin: http://[::1]:7460\r\nConnection: Upgrade\r\n"
                  "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"
                  "X-Forwarded-For: 2001:db8::7, 203.0.113.7:80, 10.0.0.2\r\n\r\n");
}

static void answer_one(char *head, size_t size) {
    static SiteFile files[] = {
        {SITE_INDEX, "text/html", false, "one", {(uint8_t *)"page", 4}},
        {SCRIPT, "text/javascript", true, "tag", {(uint8_t *)"plain", 5}, {(uint8_t *)"packed", 6}}};
    static const TrustedProxies PROXIES = {1, {{{{[10] = 0xff, 0xff, 10}}, 104}}};
    static const Invite PUBLIC_URL = {"play.example.org", 443, .scheme = INVITE_HTTPS};
    HttpRequest request;
    if (!request_parse(head, size, &request)) { return; }
    IpAddress stranger = IP_V4(198, 51, 100, 1);
    require(ip_equal(caller_address(&request, stranger, &PROXIES), stranger), "a stranger cannot choose an address");
    caller_address(&request, IP_V4(10, 0, 0, 1), &PROXIES);
    struct evbuffer *out = evbuffer_new();
    HttpStatus status = answer_request(&request, &(AnswerSources){&(Site){files, COUNT_OF(files)}, &PUBLIC_URL}, out);
    require(status != HTTP_SWITCHING || strcmp(request.path, "/play") == 0, "only /play opens a WebSocket");
    size_t length = evbuffer_get_length(out);
    require(length < 1000 && request_head_size((char *)evbuffer_pullup(out, -1), length),
            "an answer is short and whole");
    evbuffer_free(out);
}

static void run_requests(const uint8_t *data, size_t size) {
    for (size_t head_size; (head_size = request_head_size((const char *)data, size));) {
        char *head = memcpy(allocate(head_size, 1), data, head_size);
        answer_one(head, head_size);
        free(head);
        data += head_size;
        size -= head_size;
    }
}

const FuzzTarget REQUEST_TARGET = {"request", sow_requests, run_requests, NULL, 1000, 5 * MILLION};

/* The first byte says which end reads, and in pieces of what size. */
static void sow_frames(void) {
    static const uint8_t TO_SERVER[] = {2,    0x02, 0x81, 1, 2, 3, 4,   'a',  0x89, 0x81, 1, 2, 3, 4,    'p',
                                        0x80, 0x81, 1,    2, 3, 4, 'b', 0x88, 0x82, 0,    0, 0, 0, 0x03, 0xe8};
    static const uint8_t TO_CLIENT[140] = {255, 0x82, 0x01, 'a', 0x82, 0x7e, 0, 128};
    seed_add(TO_SERVER, sizeof TO_SERVER);
    seed_add(TO_CLIENT, sizeof TO_CLIENT);
}

static void check_message(void *context, const uint8_t *data, size_t size) {
    require(size > 0 && size <= DATAGRAM_SIZE_MAX, "a message fits a datagram");
    memcpy(context, data, size);
}

static void run_frames(const uint8_t *data, size_t size) {
    if (size == 0) { return; }
    fuzz_reseed(0);
    uint8_t message[DATAGRAM_SIZE_MAX];
    WebFrames *frames = web_frames_create((WebFramesConfig){data[0] & 1, check_message, message});
    size_t piece = 1 + data[0] / 2 * 16;
    for (size_t at = 1; at < size && web_frames_read(frames, data + at, MIN(piece, size - at)) >= 0;) { at += piece; }
    require(evbuffer_get_length(web_frames_output(frames)) <= 3 * size + 16, "little is answered");
    web_frames_destroy(frames);
}

const FuzzTarget FRAMES_TARGET = {"frames", sow_frames, run_frames, NULL, 3000, 5 * MILLION};
