#include "platform/posix/socket_address.h"

#include <arpa/inet.h>
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum { V4_AT = 12 };

IpAddress ip_of_v4(struct in_addr v4) {
    IpAddress ip = IP_V4_ANY;
    memcpy(ip.bytes + V4_AT, &v4, sizeof v4);
    return ip;
}

struct in_addr v4_of_ip(IpAddress ip) {
    struct in_addr v4;
    memcpy(&v4, ip.bytes + V4_AT, sizeof v4);
    return v4;
}

socklen_t native_address_set(NativeAddress *native, Address address, int family) {
    if (family == AF_INET && ip_is_v4(address.host)) {
        native->v4 = (struct sockaddr_in){
            .sin_family = AF_INET, .sin_port = htons(address.port), .sin_addr = v4_of_ip(address.host)};
        return sizeof native->v4;
    }
    native->v6 =
        (struct sockaddr_in6){.sin6_family = AF_INET6, .sin6_port = htons(address.port), .sin6_scope_id = address.zone};
    memcpy(&native->v6.sin6_addr, address.host.bytes, sizeof address.host.bytes);
    return sizeof native->v6;
}

Address address_of_native(const struct sockaddr *native) {
    NativeAddress copy;
    if (native->sa_family == AF_INET) {
        memcpy(&copy.v4, native, sizeof copy.v4);
        return (Address){.host = ip_of_v4(copy.v4.sin_addr), .port = ntohs(copy.v4.sin_port)};
    }
    memcpy(&copy.v6, native, sizeof copy.v6);
    Address address = {.port = ntohs(copy.v6.sin6_port), .zone = copy.v6.sin6_scope_id};
    memcpy(address.host.bytes, &copy.v6.sin6_addr, sizeof address.host.bytes);
    return address;
}

Address address_of_socket(int socket) {
    NativeAddress native = {.v6 = {0}};
    getsockname(socket, &native.any, &(socklen_t){sizeof native});
    return address_of_native(&native.any);
}

int socket_bind(int type, int option, Address *address) {
    int family = family_of(address->host);
    int opened = socket(family, type | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (opened < 0 && errno == EAFNOSUPPORT && ip_equal(address->host, IP_ANY)) {
        address->host = IP_V4_ANY;
        return socket_bind(type, option, address);
    }
    if (opened < 0) { return -1; }
    if (option) { setsockopt(opened, SOL_SOCKET, option, &(int){1}, sizeof(int)); }
    if (family == AF_INET6) { setsockopt(opened, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int)); }
    NativeAddress native;
    socklen_t size = native_address_set(&native, *address, family);
    if (bind(opened, &native.any, size) != 0) {
        int cause = errno;
        close(opened);
        errno = cause;
        return -1;
    }
    *address = address_of_socket(opened);
    return opened;
}

bool ip_parse(const char *text, IpAddress *ip) {
    struct in_addr v4;
    if (inet_pton(AF_INET, text, &v4) != 1) { return inet_pton(AF_INET6, text, ip->bytes) == 1; }
    *ip = ip_of_v4(v4);
    return true;
}

AddressText ip_format(IpAddress ip) {
    AddressText out;
    inet_ntop(family_of(ip), ip.bytes + (ip_is_v4(ip) ? V4_AT : 0), out.text, sizeof out.text);
    return out;
}

AddressText address_format(Address address) {
    AddressText out;
    snprintf(out.text, sizeof out.text, ip_is_v4(address.host) ? "%s:%u" : "[%s]:%u", ip_format(address.host).text,
             address.port);
    return out;
}
