/* Who is behind a request: their address, and the website that sent them. */
#pragma once

#include "link/address_range.h"
#include "protocol/invite.h"
#include "web/request.h"

enum { TRUSTED_PROXIES_MAX = 32 };

/* Zero trusts nobody. */
typedef struct {
    int count;
    AddressRange ranges[TRUSTED_PROXIES_MAX];
} TrustedProxies;

/* Takes addresses and ranges such as 10.0.0.0/8, with commas between. */
bool trusted_proxies_add(TrustedProxies *proxies, const char *text, Error *error);
bool trusted_proxies_include(const TrustedProxies *proxies, IpAddress address);

/* `peer`, or if that is a trusted proxy, the last address in X-Forwarded-For that is not one too. */
IpAddress caller_address(const HttpRequest *request, IpAddress peer, const TrustedProxies *proxies);

/* Whether it comes from one of this server's own pages, or from no page at all. `public_url` may have no host.
 * With a public URL, that is the only name on the internet that is the server's: any other could be a stranger's, made
 * to lead here. */
bool caller_is_own_page(const HttpRequest *request, const Invite *public_url);

/* False for another site's name that leads here, which can be told only with a public URL. */
bool caller_names_this_server(const HttpRequest *request, const Invite *public_url);
