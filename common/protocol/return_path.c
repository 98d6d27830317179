#include "protocol/return_path.h"

#include "protocol/udp.h"

#include <errno.h>
#include <netinet/in.h>
#include <string.h>
#include <sys/socket.h>

typedef struct {
    ENetAddress caller;
    struct in_addr dialled;
} Request;

struct ReturnPaths {
    ENetHost *host;
    size_t request_count;
    Request requests[RETURN_PATH_REQUESTS];
    struct in_addr dialled[]; /* By slot. */
};

typedef struct {
    _Alignas(struct cmsghdr) uint8_t bytes[CMSG_SPACE(sizeof(struct in_pktinfo))];
} Control;

/* Zero leaves the choice to the routing table, here and in `dialled`. */
static _Thread_local struct in_addr latest_dialled;

ReturnPaths *return_paths_create(ENetHost *host) {
    ReturnPaths *paths = allocate(1, sizeof *paths + host->peerCount * sizeof paths->dialled[0]);
    paths->host = host;
    for (size_t slot = 0; slot < host->peerCount; slot++) { host->peers[slot].data = paths; }
    int has_many_addresses = udp_address(host->socket).host == INADDR_ANY;
    setsockopt(host->socket, IPPROTO_IP, IP_PKTINFO, &has_many_addresses, sizeof has_many_addresses);
    return paths;
}

void return_paths_note_request(ReturnPaths *paths) {
    paths->requests[paths->request_count++ % RETURN_PATH_REQUESTS] =
        (Request){paths->host->receivedAddress, latest_dialled};
}

void return_paths_settle(ReturnPaths *paths, int slot, Address caller) {
    struct in_addr *dialled = &paths->dialled[slot];
    if (dialled->s_addr && udp_source_for(caller) == ntohl(dialled->s_addr)) { dialled->s_addr = 0; }
}

static struct in_addr dialled_by(const ENetPeer *peer) {
    ReturnPaths *paths = peer->data;
    if (!paths) { return (struct in_addr){0}; }
    struct in_addr *dialled = &paths->dialled[peer->incomingPeerID];
    if (peer->state != ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) { return *dialled; }
    for (size_t age = 1; age <= MIN(paths->request_count, RETURN_PATH_REQUESTS); age++) {
        const Request *request = &paths->requests[(paths->request_count - age) % RETURN_PATH_REQUESTS];
        if (request->caller.host == peer->address.host && request->caller.port == peer->address.port) {
            *dialled = request->dialled;
            break;
        }
    }
    return *dialled;
}

/* A datagram that cannot be sent is lost, like any other. Told of a failure, ENet would skip all later peers. */
static int send_from(int socket, struct in_addr source, ENetAddress to, const ENetBuffer *parts, size_t count) {
    struct sockaddr_in native = {.sin_family = AF_INET, .sin_port = htons(to.port), .sin_addr = {to.host}};
    struct msghdr message = {
        .msg_name = &native, .msg_namelen = sizeof native, .msg_iov = (struct iovec *)parts, .msg_iovlen = count};
    Control control = {0};
    if (source.s_addr) {
        message.msg_control = &control;
        message.msg_controllen = sizeof control;
        struct cmsghdr *header = CMSG_FIRSTHDR(&message);
        struct in_pktinfo info = {.ipi_spec_dst = source};
        *header =
            (struct cmsghdr){.cmsg_len = CMSG_LEN(sizeof info), .cmsg_level = IPPROTO_IP, .cmsg_type = IP_PKTINFO};
        memcpy(CMSG_DATA(header), &info, sizeof info);
    }
    ssize_t sent = sendmsg(socket, &message, 0);
    return (int)MAX(sent, 0);
}

void return_paths_answer(const ReturnPaths *paths, const void *data, size_t size) {
    ENetHost *host = paths->host;
    ENetBuffer whole = {.data = (void *)data, .dataLength = size};
    host->totalSentData += (enet_uint32)send_from(host->socket, latest_dialled, host->receivedAddress, &whole, 1);
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): enet.h names none. */

/* ENet's one call passes the address inside a peer. */
int enet_socket_send(ENetSocket socket, const ENetAddress *to, const ENetBuffer *parts, size_t count) {
    const ENetPeer *peer = (const void *)((const char *)to - offsetof(ENetPeer, address));
    return send_from(socket, dialled_by(peer), *to, parts, count);
}

/* Returns 0 when nothing waits, and -1 for a failure or a datagram that does not fit. */
int enet_socket_receive(ENetSocket socket, ENetAddress *from, ENetBuffer *parts, size_t count) {
    struct sockaddr_in native = {0};
    Control control;
    struct msghdr message = {.msg_name = &native,
                             .msg_namelen = sizeof native,
                             .msg_iov = (struct iovec *)parts,
                             .msg_iovlen = count,
                             .msg_control = &control,
                             .msg_controllen = sizeof control};
    ssize_t size = recvmsg(socket, &message, 0);
    if (size < 0) { return errno == EAGAIN ? 0 : -1; }
    if (message.msg_flags & MSG_TRUNC) { return -1; }
    struct in_pktinfo info = {0};
    const struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    if (header) { memcpy(&info, CMSG_DATA(header), sizeof info); }
    latest_dialled = info.ipi_spec_dst; /* For a broadcast, our own address on that network. */
    *from = (ENetAddress){native.sin_addr.s_addr, ntohs(native.sin_port)};
    return (int)size;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
