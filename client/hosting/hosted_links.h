/* Which link a host is shown, and what they are told about it. */
#pragma once

#include "hosting/host.h"
#include "protocol/invite.h"

typedef struct {
    Invite link;       /* To send. It has no host while none is known to be worth sending. */
    Invite at_home;    /* For a phone beside the host: the same, unless that may not work in the home. */
    bool is_routers;   /* The link is the router's doing, so a typed address has no effect. */
    bool wants_server; /* Some or all of the friends that it is for cannot get in. */
    Error advice;
} HostedLinks;

/* `typed` is the player's public or VPN address, as HOST[:PORT], or empty. The links have no fingerprint. */
HostedLinks hosted_links(const HostStatus *host, const char *typed, RoomCode code);
