#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for recvmmsg and in6_pktinfo. */
#include "platform/udp.h"

#include "platform/posix/socket_address.h"

#include <errno.h>
#include <ifaddrs.h>
#include <limits.h>
#include <net/if.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

enum { MEMBERS_MAX = 24 };

/* Linux caps one socket's buffers at net.core.rmem_max, by default about one tick of 1,000 players. So a listener is
 * as many sockets on one port as its buffer needs, and the kernel spreads the callers over them. */
struct UdpSocket {
    Address address;
    bool tells_local; /* It listens on every address, and callers ignore an answer from any but the one dialled. */
    int count, reader, writer;
    struct pollfd members[MEMBERS_MAX];
};

typedef struct {
    _Alignas(
        struct cmsghdr) uint8_t bytes[CMSG_SPACE(sizeof(struct in_pktinfo)) + CMSG_SPACE(sizeof(struct in6_pktinfo))];
} ControlData;

/* What the system needs beside each datagram of a batch. */
typedef struct {
    struct mmsghdr headers[UDP_BATCH_MAX];
    struct iovec parts[UDP_BATCH_MAX];
    NativeAddress addresses[UDP_BATCH_MAX];
    ControlData controls[UDP_BATCH_MAX];
} NativeBatch;

static void set_option(int socket, int level, int name, int value) {
    setsockopt(socket, level, name, &value, sizeof value);
}

static bool add_member(UdpSocket *socket, int option) {
    int member = socket_bind(SOCK_DGRAM, option, &socket->address);
    if (member >= 0) { socket->members[socket->count++] = (struct pollfd){.fd = member, .events = POLLIN}; }
    return member >= 0;
}

static UdpSocket *fail_to_open(UdpSocket *socket, Error *error) {
    const char *cause = strerror(errno);
    error_set(error, "cannot open UDP %s: %s", address_format(socket->address).text, cause);
    udp_close(socket);
    return NULL;
}

UdpSocket *udp_open(Address local, Error *error) {
    UdpSocket *socket = allocate(1, sizeof *socket);
    socket->address = local;
    return add_member(socket, 0) ? socket : fail_to_open(socket, error);
}

/* Returns how many bytes the system granted for receiving. */
static size_t grow_buffers(int member, size_t size) {
    int granted = 0;
    set_option(member, SOL_SOCKET, SO_SNDBUF, (int)size);
    set_option(member, SOL_SOCKET, SO_RCVBUF, (int)size);
    getsockopt(member, SOL_SOCKET, SO_RCVBUF, &granted, &(socklen_t){sizeof granted});
    return (size_t)MAX(granted / 2, 1); /* Linux reports twice what was asked, to cover its bookkeeping. */
}

UdpSocket *udp_listen(Address local, size_t buffer_size, Error *error) {
    /* The first socket shares nothing, so that a port which another server holds is refused. */
    UdpSocket *socket = udp_open(local, error);
    if (!socket) { return NULL; }
    size_t granted = grow_buffers(socket->members[0].fd, buffer_size);
    size_t enough = buffer_size - buffer_size / 8; /* Each further socket makes every read dearer. */
    if (granted < enough) { set_option(socket->members[0].fd, SOL_SOCKET, SO_REUSEPORT, 1); }
    while (socket->count < MEMBERS_MAX && (size_t)socket->count * granted < enough) {
        if (!add_member(socket, SO_REUSEPORT)) { return fail_to_open(socket, error); }
        grow_buffers(socket->members[socket->count - 1].fd, buffer_size);
    }
    socket->tells_local = ip_is_any(local.host);
    for (int index = 0; socket->tells_local && index < socket->count; index++) {
        set_option(socket->members[index].fd, IPPROTO_IP, IP_PKTINFO, 1);
        set_option(socket->members[index].fd, IPPROTO_IPV6, IPV6_RECVPKTINFO, 1);
    }
    return socket;
}

void udp_close(UdpSocket *socket) {
    for (int index = 0; socket && index < socket->count; index++) { close(socket->members[index].fd); }
    free(socket);
}

Address udp_address(const UdpSocket *socket) { return socket->address; }
void udp_allow_broadcast(UdpSocket *socket) { set_option(socket->members[0].fd, SOL_SOCKET, SO_BROADCAST, 1); }

static struct msghdr *describe(NativeBatch *batch, int index, const void *data, size_t size) {
    batch->parts[index] = (struct iovec){(void *)data, size};
    batch->headers[index].msg_hdr = (struct msghdr){.msg_name = &batch->addresses[index],
                                                    .msg_namelen = sizeof(NativeAddress),
                                                    .msg_iov = &batch->parts[index],
                                                    .msg_iovlen = 1,
                                                    .msg_control = &batch->controls[index],
                                                    .msg_controllen = sizeof(ControlData)};
    return &batch->headers[index].msg_hdr;
}

/* Returns whether the datagram was sent to a whole network. */
static bool read_local(struct msghdr *message, IpAddress *local) {
    *local = IP_ANY;
    bool is_multicast = false;
    for (struct cmsghdr *header = CMSG_FIRSTHDR(message); header; header = CMSG_NXTHDR(message, header)) {
        if (header->cmsg_level == IPPROTO_IP) {
            struct in_pktinfo info;
            memcpy(&info, CMSG_DATA(header), sizeof info);
            *local = ip_of_v4(info.ipi_spec_dst); /* For a broadcast, our own address on that network. */
            return info.ipi_addr.s_addr != info.ipi_spec_dst.s_addr;
        }
        struct in6_pktinfo info;
        memcpy(&info, CMSG_DATA(header), sizeof info);
        is_multicast = IN6_IS_ADDR_MULTICAST(&info.ipi6_addr);
        if (!is_multicast) { memcpy(local->bytes, &info.ipi6_addr, sizeof local->bytes); }
    }
    return is_multicast;
}

static int receive_from_member(const UdpSocket *socket, int member, UdpDatagram *datagrams, int capacity) {
    NativeBatch batch;
    for (int index = 0; index < capacity; index++) { describe(&batch, index, datagrams[index].data, UDP_SIZE_MAX); }
    int count = recvmmsg(socket->members[member].fd, batch.headers, (unsigned)capacity, 0, NULL);
    for (int index = 0; index < count; index++) {
        struct msghdr *message = &batch.headers[index].msg_hdr;
        /* Every member gets a copy of a broadcast, and one answer is enough. */
        bool is_copy = read_local(message, &datagrams[index].local) && member > 0;
        datagrams[index].remote = address_of_native(&batch.addresses[index].any);
        datagrams[index].size = is_copy || message->msg_flags & MSG_TRUNC ? 0 : batch.headers[index].msg_len;
    }
    return MAX(count, 0);
}

int udp_receive_batch(UdpSocket *socket, UdpDatagram *datagrams, int capacity) {
    if (socket->count == 1) { return receive_from_member(socket, 0, datagrams, capacity); }
    if (!udp_wait(socket, 0)) { return 0; }
    int count = 0;
    for (int turn = 0; turn < socket->count && count < capacity; turn++) {
        socket->reader = (socket->reader + 1) % socket->count;
        if (socket->members[socket->reader].revents) {
            count += receive_from_member(socket, socket->reader, datagrams + count, capacity - count);
        }
    }
    return count;
}

static void set_control(struct msghdr *message, int level, int type, const void *data, size_t size) {
    memset(message->msg_control, 0, message->msg_controllen);
    struct cmsghdr *header = message->msg_control;
    *header = (struct cmsghdr){.cmsg_len = CMSG_LEN(size), .cmsg_level = level, .cmsg_type = type};
    memcpy(CMSG_DATA(header), data, size);
    message->msg_controllen = CMSG_SPACE(size);
}

static void write_local(struct msghdr *message, IpAddress local) {
    if (ip_is_any(local)) {
        message->msg_controllen = 0;
    } else if (ip_is_v4(local)) {
        struct in_pktinfo info = {.ipi_spec_dst = v4_of_ip(local)};
        set_control(message, IPPROTO_IP, IP_PKTINFO, &info, sizeof info);
    } else {
        struct in6_pktinfo info = {0};
        memcpy(&info.ipi6_addr, local.bytes, sizeof local.bytes);
        set_control(message, IPPROTO_IPV6, IPV6_PKTINFO, &info, sizeof info);
    }
}

void udp_send_batch(UdpSocket *socket, const UdpDatagram *datagrams, int count) {
    NativeBatch batch;
    for (int index = 0; index < count; index++) {
        const UdpDatagram *datagram = &datagrams[index];
        struct msghdr *message = describe(&batch, index, datagram->data, datagram->size);
        message->msg_namelen =
            native_address_set(&batch.addresses[index], datagram->remote, family_of(socket->address.host));
        write_local(message, datagram->local);
    }
    for (int done = 0, full = 0; done < count && full < socket->count;) {
        int sent = sendmmsg(socket->members[socket->writer].fd, batch.headers + done, (unsigned)(count - done), 0);
        if (sent < 0 && errno == EAGAIN) {
            socket->writer = (socket->writer + 1) % socket->count;
            full++;
        } else {
            done += MAX(sent, 1); /* One that is refused must not keep back the rest. */
        }
    }
}

bool udp_wait(UdpSocket *socket, Micros timeout) {
    Micros millis = (CLAMP(timeout, 0, INT_MAX) + MICROS_PER_MILLI - 1) / MICROS_PER_MILLI;
    return poll(socket->members, (nfds_t)socket->count, (int)millis) > 0;
}

int udp_list_networks(LocalNetwork *networks, int capacity) {
    const unsigned wanted = IFF_RUNNING | IFF_BROADCAST;
    struct ifaddrs *all = NULL;
    if (getifaddrs(&all) != 0) { return 0; }
    int count = 0;
    for (const struct ifaddrs *one = all; one && count < capacity; one = one->ifa_next) {
        if (!one->ifa_addr || one->ifa_addr->sa_family != AF_INET || (one->ifa_flags & wanted) != wanted) { continue; }
        IpAddress own = address_of_native(one->ifa_addr).host;
        struct in_addr mask = v4_of_ip(address_of_native(one->ifa_netmask).host);
        networks[count++] = (LocalNetwork){own, ip_of_v4((struct in_addr){v4_of_ip(own).s_addr | ~mask.s_addr})};
    }
    freeifaddrs(all);
    return count;
}
