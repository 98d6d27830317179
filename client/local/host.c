#include "local/host.h"

#include "core/text.h"
#include "local/task.h"
#include "platform/clock.h"
#include "protocol/probe.h"
#include "server/server_admin.h"

#include <stdlib.h>
#include <string.h>

static const AddressCap PER_ADDRESS = {.connections = 8, .spares_private = true};
static const Micros GOODBYE_MAX = 200 * MICROS_PER_MILLI;

struct Host {
    SteppedTask *task;
    Address address;
    /* The rest is the task's. */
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
    BestTime time = {record->content->hash, record->difficulty, record->party, {.millis = record->millis}};
    memcpy(time.entry.names, record->names, sizeof time.entry.names);
    if (record->counts) { server_post_time(host->server, &time); }
}

static Micros serve(void *context, Micros now) {
    Host *host = context;
    ServerCounts counts = server_counts(host->server);
    host->status.rooms = counts.rooms;
    host->status.players = counts.players;
    link_set_status(host->link, &host->status);
    return server_update(host->server, now);
}

Host *host_start(const HostConfig *config, Error *error) {
    Link *link = lan_listen(config->scope, server_peers_for(1), &config->key, error);
    if (!link) { return NULL; }
    link_guard(link, PER_ADDRESS);
    Host *host = allocate(1, sizeof *host);
    host->address = (Address){.host = lan_own_host(config->scope), .port = link_address(link).port};
    host->link = link;
    host->status = (ServerStatus){.protocol = PROTOCOL_VERSION, .version = RIPOSTE_VERSION};
    text_copy(host->status.name, sizeof host->status.name, config->name);
    ServerConfig server = {.catalog = config->catalog,
                           .key = &config->key,
                           .rooms_max = 1,
                           .seed = config->seed,
                           .per_address = PER_ADDRESS,
                           .strangers_need_code = true,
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
    server_close(host->server, clock_now());
    for (Micros until = clock_now() + GOODBYE_MAX; !link_is_idle(host->link) && clock_now() < until;) {
        clock_sleep_until(server_update(host->server, clock_now()));
    }
    server_destroy(host->server, clock_now());
    free(host);
}

Address host_address(const Host *host) { return host->address; }
