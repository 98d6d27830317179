/* One end of an open WebSocket, without the socket: from bytes to binary messages and back. */
#pragma once

#include "core/basics.h"

#include <event2/buffer.h>

enum { WEB_MESSAGE_SIZE_MAX = 1200, WEB_KEY_LENGTH = 24 };

typedef struct WebFrames WebFrames;

typedef struct {
    bool dialled;
    /* Hears of each binary message that is not empty. */
    void (*deliver)(void *context, const uint8_t *data, size_t size);
    void *context;
} WebFramesConfig;

WebFrames *web_frames_create(WebFramesConfig config);
void web_frames_destroy(WebFrames *frames);

/* Reads bytes from the other end, and returns how many frames began in them. -1 once that end has said goodbye, or has
 * sent text, a message above WEB_MESSAGE_SIZE_MAX or anything malformed. */
int web_frames_read(WebFrames *frames, const uint8_t *data, size_t size);

void web_frames_write(WebFrames *frames, const uint8_t *message, size_t size);

/* The bytes for the other end, answers to its pings included. The caller drains it. */
struct evbuffer *web_frames_output(const WebFrames *frames);

typedef struct {
    char text[32];
} WebKey;

/* A new Sec-WebSocket-Key, and the Sec-WebSocket-Accept that answers one. */
WebKey web_key_create(void);
WebKey web_key_answer(const char *key);

/* Sends and drains as much as the socket takes. False once it has ended. */
bool tcp_send_buffer(int socket, struct evbuffer *buffer);
