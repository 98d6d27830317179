/* Finding servers nearby: probes are broadcast, and whoever answers is listed. Never blocks. */
#pragma once

#include "link/link.h"
#include "platform/udp.h"
#include "protocol/server_status.h"

enum { LAN_SERVERS_MAX = 32, LAN_PORT_COUNT = 8 };

/* Where a game hosts and searches. Zero is this machine alone, hosting on any free port and searching none. */
typedef struct {
    bool beyond_loopback;
    uint16_t first_port;
    int port_count;
} LanScope;

typedef struct {
    Address address;
    ServerStatus status;
    Micros heard_at;
} LanServer;

/* Starts zeroed, which is closed. */
typedef struct {
    bool is_open;
    UdpSocket *socket;
    LanScope scope;
    Micros next_asking;
    LanServer servers[LAN_SERVERS_MAX]; /* In the order found. */
    int count;
} LanSearch;

bool lan_search_open(LanSearch *search, LanScope scope, Error *error);
void lan_search_close(LanSearch *search);

/* Asks once a second, takes in the answers, and forgets a server that has stopped answering. */
void lan_search_update(LanSearch *search, Micros now);

/* The address by which neighbours reach this machine; loopback if they cannot. Sends nothing. */
IpAddress lan_own_host(LanScope scope);

/* The address of that family by which this machine reaches the internet, if it has a route there. Sends nothing. */
bool lan_outward_host(bool is_v6, IpAddress *own);

/* Whether callers anywhere could reach it: it is not private, shared among a provider's customers, or otherwise set
 * aside. */
bool ip_is_public(IpAddress ip);

/* A socket for lan_broadcast. NULL on failure. */
UdpSocket *lan_open_broadcaster(LanScope scope, Error *error);

/* Sends to each of the scope's ports, on every local IPv4 network. */
void lan_broadcast(UdpSocket *socket, LanScope scope, const uint8_t *data, size_t size);
