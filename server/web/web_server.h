/* The web game and its WebSocket, beside a UDP port. A thread of its own answers HTTP, so no visitor costs a tick. */
#pragma once

#include "protocol/server_status.h"
#include "web/caller.h"
#include "web/page_maker.h"
#include "web/site.h"

typedef struct {
    Address address;
    const Site *site;  /* May be empty. Must outlive the web server. */
    Invite public_url; /* Without a host for none. */
    TrustedProxies proxies;
    AddressCap per_address;
    int peers_max;
    PageMaker pages;
} WebConfig;

typedef struct WebServer WebServer;

/* Replaces `*port` with one that owns it, and brings WebSocket players too. On failure, NULL, and `*port` has UDP
 * alone. A player's arrival ends that port's `wait` on the calling thread. */
WebServer *web_server_start(const WebConfig *config, DatagramPort **port, Error *error);

/* Call it before the port is destroyed. Open WebSockets last as long as that. Takes NULL. */
void web_server_stop(WebServer *web);

Address web_server_address(const WebServer *web);

/* What /status.json says. Takes NULL. */
void web_server_set_status(WebServer *web, const ServerStatus *status);
