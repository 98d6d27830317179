#include "protocol/probe.h"

#include "platform/clock.h"

#include <assert.h>
#include <jansson.h>

#define ASKING_INTERVAL (250 * MICROS_PER_MILLI)

static bool wire_status(Wire *wire, ServerStatus *status) {
    wire_uint(wire, &status->protocol);
    wire_text(wire, status->version, sizeof status->version);
    wire_text(wire, status->name, sizeof status->name);
    wire_int(wire, &status->rooms, 0, INT32_MAX);
    wire_int(wire, &status->players, 0, INT32_MAX);
    return wire_finish(wire);
}

void probe_write_answer(const ServerStatus *status, Packet *answer) {
    ServerStatus copy = *status;
    Wire wire;
    wire_begin_writing(&wire, answer);
    wire_status(&wire, &copy);
    assert(answer->size <= PROBE_REQUEST_SIZE);
}

void link_set_status(Link *link, const ServerStatus *status) {
    Packet answer;
    probe_write_answer(status, &answer);
    link_set_probe_answer(link, answer.data, answer.size);
}

bool probe_read_answer(const uint8_t *data, size_t size, ServerStatus *status) {
    Wire wire;
    wire_begin_reading(&wire, data, size);
    return wire_status(&wire, status);
}

void probe_ask(UdpSocket *socket, Address server) { udp_send(socket, server, PROBE_REQUEST, sizeof PROBE_REQUEST); }

bool probe_take_answer(UdpSocket *socket, Address *from, ServerStatus *status) {
    UdpDatagram answer;
    if (!udp_receive(socket, &answer)) { return false; }
    *from = answer.remote;
    return probe_read_answer(answer.data, answer.size, status);
}

static bool await_answer(UdpSocket *socket, Address server, Micros until, ServerStatus *status) {
    for (Micros now; (now = clock_now()) < until;) {
        Address from;
        udp_wait(socket, until - now);
        if (probe_take_answer(socket, &from, status) && address_equal(from, server)) { return true; }
    }
    return false;
}

bool probe_server(Address server, Micros timeout, ServerStatus *status, Error *error) {
    UdpSocket *socket = udp_open(udp_local_for(server), error);
    if (!socket) { return false; }
    bool answered = false;
    for (Micros now = clock_now(), deadline = now + timeout; !answered && now < deadline; now = clock_now()) {
        probe_ask(socket, server);
        answered = await_answer(socket, server, MIN(deadline, now + ASKING_INTERVAL), status);
    }
    udp_close(socket);
    return answered || error_set(error, "no answer from %s", address_format(server).text);
}

Line server_status_json(const ServerStatus *status) {
    json_t *object = json_pack("{ss ss sI si si}", "name", status->name, "version", status->version, "protocol",
                               (json_int_t)status->protocol, "rooms", status->rooms, "players", status->players);
    Line line = {""};
    json_dumpb(object, line.text, sizeof line.text - 1, JSON_COMPACT);
    json_decref(object);
    return line;
}
