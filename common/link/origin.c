#include "link/origin.h"

#include "core/text.h"
#include "link/address_text.h"

#include <stdio.h>

#define NETWORK_SUFFIX "/64"

static bool is_local(IpAddress host) {
    const uint8_t *v6 = host.bytes, *v4 = host.bytes + 12;
    if (ip_is_loopback(host)) { return true; }
    if (ip_is_v4(host)) { return v4[0] == 10 || (v4[0] == 172 && v4[1] >> 4 == 1) || (v4[0] == 192 && v4[1] == 168); }
    return v6[0] >> 1 == 0xfc >> 1 || (v6[0] == 0xfe && v6[1] >> 6 == 2);
}

static bool stands_for_network(IpAddress host) { return !ip_is_v4(host) && !ip_is_loopback(host); }

Origin origin_of(IpAddress host) {
    Origin origin = {.network = host, .trusted = is_local(host)};
    if (stands_for_network(host)) { memset(origin.network.bytes + 8, 0, 8); }
    return origin;
}

AddressText origin_format(Origin origin) {
    AddressText out;
    snprintf(out.text, sizeof out.text, "%s%s", ip_format(origin.network).text,
             stands_for_network(origin.network) ? NETWORK_SUFFIX : "");
    return out;
}

bool origin_parse(const char *text, Origin *origin) {
    Line plain = address_text_tidy(text);
    char *suffix = strstr(plain.text, NETWORK_SUFFIX);
    bool names_network = suffix && strcmp(suffix, NETWORK_SUFFIX) == 0;
    if (names_network) { *suffix = '\0'; }
    HostName host;
    IpAddress ip;
    const char *rest = plain.text;
    if (!ip_parse(rest, &ip) && (host_name_read(&rest, &host) || *rest || !ip_parse(host.text, &ip))) { return false; }
    if (names_network && !stands_for_network(ip)) { return false; }
    *origin = origin_of(ip);
    return true;
}
