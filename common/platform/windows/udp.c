#include "platform/udp.h"

#include "platform/posix/socket_address.h"

#include <limits.h>
#include <stdlib.h>

enum { INTERFACES_MAX = 64 };

struct UdpSocket {
    Address address;
    SOCKET handle;
    LPFN_WSARECVMSG receive;
};

/* One message about the local address, of either family. A socket of both may get two. */
typedef struct {
    WSACMSGHDR header;
    union {
        IN_PKTINFO v4;
        IN6_PKTINFO v6;
    };
} LocalControl;

static void set_option(const UdpSocket *socket, int level, int name, int value) {
    setsockopt((int)socket->handle, level, name, &value, sizeof value);
}

UdpSocket *udp_open(Address local, Error *error) {
    int handle = socket_bind(SOCK_DGRAM, SO_EXCLUSIVEADDRUSE, &local);
    if (handle < 0) {
        const char *cause = strerror(errno);
        error_set(error, "cannot open UDP %s: %s", address_format(local).text, cause);
        return NULL;
    }
    UdpSocket *socket = allocate(1, sizeof *socket);
    *socket = (UdpSocket){.address = local, .handle = (SOCKET)handle};
    GUID receive = WSAID_WSARECVMSG;
    WSAIoctl(socket->handle, SIO_GET_EXTENSION_FUNCTION_POINTER, &receive, sizeof receive, &socket->receive,
             sizeof socket->receive, &(DWORD){0}, NULL, NULL);
    /* Linux's default. Windows' holds too little of a level that arrives in one frame. */
    set_option(socket, SOL_SOCKET, SO_RCVBUF, 208 << 10);
    return socket;
}

UdpSocket *udp_listen(Address local, size_t buffer_size, Error *error) {
    UdpSocket *socket = udp_open(local, error);
    if (!socket) { return NULL; }
    set_option(socket, SOL_SOCKET, SO_SNDBUF, (int)buffer_size);
    set_option(socket, SOL_SOCKET, SO_RCVBUF, (int)buffer_size);
    if (ip_is_any(local.host)) {
        set_option(socket, IPPROTO_IP, IP_PKTINFO, 1);
        set_option(socket, IPPROTO_IPV6, IPV6_PKTINFO, 1);
    }
    return socket;
}

void udp_close(UdpSocket *socket) {
    if (socket) { close(socket->handle); }
    free(socket);
}

Address udp_address(const UdpSocket *socket) { return socket->address; }
void udp_allow_broadcast(UdpSocket *socket) { set_option(socket, SOL_SOCKET, SO_BROADCAST, 1); }

static IpAddress read_local(WSAMSG *message) {
    IpAddress local = IP_ANY;
    for (WSACMSGHDR *header = WSA_CMSG_FIRSTHDR(message); header; header = WSA_CMSG_NXTHDR(message, header)) {
        const LocalControl *control = (const LocalControl *)header;
        if (header->cmsg_level == IPPROTO_IP) { return ip_of_v4(control->v4.ipi_addr); }
        memcpy(local.bytes, &control->v6.ipi6_addr, sizeof local.bytes);
    }
    return local;
}

int udp_receive_batch(UdpSocket *socket, UdpDatagram *datagrams, int capacity) {
    for (int count = 0; count < capacity; count++) {
        UdpDatagram *datagram = &datagrams[count];
        NativeAddress remote = {.v6 = {0}};
        LocalControl controls[2];
        WSAMSG message = {.name = &remote.any,
                          .namelen = sizeof remote,
                          .lpBuffers = &(WSABUF){UDP_SIZE_MAX, (char *)datagram->data},
                          .dwBufferCount = 1,
                          .Control = {sizeof controls, (char *)controls}};
        DWORD size = 0;
        bool is_whole = socket->receive(socket->handle, &message, &size, NULL, NULL) == 0;
        if (!is_whole && WSAGetLastError() != WSAEMSGSIZE) { return count; }
        datagram->remote = address_of_native(&remote.any);
        datagram->local = is_whole ? read_local(&message) : IP_ANY;
        datagram->size = is_whole ? size : 0;
    }
    return capacity;
}

static bool send_from(const UdpSocket *socket, const UdpDatagram *datagram, IpAddress local) {
    NativeAddress remote;
    LocalControl control = {0};
    WSAMSG message = {.name = &remote.any,
                      .namelen = native_address_set(&remote, datagram->remote, family_of(socket->address.host)),
                      .lpBuffers = &(WSABUF){(ULONG)datagram->size, (char *)datagram->data},
                      .dwBufferCount = 1};
    if (ip_is_v4(local)) {
        control.header = (WSACMSGHDR){WSA_CMSG_LEN(sizeof control.v4), IPPROTO_IP, IP_PKTINFO};
        control.v4.ipi_addr = v4_of_ip(local);
    } else {
        control.header = (WSACMSGHDR){WSA_CMSG_LEN(sizeof control.v6), IPPROTO_IPV6, IPV6_PKTINFO};
        memcpy(&control.v6.ipi6_addr, local.bytes, sizeof local.bytes);
    }
    if (!ip_is_any(local)) {
        message.Control = (WSABUF){(ULONG)WSA_CMSGHDR_ALIGN(control.header.cmsg_len), (char *)&control};
    }
    return WSASendMsg(socket->handle, &message, 0, &(DWORD){0}, NULL, NULL) == 0;
}

void udp_send_batch(UdpSocket *socket, const UdpDatagram *datagrams, int count) {
    for (const UdpDatagram *datagram = datagrams; datagram < datagrams + count; datagram++) {
        /* For a broadcast, Windows tells the whole network's address, from which nothing can be sent. */
        if (!send_from(socket, datagram, datagram->local) && !ip_is_any(datagram->local)) {
            send_from(socket, datagram, IP_ANY);
        }
    }
}

bool udp_wait(UdpSocket *socket, Micros timeout) {
    Micros millis = (CLAMP(timeout, 0, INT_MAX) + MICROS_PER_MILLI - 1) / MICROS_PER_MILLI;
    return WSAPoll(&(WSAPOLLFD){.fd = socket->handle, .events = POLLRDNORM}, 1, (int)millis) > 0;
}

int udp_list_networks(LocalNetwork *networks, int capacity) {
    INTERFACE_INFO all[INTERFACES_MAX];
    DWORD size = 0;
    int asker = socket(AF_INET, SOCK_DGRAM, 0), count = 0;
    WSAIoctl((SOCKET)asker, SIO_GET_INTERFACE_LIST, NULL, 0, all, sizeof all, &size, NULL, NULL);
    close(asker);
    for (const INTERFACE_INFO *one = all; one < all + size / sizeof *all && count < capacity; one++) {
        if ((one->iiFlags & (IFF_UP | IFF_BROADCAST | IFF_LOOPBACK)) != (IFF_UP | IFF_BROADCAST)) { continue; }
        struct in_addr own = one->iiAddress.AddressIn.sin_addr, broadcast = own;
        broadcast.s_addr |= ~one->iiNetmask.AddressIn.sin_addr.s_addr;
        networks[count++] = (LocalNetwork){ip_of_v4(own), ip_of_v4(broadcast)};
    }
    return count;
}
