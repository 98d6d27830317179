#include "ops/agones.h"

#include "core/text.h"
#include "platform/clock.h"
#include "platform/log.h"
#include "server/server_admin.h"

#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define COUNTER "/v1beta1/counters/rooms"
#define LABEL "/metadata/label"
#define LIST "/v1beta1/lists/codes"

enum {
    POLL_MICROS = 500000,
    POLLS_PER_HEALTH = 4,
    PATIENCE_SECONDS = 2,
    SHUTDOWN_PATIENCE_MICROS = 400000,
    ANSWER_SIZE_MAX = 1 << 20,
    CALLS_MAX = 16384,
};

struct Agones {
    Worker *worker;
    const Monitor *monitor;
    struct evhttp_connection *connection, *health_connection; /* Two, so that health never waits behind another call. */
    struct event *timer;
    int64_t polls;
    json_t *calls; /* Waiting for the sidecar, in order, as [method, path, body]. */
    json_t *rooms; /* By code: true until it ends, then false until the list has let go of it. */
    int room_count;
    size_t listed; /* Codes in the list, when it was last read. */
    long miscount; /* How far the counter was then found from that; 0 unless the list is being read again. */
    bool busy, health_busy, unreachable, draining, stopping;
};

typedef void Answer(struct evhttp_request *answer, void *agones);

static void send_request(Agones *agones, struct evhttp_connection *connection, enum evhttp_cmd_type method,
                         const char *path, const json_t *body, Answer *answered) {
    struct evhttp_request *request = evhttp_request_new(answered, agones);
    struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
    evhttp_add_header(headers, "Host", "localhost");
    evhttp_add_header(headers, "Content-Type", "application/json");
    evhttp_add_header(headers, "Connection", "close");
    char *text = body ? json_dumps(body, JSON_COMPACT) : NULL;
    if (text) {
        /* libevent adds this only to POST and PUT. */
        evhttp_add_header(headers, "Content-Length", line_of("%zu", strlen(text)).text);
        evbuffer_add(evhttp_request_get_output_buffer(request), text, strlen(text));
    }
    free(text);
    evhttp_make_request(connection, request, method, path);
}

static void post_nothing(Agones *agones, struct evhttp_connection *connection, const char *path, Answer *answered) {
    json_t *body = json_object();
    send_request(agones, connection, EVHTTP_REQ_POST, path, body, answered);
    json_decref(body);
}

/* 0 for no answer. */
static int note_status(Agones *agones, struct evhttp_request *answer) {
    int status = answer ? evhttp_request_get_response_code(answer) : 0;
    if (agones->unreachable != (status == 0)) {
        log_line(status ? LOG_INFO : LOG_WARNING, "the Agones sidecar %s",
                 status ? "answers" : "does not answer; still trying");
    }
    agones->unreachable = status == 0;
    return status;
}

/* Takes over `body`. */
static void queue_call(Agones *agones, enum evhttp_cmd_type method, const char *path, json_t *body) {
    json_array_append_new(agones->calls, json_pack("[iso]", (int)method, path, body));
}

static void change_count(Agones *agones, long by) {
    queue_call(agones, EVHTTP_REQ_PATCH, COUNTER, json_pack("{sI}", "countDiff", (json_int_t)by));
}

static Answer call_answered;

static void make_next_call(Agones *agones) {
    int method;
    const char *path;
    json_t *body;
    if (agones->busy || agones->stopping ||
        json_unpack(json_array_get(agones->calls, 0), "[iso]", &method, &path, &body) != 0) {
        return;
    }
    agones->busy = true;
    send_request(agones, agones->connection, (enum evhttp_cmd_type)method, path, body, call_answered);
}

static void call_answered(struct evhttp_request *answer, void *context) {
    Agones *agones = context;
    agones->busy = false;
    int status = note_status(agones, answer);
    const char *path = json_string_value(json_array_get(json_array_get(agones->calls, 0), 1));
    bool is_vital = strcmp(path, "/ready") == 0 || strcmp(path, LABEL) == 0;
    /* An unanswered change to the counter may have been made. If not, the next reading of the counter mends it. */
    bool repeats = status == 0 ? strcmp(path, COUNTER) != 0 : status != HTTP_OK && is_vital;
    if (repeats) { return; }
    if (status != HTTP_OK) { log_line(LOG_WARNING, "Agones did not confirm %s: status %d", path, status); }
    json_array_remove(agones->calls, 0);
    make_next_call(agones);
}

static void take_on_room(Agones *agones, const char *code) {
    json_object_set_new(agones->rooms, code, json_true());
    /* After an allocation too, in case a /ready of ours overtook it. */
    if (agones->room_count++ == 0) { queue_call(agones, EVHTTP_REQ_POST, "/allocate", json_object()); }
}

static void room_opened(void *context, void *code) {
    Agones *agones = context;
    if (json_object_get(agones->rooms, code) || json_array_size(agones->calls) > CALLS_MAX) { return; }
    take_on_room(agones, code);
    change_count(agones, 1);
    queue_call(agones, EVHTTP_REQ_POST, LIST ":addValue", json_pack("{ss}", "value", code));
    make_next_call(agones);
}

static void room_closed(void *context, void *code) {
    Agones *agones = context;
    if (!json_is_true(json_object_get(agones->rooms, code))) { return; }
    json_object_set_new(agones->rooms, code, json_false());
    queue_call(agones, EVHTTP_REQ_POST, LIST ":removeValue", json_pack("{ss}", "value", code));
    change_count(agones, -1);
    if (--agones->room_count == 0 && !agones->draining) {
        queue_call(agones, EVHTTP_REQ_POST, "/ready", json_object());
    }
    make_next_call(agones);
}

static void reserve(void *context, void *code, Server *server) {
    (void)context;
    server_reserve(server, *(const RoomCode *)code, clock_now());
}

static void accept_allocation(Agones *agones, const char *value) {
    Invite invite;
    Error error;
    Path code = path_format("%s", value);
    take_on_room(agones, code.text);
    if (invite_parse(line_of("host/%s", value).text, &invite, &error) && value[0] &&
        strcmp(invite.code.text, value) == 0) {
        log_line(LOG_INFO, "room %s allocated", value);
        worker_reply(agones->worker, reserve, NULL, &invite.code, sizeof invite.code);
    } else {
        log_line(LOG_WARNING, "an allocation named '%s', which is not %d capitals and digits", value, ROOM_CODE_LENGTH);
        room_closed(agones, code.text);
    }
}

static bool holds(const json_t *values, const char *code) {
    for (size_t index = 0; index < json_array_size(values); index++) {
        const char *value = json_string_value(json_array_get(values, index));
        if (value && strcmp(value, code) == 0) { return true; }
    }
    return false;
}

static void follow_list(Agones *agones, const json_t *values) {
    /* While calls are queued, one of them may yet add a room that has already ended. */
    for (void *at = json_array_size(agones->calls) ? NULL : json_object_iter(agones->rooms), *next; at; at = next) {
        next = json_object_iter_next(agones->rooms, at);
        const char *code = json_object_iter_key(at);
        if (json_is_false(json_object_iter_value(at)) && !holds(values, code)) { json_object_del(agones->rooms, code); }
    }
    for (size_t index = 0; index < json_array_size(values); index++) {
        const char *value = json_string_value(json_array_get(values, index));
        if (value && strlen(value) < sizeof(Path) && !json_object_get(agones->rooms, value)) {
            accept_allocation(agones, value);
        }
    }
}

/* Marks the connection as no longer busy. NULL unless all went well; the caller owns the rest. */
static json_t *take_answer(Agones *agones, struct evhttp_request *answer) {
    agones->busy = false;
    if (note_status(agones, answer) != HTTP_OK) { return NULL; }
    struct evbuffer *body = evhttp_request_get_input_buffer(answer);
    return json_loadb((const char *)evbuffer_pullup(body, -1), evbuffer_get_length(body), 0, NULL);
}

/* While a call is under way, the question waits for the next poll. */
static bool ask(Agones *agones, const char *path, Answer *answered) {
    if (agones->busy || agones->stopping) { return false; }
    agones->busy = true;
    send_request(agones, agones->connection, EVHTTP_REQ_GET, path, NULL, answered);
    return true;
}

static Answer list_answered;

static void counter_answered(struct evhttp_request *answer, void *context) {
    Agones *agones = context;
    json_t *counter = take_answer(agones, answer);
    const char *digits = json_string_value(json_object_get(counter, "count"));
    long count = digits ? strtol(digits, NULL, 10) : -1;
    long miscount = count >= 0 ? count - (long)agones->listed : 0;
    json_decref(counter);
    make_next_call(agones);
    if (miscount != 0 && ask(agones, LIST, list_answered)) { agones->miscount = miscount; }
}

/* The counter should equal the list's length. It is mended only when the list was as long before and after it was
 * read, and by a difference, because an allocation may change both at any moment. */
static void list_answered(struct evhttp_request *answer, void *context) {
    Agones *agones = context;
    long miscount = agones->miscount;
    agones->miscount = 0;
    json_t *list = take_answer(agones, answer);
    if (!list) { return; }
    const json_t *values = json_object_get(list, "values");
    if (miscount != 0 && json_array_size(values) == agones->listed) {
        log_line(LOG_INFO, "mending the Agones room counter, which was %ld off", miscount);
        change_count(agones, -miscount);
    }
    agones->listed = json_array_size(values);
    follow_list(agones, values);
    json_decref(list);
    make_next_call(agones);
    if (miscount == 0) { ask(agones, COUNTER, counter_answered); }
}

static void health_answered(struct evhttp_request *answer, void *context) {
    (void)answer;
    ((Agones *)context)->health_busy = false;
}

static void poll_sidecar(evutil_socket_t none, short what, void *context) {
    (void)none;
    (void)what;
    Agones *agones = context;
    if (agones->polls++ % POLLS_PER_HEALTH == 0 && !agones->health_busy && monitor_is_healthy(agones->monitor)) {
        agones->health_busy = true;
        post_nothing(agones, agones->health_connection, "/health", health_answered);
    }
    make_next_call(agones);
    ask(agones, LIST, list_answered);
}

static struct evhttp_connection *connect_to_sidecar(Worker *worker, uint16_t port) {
    struct evhttp_connection *connection = evhttp_connection_base_new(worker_events(worker), NULL, "127.0.0.1", port);
    evhttp_connection_set_timeout(connection, PATIENCE_SECONDS);
    evhttp_connection_set_max_body_size(connection, ANSWER_SIZE_MAX);
    return connection;
}

Agones *agones_create(Worker *worker, const Monitor *monitor, uint16_t port) {
    Agones *agones = allocate(1, sizeof *agones);
    *agones = (Agones){.worker = worker,
                       .monitor = monitor,
                       .connection = connect_to_sidecar(worker, port),
                       .health_connection = connect_to_sidecar(worker, port),
                       .timer = event_new(worker_events(worker), -1, EV_PERSIST, poll_sidecar, agones),
                       .calls = json_array(),
                       .rooms = json_object()};
    queue_call(agones, EVHTTP_REQ_POST, "/ready", json_object());
    event_add(agones->timer, &(struct timeval){.tv_usec = POLL_MICROS});
    event_active(agones->timer, EV_TIMEOUT, 0);
    return agones;
}

void agones_destroy(Agones *agones) {
    if (!agones) { return; }
    evhttp_connection_free(agones->connection);
    evhttp_connection_free(agones->health_connection);
    event_free(agones->timer);
    json_decref(agones->calls);
    json_decref(agones->rooms);
    free(agones);
}

static void post_opened(void *agones, RoomCode code) {
    worker_post(((Agones *)agones)->worker, room_opened, agones, &code, sizeof code);
}
static void post_closed(void *agones, RoomCode code) {
    worker_post(((Agones *)agones)->worker, room_closed, agones, &code, sizeof code);
}

RoomWatch agones_room_watch(Agones *agones) { return (RoomWatch){agones, post_opened, post_closed}; }

/* Agones puts "agones.dev/sdk-" before the key. */
static void label_as_draining(void *context, void *data) {
    (void)data;
    Agones *agones = context;
    agones->draining = true;
    queue_call(agones, EVHTTP_REQ_PUT, LABEL, json_pack("{ssss}", "key", "draining", "value", "true"));
    make_next_call(agones);
}

void agones_start_draining(Agones *agones) { worker_post(agones->worker, label_as_draining, agones, NULL, 0); }

static void shutdown_answered(struct evhttp_request *answer, void *context) {
    Agones *agones = context;
    note_status(agones, answer);
    worker_quit(agones->worker);
}

void agones_shut_down(Agones *agones) {
    agones->stopping = true;
    event_del(agones->timer);
    post_nothing(agones, agones->connection, "/shutdown", shutdown_answered);
    event_base_loopexit(worker_events(agones->worker), &(struct timeval){.tv_usec = SHUTDOWN_PATIENCE_MICROS});
}
