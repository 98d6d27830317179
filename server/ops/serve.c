#include "ops/serve.h"

#include "core/clock.h"
#include "core/log.h"
#include "core/system.h"
#include "core/text.h"
#include "net/password_file.h"
#include "net/probe.h"
#include "ops/key_file.h"
#include "server/server.h"

#include <errno.h>
#include <sodium.h>
#include <string.h>
#include <unistd.h>

/* A signal that comes just before a wait does not end it, so no wait is longer than this. */
#define IDLE_WAIT_MAX MICROS_PER_SECOND

static bool prepare_data_folder(const char *path, Error *error) {
    if (!folder_create(path, error)) { return error_set(error, "cannot make the data folder: %s", error->text); }
    return access(path_format("%s/.", path).text, W_OK) == 0 ||
           error_set(error, "cannot write to the data folder %s: %s", path, strerror(errno));
}

static void tick_until_stopped(Server *server, Link *link, const char *name,
                               const volatile sig_atomic_t *stop_requested) {
    ServerStatus status = {.protocol = PROTOCOL_VERSION, .version = RIPOSTE_VERSION};
    text_copy(status.name, sizeof status.name, name);
    link_set_status(link, &status);
    while (!*stop_requested) {
        Micros next_tick = server_update(server, clock_now());
        ServerCounts counts = server_counts(server);
        status.rooms = counts.rooms;
        status.players = counts.players;
        link_set_status(link, &status);
        /* Even an empty server waits out its tick, so that junk cannot wake it more often than players do. */
        clock_sleep_until(next_tick);
        if (!*stop_requested && link_is_idle(link)) { link_wait(link, IDLE_WAIT_MAX); }
    }
}

static void announce(const Link *link, const ServerKey *key, const ServerConfig *config) {
    char digits[2 * sizeof key->public_key + 1];
    sodium_bin2hex(digits, sizeof digits, key->public_key.bytes, sizeof key->public_key);
    log_line(LOG_INFO, "riposte-server %s; levels: %d; rooms: up to %d; password: %s", RIPOSTE_VERSION,
             config->catalog->level_count, config->rooms_max, config->password ? "yes" : "no");
    log_line(LOG_INFO, "public key %s", digits);
    log_line(LOG_INFO, "listening on %s", address_format(link_address(link)).text);
}

static bool listen_and_run(const ServeSettings *settings, ServerConfig config, const ServerKey *key, Error *error) {
    Link *link = link_listen_udp(settings->bind, server_peers_for(settings->rooms_max), key, error);
    if (!link) { return false; }
    randombytes_buf(&config.seed, sizeof config.seed);
    const volatile sig_atomic_t *stop_requested = system_watch_for_stop();
    announce(link, key, &config);
    Server *server = server_create(&config, link, clock_now());
    tick_until_stopped(server, link, settings->name, stop_requested);
    log_line(LOG_INFO, "stopping; players connected: %d", server_counts(server).players);
    server_destroy(server, clock_now());
    return true;
}

bool serve(const ServeSettings *settings, Error *error) {
    char password[PASSWORD_SIZE];
    ServerKey key;
    Catalog catalog = {0};
    ServerConfig config = {
        .catalog = &catalog, .rooms_max = settings->rooms_max, .password = settings->password_file ? password : NULL};
    bool served = (!settings->password_file || password_file_read(settings->password_file, password, error)) &&
                  prepare_data_folder(settings->data_dir, error) && key_file_open(settings->key_file, &key, error) &&
                  catalog_load(&catalog, settings->folders, error) && listen_and_run(settings, config, &key, error);
    catalog_free(&catalog);
    return served;
}
