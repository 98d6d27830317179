#include "protocol/udp.h"

#include "protocol/invite.h"

#include <errno.h>
#include <limits.h>
#include <netinet/in.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static struct sockaddr_in native_of(Address address) {
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(address.port), .sin_addr = {htonl(address.host)}};
}

static Address address_of(const struct sockaddr_in *native) {
    return (Address){ntohl(native->sin_addr.s_addr), ntohs(native->sin_port)};
}

int udp_open(Address local, Error *error) {
    struct sockaddr_in native = native_of(local);
    int opened = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (opened >= 0 && bind(opened, (struct sockaddr *)&native, sizeof native) == 0) { return opened; }
    const char *cause = strerror(errno);
    error_set(error, "cannot open UDP %s: %s", address_format(local).text, cause);
    if (opened >= 0) { close(opened); }
    return -1;
}

Address udp_local_for(Address server) {
    return (Address){.host = server.host >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET ? INADDR_LOOPBACK : INADDR_ANY};
}

Address udp_address(int socket) {
    struct sockaddr_in native = {0};
    socklen_t size = sizeof native;
    getsockname(socket, (struct sockaddr *)&native, &size);
    return address_of(&native);
}

uint32_t udp_source_for(Address to) {
    struct sockaddr_in native = native_of(to);
    int asker = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (asker < 0) { return 0; }
    uint32_t source = connect(asker, (struct sockaddr *)&native, sizeof native) == 0 ? udp_address(asker).host : 0;
    close(asker);
    return source;
}

void udp_send(int socket, Address to, const void *data, size_t size) {
    struct sockaddr_in native = native_of(to);
    sendto(socket, data, size, 0, (struct sockaddr *)&native, sizeof native);
}

bool udp_receive(int socket, void *data, size_t capacity, size_t *size, Address *from) {
    struct sockaddr_in native = {0};
    socklen_t native_size = sizeof native;
    ssize_t received = recvfrom(socket, data, capacity, 0, (struct sockaddr *)&native, &native_size);
    if (received < 0) { return false; }
    *size = (size_t)received;
    *from = address_of(&native);
    return true;
}

bool udp_wait(int socket, Micros timeout) {
    Micros millis = (CLAMP(timeout, 0, INT_MAX) + MICROS_PER_MILLI - 1) / MICROS_PER_MILLI;
    return poll(&(struct pollfd){.fd = socket, .events = POLLIN}, 1, (int)millis) > 0;
}
