#include "platform/tcp.h"

#include "platform/posix/socket_address.h"

#include <errno.h>
#include <unistd.h>

int tcp_listen(Address *address, Error *error) {
    int listener = socket_bind(SOCK_STREAM, SO_REUSEADDR, address);
    if (listener >= 0 && listen(listener, SOMAXCONN) == 0) { return listener; }
    error_set(error, "%s", strerror(errno));
    if (listener >= 0) { close(listener); }
    return -1;
}
