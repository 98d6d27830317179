#include "hosting/gate_port.h"

#include "link/datagram_filter.h"
#include "protocol/lan_locator.h"

#include <stdlib.h>

typedef struct {
    DatagramPort port;
    DatagramPort *inner;
    LocatorQuestion question;
    const HomeRouters *routers;
} GatePort;

static DatagramPort *inner_of(DatagramPort *port) { return ((GatePort *)port)->inner; }

static void gate_send(DatagramPort *port, const NetPath *path, const uint8_t *data, size_t size) {
    inner_of(port)->methods->send(inner_of(port), path, data, size);
}

/* What is not for the link arrives empty, so that the link's own limit on a flood still counts it. */
static bool gate_receive(DatagramPort *port, Datagram *datagram) {
    const GatePort *gate = (GatePort *)port;
    if (!gate->inner->methods->receive(gate->inner, datagram)) { return false; }
    NetPath *path = &datagram->path;
    if (ip_equal(path->remote.host, gate->routers->gateway) || ip_equal(path->remote.host, gate->routers->mapper)) {
        path->origin.trusted = false;
    }
    if (locator_question_is(&gate->question, datagram->data, datagram->size)) {
        gate_send(port, path, gate->question.bytes, sizeof gate->question.bytes);
        datagram->size = 0;
    }
    if (!path->origin.trusted && probe_is_request(datagram->data, datagram->size)) { datagram->size = 0; }
    return true;
}

static void gate_flush(DatagramPort *port) { inner_of(port)->methods->flush(inner_of(port)); }
static void gate_wait(DatagramPort *port, Micros timeout) { inner_of(port)->methods->wait(inner_of(port), timeout); }

static void gate_destroy(DatagramPort *port) {
    inner_of(port)->methods->destroy(inner_of(port));
    free(port);
}

static const DatagramPortMethods METHODS = {
    .receive = gate_receive, .send = gate_send, .flush = gate_flush, .wait = gate_wait, .destroy = gate_destroy};

DatagramPort *gate_port_create(DatagramPort *inner, Fingerprint key, const HomeRouters *routers) {
    GatePort *gate = allocate(1, sizeof *gate);
    *gate = (GatePort){{&METHODS, inner->address}, inner, locator_question(key), routers};
    return &gate->port;
}
