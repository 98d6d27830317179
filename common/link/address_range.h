/* Ranges of addresses, such as 10.0.0.0/8. */
#pragma once

#include "link/origin.h"

/* Zero includes nobody. */
typedef struct {
    IpAddress address;
    int bits; /* Of all 128, how many must match. */
} AddressRange;

/* Takes a range or one address, as people type them. Looks nothing up. */
bool address_range_parse(const char *text, AddressRange *range);

/* The same, widened to whole origins: an IPv6 address stands for its /64. */
bool address_range_parse_origins(const char *text, AddressRange *range);

/* One address as origin_format gives it, or a range with its other bits cleared. */
AddressText address_range_format(AddressRange range);

bool address_range_includes(AddressRange range, IpAddress address);

/* Also as "[::1]", "[::1]:80" or "10.0.0.1:80". */
bool ip_parse_ignoring_port(const char *text, IpAddress *address);
