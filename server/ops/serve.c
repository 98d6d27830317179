#include "ops/serve.h"

#include "ops/agones.h"
#include "ops/key_file.h"
#include "ops/records_sync.h"
#include "ops/tick_loop.h"
#include "platform/clock.h"
#include "platform/file_lock.h"
#include "platform/log.h"
#include "platform/system.h"
#include "platform/thread.h"

#include <sodium.h>

typedef struct {
    const ServeSettings *settings;
    ServerKey key;
    Reloader reloader;
    FileLock *data_lock;
    Link *link; /* The server's, once there is one. */
    WebService web;
    Worker *disk_worker, *http_worker; /* Two, so that a server with a stalled disk does not pass for dead. */
    RunSaver saver;
    RecordsSync records_sync;
    Monitor *monitor;
    Admin admin;
    Agones *agones;
    Server *server;
} Parts;

static bool prepare_folder(const char *role, const char *path, Error *error) {
    return folder_prepare(path, error) || error_set(error, "cannot use the %s folder: %s", role, error->text);
}

static bool lock_data_folder(Parts *parts, Error *error) {
    const char *path = parts->settings->data_dir;
    bool is_taken = false;
    parts->data_lock = file_lock(path, 0, &is_taken, error);
    if (is_taken) { error_set(error, "%s: another server is using it; give each its own --data-dir", path); }
    return parts->data_lock || error_set(error, "cannot take the data folder %s", error->text);
}

static bool read_files(Parts *parts, Error *error) {
    const ServeSettings *settings = parts->settings;
    return prepare_folder("data", settings->data_dir, error) &&
           prepare_folder("records", settings->records_dir, error) &&
           key_file_open(settings->key_file, &parts->key, error) &&
           reloader_open(&parts->reloader, settings->files, &settings->texts, &parts->records_sync, error);
}

typedef struct {
    Parts *parts;
    Error *error;
    bool is_read;
} FileReading;

static void run_file_reading(void *context) {
    FileReading *reading = context;
    reading->is_read = read_files(reading->parts, reading->error);
}

/* Parsing leaves large holes in its thread's heap. A room that was cut from one would take up all its pages at once. */
static bool read_files_on_own_heap(Parts *parts, Error *error) {
    FileReading reading = {parts, error, false};
    thread_join(thread_start(run_file_reading, &reading));
    return reading.is_read;
}

static bool listen_for_players(Parts *parts, Error *error) {
    const ServeSettings *settings = parts->settings;
    int peers_max = server_peers_for(settings->rooms_max);
    DatagramPort *port = udp_port_listen(settings->bind, peers_max, error);
    if (!port) { return false; }
    parts->web.records_dir = settings->records_dir;
    web_service_start(&parts->web, &settings->web, settings->per_address, peers_max, &port);
    parts->link = link_listen_on(port, peers_max, &parts->key);
    link_guard(parts->link, settings->per_address);
    return true;
}

static bool listen_for_monitoring(Parts *parts, Error *error) {
    Address address = parts->settings->http;
    if (parts->settings->http_wish == HTTP_OFF) { return true; }
    if (monitor_listen(parts->monitor, parts->http_worker, &address, error)) {
        log_line(LOG_INFO, "metrics at http://%s/metrics", address_format(address).text);
        return true;
    }
    if (parts->settings->http_wish == HTTP_REQUIRED) { return false; }
    log_line(LOG_WARNING, "%s; going on without it, so choose another with --http", error->text);
    return true;
}

static bool start_services(Parts *parts, Error *error) {
    const ServeSettings *settings = parts->settings;
    parts->admin =
        (Admin){.saver = &parts->saver,
                .records_sync = &parts->records_sync,
                .reloader = &parts->reloader,
                .data_dir = settings->data_dir,
                .records_dir = settings->records_dir,
                .key_file = settings->key_file,
                .drain_seconds = settings->drain_seconds ? settings->drain_seconds : DRAIN_SECONDS_FOR_ANY_FIGHT};
    parts->saver.has_password = parts->reloader.served.password[0] != '\0';
    parts->disk_worker = worker_create(error);
    parts->http_worker = worker_create(error);
    if (!parts->disk_worker || !parts->http_worker ||
        !run_saver_open(&parts->saver, parts->disk_worker, settings->records_dir, settings->data_dir, settings->record,
                        error) ||
        !records_sync_open(&parts->records_sync, &parts->saver, reloader_catalog(&parts->reloader), error) ||
        !listen_for_monitoring(parts, error) || !admin_listen(&parts->admin, error)) {
        return false;
    }
    if (settings->agones_port) {
        parts->agones = agones_create(parts->http_worker, parts->monitor, settings->agones_port);
    }
    return true;
}

static void start_server(Parts *parts) {
    const HostTexts *texts = &parts->reloader.served;
    ServerConfig config = {.catalog = reloader_catalog(&parts->reloader),
                           .name = parts->settings->name,
                           .key = &parts->key,
                           .rooms_max = parts->settings->rooms_max,
                           .password = texts->password[0] ? texts->password : NULL,
                           .per_address = parts->settings->per_address,
                           .pairs_ticks = true,
                           .about = parts->web.about,
                           .runs = run_saver_sink(&parts->saver),
                           .visits = records_sync_visit_watch(&parts->records_sync),
                           .rooms = parts->agones ? agones_room_watch(parts->agones) : (RoomWatch){0}};
    memcpy(config.about.motd, texts->motd, sizeof texts->motd);
    config.about.logs_chat = parts->settings->logs_chat;
    randombytes_buf(&config.seed, sizeof config.seed);
    parts->server = server_create(&config, parts->link, clock_now());
}

static void announce(const Parts *parts) {
    char digits[2 * sizeof parts->key.public_key + 1];
    sodium_bin2hex(digits, sizeof digits, parts->key.public_key.bytes, sizeof parts->key.public_key);
    log_line(LOG_INFO, "riposte-server %s; levels: %d; rooms: up to %d; password: %s", RIPOSTE_VERSION,
             reloader_catalog(&parts->reloader)->level_count, parts->settings->rooms_max,
             parts->saver.has_password ? "yes" : "no");
    log_line(LOG_INFO, "public key %s", digits);
    log_line(LOG_INFO, "the key's fingerprint is %s", fingerprint_of(&parts->key.public_key).text);
    web_service_announce(&parts->web);
    log_line(LOG_INFO, "listening on %s", address_format(link_address(parts->link)).text);
}

static void finish_http(void *context, void *data) {
    (void)data;
    Parts *parts = context;
    if (parts->agones) {
        agones_shut_down(parts->agones);
    } else {
        worker_quit(parts->http_worker);
    }
}

static void close_server(Parts *parts) {
    web_service_stop(&parts->web);
    if (parts->server) {
        server_destroy(parts->server, clock_now());
    } else {
        link_destroy(parts->link);
    }
    parts->server = NULL;
    parts->link = NULL;
}

static void run(Parts *parts) {
    TickLoop loop = {.server = parts->server,
                     .link = parts->link,
                     .web = parts->web.server,
                     .boards = parts->web.boards,
                     .saver = &parts->saver,
                     .http_worker = parts->http_worker,
                     .monitor = parts->monitor,
                     .admin = &parts->admin,
                     .name = parts->settings->name,
                     .rooms_max = parts->settings->rooms_max,
                     .drain_seconds = parts->settings->drain_seconds,
                     .agones = parts->agones};
    system_watch_for_stop();
    monitor_promise(parts->monitor, clock_now());
    worker_start(parts->http_worker);
    announce(parts); /* Before the worker can reload. */
    worker_start(parts->disk_worker);
    tick_loop_run(&loop);
    close_server(parts); /* Which hands the worker the runs that it cut short. */
    worker_finish(parts->disk_worker);
    worker_post(parts->http_worker, finish_http, parts, NULL, 0);
    worker_join(parts->http_worker);
}

bool serve(const ServeSettings *settings, Error *error) {
    system_keep_blocks_apart();
    Parts parts = {.settings = settings, .monitor = monitor_create()};
    bool started = read_files_on_own_heap(&parts, error) && listen_for_players(&parts, error) &&
                   lock_data_folder(&parts, error) && start_services(&parts, error);
    if (started) {
        start_server(&parts);
        system_return_free_memory();
        run(&parts);
    }
    close_server(&parts);
    agones_destroy(parts.agones);
    admin_close(&parts.admin);
    monitor_destroy(parts.monitor);
    records_sync_close(&parts.records_sync);
    run_saver_close(&parts.saver);
    worker_destroy(parts.disk_worker);
    worker_destroy(parts.http_worker);
    reloader_close(&parts.reloader);
    file_unlock(parts.data_lock);
    return started;
}
