/* What a server reads from its host: an admin's order, and the answers of the Agones sidecar.
 * The linker puts stand-ins in place of the sockets, the worker thread, the reload and the backup, so nothing leaves
 * the process. */
#include "fuzz/fuzz.h"

#include "fuzz/puppet.h"
#include "ops/admin.h"
#include "ops/agones.h"
#include "ops/http.h"
#include "ops/motd.h"
#include "ops/sql.h"

#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http_struct.h>
#include <stdlib.h>
#include <string.h>

enum { ROOMS = 4, REQUESTS_MAX = 4, ORDERS_REMEMBERED = 200 };

static struct {
    Server *server;
    struct event_base *events;
    void (*take_order)(struct evhttp_request *request, void *admin);
    int orders, answers;
    struct evhttp_request *requests[REQUESTS_MAX]; /* To the sidecar, and not yet answered. */
    int request_count;
} host;

static void open_server(void) {
    host.server = server_create(&(ServerConfig){.catalog = fuzz_catalog(), .rooms_max = ROOMS}, puppet_create(), 0);
}

static void run_admin(const uint8_t *data, size_t size) {
    static RunSaver saver;
    static RecordsSync records_sync = {.saver = &saver};
    static Admin admin = {
        .saver = &saver, .records_sync = &records_sync, .data_dir = ".", .records_dir = ".", .key_file = "key"};
    Error error;
    if (!saver.database) {
        records_sync.catalog = fuzz_catalog();
        saver.database = database_open(DATABASE_FILE, &error);
        require(saver.database && admin_listen(&admin, &error), error.text);
    }
    /* Each order reads every sanction, so a table that only grew would slow the run to a halt. */
    if (++host.orders % ORDERS_REMEMBERED == 0) {
        require(sql_execute(saver.database, "DELETE FROM sanctions", &error), error.text);
    }
    open_server();
    struct evhttp_request *request = evhttp_request_new(NULL, NULL);
    evbuffer_add(evhttp_request_get_input_buffer(request), data, size);
    host.answers = 0;
    host.take_order(request, &admin);
    require(host.answers == 1, "an order gets one answer");
    evhttp_request_free(request);
    server_destroy(host.server, 0);
}

static void sow_admin(void) {
    static const char *const ORDERS[] = {"rooms",
                                         "players",
                                         "seen Ada",
                                         "kick Ada",
                                         "ban 192.0.2.1",
                                         "unban 192.0.2.1",
                                         "ban 2001:db8::/32\n7d\nspam",
                                         "bans",
                                         "mute 0123456789abcdefghjk\n30m\n",
                                         "unmute 0123456789abcdefghjk",
                                         "mutes",
                                         "say hello",
                                         "drain 30",
                                         "records",
                                         "remove-record 1",
                                         "remove-records Ada",
                                         "reload --motd=Hello",
                                         "backup here"};
    for (size_t index = 0; index < COUNT_OF(ORDERS); index++) { seed_add_text(ORDERS[index]); }
}

static int note_event(const struct event_base *events, const struct event *event, void *found) {
    (void)events;
    *(const struct event **)found = event;
    return 1;
}

/* The one timer falls due, and every request that follows from it gets the same answer. */
static void beat(const Step *answer) {
    static const int STATUSES[STEP_PEERS] = {HTTP_OK, HTTP_OK, HTTP_INTERNAL, 0};
    const struct event *timer = NULL;
    event_base_foreach_event(host.events, note_event, &timer);
    event_get_callback(timer)(-1, EV_TIMEOUT, event_get_callback_arg(timer));
    while (host.request_count > 0) {
        struct evhttp_request *request = host.requests[--host.request_count];
        request->response_code = STATUSES[answer->peer];
        evbuffer_add(evhttp_request_get_input_buffer(request), answer->data, answer->size);
        request->cb(request, request->cb_arg);
        evhttp_request_free(request);
    }
}

/* Each step is an answer. Its channel says whether a room opens or closes first. */
static void run_agones(const uint8_t *data, size_t size) {
    static const RoomCode CODE = {"ABCDEFGHJK"};
    static Monitor *monitor;
    if (!monitor) {
        monitor = monitor_create();
        host.events = event_base_new();
    }
    open_server();
    Agones *agones = agones_create(NULL, monitor, 0);
    RoomWatch watch = agones_room_watch(agones);
    Script script = {data, size};
    for (Step step; script_next(&script, &step);) {
        if (step.channel == 1) { watch.opened(watch.context, CODE); }
        if (step.channel == 2) { watch.closed(watch.context, CODE); }
        beat(&step);
    }
    agones_destroy(agones);
    event_base_loop(host.events, EVLOOP_NONBLOCK); /* libevent frees a connection's buffers here. */
    server_destroy(host.server, 0);
}

static void sow_agones(void) {
    static const char *const LISTS[] = {"{}", "{\"name\":\"codes\",\"values\":[\"23456789AB\",\"no code\",7]}",
                                        "{\"values\":[\"ABCDEFGHJK\"]}", "{\"values\":[]}",
                                        "{\"values\":[],\"count\":\"2\"}"};
    Bytes script = {0};
    for (size_t index = 0; index < COUNT_OF(LISTS); index++) {
        script_append(&script, (Step){0, 0, (Channel)(index % 3), (const uint8_t *)LISTS[index], strlen(LISTS[index])});
    }
    script_sow(&script);
}

const FuzzTarget ADMIN_TARGET = {"admin", sow_admin, run_admin, NULL, 5000, MILLION};
const FuzzTarget AGONES_TARGET = {"agones", sow_agones, run_agones, mutate_script, 600, MILLION};

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
struct event_base *__wrap_worker_events(const Worker *worker) {
    return (void)worker, host.events;
}

void __wrap_worker_post(Worker *worker, Job *job, void *context, const void *data, size_t size) {
    (void)worker;
    void *copy = memcpy(allocate(size, 1), data, size);
    job(context, copy);
    free(copy);
}

void __wrap_worker_reply(Worker *worker, Reply *reply, void *context, const void *data, size_t size) {
    (void)worker;
    void *copy = data ? memcpy(allocate(size, 1), data, size) : NULL;
    reply(context, copy, host.server);
    free(copy);
}

int __wrap_admin_socket_listen(const char *data_dir, Error *error) { return (void)data_dir, (void)error, 0; }

struct evhttp *__wrap_http_serve(Worker *worker, int socket, ev_uint16_t methods,
                                 void (*handle)(struct evhttp_request *request, void *context), void *context) {
    (void)worker, (void)socket, (void)methods, (void)context;
    host.take_order = handle;
    return NULL;
}

void __wrap_http_answer(struct evhttp_request *request, int status, const char *line) {
    (void)request;
    require((status == HTTP_OK) == !line, "a refusal says why");
    host.answers++;
}

bool __wrap_backup_write(RunSaver *saver, const char *key_file, const char *folder, Error *error) {
    return (void)saver, (void)key_file, (void)folder, (void)error, true;
}

bool __wrap_reloader_reload(Reloader *reloader, const char *motd, ReloadCounts *counts, Error *error) {
    (void)reloader;
    *counts = (ReloadCounts){0};
    return !motd || motd_read_text(motd, (char[CHAT_TEXT_SIZE]){0}, error);
}

int __wrap_evhttp_make_request(struct evhttp_connection *line, struct evhttp_request *request,
                               enum evhttp_cmd_type method, const char *path) {
    (void)line, (void)method, (void)path;
    require(host.request_count < REQUESTS_MAX, "requests wait for their answers");
    host.requests[host.request_count++] = request;
    return 0;
}
// NOLINTEND(bugprone-reserved-identifier)
