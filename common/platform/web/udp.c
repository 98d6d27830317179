/* A browser has no UDP: no socket opens, so the calls that take one are never reached. */
#include "platform/udp.h"

UdpSocket *udp_open(Address local, Error *error) {
    (void)local;
    error_set(error, "a browser cannot use UDP");
    return NULL;
}

UdpSocket *udp_listen(Address local, size_t buffer_size, Error *error) {
    return (void)buffer_size, udp_open(local, error);
}

void udp_close(UdpSocket *socket) { (void)socket; }
Address udp_address(const UdpSocket *socket) { return (void)socket, (Address){0}; }
void udp_allow_broadcast(UdpSocket *socket) { (void)socket; }

int udp_receive_batch(UdpSocket *socket, UdpDatagram *datagrams, int capacity) {
    return (void)socket, (void)datagrams, (void)capacity, 0;
}

void udp_send_batch(UdpSocket *socket, const UdpDatagram *datagrams, int count) {
    (void)socket, (void)datagrams, (void)count;
}

bool udp_wait(UdpSocket *socket, Micros timeout) { return (void)socket, (void)timeout, false; }
int udp_list_networks(LocalNetwork *networks, int capacity) { return (void)networks, (void)capacity, 0; }
