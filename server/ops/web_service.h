/* What the host wishes of the web game, and starting it to suit. */
#pragma once

#include "core/options.h"
#include "ops/boards_site.h"
#include "protocol/about.h"
#include "web/web_server.h"

/* As on the command line; NULL where nothing was given. */
typedef struct {
    const char *address, *public_url;
    const char *proxies[TRUSTED_PROXIES_MAX];
} WebArguments;

typedef enum { WEB_BESIDE_UDP, WEB_AT_ADDRESS, WEB_OFF } WebWish;

typedef struct {
    WebWish wish;
    Address address;
    Invite public_url;
    TrustedProxies proxies;
} WebSettings;

/* Wrong usage ends the program. */
WebSettings web_settings_read(const Program *program, const WebArguments *arguments);

typedef struct {
    Site site;
    ServerAbout about;
    const char *records_dir; /* Set it before the start. */
    BoardsSite *boards;      /* NULL when it is off. */
    WebServer *server;       /* NULL when it is off, or its port is busy. */
} WebService;

/* As web_server_start, but whatever is amiss is only logged, since play over UDP goes on. */
void web_service_start(WebService *service, const WebSettings *settings, AddressCap per_address, int peers_max,
                       DatagramPort **port);
void web_service_stop(WebService *service);

/* Logs the link to share, if there is a page. */
void web_service_announce(const WebService *service);
