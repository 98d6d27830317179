#include "link/address_range.h"

#include "link/address_text.h"

#include <stdio.h>

enum { ADDRESS_BITS = 128, V4_BITS = 32, NETWORK_BITS = 64 };

bool ip_parse_ignoring_port(const char *text, IpAddress *address) {
    HostName host;
    return ip_parse(text, address) ||
           (!host_name_read(&text, &host) && (!*text || *text == ':') && ip_parse(host.text, address));
}

static int width_of(IpAddress address) { return ip_is_v4(address) ? V4_BITS : ADDRESS_BITS; }

static IpAddress keep_bits(IpAddress address, int bits) {
    for (int bit = bits; bit < ADDRESS_BITS; bit++) { address.bytes[bit / 8] &= (uint8_t) ~(0x80 >> bit % 8); }
    return address;
}

bool address_range_parse(const char *text, AddressRange *range) {
    Line plain = address_text_tidy(text);
    char *slash = strchr(plain.text, '/');
    if (slash) { *slash = '\0'; }
    IpAddress address;
    if (!ip_parse_ignoring_port(plain.text, &address)) { return false; }
    int64_t width = width_of(address), bits = width;
    if (slash && (!text_to_integer(slash + 1, &bits) || bits < 1 || bits > width)) { return false; }
    range->bits = (int)(ADDRESS_BITS - width + bits);
    range->address = keep_bits(address, range->bits);
    return true;
}

bool address_range_parse_origins(const char *text, AddressRange *range) {
    if (!address_range_parse(text, range)) { return false; }
    if (!ip_is_v4(range->address) && !ip_is_loopback(range->address)) {
        range->bits = MIN(range->bits, NETWORK_BITS);
        range->address = keep_bits(range->address, range->bits);
    }
    return true;
}

AddressText address_range_format(AddressRange range) {
    AddressText out = ip_format(range.address);
    size_t length = strlen(out.text);
    if (range.bits < ADDRESS_BITS) {
        snprintf(out.text + length, sizeof out.text - length, "/%d",
                 range.bits - ADDRESS_BITS + width_of(range.address));
    }
    return out;
}

bool address_range_includes(AddressRange range, IpAddress address) {
    size_t whole = (size_t)range.bits / 8;
    int rest = range.bits % 8;
    return range.bits > 0 && ip_is_v4(range.address) == ip_is_v4(address) &&
           memcmp(range.address.bytes, address.bytes, whole) == 0 &&
           (rest == 0 || (range.address.bytes[whole] ^ address.bytes[whole]) >> (8 - rest) == 0);
}
