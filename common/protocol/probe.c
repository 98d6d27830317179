#include "protocol/probe.h"

#include "platform/clock.h"
#include "protocol/invite.h"
#include "protocol/udp.h"

#include <assert.h>
#include <string.h>
#include <unistd.h>

#define ASKING_INTERVAL (250 * MICROS_PER_MILLI)

/* To ENet the first two bytes mean "compressed", which no datagram of ours is. */
static const uint8_t REQUEST[PROBE_REQUEST_SIZE] = {0xff, 0xff, 'R', 'I', 'P', 'O', '?'};

static bool wire_status(Wire *wire, ServerStatus *status) {
    wire_uint(wire, &status->protocol);
    wire_text(wire, status->version, sizeof status->version);
    wire_text(wire, status->name, sizeof status->name);
    wire_int(wire, &status->rooms, 0, INT32_MAX);
    wire_int(wire, &status->players, 0, INT32_MAX);
    return wire_finish(wire);
}

bool probe_is_request(const uint8_t *data, size_t size) {
    return size == sizeof REQUEST && memcmp(data, REQUEST, size) == 0;
}

void probe_write_answer(const ServerStatus *status, Packet *answer) {
    ServerStatus copy = *status;
    Wire wire;
    wire_begin_writing(&wire, answer);
    wire_status(&wire, &copy);
    assert(answer->size <= PROBE_REQUEST_SIZE);
}

bool probe_read_answer(const uint8_t *data, size_t size, ServerStatus *status) {
    Wire wire;
    wire_begin_reading(&wire, data, size);
    return wire_status(&wire, status);
}

void probe_ask(int socket, Address server) { udp_send(socket, server, REQUEST, sizeof REQUEST); }

bool probe_take_answer(int socket, Address *from, ServerStatus *status) {
    Packet answer;
    return udp_receive(socket, answer.data, sizeof answer.data, &answer.size, from) &&
           probe_read_answer(answer.data, answer.size, status);
}

static bool await_answer(int socket, Address server, Micros until, ServerStatus *status) {
    for (Micros now; (now = clock_now()) < until;) {
        Address from;
        udp_wait(socket, until - now);
        if (probe_take_answer(socket, &from, status) && address_equal(from, server)) { return true; }
    }
    return false;
}

bool probe_server(Address server, Micros timeout, ServerStatus *status, Error *error) {
    int socket = udp_open(udp_local_for(server), error);
    if (socket < 0) { return false; }
    bool answered = false;
    for (Micros now = clock_now(), deadline = now + timeout; !answered && now < deadline; now = clock_now()) {
        probe_ask(socket, server);
        answered = await_answer(socket, server, MIN(deadline, now + ASKING_INTERVAL), status);
    }
    close(socket);
    return answered || error_set(error, "no answer from %s", address_format(server).text);
}
