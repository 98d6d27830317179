#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for accept4. */
#include "platform/tcp.h"

#include "platform/posix/socket_address.h"

#include <errno.h>
#include <limits.h>
#include <linux/sockios.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

int tcp_listen(Address *address, Error *error) {
    int listener = socket_bind(SOCK_STREAM, SO_REUSEADDR, address);
    if (listener >= 0 && listen(listener, SOMAXCONN) == 0) { return listener; }
    error_set(error, "%s", strerror(errno));
    tcp_close(listener);
    return -1;
}

static int without_delay(int socket) {
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    return socket;
}

int tcp_accept(int listener, Address *remote) {
    NativeAddress native = {.v6 = {0}};
    int accepted = accept4(listener, &native.any, &(socklen_t){sizeof native}, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (accepted < 0) { return -1; }
    *remote = address_of_native(&native.any);
    return without_delay(accepted);
}

int tcp_connect(Address server) {
    int family = family_of(server.host);
    int opened = socket(family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (opened < 0) { return -1; }
    NativeAddress native;
    socklen_t size = native_address_set(&native, server, family);
    if (connect(opened, &native.any, size) == 0 || errno == EINPROGRESS) { return without_delay(opened); }
    close(opened);
    return -1;
}

static int moved_or_ended(ssize_t moved) {
    if (moved < 0 && (errno == EAGAIN || errno == EINTR)) { return 0; }
    return moved > 0 ? (int)moved : TCP_ENDED;
}

int tcp_send(int socket, const void *data, size_t size) {
    return size == 0 ? 0 : moved_or_ended(send(socket, data, MIN(size, INT_MAX), MSG_NOSIGNAL));
}

int tcp_receive(int socket, void *data, size_t capacity) {
    return moved_or_ended(recv(socket, data, MIN(capacity, INT_MAX), 0));
}

size_t tcp_unsent(int socket) {
    int unsent = 0;
    ioctl(socket, SIOCOUTQNSD, &unsent);
    return (size_t)unsent;
}

void tcp_wait(int socket, Micros timeout) {
    Micros millis = (CLAMP(timeout, 0, INT_MAX) + MICROS_PER_MILLI - 1) / MICROS_PER_MILLI;
    poll(&(struct pollfd){.fd = socket, .events = POLLIN}, 1, (int)millis);
}

void tcp_finish(int socket) { shutdown(socket, SHUT_WR); }

void tcp_close(int socket) {
    if (socket >= 0) { close(socket); }
}
