#include "web/stream_port.h"

#include "core/allowance.h"
#include "link/datagram_filter.h"
#include "platform/native/web_frames.h"
#include "platform/tcp.h"
#include "platform/thread.h"

#include <assert.h>
#include <event2/event.h>
#include <stdlib.h>

static_assert((int)WEB_MESSAGE_SIZE_MAX == (int)DATAGRAM_SIZE_MAX, "a message is a datagram");

enum {
    READ_SIZE = 4 << 10,          /* From one stream at one poll. */
    OUTPUT_MAX = 2 * LINK_WINDOW, /* Only answers to pings that are never read can pile up so far. */
    POLL_INTERVAL = 256,          /* In datagrams, so that a flood on UDP leaves the streams their turn. */
    PLACE_BITS = 13,
    PLACE_MASK = (1 << PLACE_BITS) - 1,
};

static const Rate FRAME_RATE = {.interval = MICROS_PER_SECOND / STREAM_FRAMES_A_SECOND, .burst = STREAM_FRAMES_AT_ONCE};

typedef struct PlayerStream {
    struct PlayerStream *next_arrival;
    StreamPort *port;
    NetPath path; /* Its `stream` is a serial number, over its place in `streams`. */
    int socket;
    struct event *readable;
    WebFrames *frames;
    Micros frames_paid_until;
    Micros last_sent; /* The link sends each second to whoever it still counts as connected. */
} PlayerStream;

typedef struct {
    NetPath path;
    size_t size;
} QueuedDatagram;

struct StreamPort {
    DatagramPort base;
    DatagramPort *udp;
    StreamLimits limits;
    struct event_base *events;
    PlayerStream **streams;
    int count;
    uint32_t serial;
    Micros now, next_sweep;
    bool has_leftovers;     /* Some stream may hold bytes that its socket did not take. */
    struct evbuffer *queue; /* Each QueuedDatagram is followed by its bytes. */
    uint8_t received[DATAGRAM_SIZE_MAX];
    unsigned taken; /* Since `receive` last found nothing. */
    bool udp_is_empty;
    Mutex *lock; /* Guards the rest. */
    PlayerStream *arrivals;
    bool is_waiting;
};

static void discard(PlayerStream *stream) {
    tcp_close(stream->socket);
    free(stream);
}

static void close_stream(PlayerStream *stream) {
    stream->port->streams[stream->path.stream & PLACE_MASK] = NULL;
    stream->port->count--;
    event_free(stream->readable);
    web_frames_destroy(stream->frames);
    discard(stream);
}

/* False if the stream is beyond help. */
static bool send_output(PlayerStream *stream) {
    struct evbuffer *output = web_frames_output(stream->frames);
    bool is_open = tcp_send_buffer(stream->socket, output);
    stream->port->has_leftovers |= evbuffer_get_length(output) > 0;
    return is_open && evbuffer_get_length(output) < OUTPUT_MAX;
}

static void queue_datagram(void *context, const uint8_t *data, size_t size) {
    const PlayerStream *stream = context;
    evbuffer_add(stream->port->queue, &(QueuedDatagram){stream->path, size}, sizeof(QueuedDatagram));
    evbuffer_add(stream->port->queue, data, size);
}

static void read_stream(evutil_socket_t socket, short what, void *context) {
    (void)socket, (void)what;
    PlayerStream *stream = context;
    uint8_t piece[READ_SIZE];
    int size = tcp_receive(stream->socket, piece, sizeof piece);
    int frames = size == TCP_ENDED ? -1 : web_frames_read(stream->frames, piece, (size_t)size);
    while (frames > 0 && allowance_take(&stream->frames_paid_until, FRAME_RATE, stream->port->now)) { frames--; }
    if (!send_output(stream) || frames != 0) { close_stream(stream); }
}

/* -1 if the port is full, or the origin has enough. */
static int place_for(const StreamPort *port, Origin origin) {
    int place = -1, from_origin = 0;
    for (int index = port->limits.streams_max - 1; index >= 0; index--) {
        place = port->streams[index] ? place : index;
        from_origin += port->streams[index] && origin_equal(port->streams[index]->path.origin, origin);
    }
    AddressCap cap = port->limits.per_address;
    return address_cap_applies(cap, origin) && from_origin >= cap.connections + STREAMS_PAST_CAP ? -1 : place;
}

static void admit(StreamPort *port, PlayerStream *stream) {
    int place = place_for(port, stream->path.origin);
    if (place < 0) {
        discard(stream);
        return;
    }
    port->serial = port->serial % (UINT32_MAX >> PLACE_BITS) + 1;
    stream->path.stream = port->serial << PLACE_BITS | (uint32_t)place;
    stream->last_sent = port->now;
    stream->frames = web_frames_create((WebFramesConfig){.deliver = queue_datagram, .context = stream});
    stream->readable = event_new(port->events, stream->socket, EV_READ | EV_PERSIST, read_stream, stream);
    event_add(stream->readable, NULL);
    port->streams[place] = stream;
    port->count++;
}

static PlayerStream *take_arrivals(StreamPort *port) {
    mutex_lock(port->lock);
    PlayerStream *arrivals = port->arrivals;
    port->arrivals = NULL;
    mutex_unlock(port->lock);
    return arrivals;
}

static void sweep(StreamPort *port) {
    if (!port->has_leftovers && port->now < port->next_sweep) { return; }
    port->has_leftovers = false;
    port->next_sweep = port->now + MICROS_PER_SECOND;
    for (int place = 0; place < port->limits.streams_max; place++) {
        PlayerStream *stream = port->streams[place];
        if (stream && (port->now - stream->last_sent > STREAM_SILENCE_MAX || !send_output(stream))) {
            close_stream(stream);
        }
    }
}

static void poll_streams(StreamPort *port) {
    port->now = port->limits.clock();
    for (PlayerStream *stream = take_arrivals(port), *next; stream; stream = next) {
        next = stream->next_arrival;
        admit(port, stream);
    }
    if (port->count == 0) { return; }
    event_base_loop(port->events, EVLOOP_ONCE | EVLOOP_NONBLOCK);
    sweep(port);
}

static bool stream_port_receive(DatagramPort *base, Datagram *datagram) {
    StreamPort *port = (StreamPort *)base;
    if (port->taken++ % POLL_INTERVAL == 0) {
        port->udp_is_empty = false;
        if (evbuffer_get_length(port->queue) == 0) { poll_streams(port); }
    }
    if (!port->udp_is_empty && (port->taken % 2 || evbuffer_get_length(port->queue) == 0)) {
        if (port->udp->methods->receive(port->udp, datagram)) { return true; }
        port->udp_is_empty = true;
    }
    QueuedDatagram next;
    if (evbuffer_remove(port->queue, &next, sizeof next) <= 0) {
        port->taken = 0;
        return false;
    }
    evbuffer_remove(port->queue, port->received, next.size);
    *datagram = (Datagram){next.path, port->received, next.size};
    return true;
}

static void stream_port_send(DatagramPort *base, const NetPath *path, const uint8_t *data, size_t size) {
    StreamPort *port = (StreamPort *)base;
    if (path->stream == 0) {
        port->udp->methods->send(port->udp, path, data, size);
        return;
    }
    PlayerStream *stream = port->streams[path->stream & PLACE_MASK];
    if (!stream || stream->path.stream != path->stream) { return; }
    stream->last_sent = port->now;
    size_t backlog = evbuffer_get_length(web_frames_output(stream->frames)) + tcp_unsent(stream->socket);
    if (!datagram_is_worth_queueing(data, backlog)) { return; }
    web_frames_write(stream->frames, data, size);
    send_output(stream); /* A socket that has ended is closed when it is read, after its last messages. */
}

static void stream_port_flush(DatagramPort *base) {
    DatagramPort *udp = ((StreamPort *)base)->udp;
    udp->methods->flush(udp);
}

static bool set_waiting(StreamPort *port, bool wishes_to) {
    mutex_lock(port->lock);
    bool is_waiting = port->is_waiting = wishes_to && !port->arrivals;
    mutex_unlock(port->lock);
    return is_waiting;
}

/* While there is a stream it waits a tick at most, since only UDP can end the wait. */
static void stream_port_wait(DatagramPort *base, Micros timeout) {
    StreamPort *port = (StreamPort *)base;
    if (evbuffer_get_length(port->queue) > 0 || !set_waiting(port, true)) { return; }
    port->udp->methods->wait(port->udp, port->count > 0 ? MIN(timeout, micros_of(1)) : timeout);
    set_waiting(port, false);
}

static void stream_port_destroy(DatagramPort *base) {
    StreamPort *port = (StreamPort *)base;
    for (PlayerStream *stream = port->arrivals, *next; stream; stream = next) {
        next = stream->next_arrival;
        discard(stream);
    }
    for (int place = 0; place < port->limits.streams_max; place++) {
        if (port->streams[place]) { close_stream(port->streams[place]); }
    }
    port->udp->methods->destroy(port->udp);
    event_base_free(port->events);
    evbuffer_free(port->queue);
    mutex_destroy(port->lock);
    free(port->streams);
    free(port);
}

static const DatagramPortMethods METHODS = {.receive = stream_port_receive,
                                            .send = stream_port_send,
                                            .flush = stream_port_flush,
                                            .wait = stream_port_wait,
                                            .destroy = stream_port_destroy};

StreamPort *stream_port_create(DatagramPort *udp, StreamLimits limits) {
    assert(limits.streams_max <= PLACE_MASK);
    struct event_base *events = event_base_new();
    if (!events) { return NULL; }
    StreamPort *port = allocate(1, sizeof *port);
    *port = (StreamPort){.base = {&METHODS, udp->address},
                         .udp = udp,
                         .limits = limits,
                         .events = events,
                         .streams = allocate((size_t)limits.streams_max, sizeof(PlayerStream *)),
                         .queue = evbuffer_new(),
                         .lock = mutex_create()};
    return port;
}

DatagramPort *stream_port_base(StreamPort *port) { return &port->base; }

bool stream_port_adopt(StreamPort *port, int socket, Address remote) {
    PlayerStream *stream = allocate(1, sizeof *stream);
    *stream = (PlayerStream){
        .port = port, .socket = socket, .path = {.remote = remote, .origin = origin_of_web_caller(remote.host)}};
    mutex_lock(port->lock);
    stream->next_arrival = port->arrivals;
    port->arrivals = stream;
    bool is_waiting = port->is_waiting;
    mutex_unlock(port->lock);
    return is_waiting;
}
