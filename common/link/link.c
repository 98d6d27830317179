#include "link/link.h"

#include "core/allowance.h"
#include "link/handshake.h"
#include "link/transport.h"

#include <assert.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#define ANSWER_DELAY_MAX (5 * MICROS_PER_SECOND) /* For each step of opening or closing. */
#define POLL_GAP_MAX (50 * MICROS_PER_MILLI)     /* Time between two polls beyond this was the caller's own. */
#define SLOW_DIAL_MAX (60 * MICROS_PER_SECOND)
#define KEEPALIVE_INTERVAL MICROS_PER_SECOND
#define SWEEP_INTERVAL (250 * MICROS_PER_MILLI)

enum { NO_SLOT = -1 };

/* A key exchange costs as much as hundreds of messages, so in a crowd hellos wait their turn. */
static const Rate EXCHANGE_RATE = {.interval = 2 * MICROS_PER_MILLI, .burst = 24};

typedef enum {
    SESSION_FREE,
    SESSION_DIALLING,
    SESSION_AWAITING_WELCOME,
    SESSION_AWAITING_HELLO,
    SESSION_AWAITING_TURN,  /* Its hello has come, but the allowance for key exchanges is spent. */
    SESSION_AWAITING_PROOF, /* Only a sealed message shows that the client is at the address that it claims. */
    SESSION_OPEN,
    SESSION_OVERWHELMED, /* Its backlog passed the limit, and the owner has yet to hear of it. */
    SESSION_CLOSING,
} LinkSessionState;

/* The connection in one slot of the transport. */
typedef struct {
    LinkSessionState state;
    Micros deadline, last_sent;
    PeerId peer;
    DisconnectReason reason; /* While closing. */
    Origin origin;
    PublicKey client_key;
    Seal seal;
    HandshakeWelcome welcome; /* Kept to answer a repeated hello. */
} LinkSession;

struct Link {
    Transport *transport;
    bool listens, guarded;
    Micros exchanges_paid_until;
    bool owes_turns;
    int next_turn; /* The slot to look at next. */
    ServerKey key; /* On a link that dials, a new pair for each connection. */
    LinkSession *sessions;
    int *slot_of_peer;
    int peers_max;
    Micros now, next_sweep, dialled_at, polled_at;
    int sweep_slot;
    bool owes_flush;
    bool holds_event; /* A message that opened its connection comes after LINK_OPENED. */
    LinkEvent held;
    uint8_t message[MESSAGE_SIZE_MAX];
};

Link *link_create(Transport *transport, int peers_max, const ServerKey *key) {
    Link *link = allocate(1, sizeof *link);
    link->transport = transport;
    link->listens = key != NULL;
    if (key) { link->key = *key; }
    link->sessions = allocate((size_t)transport->slot_count, sizeof *link->sessions);
    link->slot_of_peer = allocate((size_t)peers_max, sizeof *link->slot_of_peer);
    link->peers_max = peers_max;
    link->next_sweep = INT64_MIN;
    for (PeerId peer = 0; peer < peers_max; peer++) { link->slot_of_peer[peer] = NO_SLOT; }
    return link;
}

void link_guard(Link *link, AddressCap cap) {
    link->guarded = true;
    link->transport->cap = cap;
}

Transport *link_transport(Link *link) { return link->transport; }

static int slot_of(const Link *link, PeerId peer) {
    return peer >= 0 && peer < link->peers_max ? link->slot_of_peer[peer] : NO_SLOT;
}

static void enter(const Link *link, LinkSession *session, LinkSessionState state) {
    session->state = state;
    session->deadline = link->now + (state == SESSION_OPEN ? LINK_SILENCE_MAX : ANSWER_DELAY_MAX);
}

/* Takes the session from its owner. True, with the event, if the owner knew of it. */
static bool disown(Link *link, int slot, DisconnectReason reason, LinkEvent *event) {
    const LinkSession *session = &link->sessions[slot];
    if (slot_of(link, session->peer) != slot) { return false; }
    link->slot_of_peer[session->peer] = NO_SLOT;
    link->holds_event &= link->held.peer != session->peer;
    *event = (LinkEvent){.kind = LINK_CLOSED, .peer = session->peer, .reason = reason};
    return true;
}

static bool forget(Link *link, int slot, DisconnectReason reason, LinkEvent *event) {
    bool was_owned = disown(link, slot, reason, event);
    sodium_memzero(&link->sessions[slot], sizeof(LinkSession));
    return was_owned;
}

static bool drop(Link *link, int slot, DisconnectReason reason, LinkEvent *event) {
    link->transport->methods->drop(link->transport, slot, reason, link->now);
    return forget(link, slot, reason, event);
}

static void begin_closing(Link *link, int slot, DisconnectReason reason) {
    LinkEvent unreported;
    disown(link, slot, reason, &unreported);
    link->sessions[slot].reason = reason;
    enter(link, &link->sessions[slot], SESSION_CLOSING);
    link->transport->methods->close(link->transport, slot, reason);
    link->owes_flush = true;
}

static void leave_everyone(Link *link) {
    link_flush(link, link->now);
    for (int slot = 0; slot < link->transport->slot_count; slot++) {
        const LinkSession *session = &link->sessions[slot];
        LinkEvent unreported;
        if (session->state == SESSION_FREE) { continue; }
        drop(link, slot, session->state == SESSION_CLOSING ? session->reason : DISCONNECT_LEFT, &unreported);
    }
}

void link_destroy(Link *link) {
    if (!link) { return; }
    leave_everyone(link);
    link->transport->methods->destroy(link->transport);
    sodium_memzero(&link->key, sizeof link->key);
    free(link->sessions);
    free(link->slot_of_peer);
    free(link);
}

void link_dial(Link *link, Address server, Micros now) {
    assert(!link->listens);
    link->now = link->dialled_at = link->polled_at = now;
    leave_everyone(link);
    link->key = server_key_generate();
    link->slot_of_peer[0] = 0;
    enter(link, &link->sessions[0], SESSION_DIALLING);
    link->transport->methods->dial(link->transport, server, now);
}

static void send_sealed(Link *link, int slot, Channel channel, const uint8_t *data, size_t size) {
    LinkSession *session = &link->sessions[slot];
    uint8_t sealed[SEALED_SIZE_MAX];
    size_t sealed_size = seal_message(&session->seal, channel, data, size, sealed);
    link->transport->methods->send(link->transport, slot, channel, sealed, sealed_size);
    session->last_sent = link->now;
}

/* Empty messages are the link's own: they prove that this end is there, and raise no event. */
static void send_sign_of_life(Link *link, int slot, Channel channel) {
    send_sealed(link, slot, channel, (const uint8_t *)"", 0);
    link->owes_flush = true;
}

/* The client repeats its hello and the server only ever answers, so a forged address draws one reply a request. */
static void send_unsealed(Link *link, int slot, const void *data, size_t size) {
    link->transport->methods->send(link->transport, slot, CHANNEL_PLAY, data, size);
    link->owes_flush = true;
}

static void send_hello(Link *link) {
    Hello hello = handshake_hello(&link->key.public_key);
    send_unsealed(link, 0, &hello, sizeof hello);
}

/* False if it must wait. */
static bool exchange_keys(Link *link, int slot) {
    LinkSession *session = &link->sessions[slot];
    LinkEvent unreported;
    if (link->guarded && !allowance_take(&link->exchanges_paid_until, EXCHANGE_RATE, link->now)) { return false; }
    if (handshake_answer(&link->key, &session->client_key, &session->welcome, &session->seal)) {
        enter(link, session, SESSION_AWAITING_PROOF);
        send_unsealed(link, slot, &session->welcome, sizeof session->welcome);
    } else {
        drop(link, slot, DISCONNECT_BAD_MESSAGE, &unreported);
    }
    return true;
}

static void give_turns(Link *link) {
    if (!link->owes_turns) { return; }
    for (int looked = 0; looked < link->transport->slot_count; looked++) {
        int slot = link->next_turn;
        if (link->sessions[slot].state == SESSION_AWAITING_TURN && !exchange_keys(link, slot)) { return; }
        link->next_turn = (slot + 1) % link->transport->slot_count;
    }
    link->owes_turns = false;
}

static void answer_hello(Link *link, const TransportEvent *arrival, uint32_t version) {
    LinkSession *session = &link->sessions[arrival->slot];
    if (version != PROTOCOL_VERSION) {
        Greeting greeting = greeting_make(PROTOCOL_VERSION);
        send_unsealed(link, arrival->slot, &greeting, sizeof greeting);
        return;
    }
    if (arrival->size != sizeof(Hello)) { return; }
    if (session->state == SESSION_AWAITING_PROOF) {
        send_unsealed(link, arrival->slot, &session->welcome, sizeof session->welcome);
        return;
    }
    memcpy(&session->client_key, arrival->data + offsetof(Hello, client_key), sizeof session->client_key);
    enter(link, session, SESSION_AWAITING_TURN);
    link->owes_turns = true;
}

static LinkEvent open_session(Link *link, int slot) {
    LinkSession *session = &link->sessions[slot];
    enter(link, session, SESSION_OPEN);
    return (LinkEvent){
        .kind = LINK_OPENED, .peer = session->peer, .session = session->seal.session, .origin = session->origin};
}

static bool accept_welcome(Link *link, const TransportEvent *arrival, uint32_t version, LinkEvent *event) {
    LinkSession *session = &link->sessions[0];
    HandshakeWelcome welcome;
    PublicKey server_key;
    if (version != PROTOCOL_VERSION) {
        drop(link, 0, DISCONNECT_WRONG_VERSION, event);
        event->their_version = version;
        return true;
    }
    if (arrival->size != sizeof welcome) { return drop(link, 0, DISCONNECT_BAD_MESSAGE, event); }
    memcpy(&welcome, arrival->data, sizeof welcome);
    if (!handshake_finish(&link->key, &welcome, &server_key, &session->seal)) {
        return drop(link, 0, DISCONNECT_BAD_MESSAGE, event);
    }
    sodium_memzero(&link->key, sizeof link->key);
    link->transport->methods->confirm(link->transport, 0);
    *event = open_session(link, 0);
    event->server_key = server_key;
    send_sign_of_life(link, 0, CHANNEL_CONTROL);
    return true;
}

/* Gives a proven client the lowest free id, or turns it away. */
static bool admit(Link *link, int slot) {
    link->transport->methods->confirm(link->transport, slot);
    for (PeerId peer = 0; peer < link->peers_max; peer++) {
        if (link->slot_of_peer[peer] != NO_SLOT) { continue; }
        link->slot_of_peer[peer] = slot;
        link->sessions[slot].peer = peer;
        return true;
    }
    link->transport->traffic.turned_away++;
    begin_closing(link, slot, DISCONNECT_SERVER_FULL);
    return false;
}

static bool receive_sealed(Link *link, const TransportEvent *arrival, LinkEvent *event) {
    LinkSession *session = &link->sessions[arrival->slot];
    uint64_t expected = session->seal.expected[CHANNEL_PLAY];
    size_t size;
    if (!seal_open(&session->seal, arrival->channel, arrival->data, arrival->size, link->message, &size)) {
        /* A play message may just be late or doubled. A gap in an ordered channel cannot be mended. */
        return arrival->channel != CHANNEL_PLAY && drop(link, arrival->slot, DISCONNECT_BAD_MESSAGE, event);
    }
    link->transport->traffic.play_sent_here += session->seal.expected[CHANNEL_PLAY] - expected;
    link->transport->traffic.play_received += arrival->channel == CHANNEL_PLAY;
    bool opens = session->state == SESSION_AWAITING_PROOF;
    if (opens && !admit(link, arrival->slot)) { return false; }
    enter(link, session, SESSION_OPEN);
    *event = (LinkEvent){
        .kind = LINK_MESSAGE, .peer = session->peer, .channel = arrival->channel, .data = link->message, .size = size};
    if (!opens) { return size > 0; }
    link->held = *event;
    link->holds_event = size > 0;
    *event = open_session(link, arrival->slot);
    return true;
}

static bool receive(Link *link, const TransportEvent *arrival, LinkEvent *event) {
    LinkSessionState state = link->sessions[arrival->slot].state;
    uint32_t version;
    bool greets = arrival->channel == CHANNEL_PLAY && greeting_read(arrival->data, arrival->size, &version);
    if (greets && state == SESSION_AWAITING_WELCOME) { return accept_welcome(link, arrival, version, event); }
    if (greets && (state == SESSION_AWAITING_HELLO || state == SESSION_AWAITING_PROOF)) {
        answer_hello(link, arrival, version);
        return false;
    }
    return (state == SESSION_OPEN || state == SESSION_AWAITING_PROOF) && receive_sealed(link, arrival, event);
}

static bool handle(Link *link, const TransportEvent *arrival, LinkEvent *event) {
    if (arrival->kind == TRANSPORT_RECEIVED) { return receive(link, arrival, event); }
    if (arrival->kind == TRANSPORT_DISCONNECTED) {
        DisconnectReason reason =
            arrival->reason < DISCONNECT_REASON_COUNT ? (DisconnectReason)arrival->reason : DISCONNECT_LOST;
        return forget(link, arrival->slot, reason, event);
    }
    LinkSession *session = &link->sessions[arrival->slot];
    if (link->listens) {
        enter(link, session, SESSION_AWAITING_HELLO);
    } else if (session->state == SESSION_DIALLING) {
        enter(link, session, SESSION_AWAITING_WELCOME);
        send_hello(link);
    }
    session->origin = arrival->origin;
    return false;
}

static DisconnectReason reason_when_overdue(const LinkSession *session) {
    switch (session->state) {
    case SESSION_DIALLING:
    case SESSION_AWAITING_WELCOME: return DISCONNECT_NO_ANSWER;
    case SESSION_OPEN: return DISCONNECT_LOST;
    case SESSION_CLOSING: return session->reason;
    default: return DISCONNECT_TOO_SLOW;
    }
}

/* Does what is due with time. It pauses at each event, and goes on from there. */
static bool sweep(Link *link, LinkEvent *event) {
    if (link->now < link->next_sweep) { return false; }
    while (link->sweep_slot < link->transport->slot_count) {
        int slot = link->sweep_slot++;
        const LinkSession *session = &link->sessions[slot];
        if (session->state == SESSION_FREE) { continue; }
        if (link->now >= session->deadline) {
            if (drop(link, slot, reason_when_overdue(session), event)) { return true; }
        } else if (session->state == SESSION_AWAITING_WELCOME) {
            send_hello(link);
        } else if (session->state == SESSION_OPEN && link->now - session->last_sent >= KEEPALIVE_INTERVAL) {
            send_sign_of_life(link, slot, CHANNEL_PLAY);
        }
    }
    link->sweep_slot = 0;
    link->next_sweep = link->now + SWEEP_INTERVAL;
    return false;
}

/* Each step of opening takes the caller a frame or more, and a slow machine's first frames are long. */
static void allow_for_slow_frames(Link *link) {
    LinkSession *session = &link->sessions[0];
    bool is_opening = session->state == SESSION_DIALLING || session->state == SESSION_AWAITING_WELCOME;
    if (is_opening && link->now - link->dialled_at < SLOW_DIAL_MAX) {
        session->deadline += MAX(0, link->now - link->polled_at - POLL_GAP_MAX);
    }
    link->polled_at = link->now;
}

bool link_poll(Link *link, Micros now, LinkEvent *event) {
    link->now = now;
    if (!link->listens) { allow_for_slow_frames(link); }
    if (link->holds_event) {
        link->holds_event = false;
        *event = link->held;
        return true;
    }
    for (TransportEvent arrival; link->transport->methods->receive(link->transport, now, &arrival);) {
        if (handle(link, &arrival, event)) { return true; }
    }
    give_turns(link);
    /* Only now, so that an end which was itself frozen first reads what waited for it. */
    if (sweep(link, event)) { return true; }
    if (link->owes_flush) { link_flush(link, now); }
    return false;
}

void link_send(Link *link, PeerId peer, Channel channel, const uint8_t *data, size_t size) {
    assert(size <= MESSAGE_SIZE_MAX);
    int slot = slot_of(link, peer);
    if (slot == NO_SLOT || link->sessions[slot].state != SESSION_OPEN) { return; }
    if (channel == CHANNEL_PLAY || link_backlog(link, peer) < LINK_BACKLOG_MAX) {
        send_sealed(link, slot, channel, data, size);
        return;
    }
    link->sessions[slot].state = SESSION_OVERWHELMED;
    link->sessions[slot].deadline = link->next_sweep = link->now;
    link->sweep_slot = 0;
}

void link_flush(Link *link, Micros now) {
    link->now = now;
    link->owes_flush = false;
    link->transport->methods->flush(link->transport, now);
}

void link_close(Link *link, PeerId peer, DisconnectReason reason) {
    int slot = slot_of(link, peer);
    if (slot != NO_SLOT) { begin_closing(link, slot, reason); }
}

size_t link_backlog(const Link *link, PeerId peer) {
    int slot = slot_of(link, peer);
    return slot == NO_SLOT ? 0 : link->transport->methods->backlog(link->transport, slot);
}

LinkTraffic link_traffic(const Link *link) { return link->transport->traffic; }
Address link_address(const Link *link) { return link->transport->address; }
bool link_is_idle(const Link *link) { return link->transport->methods->is_idle(link->transport); }
bool link_is_calm(const Link *link) { return link->transport->is_calm; }
void link_wait(Link *link, Micros timeout) { link->transport->methods->wait(link->transport, timeout); }
