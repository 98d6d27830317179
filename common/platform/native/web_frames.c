#include "platform/native/web_frames.h"

#include "platform/tcp.h"

#include <sha1.h>
#include <sodium.h>
#include <stdlib.h>
#include <wslay/wslay.h>

struct WebFrames {
    WebFramesConfig config;
    wslay_event_context_ptr wslay;
    struct evbuffer *output;
    /* During web_frames_read. */
    const uint8_t *unread;
    size_t unread_size;
    int frames_begun;
    bool got_text;
};

static ssize_t give_input(wslay_event_context_ptr wslay, uint8_t *data, size_t capacity, int flags, void *context) {
    (void)flags;
    WebFrames *frames = context;
    size_t size = MIN(capacity, frames->unread_size);
    if (size == 0) {
        wslay_event_set_error(wslay, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    memcpy(data, frames->unread, size);
    frames->unread += size;
    frames->unread_size -= size;
    return (ssize_t)size;
}

static ssize_t take_output(wslay_event_context_ptr wslay, const uint8_t *data, size_t size, int flags, void *context) {
    (void)wslay, (void)flags;
    evbuffer_add(((WebFrames *)context)->output, data, size);
    return (ssize_t)size;
}

static int make_mask(wslay_event_context_ptr wslay, uint8_t *mask, size_t size, void *context) {
    (void)wslay, (void)context;
    randombytes_buf(mask, size);
    return 0;
}

static void begin_frame(wslay_event_context_ptr wslay, const struct wslay_event_on_frame_recv_start_arg *frame,
                        void *context) {
    (void)wslay;
    WebFrames *frames = context;
    frames->frames_begun++;
    frames->got_text |= frame->opcode == WSLAY_TEXT_FRAME;
}

static void end_message(wslay_event_context_ptr wslay, const struct wslay_event_on_msg_recv_arg *message,
                        void *context) {
    (void)wslay;
    const WebFrames *frames = context;
    if (message->opcode == WSLAY_BINARY_FRAME && message->msg_length > 0 && !frames->got_text) {
        frames->config.deliver(frames->config.context, message->msg, message->msg_length);
    }
}

WebFrames *web_frames_create(WebFramesConfig config) {
    static const struct wslay_event_callbacks CALLBACKS = {.recv_callback = give_input,
                                                           .send_callback = take_output,
                                                           .genmask_callback = make_mask,
                                                           .on_frame_recv_start_callback = begin_frame,
                                                           .on_msg_recv_callback = end_message};
    WebFrames *frames = allocate(1, sizeof *frames);
    frames->config = config;
    frames->output = evbuffer_new();
    int failure = config.dialled ? wslay_event_context_client_init(&frames->wslay, &CALLBACKS, frames)
                                 : wslay_event_context_server_init(&frames->wslay, &CALLBACKS, frames);
    if (failure || !frames->output) { abort(); }
    wslay_event_config_set_max_recv_msg_length(frames->wslay, WEB_MESSAGE_SIZE_MAX);
    return frames;
}

void web_frames_destroy(WebFrames *frames) {
    wslay_event_context_free(frames->wslay);
    evbuffer_free(frames->output);
    free(frames);
}

int web_frames_read(WebFrames *frames, const uint8_t *data, size_t size) {
    frames->unread = data;
    frames->unread_size = size;
    frames->frames_begun = 0;
    bool is_sound = wslay_event_recv(frames->wslay) == 0;
    if (frames->got_text) { wslay_event_queue_close(frames->wslay, WSLAY_CODE_UNSUPPORTED_DATA, NULL, 0); }
    wslay_event_send(frames->wslay);
    return is_sound && !frames->got_text && wslay_event_want_read(frames->wslay) ? frames->frames_begun : -1;
}

void web_frames_write(WebFrames *frames, const uint8_t *message, size_t size) {
    wslay_event_queue_msg(frames->wslay, &(struct wslay_event_msg){WSLAY_BINARY_FRAME, message, size});
    wslay_event_send(frames->wslay);
}

struct evbuffer *web_frames_output(const WebFrames *frames) {
    return frames->output;
}

static WebKey key_of(const uint8_t *bytes, size_t size) {
    WebKey key;
    sodium_bin2base64(key.text, sizeof key.text, bytes, size, sodium_base64_VARIANT_ORIGINAL);
    return key;
}

WebKey web_key_create(void) {
    uint8_t bytes[16];
    randombytes_buf(bytes, sizeof bytes);
    return key_of(bytes, sizeof bytes);
}

WebKey web_key_answer(const char *key) {
    static const uint8_t RFC_6455_SUFFIX[] = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
    uint8_t digest[SHA1_DIGEST_LENGTH];
    SHA1_CTX hash;
    SHA1Init(&hash);
    SHA1Update(&hash, (const uint8_t *)key, strlen(key));
    SHA1Update(&hash, RFC_6455_SUFFIX, sizeof RFC_6455_SUFFIX - 1);
    SHA1Final(digest, &hash);
    return key_of(digest, sizeof digest);
}

bool tcp_send_buffer(int socket, struct evbuffer *buffer) {
    for (size_t size; (size = evbuffer_get_contiguous_space(buffer)) > 0;) {
        int sent = tcp_send(socket, evbuffer_pullup(buffer, (ev_ssize_t)size), size);
        if (sent == TCP_ENDED) { return false; }
        evbuffer_drain(buffer, (size_t)sent);
        if ((size_t)sent < size) { break; }
    }
    return true;
}
