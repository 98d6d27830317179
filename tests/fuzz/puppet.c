#include "fuzz/puppet.h"

#include "fuzz/fuzz.h"

#include <stdlib.h>

static void stub_dial(Transport *transport, Address server, Micros now) { (void)transport, (void)server, (void)now; }
static void stub_flush(Transport *transport, Micros now) { (void)transport, (void)now; }
static void stub_close(Transport *transport, int slot, DisconnectReason why) { (void)transport, (void)slot, (void)why; }
static void stub_confirm(Transport *transport, int slot) { (void)transport, (void)slot; }
static void stub_destroy(Transport *transport) { free(transport); }

static bool stub_receive(Transport *transport, Micros now, TransportEvent *event) {
    (void)now;
    Stub *stub = (Stub *)transport;
    if (stub->arrivals_taken == stub->arrival_count) {
        stub->arrivals_taken = stub->arrival_count = 0;
        return false;
    }
    *event = stub->arrivals[stub->arrivals_taken++];
    return true;
}

static void stub_send(Transport *transport, int slot, Channel channel, const uint8_t *data, size_t size) {
    (void)transport, (void)slot, (void)channel, (void)data, (void)size;
}

static void stub_drop(Transport *transport, int slot, DisconnectReason why, Micros now) {
    (void)why, (void)now;
    ((Stub *)transport)->connected[slot] = false;
}

Stub *stub_create(void) {
    static const TransportMethods METHODS = {.dial = stub_dial,
                                             .receive = stub_receive,
                                             .confirm = stub_confirm,
                                             .send = stub_send,
                                             .flush = stub_flush,
                                             .close = stub_close,
                                             .drop = stub_drop,
                                             .destroy = stub_destroy};
    Stub *stub = allocate(1, sizeof *stub);
    stub->transport = (Transport){.methods = &METHODS, .slot_count = STEP_PEERS};
    return stub;
}

enum { QUEUE_SIZE = 64 };

static struct {
    const Link *link;
    bool open[STEP_PEERS];
    Step queue[QUEUE_SIZE];
    size_t said, heard;
    uint8_t *message;
} puppet;

static struct {
    const Link *link;
    Bytes *script;
    Micros last;
} ear;

Link *puppet_create(void) {
    Link *link = link_create(&stub_create()->transport, STEP_PEERS, NULL);
    puppet.link = link;
    puppet.said = puppet.heard = 0;
    for (int peer = 0; peer < STEP_PEERS; peer++) { puppet.open[peer] = false; }
    return link;
}

void puppet_say(Step step) {
    bool can_arrive = step.channel == CHANNEL_COUNT || (step.size > 0 && step.size <= MESSAGE_SIZE_MAX);
    if (can_arrive && puppet.said - puppet.heard < QUEUE_SIZE) { puppet.queue[puppet.said++ % QUEUE_SIZE] = step; }
}

void puppet_overhear(const Link *link, Bytes *script) {
    ear.link = link;
    ear.script = script;
    ear.last = INT64_MAX;
}

static bool hear_puppet(LinkEvent *event) {
    free(puppet.message);
    puppet.message = NULL;
    if (puppet.heard == puppet.said) { return false; }
    const Step *step = &puppet.queue[puppet.heard % QUEUE_SIZE];
    *event = (LinkEvent){
        .kind = LINK_OPENED, .peer = step->peer, .origin = origin_of(IP_V4(203, 0, 113, (uint8_t)(step->peer / 2)))};
    if (!puppet.open[step->peer]) {
        puppet.open[step->peer] = true;
        return true;
    }
    puppet.heard++;
    if (step->channel == CHANNEL_COUNT) {
        puppet.open[step->peer] = false;
        event->kind = LINK_CLOSED;
        event->reason = (DisconnectReason)(step->size % DISCONNECT_REASON_COUNT);
        return true;
    }
    event->kind = LINK_MESSAGE;
    event->channel = step->channel;
    event->data = puppet.message = step_copy(step);
    event->size = step->size;
    return true;
}

static void overhear(const Link *link, Micros now, const LinkEvent *event) {
    if (ear.link != link || event->kind != LINK_MESSAGE) { return; }
    Tick wait = ear.last > now ? 0 : ticks_in(now - ear.last + micros_of(1) / 2);
    ear.last = now;
    script_append(ear.script,
                  (Step){(int)MIN(wait, STEP_WAIT_MAX), event->peer, event->channel, event->data, event->size});
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
bool __real_link_poll(Link *link, Micros now, LinkEvent *event);
void __real_link_dial(Link *link, Address server, Micros now);
void __real_link_close(Link *link, PeerId peer, DisconnectReason reason);

bool __wrap_link_poll(Link *link, Micros now, LinkEvent *event) {
    if (!(link == puppet.link ? hear_puppet(event) : __real_link_poll(link, now, event))) { return false; }
    overhear(link, now, event);
    event->session = (SessionId){0}; /* So that an overheard proof of identity holds for the puppet. */
    /* A room's code and a seat's token then depend only on who asked, so an input can name them. */
    fuzz_reseed((uint64_t)event->peer);
    return true;
}

void __wrap_link_dial(Link *link, Address server, Micros now) {
    if (link != puppet.link) { __real_link_dial(link, server, now); }
}

void __wrap_link_close(Link *link, PeerId peer, DisconnectReason reason) {
    if (link == puppet.link) { puppet.open[peer] = false; }
    __real_link_close(link, peer, reason);
}
// NOLINTEND(bugprone-reserved-identifier)
