/* riposte-server beside a mock of the Agones sidecar's REST SDK. */
#include "platform/udp.h"
#include "support/venue.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <event2/http.h>
#include <jansson.h>
#include <netinet/in.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static struct {
    int socket;
    struct event_base *events;
    struct evhttp *http;
    const char *state;
    int health_pings, rooms, mistakes, changes, readings;
    int allocations_due; /* One comes just before each reading of the counter. */
    enum { ANSWERS, DROPS_A_CHANGE, DROPS_AN_ANSWER } mood;
    json_t *codes;
    int readies, draining_labels, labels_to_refuse;
} sidecar;

static int index_of_code(const json_t *code) {
    for (size_t index = 0; index < json_array_size(sidecar.codes); index++) {
        if (json_equal(json_array_get(sidecar.codes, index), code)) { return (int)index; }
    }
    return -1;
}

static bool post(const char *path, json_t *body) {
    json_t *code = json_object_get(body, "value");
    if (strcmp(path, "/health") == 0) { return ++sidecar.health_pings > 0; }
    if (strcmp(path, "/v1beta1/lists/codes:addValue") == 0) {
        return index_of_code(code) < 0 && json_array_append(sidecar.codes, code) == 0;
    }
    if (strcmp(path, "/v1beta1/lists/codes:removeValue") == 0) {
        return json_array_remove(sidecar.codes, (size_t)index_of_code(code)) == 0;
    }
    for (const char *const *state = (const char *const[]){"/ready", "/allocate", "/shutdown", NULL}; *state; state++) {
        if (strcmp(path, *state) != 0) { continue; }
        sidecar.state = *state;
        sidecar.readies += strcmp(path, "/ready") == 0;
        return true;
    }
    return false;
}

static void allocate_room(const char *code) {
    sidecar.state = "/allocate";
    sidecar.rooms++;
    json_array_append_new(sidecar.codes, json_string(code));
}

static json_t *read_counter(void) {
    sidecar.readings++;
    if (sidecar.allocations_due > 0) { allocate_room(path_format("ABCDEFGH2%d", 1 + sidecar.allocations_due--).text); }
    return json_sprintf("%d", sidecar.rooms);
}

static bool change_counter(struct evhttp_request *request, const json_t *body) {
    sidecar.changes++;
    if (sidecar.mood != DROPS_A_CHANGE) {
        sidecar.rooms += (int)json_integer_value(json_object_get(body, "countDiff"));
    }
    if (sidecar.mood != ANSWERS) {
        shutdown(bufferevent_getfd(evhttp_connection_get_bufferevent(evhttp_request_get_connection(request))),
                 SHUT_RDWR);
    }
    sidecar.mood = ANSWERS;
    return sidecar.rooms >= 0 && !json_object_get(body, "count");
}

static void handle(struct evhttp_request *request, void *context) {
    (void)context;
    const char *path = evhttp_request_get_uri(request);
    enum evhttp_cmd_type method = evhttp_request_get_command(request);
    struct evbuffer *in = evhttp_request_get_input_buffer(request);
    json_t *body = json_loadb((const char *)evbuffer_pullup(in, -1), evbuffer_get_length(in), 0, NULL);
    json_t *answer = json_object();
    bool understood = true, is_refused = false;
    if (method == EVHTTP_REQ_GET && strcmp(path, "/v1beta1/lists/codes") == 0) {
        json_object_set(answer, "values", sidecar.codes);
    } else if (method == EVHTTP_REQ_GET && strcmp(path, "/v1beta1/counters/rooms") == 0) {
        json_object_set_new(answer, "count", read_counter());
    } else if (method == EVHTTP_REQ_PATCH && strcmp(path, "/v1beta1/counters/rooms") == 0) {
        understood = change_counter(request, body);
    } else if (method == EVHTTP_REQ_PUT && strcmp(path, "/metadata/label") == 0) {
        json_t *draining = json_pack("{ssss}", "key", "draining", "value", "true");
        understood = json_equal(body, draining);
        json_decref(draining);
        is_refused = sidecar.labels_to_refuse-- > 0;
        sidecar.draining_labels += !is_refused;
    } else {
        understood = method == EVHTTP_REQ_POST && body && post(path, body);
    }
    sidecar.mistakes += !understood;
    char text[1024];
    evbuffer_add(evhttp_request_get_output_buffer(request), text, json_dumpb(answer, text, sizeof text, 0));
    evhttp_send_reply(request, understood && !is_refused ? HTTP_OK : HTTP_INTERNAL, NULL, NULL);
    json_decref(body);
    json_decref(answer);
}

static void pump_sidecar(void) { event_base_loop(sidecar.events, EVLOOP_NONBLOCK); }

/* The sidecar's port is held, but refuses connections until it starts. */
static Venue *open_without_sidecar(void) {
    memset(&sidecar, 0, sizeof sidecar);
    sidecar.state = "";
    sidecar.socket = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    struct sockaddr_in local = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    assert_int_equal(bind(sidecar.socket, (struct sockaddr *)&local, sizeof local), 0);
    getsockname(sidecar.socket, (struct sockaddr *)&local, &(socklen_t){sizeof local});
    Path variable = path_format("AGONES_SDK_HTTP_PORT=%u", ntohs(local.sin_port));
    Venue *venue = venue_open(NULL, WORDS(variable.text));
    process_await(&venue->server, "the Agones sidecar does not answer");
    return venue;
}

static void start_sidecar(Venue *venue) {
    assert_int_equal(listen(sidecar.socket, SOMAXCONN), 0);
    sidecar.codes = json_array();
    sidecar.events = event_base_new();
    sidecar.http = evhttp_new(sidecar.events);
    evhttp_set_allowed_methods(sidecar.http, EVHTTP_REQ_GET | EVHTTP_REQ_POST | EVHTTP_REQ_PATCH | EVHTTP_REQ_PUT);
    evhttp_set_gencb(sidecar.http, handle, NULL);
    evhttp_accept_socket(sidecar.http, sidecar.socket);
    venue->on_pass = pump_sidecar;
}

static void close_with_sidecar(Venue *venue) {
    assert_int_equal(sidecar.mistakes, 0);
    venue_close(venue);
    evhttp_free(sidecar.http);
    event_base_free(sidecar.events);
    json_decref(sidecar.codes);
}

static void await_readings(Venue *venue, int count) {
    int before = sidecar.readings;
    VENUE_UNTIL(venue, sidecar.readings >= before + count)
}

static bool sidecar_shows(const char *state, int rooms) {
    return strcmp(sidecar.state, state) == 0 && sidecar.rooms == rooms &&
           json_array_size(sidecar.codes) == (size_t)rooms;
}

TEST(a_late_sidecar_hears_of_every_room_and_an_allocation_becomes_an_invite) {
    Venue *venue = open_without_sidecar();
    assert_false(is_closed(venue_join(venue, "Ada", SKILL_IDLE, "")));
    start_sidecar(venue);
    VENUE_UNTIL(venue, sidecar_shows("/allocate", 1) && sidecar.health_pings > 0)

    allocate_room("not a code");
    allocate_room("ABCDEFGH23");
    VENUE_UNTIL(venue, sidecar_shows("/allocate", 2))
    Client *bo = venue_join(venue, "Bo", SKILL_IDLE, "ABCDEFGH23");
    assert_int_equal(client_status(bo)->state, CLIENT_PLAYING);
    venue_admin(venue, 0, WORDS("kick", "Ada"));
    VENUE_UNTIL(venue, sidecar_shows("/allocate", 1))
    venue_admin(venue, 0, WORDS("kick", "Bo"));
    VENUE_UNTIL(venue, sidecar_shows("/ready", 0))

    kill(venue->server.pid, SIGTERM);
    VENUE_UNTIL(venue, sidecar_shows("/shutdown", 0))
    assert_int_equal(process_wait(&venue->server, 30), 0);
    close_with_sidecar(venue);
}

TEST(the_counter_comes_right_when_a_change_or_its_answer_is_lost) {
    Venue *venue = open_without_sidecar();
    start_sidecar(venue);
    sidecar.mood = DROPS_A_CHANGE;
    venue_join(venue, "Ada", SKILL_IDLE, "");
    VENUE_UNTIL(venue, sidecar_shows("/allocate", 1))
    assert_int_equal(sidecar.changes, 2);

    sidecar.mood = DROPS_AN_ANSWER;
    venue_join(venue, "Bo", SKILL_IDLE, "");
    VENUE_UNTIL(venue, sidecar_shows("/allocate", 2))
    await_readings(venue, 2);
    assert_int_equal(sidecar.changes, 3);

    sidecar.rooms += 5;
    VENUE_UNTIL(venue, sidecar_shows("/allocate", 2))
    close_with_sidecar(venue);
}

TEST(an_allocation_between_two_readings_is_not_taken_for_a_miscount) {
    Venue *venue = open_without_sidecar();
    start_sidecar(venue);
    sidecar.allocations_due = 3;
    await_readings(venue, 5);
    assert_true(sidecar_shows("/allocate", 3));
    assert_int_equal(sidecar.changes, 0);
    close_with_sidecar(venue);
}

TEST(a_sidecar_that_is_down_or_hangs_stops_neither_play_nor_the_exit) {
    for (int hangs = 0; hangs < 2; hangs++) {
        Venue *venue = open_without_sidecar();
        if (hangs) { assert_int_equal(listen(sidecar.socket, SOMAXCONN), 0); }
        assert_false(is_closed(venue_join(venue, "Ada", SKILL_IDLE, "")));
        venue_close(venue);
        close(sidecar.socket);
    }
}

TEST(a_draining_server_labels_itself_and_is_never_ready_again) {
    Venue *venue = open_without_sidecar();
    start_sidecar(venue);
    venue_join(venue, "Ada", SKILL_IDLE, "");
    VENUE_UNTIL(venue, sidecar_shows("/allocate", 1))
    sidecar.labels_to_refuse = 1;
    venue_admin(venue, 0, WORDS("drain"));
    VENUE_UNTIL(venue, sidecar.draining_labels == 1)
    int readies = sidecar.readies;
    venue_admin(venue, 0, WORDS("kick", "Ada"));
    VENUE_UNTIL(venue, process_has_ended(&venue->server))
    assert_int_equal(sidecar.readies, readies);
    assert_int_equal(process_wait(&venue->server, 30), 0);
    close_with_sidecar(venue);
}

int main(void) {
    signal(SIGPIPE, SIG_IGN); /* The mock writes its dropped answers to a socket that it has shut. */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_late_sidecar_hears_of_every_room_and_an_allocation_becomes_an_invite),
        cmocka_unit_test(the_counter_comes_right_when_a_change_or_its_answer_is_lost),
        cmocka_unit_test(an_allocation_between_two_readings_is_not_taken_for_a_miscount),
        cmocka_unit_test(a_sidecar_that_is_down_or_hangs_stops_neither_play_nor_the_exit),
        cmocka_unit_test(a_draining_server_labels_itself_and_is_never_ready_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
