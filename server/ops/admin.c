#include "ops/admin.h"

#include "core/text.h"
#include "ops/admin_socket.h"
#include "ops/backup.h"
#include "ops/http.h"
#include "ops/moderation.h"
#include "platform/clock.h"
#include "platform/log.h"

#include <event2/buffer.h>
#include <stdlib.h>
#include <string.h>

static const char *const RUN_STATE_NAMES[RUN_STATE_COUNT] = {"waiting", "fighting", "victory", "defeat"};

typedef enum { TAKES_NOTHING, MAY_TAKE_ARGUMENT, TAKES_ARGUMENT, TAKES_ARGUMENT_AND_TERMS } Takes;

struct Verb {
    const char *name, *argument;
    Takes takes;
    bool (*on_tick)(Order *order, Server *server);
    bool (*on_worker)(Order *order);
};

static bool list_rooms(Order *order, Server *server) {
    RoomView *rooms;
    int count = server_list_rooms(server, &rooms);
    for (const RoomView *room = rooms; room < rooms + count; room++) {
        order_add_row(order,
                      json_pack("{sssssssssbsisi}", "room", room->code.text, "level", room->content->level.id.text,
                                "difficulty", DIFFICULTY_NAMES[room->difficulty], "state", RUN_STATE_NAMES[room->state],
                                "open", room->open, "players", room->players, "spectators", room->spectators));
    }
    free(rooms);
    return true;
}

static bool say(Order *order, Server *server) {
    if (strlen(order->argument.text) >= CHAT_TEXT_SIZE) {
        return error_set(&order->error, "a line holds at most %d bytes", CHAT_TEXT_SIZE - 1);
    }
    server_tell(server, (RoomCode){0}, order->argument.text);
    return true;
}

static bool drain(Order *order, Server *server) {
    int64_t seconds = order->admin->drain_seconds;
    bool valid = !order->argument.text[0] || text_to_integer(order->argument.text, &seconds);
    if (!valid || seconds < 0 || seconds > DRAIN_SECONDS_MAX) {
        return error_set(&order->error, "drain takes 0 to %d seconds", DRAIN_SECONDS_MAX);
    }
    order->admin->drain_until = clock_now() + seconds * MICROS_PER_SECOND;
    order_add_row(order,
                  json_pack("{sisi}", "draining_seconds", (int)seconds, "players", server_counts(server).players));
    return true;
}

static bool back_up(Order *order) {
    const Admin *admin = order->admin;
    Path folder = order->argument.text[0] ? order->argument
                                          : path_format("%s/backups/%s", admin->records_dir, clock_stamp().text);
    if (!backup_write(admin->saver, admin->key_file, folder.text, &order->error)) { return false; }
    order_add_row(order, json_pack("{ss}", "backup", folder.text));
    return true;
}

static bool reload(Order *order) {
    const char *argument = order->argument.text;
    bool has_motd = strncmp(argument, RELOAD_MOTD, strlen(RELOAD_MOTD)) == 0;
    if (argument[0] && !has_motd) {
        return error_set(&order->error, "reload reads all of --content, and takes no '%s'", argument);
    }
    ReloadCounts counts;
    if (!reloader_reload(order->admin->reloader, has_motd ? argument + strlen(RELOAD_MOTD) : NULL, &counts,
                         &order->error)) {
        return false;
    }
    order_add_row(order, json_pack("{sisisisi}", "levels", counts.levels, "added", counts.added, "changed",
                                   counts.changed, "removed", counts.removed));
    return true;
}

static const Verb VERBS[] = {
    {"rooms", "", TAKES_NOTHING, list_rooms, NULL},
    {"players", "", TAKES_NOTHING, moderation_list_players, NULL},
    {"seen", " [PLAYER|ADDRESS]", MAY_TAKE_ARGUMENT, NULL, moderation_list_visits},
    {"kick", " PLAYER", TAKES_ARGUMENT, moderation_kick, NULL},
    {"ban", " PLAYER|ADDRESS", TAKES_ARGUMENT_AND_TERMS, moderation_look_here, moderation_ban},
    {"unban", " PLAYER|ADDRESS", TAKES_ARGUMENT, NULL, moderation_unban},
    {"bans", "", TAKES_NOTHING, NULL, moderation_list_bans},
    {"mute", " PLAYER|ADDRESS", TAKES_ARGUMENT_AND_TERMS, moderation_look_here, moderation_mute},
    {"unmute", " PLAYER|ADDRESS", TAKES_ARGUMENT, moderation_look_here, moderation_unmute},
    {"mutes", "", TAKES_NOTHING, NULL, moderation_list_mutes},
    {"records", "", TAKES_NOTHING, NULL, moderation_list_records},
    {"remove-record", " ID", TAKES_ARGUMENT, NULL, moderation_remove_record},
    {"remove-records", " PLAYER", TAKES_ARGUMENT, moderation_look_here, moderation_remove_records},
    {"say", " TEXT", TAKES_ARGUMENT, say, NULL},
    {"reload", " [--motd TEXT]", MAY_TAKE_ARGUMENT, NULL, reload},
    {"drain", " [SECONDS]", MAY_TAKE_ARGUMENT, drain, NULL},
    {"backup", " [FOLDER]", MAY_TAKE_ARGUMENT, NULL, back_up},
};

static Line usage(void) {
    Line line = {"admin takes:"};
    for (const Verb *verb = VERBS; verb < VERBS + COUNT_OF(VERBS); verb++) {
        line = line_of("%s%s %s%s%s", line.text, verb == VERBS ? "" : " |", verb->name, verb->argument,
                       verb->takes == TAKES_ARGUMENT_AND_TERMS ? " [--for TIME] [--reason TEXT]" : "");
    }
    return line;
}

static void log_order(const Order *order) {
    json_t *fields = json_pack("{ssssss?sO?}", "command", order->verb->name, "argument", order->argument.text, "error",
                               order->failed ? order->error.text : NULL, "results", order->failed ? NULL : order->rows);
    log_event("admin", fields, "admin %s %s: %s", order->verb->name, order->argument.text,
              order->failed ? order->error.text : "done");
}

static int add_to_buffer(const char *bytes, size_t size, void *buffer) { return evbuffer_add(buffer, bytes, size); }

static void finish_order(void *context, void *data) {
    (void)context;
    Order *order = data;
    if (!order->failed && order->verb->on_worker) { order->failed = !order->verb->on_worker(order); }
    if (order->verb->takes != TAKES_NOTHING && order->verb->on_worker != moderation_list_visits) { log_order(order); }
    struct evbuffer *out = evhttp_request_get_output_buffer(order->request);
    for (size_t index = 0; !order->failed && index < json_array_size(order->rows); index++) {
        json_dump_callback(json_array_get(order->rows, index), add_to_buffer, out, JSON_COMPACT);
        evbuffer_add(out, "\n", 1);
    }
    json_decref(order->rows);
    http_answer(order->request, order->failed ? HTTP_INTERNAL : HTTP_OK, order->failed ? order->error.text : NULL);
}

static void carry_out(void *context, void *data, Server *server) {
    Order *order = data;
    order->failed = !order->verb->on_tick(order, server);
    worker_post(context, finish_order, NULL, order, sizeof *order);
}

static void take_line(struct evbuffer *body, char *out, size_t size) {
    struct evbuffer_ptr end = evbuffer_search(body, "\n", 1, NULL);
    size_t length = end.pos < 0 ? evbuffer_get_length(body) : (size_t)end.pos;
    if (length > 0) { text_copy_bytes(out, size, (const char *)evbuffer_pullup(body, -1), length); }
    evbuffer_drain(body, length + 1);
}

static bool suits(const Verb *verb, const Order *order) {
    bool has_terms = order->duration.text[0] || order->reason.text[0];
    return (order->argument.text[0] ? verb->takes != TAKES_NOTHING : verb->takes < TAKES_ARGUMENT) &&
           (!has_terms || verb->takes == TAKES_ARGUMENT_AND_TERMS);
}

static void take_order(struct evhttp_request *request, void *context) {
    Order order = {.admin = context, .request = request};
    struct evbuffer *body = evhttp_request_get_input_buffer(request);
    Path line = {0};
    take_line(body, line.text, sizeof line.text);
    take_line(body, order.duration.text, sizeof order.duration.text);
    take_line(body, order.reason.text, sizeof order.reason.text);
    char *space = strchr(line.text, ' ');
    if (space) {
        order.argument = path_format("%s", space + 1);
        *space = '\0';
    }
    for (const Verb *verb = VERBS; verb < VERBS + COUNT_OF(VERBS); verb++) {
        if (strcmp(verb->name, line.text) == 0 && suits(verb, &order)) { order.verb = verb; }
    }
    Worker *worker = order.admin->saver->worker;
    if (!order.verb) {
        http_answer(request, HTTP_BADREQUEST, usage().text);
    } else if (order.verb->on_tick) {
        worker_reply(worker, carry_out, worker, &order, sizeof order);
    } else {
        finish_order(NULL, &order);
    }
}

bool admin_listen(Admin *admin, Error *error) {
    json_object_seed(0); /* Before two threads make objects. */
    int listener = admin_socket_listen(admin->data_dir, error);
    if (listener < 0) { return false; }
    admin->http = http_serve(admin->saver->worker, listener, EVHTTP_REQ_POST, take_order, admin);
    return true;
}

void admin_close(Admin *admin) {
    if (!admin->http) { return; }
    evhttp_free(admin->http);
    file_remove(path_format("%s/" ADMIN_SOCKET_FILE, admin->data_dir).text);
}
