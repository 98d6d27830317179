#include "platform/own_address.h"

#include "platform/posix/socket_address.h"

#include <unistd.h>

bool own_address_towards(IpAddress far, IpAddress *own) {
    int opened = socket(family_of(far), SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (opened < 0) { return false; }
    NativeAddress native;
    socklen_t size = native_address_set(&native, (Address){.host = far, .port = 1}, family_of(far));
    bool has_route = connect(opened, &native.any, size) == 0;
    if (has_route) { *own = address_of_socket(opened).host; }
    close(opened);
    return has_route;
}
