#include "ops/probe_command.h"

#include "core/text.h"
#include "protocol/probe.h"

#include <stdio.h>

#define PROBE_TIMEOUT (2 * MICROS_PER_SECOND)

bool command_probe(const Invite *server) {
    Address address;
    ServerStatus status;
    Error error;
    if (!address_resolve(server->host, invite_udp_port(server), &address, &error) ||
        !probe_server(address, PROBE_TIMEOUT, &status, &error)) {
        fprintf(stderr, "%s\n", error.text);
        return false;
    }
    return puts(server_status_json(&status).text) != EOF;
}
