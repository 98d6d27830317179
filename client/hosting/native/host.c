#include "hosting/host.h"

#include "core/text.h"
#include "hosting/gate_port.h"
#include "hosting/native/mapper_thread.h"
#include "local/task.h"
#include "platform/clock.h"
#include "platform/log.h"
#include "protocol/probe.h"
#include "server/server_admin.h"
#include "web/web_server.h"

#include <stdlib.h>
#include <string.h>

enum { ANY_PORT_TRIES = 8 };

static const AddressCap PER_ADDRESS = {.connections = 8, .spares_private = true};
static const Micros GOODBYE_MAX = 200 * MICROS_PER_MILLI, ROUTERS_INTERVAL = MICROS_PER_SECOND;

struct Host {
    SteppedTask *task;
    MapperThread *mapper; /* NULL when no router is asked. */
    Site site;
    WebServer *web;   /* NULL without the TCP port. */
    HostStatus fixed; /* All but what the mapper finds. */
    /* The rest is the task's. */
    LanScope scope;
    HomeRouters routers;
    Micros routers_due;
    Link *link;
    Server *server;
    ServerStatus status;
};

static void *begin_run(void *host, bool *wants_replay) {
    *wants_replay = false;
    return host;
}

static void end_run(void *context, const RunRecord *record) {
    Host *host = context;
    BestTime time = {record->board,
                     record->difficulty,
                     record->party,
                     {.millis = record->millis, .reached = record->reached},
                     record->day};
    memcpy(time.entry.names, record->names, sizeof time.entry.names);
    if (record->counts) { server_post_time(host->server, &time); }
}

/* A laptop may move to another network while it hosts. */
static void follow_routers(Host *host, Micros now) {
    if (host->mapper) { host->routers.mapper = mapper_thread_ports(host->mapper).router; }
    if (!host->scope.beyond_loopback || now < host->routers_due) { return; }
    host->routers_due = now + ROUTERS_INTERVAL;
    Router *gateway = nat_pmp_router();
    if (!gateway) { return; }
    host->routers.gateway = gateway->address;
    gateway->methods->destroy(gateway);
}

static Micros serve(void *context, Micros now) {
    Host *host = context;
    follow_routers(host, now);
    ServerCounts counts = server_counts(host->server);
    host->status.rooms = counts.rooms;
    host->status.players = counts.players;
    link_set_status(host->link, &host->status);
    return server_update(host->server, now);
}

/* One link names both ports. */
static DatagramPort *listen_at(Host *host, Address local, bool needs_tcp, Error *error) {
    DatagramPort *port = udp_port_listen(local, server_peers_for(1), error);
    if (!port) { return NULL; }
    WebConfig web = {
        .address = port->address, .site = &host->site, .per_address = PER_ADDRESS, .peers_max = server_peers_for(1)};
    host->web = web_server_start(&web, &port, error);
    if (host->web) { return port; }
    if (!needs_tcp) {
        log_line(LOG_WARNING, "%s, so browsers cannot join", error->text);
        return port;
    }
    port->methods->destroy(port);
    return NULL;
}

/* On the scope's first free port, or failing that on any. The one port that was asked for, and the last resort, will
 * do without TCP; but not when the router is to forward that, since it would lead to another program. */
static DatagramPort *open_port(Host *host, const HostConfig *config, Error *error) {
    IpAddress everywhere = config->audience == AUDIENCE_ANYWHERE ? IP_ANY : IP_V4_ANY;
    Address local = {.host = config->scope.beyond_loopback ? everywhere : IP_V4_LOOPBACK};
    DatagramPort *port = NULL;
    for (int index = 0, tries = config->scope.port_count + ANY_PORT_TRIES; !port && index < tries; index++) {
        local.port = (uint16_t)(index < config->scope.port_count ? config->scope.first_port + index : 0);
        bool is_only_choice = (config->scope.port_count == 1 && index == 0) || index == tries - 1;
        port = listen_at(host, local, config->audience == AUDIENCE_ANYWHERE || !is_only_choice, error);
    }
    return port;
}

static void release(Host *host) {
    site_free(&host->site);
    free(host);
}

/* The web server is never given a status, so the page lists nothing. */
Host *host_start(const HostConfig *config, Error *error) {
    Host *host = allocate(1, sizeof *host);
    bool has_site = site_load(&host->site, site_folder().text, &(Error){0});
    DatagramPort *port = open_port(host, config, error);
    if (!port) {
        release(host);
        return NULL;
    }
    host->scope = config->scope;
    host->fixed = (HostStatus){.audience = config->audience,
                               .nearby = {.host = lan_own_host(config->scope), .port = port->address.port},
                               .serves_page = has_site && host->web,
                               .outer = {.v4.state = PORT_NO_ROUTER, .v6.state = PORT_NO_PUBLIC_ADDRESS}};
    Fingerprint key = fingerprint_of(&config->key.public_key);
    if (config->audience == AUDIENCE_ANYWHERE && config->scope.beyond_loopback) {
        host->mapper = mapper_thread_start(port->address.port, key);
    }
    Link *link = link_listen_on(gate_port_create(port, key, &host->routers), server_peers_for(1), &config->key);
    link_guard(link, PER_ADDRESS);
    host->link = link;
    host->status = (ServerStatus){.protocol = PROTOCOL_VERSION, .version = RIPOSTE_VERSION};
    text_copy(host->status.name, sizeof host->status.name, config->name);
    ServerConfig server = {.catalog = config->catalog,
                           .key = &config->key,
                           .rooms_max = 1,
                           .seed = config->seed,
                           .per_address = PER_ADDRESS,
                           .strangers_need_code = true,
                           .stops_for_good = true,
                           .about.has_page = host->fixed.serves_page,
                           .runs = {.context = host, .begin = begin_run, .end = end_run}};
    host->server = server_create(&server, link, clock_now());
    host->task = task_start(serve, host);
    return host;
}

void host_update(Host *host) {
    if (host) { task_update(host->task); }
}

void host_stop(Host *host) {
    if (!host) { return; }
    task_stop(host->task);
    web_server_stop(host->web);
    server_close(host->server, clock_now());
    for (Micros until = clock_now() + GOODBYE_MAX; !link_is_idle(host->link) && clock_now() < until;) {
        clock_sleep_until(server_update(host->server, clock_now()));
    }
    server_destroy(host->server, clock_now());
    if (host->mapper) { mapper_thread_stop(host->mapper); }
    release(host);
}

HostStatus host_status(const Host *host) {
    HostStatus status = host->fixed;
    if (host->mapper) { status.outer = mapper_thread_ports(host->mapper); }
    return status;
}
