#include "protocol/lan.h"

#include "protocol/probe.h"

enum { NETWORKS_MAX = 16, ANSWERS_PER_UPDATE = 256 };

static const Micros ASKING_INTERVAL = MICROS_PER_SECOND, SILENCE_MAX = 5 * MICROS_PER_SECOND;

/* At least one: loopback stands in when there is no other. */
static int list_networks(LanScope scope, LocalNetwork networks[NETWORKS_MAX]) {
    networks[0] = (LocalNetwork){IP_V4_LOOPBACK, IP_V4_LOOPBACK};
    int count = scope.beyond_loopback ? udp_list_networks(networks, NETWORKS_MAX) : 0;
    return MAX(count, 1);
}

IpAddress lan_own_host(LanScope scope) {
    LocalNetwork networks[NETWORKS_MAX];
    list_networks(scope, networks);
    return networks[0].own;
}

static Address local_address(LanScope scope, int port) {
    return (Address){.host = scope.beyond_loopback ? IP_V4_ANY : IP_V4_LOOPBACK, .port = (uint16_t)port};
}

Link *lan_listen(LanScope scope, int peers_max, const ServerKey *key, Error *error) {
    for (int index = 0; index < scope.port_count; index++) {
        Link *link = link_listen_udp(local_address(scope, scope.first_port + index), peers_max, key, error);
        if (link) { return link; }
    }
    return link_listen_udp(local_address(scope, 0), peers_max, key, error);
}

bool lan_search_open(LanSearch *search, LanScope scope, Error *error) {
    lan_search_close(search);
    UdpSocket *socket = udp_open(local_address(scope, 0), error);
    if (!socket) { return false; }
    udp_allow_broadcast(socket);
    *search = (LanSearch){.is_open = true, .socket = socket, .scope = scope};
    return true;
}

void lan_search_close(LanSearch *search) {
    udp_close(search->socket);
    *search = (LanSearch){0};
}

static void ask(const LanSearch *search) {
    LocalNetwork networks[NETWORKS_MAX];
    int count = list_networks(search->scope, networks);
    for (const LocalNetwork *network = networks; network < networks + count; network++) {
        for (int index = 0; index < search->scope.port_count; index++) {
            probe_ask(search->socket,
                      (Address){.host = network->broadcast, .port = (uint16_t)(search->scope.first_port + index)});
        }
    }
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
    ask(search);
}
