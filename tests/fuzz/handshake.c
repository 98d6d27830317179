/* All that is read before a connection is trusted: the handshake and the seal at either end, and the probe. */
#include "fuzz/fuzz.h"

#include "fuzz/puppet.h"
#include "link/handshake.h"
#include "protocol/probe.h"

#include <stdlib.h>

static const ServerKey *server_key(void) {
    static ServerKey key;
    if (!key.secret[0]) { key = server_key_from_secret((uint8_t[32]){1}); }
    return &key;
}

static void append_sealed(Bytes *script, Seal *seal, int peer) {
    for (int count = 0; count < 2 * CHANNEL_COUNT; count++) {
        Channel channel = (Channel)(count % CHANNEL_COUNT);
        uint8_t sealed[SEALED_SIZE_MAX];
        size_t size = seal_message(seal, channel, (const uint8_t *)"message", (size_t)count, sealed);
        script_append(script, (Step){1, peer, channel, sealed, size});
    }
}

static void sow_handshake(void) {
    fuzz_reseed(0);
    ServerKey client_key = server_key_generate();
    Hello hello = handshake_hello(&client_key.public_key);
    HandshakeWelcome welcome;
    Seal server_seal, client_seal;
    fuzz_reseed(0);
    require(handshake_answer(server_key(), &hello.client_key, &welcome, &server_seal) &&
                handshake_finish(&client_key, &welcome, &(PublicKey){0}, &client_seal),
            "an honest handshake succeeds");
    Bytes script = {0};
    for (int peer = 0; peer < STEP_PEERS - 1; peer++) {
        Seal seal = client_seal;
        script_append(&script, (Step){0, peer, CHANNEL_PLAY, (uint8_t *)&hello, sizeof hello});
        append_sealed(&script, &seal, peer);
        seed_add(script.data, script.size);
    }
    script.size = 0;
    script_append(&script, (Step){0, STEP_PEERS - 1, CHANNEL_PLAY, (uint8_t *)&welcome, sizeof welcome});
    append_sealed(&script, &server_seal, 0);
    script_sow(&script);
}

/* When the first step comes from the last peer, this end is the one that dials. */
static void run_handshake(const uint8_t *data, size_t size) {
    Step step;
    bool dials = script_next(&(Script){data, size}, &step) && step.peer == STEP_PEERS - 1;
    Stub *stub = stub_create();
    Link *link = link_create(&stub->transport, dials ? 1 : 2, dials ? NULL : server_key());
    if (dials) {
        link_dial(link, (Address){0}, 0);
    } else {
        link_guard(link, (AddressCap){0});
    }
    Micros now = 0;
    bool open[STEP_PEERS] = {0};
    for (Script script = {data, size}; script_next(&script, &step);) {
        int slot = dials ? 0 : step.peer;
        bool ends = step.channel == CHANNEL_COUNT;
        uint8_t *message = step_copy(&step);
        if (!stub->connected[slot]) {
            stub->arrivals[stub->arrival_count++] = (TransportEvent){.kind = TRANSPORT_CONNECTED, .slot = slot};
        }
        stub->connected[slot] = !ends;
        stub->arrivals[stub->arrival_count++] =
            (TransportEvent){.kind = ends ? TRANSPORT_DISCONNECTED : TRANSPORT_RECEIVED,
                             .slot = slot,
                             .channel = step.channel,
                             .data = message,
                             .size = step.size,
                             .reason = (uint32_t)step.size};
        now += step_delay(&step);
        fuzz_reseed(0);
        for (LinkEvent event; link_poll(link, now, &event);) {
            require(event.kind != LINK_OPENED || !open[event.peer], "a connection opens once");
            require(event.kind != LINK_MESSAGE || open[event.peer], "only an open connection brings messages");
            open[event.peer] = event.kind != LINK_CLOSED;
        }
        free(message);
    }
    link_destroy(link);
}

static void sow_probe(void) {
    Packet answer;
    probe_write_answer(&(ServerStatus){PROTOCOL_VERSION, RIPOSTE_VERSION, "Caf\xc3\xa9 \xe5\x89\xa3", 3, 700}, &answer);
    seed_add(answer.data, answer.size);
    seed_add((uint8_t[PROBE_REQUEST_SIZE]){0xff, 0xff, 'R', 'I', 'P', 'O', '?'}, PROBE_REQUEST_SIZE);
}

static void run_probe(const uint8_t *data, size_t size) {
    ServerStatus status;
    bool is_request = probe_is_request(data, size);
    if (!probe_read_answer(data, size, &status)) { return; }
    require(!is_request, "an answer is no request, or two servers could be set talking for ever");
    Packet answer;
    probe_write_answer(&status, &answer);
    require(probe_read_answer(answer.data, answer.size, &status), "an answer that was read can be written again");
}

const FuzzTarget HANDSHAKE_TARGET = {"handshake", sow_handshake, run_handshake, mutate_script, 4000, 4 * MILLION};
const FuzzTarget PROBE_TARGET = {"probe", sow_probe, run_probe, NULL, 2000, 2 * MILLION};
