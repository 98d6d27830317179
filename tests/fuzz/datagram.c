/* Raw datagrams at either end, through the filter and with ENet and the link behind it. */
#include "fuzz/fuzz.h"

#include "fuzz/script.h"

#include <enet/enet.h>
#include <stdlib.h>

enum { QUEUE_SIZE = 64, DIALLER = STEP_PEERS - 1, HELD_MAX = 256 << 10 };

typedef struct QueuePort QueuePort;
struct QueuePort {
    DatagramPort port;
    struct {
        int peer;
        size_t size;
        uint8_t data[STEP_SIZE_MAX];
    } queue[QUEUE_SIZE];
    size_t pushed, taken, bytes_in[STEP_PEERS], bytes_out[STEP_PEERS];
    QueuePort *other; /* While sowing: who gets what this one sends, and the script of what it gets. */
    Bytes script;
    int peer;
};

static size_t enet_holds;

static void *note_allocation(size_t size) {
    max_align_t *block = malloc(sizeof *block + size);
    *(size_t *)block = size;
    enet_holds += size;
    return block + 1;
}

static void note_release(void *memory) {
    if (!memory) { return; }
    max_align_t *block = (max_align_t *)memory - 1;
    enet_holds -= *(size_t *)block;
    free(block);
}

static NetPath path_of(int peer) {
    IpAddress host = IP_V4(203, 0, 113, (uint8_t)(peer / 2));
    return (NetPath){.remote = {host, (uint16_t)peer}, .origin = origin_of(host)};
}

static void push(QueuePort *port, int peer, const uint8_t *data, size_t size) {
    size_t at = port->pushed++ % QUEUE_SIZE;
    port->queue[at].peer = peer;
    port->queue[at].size = size = MIN(size, STEP_SIZE_MAX);
    memcpy(port->queue[at].data, data, size);
    port->bytes_in[peer] += size;
}

static NetPath queue_dial(DatagramPort *port, Address server) { return (void)port, (void)server, path_of(DIALLER); }
static void queue_rest(DatagramPort *port) { (void)port; }

static bool queue_receive(DatagramPort *base, Datagram *datagram) {
    QueuePort *port = (QueuePort *)base;
    if (port->taken == port->pushed) { return false; }
    size_t at = port->taken++ % QUEUE_SIZE;
    *datagram = (Datagram){path_of(port->queue[at].peer), port->queue[at].data, port->queue[at].size};
    return true;
}

static void queue_send(DatagramPort *base, const NetPath *path, const uint8_t *data, size_t size) {
    QueuePort *port = (QueuePort *)base;
    require(size > 0 && size <= DATAGRAM_SIZE_MAX, "no datagram is over the limit");
    port->bytes_out[path->remote.port] += size;
    if (!port->other) { return; }
    push(port->other, port->peer, data, size);
    script_append(&port->other->script, (Step){1, port->peer, CHANNEL_PLAY, data, size});
}

static Link *link_over(QueuePort *port, bool dials) {
    static const DatagramPortMethods METHODS = {
        .dial = queue_dial, .receive = queue_receive, .send = queue_send, .flush = queue_rest, .destroy = queue_rest};
    static ServerKey key;
    if (!key.secret[0]) { key = server_key_from_secret((uint8_t[32]){1}); }
    enet_initialize_with_callbacks(ENET_VERSION, &(ENetCallbacks){note_allocation, note_release});
    port->port.methods = &METHODS;
    fuzz_reseed(0);
    Link *link = dials ? link_create_on(&port->port) : link_listen_on(&port->port, 2, &key);
    if (dials) {
        link_dial(link, (Address){0}, 0);
    } else {
        link_guard(link, (AddressCap){.connections = 1});
    }
    return link;
}

/* An end that opens sends on every channel, so that there is something to acknowledge. */
static void poll_end(Link *link, Micros now, bool *has_opened) {
    fuzz_reseed(1);
    for (LinkEvent event; link_poll(link, now, &event);) {
        *has_opened |= event.kind == LINK_OPENED;
        for (int count = 0; event.kind == LINK_OPENED && count < 2 * CHANNEL_COUNT; count++) {
            link_send(link, event.peer, (Channel)(count % CHANNEL_COUNT), (const uint8_t *)"message", 7);
        }
    }
    link_flush(link, now);
}

static void sow_datagrams(void) {
    static QueuePort near, far;
    near = (QueuePort){.other = &far, .peer = 0};
    far = (QueuePort){.other = &near, .peer = DIALLER};
    Link *client = link_over(&near, true), *server = link_over(&far, false);
    bool has_opened = false;
    for (Tick tick = 1; tick < 70; tick++) {
        if (tick == 65) { link_close(server, 0, DISCONNECT_KICKED); }
        poll_end(server, micros_of(tick), &has_opened);
        poll_end(client, micros_of(tick), &(bool){false});
    }
    require(has_opened, "an honest client gets in");
    link_destroy(client);
    link_destroy(server);
    script_sow(&near.script);
    script_sow(&far.script);
}

/* When the first step comes from the last peer, this end is the one that dials. */
static void run_datagrams(const uint8_t *data, size_t size) {
    static QueuePort port;
    memset(&port.pushed, 0, sizeof port - offsetof(QueuePort, pushed));
    Step step;
    bool dials = script_next(&(Script){data, size}, &step) && step.peer == DIALLER, has_opened = false;
    Link *link = link_over(&port, dials);
    size_t held_at_first = enet_holds;
    Micros now = 0;
    for (Script script = {data, size}; script_next(&script, &step);) {
        push(&port, step.peer, step.data, step.size);
        now += step_delay(&step);
        poll_end(link, now, &has_opened);
        require(enet_holds < held_at_first + HELD_MAX, "a few datagrams make ENet hold little");
        for (int peer = 0; !dials && !has_opened && peer < STEP_PEERS; peer++) {
            require(port.bytes_out[peer] <= port.bytes_in[peer], "a stranger draws no more bytes than it sent");
        }
    }
    link_destroy(link);
    require(enet_holds == 0, "ENet releases all that it took");
}

const FuzzTarget DATAGRAM_TARGET = {"datagram", sow_datagrams, run_datagrams, mutate_script, 4000, 2 * MILLION};
