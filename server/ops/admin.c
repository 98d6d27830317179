#include "ops/admin.h"

#include "core/text.h"
#include "ops/admin_socket.h"
#include "ops/backup.h"
#include "ops/http.h"
#include "platform/clock.h"
#include "platform/log.h"
#include "server/server_admin.h"

#include <event2/buffer.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define USAGE                                                                                                          \
    "rooms | players | kick PLAYER | ban PLAYER|ADDRESS | unban ADDRESS | bans | say TEXT | drain [SECONDS] | "        \
    "records | backup [FOLDER]"

static const char *const RUN_STATE_NAMES[RUN_STATE_COUNT] = {"waiting", "fighting", "victory", "defeat"};

typedef struct Verb Verb;

typedef struct {
    Admin *admin;
    struct evhttp_request *request;
    const Verb *verb;
    Path argument;
    MemberView member; /* Whom it concerns. */
    json_t *rows;
    bool failed;
    Error error;
} Order;

typedef enum { TAKES_NOTHING, MAY_TAKE_ARGUMENT, TAKES_ARGUMENT } Takes;

struct Verb {
    const char *name;
    Takes takes;
    bool (*on_tick)(Order *order, Server *server);
    bool (*on_worker)(Order *order);
};

static void add_row(Order *order, json_t *row) {
    if (!order->rows) { order->rows = json_array(); }
    json_array_append_new(order->rows, row);
}

static bool list_rooms(Order *order, Server *server) {
    RoomView *rooms;
    int count = server_list_rooms(server, &rooms);
    for (const RoomView *room = rooms; room < rooms + count; room++) {
        add_row(order,
                json_pack("{sssssssssbsisi}", "room", room->code.text, "level", room->content->level.id.text,
                          "difficulty", DIFFICULTY_NAMES[room->difficulty], "state", RUN_STATE_NAMES[room->state],
                          "open", room->open, "players", room->players, "spectators", room->spectators));
    }
    free(rooms);
    return true;
}

static Line id_of(const MemberView *member) { return line_of("%s/%d", member->room.text, member->seat); }

static bool list_players(Order *order, Server *server) {
    MemberView *members;
    int count = server_list_members(server, &members);
    for (const MemberView *member = members; member < members + count; member++) {
        add_row(order, json_pack("{sssssssbsbsbsi}", "id", id_of(member).text, "name", member->name, "address",
                                 origin_format(member->origin).text, "connected", member->connected, "bot",
                                 member->is_bot, "spectator", member->seat >= PLAYERS_MAX, "round_trip_ms",
                                 (int)(member->round_trip / MICROS_PER_MILLI)));
    }
    free(members);
    return true;
}

/* An id comes before a name, or a player could hide behind another's id. */
static bool find_player(Order *order, Server *server) {
    MemberView *members;
    int count = server_list_members(server, &members);
    int matches = 0;
    for (const MemberView *member = members; member < members + count; member++) {
        bool has_id = text_equals_ignoring_case(id_of(member).text, text_tidy(order->argument.text).text);
        if (!has_id && strcmp(text_tidy(member->name).text, text_tidy(order->argument.text).text) != 0) { continue; }
        order->member = *member;
        matches = has_id ? 1 : matches + 1;
        if (has_id) { break; }
    }
    free(members);
    return matches == 1 || error_set(&order->error, "%d players go by '%s': give an id from 'admin players'", matches,
                                     order->argument.text);
}

static bool read_address(Order *order) {
    return origin_parse(order->argument.text, &order->member.origin) ||
           error_set(&order->error, "'%s' is not an address", order->argument.text);
}

static bool kick(Order *order, Server *server) {
    if (!find_player(order, server)) { return false; }
    server_kick(server, &order->member, clock_now());
    add_row(order, json_pack("{ss}", "kicked", order->member.name));
    return true;
}

/* Behind a container's gateway every player has the same private address. */
static bool has_address_to_themselves(Order *order, Server *server) {
    MemberView *members;
    int count = server_list_members(server, &members);
    int others = -1;
    for (const MemberView *member = members; member < members + count; member++) {
        others += origin_equal(member->origin, order->member.origin) && (!member->is_bot || order->member.is_bot);
    }
    free(members);
    return others == 0 || !origin_of(order->member.origin.network).trusted ||
           error_set(&order->error,
                     "%d more here share that private address: 'kick' removes one, and 'ban %s' bans all", others,
                     origin_format(order->member.origin).text);
}

static bool ban(Order *order, Server *server) {
    if (!read_address(order) && !(find_player(order, server) && has_address_to_themselves(order, server))) {
        return false;
    }
    server_ban(server, order->member.origin, clock_now());
    add_row(order, json_pack("{ss}", "banned", origin_format(order->member.origin).text));
    return true;
}

static bool save_ban(Order *order) {
    return database_ban(order->admin->saver->database, order->member.origin, order->member.name, &order->error) ||
           error_set(&order->error, "banned only until the server stops: %s", order->error.text);
}

static bool unban(Order *order, Server *server) {
    if (!read_address(order)) { return false; }
    server_unban(server, order->member.origin);
    add_row(order, json_pack("{ss}", "unbanned", order->argument.text));
    return true;
}

static bool save_unban(Order *order) {
    return database_unban(order->admin->saver->database, order->member.origin, &order->error);
}

static void add_ban_row(void *order, const StoredBan *stored) {
    add_row(order, json_pack("{ssssss}", "address", origin_format(stored->origin).text, "name", stored->name,
                             "banned_at", stored->banned_at));
}

static bool list_bans(Order *order) {
    return database_each_ban(order->admin->saver->database, add_ban_row, order, &order->error);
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
    add_row(order, json_pack("{sisi}", "draining_seconds", (int)seconds, "players", server_counts(server).players));
    return true;
}

static void add_time_row(void *context, const StoredTime *time) {
    Order *order = context;
    const BestTime *best = &time->best;
    json_t *names = json_array();
    for (int seat = 0; seat < best->party; seat++) {
        json_array_append_new(names, json_string(best->entry.names[seat]));
    }
    Path replay = path_format("%s/%s", order->admin->saver->replays.folder.text, time->replay.text);
    add_row(order,
            json_pack("{sssssisssisosssbss?}", "level", time->level.text, "difficulty",
                      DIFFICULTY_NAMES[best->difficulty], "party", best->party, "time",
                      run_time_format(best->entry.millis).text, "millis", best->entry.millis, "names", names, "set_at",
                      time->set_at, "current", catalog_find_hash(order->admin->catalog, best->content) != NULL,
                      "replay", time->replay.text[0] && path_exists(replay.text) ? time->replay.text : NULL));
}

static bool list_records(Order *order) {
    return database_each_time(order->admin->saver->database, add_time_row, order, &order->error);
}

static bool back_up(Order *order) {
    const Admin *admin = order->admin;
    Path folder = order->argument.text[0] ? order->argument
                                          : path_format("%s/backups/%s", admin->records_dir, clock_stamp().text);
    if (!backup_write(admin->saver, admin->key_file, folder.text, &order->error)) { return false; }
    add_row(order, json_pack("{ss}", "backup", folder.text));
    return true;
}

static const Verb VERBS[] = {
    {"rooms", TAKES_NOTHING, list_rooms, NULL},
    {"players", TAKES_NOTHING, list_players, NULL},
    {"kick", TAKES_ARGUMENT, kick, NULL},
    {"ban", TAKES_ARGUMENT, ban, save_ban},
    {"unban", TAKES_ARGUMENT, unban, save_unban},
    {"bans", TAKES_NOTHING, NULL, list_bans},
    {"say", TAKES_ARGUMENT, say, NULL},
    {"drain", MAY_TAKE_ARGUMENT, drain, NULL},
    {"records", TAKES_NOTHING, NULL, list_records},
    {"backup", MAY_TAKE_ARGUMENT, NULL, back_up},
};

static int add_to_buffer(const char *bytes, size_t size, void *buffer) { return evbuffer_add(buffer, bytes, size); }

static void finish_order(void *context, void *data) {
    (void)context;
    Order *order = data;
    if (!order->failed && order->verb->on_worker) { order->failed = !order->verb->on_worker(order); }
    if (order->verb->takes != TAKES_NOTHING) {
        log_line(LOG_INFO, "admin %s %s: %s", order->verb->name, order->argument.text,
                 order->failed ? order->error.text : "done");
    }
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

static void take_order(struct evhttp_request *request, void *context) {
    Order order = {.admin = context, .request = request};
    struct evbuffer *body = evhttp_request_get_input_buffer(request);
    Path line = {0};
    if (evbuffer_get_length(body) > 0) {
        text_copy_bytes(line.text, sizeof line.text, (const char *)evbuffer_pullup(body, -1),
                        evbuffer_get_length(body));
    }
    char *space = strchr(line.text, ' ');
    if (space) {
        order.argument = path_format("%s", space + 1);
        *space = '\0';
    }
    for (const Verb *verb = VERBS; verb < VERBS + COUNT_OF(VERBS); verb++) {
        if (strcmp(verb->name, line.text) == 0 &&
            verb->takes != (order.argument.text[0] ? TAKES_NOTHING : TAKES_ARGUMENT)) {
            order.verb = verb;
        }
    }
    Worker *worker = order.admin->saver->worker;
    if (!order.verb) {
        http_answer(request, HTTP_BADREQUEST, "admin takes: " USAGE);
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
