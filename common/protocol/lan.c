#include "protocol/lan.h"

#include "protocol/probe.h"
#include "protocol/udp.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { NETWORKS_MAX = 16, ANSWERS_PER_UPDATE = 256 };

static const Micros ASKING_INTERVAL = MICROS_PER_SECOND, SILENCE_MAX = 5 * MICROS_PER_SECOND;

typedef struct {
    uint32_t own, everyone;
} Network;

static uint32_t host_of(const struct sockaddr *address) {
    struct sockaddr_in native;
    memcpy(&native, address, sizeof native);
    return ntohl(native.sin_addr.s_addr);
}

/* At least one: loopback stands in when there is no other. */
static int list_networks(LanScope scope, Network networks[NETWORKS_MAX]) {
    const unsigned wanted = IFF_RUNNING | IFF_BROADCAST;
    networks[0] = (Network){INADDR_LOOPBACK, INADDR_LOOPBACK};
    struct ifaddrs *all = NULL;
    if (!scope.beyond_loopback || getifaddrs(&all) != 0) { return 1; }
    int count = 0;
    for (const struct ifaddrs *one = all; one && count < NETWORKS_MAX; one = one->ifa_next) {
        if (!one->ifa_addr || one->ifa_addr->sa_family != AF_INET || (one->ifa_flags & wanted) != wanted) { continue; }
        uint32_t own = host_of(one->ifa_addr);
        networks[count++] = (Network){own, own | ~host_of(one->ifa_netmask)};
    }
    freeifaddrs(all);
    return MAX(count, 1);
}

uint32_t lan_own_host(LanScope scope) {
    Network networks[NETWORKS_MAX];
    list_networks(scope, networks);
    return networks[0].own;
}

static Address local_address(LanScope scope, int port) {
    return (Address){scope.beyond_loopback ? INADDR_ANY : INADDR_LOOPBACK, (uint16_t)port};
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
    int socket = udp_open(local_address(scope, 0), error);
    if (socket < 0) { return false; }
    setsockopt(socket, SOL_SOCKET, SO_BROADCAST, &(int){1}, sizeof(int));
    *search = (LanSearch){.is_open = true, .socket = socket, .scope = scope};
    return true;
}

void lan_search_close(LanSearch *search) {
    if (search->is_open) { close(search->socket); }
    *search = (LanSearch){0};
}

static void ask(const LanSearch *search) {
    Network networks[NETWORKS_MAX];
    int count = list_networks(search->scope, networks);
    for (const Network *network = networks; network < networks + count; network++) {
        for (int index = 0; index < search->scope.port_count; index++) {
            probe_ask(search->socket, (Address){network->everyone, (uint16_t)(search->scope.first_port + index)});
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
