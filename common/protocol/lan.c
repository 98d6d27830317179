#include "protocol/lan.h"

#include "platform/own_address.h"
#include "protocol/probe.h"

enum { NETWORKS_MAX = 16, ANSWERS_PER_UPDATE = 256 };

static const Micros ASKING_INTERVAL = MICROS_PER_SECOND, SILENCE_MAX = 5 * MICROS_PER_SECOND;

/* At least one: loopback stands in when there is no other. */
static int list_networks(LanScope scope, LocalNetwork networks[NETWORKS_MAX]) {
    networks[0] = (LocalNetwork){IP_V4_LOOPBACK, IP_V4_LOOPBACK};
    int count = scope.beyond_loopback ? udp_list_networks(networks, NETWORKS_MAX) : 0;
    return MAX(count, 1);
}

bool lan_outward_host(bool is_v6, IpAddress *own) {
    /* Addresses set aside for examples, for which only a default route will do. */
    return own_address_towards(is_v6 ? (IpAddress){{0x20, 0x01, 0x0d, 0xb8, 0xff, [15] = 1}} : IP_V4(192, 0, 2, 1),
                               own);
}

/* The first network may be a container's bridge, so the one that leads to the router is preferred. */
IpAddress lan_own_host(LanScope scope) {
    LocalNetwork networks[NETWORKS_MAX];
    IpAddress outward = IP_ANY;
    int index = list_networks(scope, networks) - 1;
    if (index > 0) { lan_outward_host(false, &outward); }
    while (index > 0 && !ip_equal(networks[index].own, outward)) { index--; }
    return networks[index].own;
}

bool ip_is_public(IpAddress ip) {
    if (!ip_is_v4(ip)) { return ip.bytes[0] >> 5 == 1; }
    const uint8_t *v4 = ip.bytes + 12;
    bool is_providers = (v4[0] == 100 && v4[1] >> 6 == 1) || (v4[0] == 192 && v4[1] == 0 && v4[2] == 0);
    bool is_set_aside =
        v4[0] == 0 || v4[0] >= 224 || (v4[0] == 169 && v4[1] == 254) || (v4[0] == 198 && v4[1] >> 1 == 9);
    return !origin_of(ip).trusted && !is_providers && !is_set_aside;
}

UdpSocket *lan_open_broadcaster(LanScope scope, Error *error) {
    UdpSocket *socket = udp_open((Address){.host = scope.beyond_loopback ? IP_V4_ANY : IP_V4_LOOPBACK}, error);
    if (socket) { udp_allow_broadcast(socket); }
    return socket;
}

void lan_broadcast(UdpSocket *socket, LanScope scope, const uint8_t *data, size_t size) {
    LocalNetwork networks[NETWORKS_MAX];
    int count = list_networks(scope, networks);
    for (const LocalNetwork *network = networks; network < networks + count; network++) {
        for (int port = scope.first_port; port < scope.first_port + scope.port_count; port++) {
            udp_send(socket, (Address){.host = network->broadcast, .port = (uint16_t)port}, data, size);
        }
    }
}

bool lan_search_open(LanSearch *search, LanScope scope, Error *error) {
    lan_search_close(search);
    UdpSocket *socket = lan_open_broadcaster(scope, error);
    if (!socket) { return false; }
    *search = (LanSearch){.is_open = true, .socket = socket, .scope = scope};
    return true;
}

void lan_search_close(LanSearch *search) {
    udp_close(search->socket);
    *search = (LanSearch){0};
}

static void note(LanSearch *search, const LanServer *server) {
    int index = 0;
    while (index < search->count && !address_equal(search->servers[index].address, server->address)) { index++; }
    if (index == LAN_SERVERS_MAX) { return; }
    search->servers[index] = *server;
    search->count = MAX(search->count, index + 1);
}

void lan_search_update(LanSearch *search, Micros now) {
    if (!search->is_open) { return; }
    for (int read = 0; read < ANSWERS_PER_UPDATE && udp_wait(search->socket, 0); read++) {
        LanServer server = {.heard_at = now};
        if (probe_take_answer(search->socket, &server.address, &server.status)) { note(search, &server); }
    }
    int kept = 0;
    for (int index = 0; index < search->count; index++) {
        if (now - search->servers[index].heard_at <= SILENCE_MAX) { search->servers[kept++] = search->servers[index]; }
    }
    search->count = kept;
    if (now < search->next_asking) { return; }
    search->next_asking = now + ASKING_INTERVAL;
    lan_broadcast(search->socket, search->scope, PROBE_REQUEST, sizeof PROBE_REQUEST);
}
