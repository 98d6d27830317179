/* The limits on visitors and on WebSockets, over real loopback sockets and on one thread. */
#include "link/datagram_filter.h"
#include "platform/clock.h"
#include "platform/native/web_frames.h"
#include "platform/system.h"
#include "platform/tcp.h"
#include "support/test.h"
#include "web/stream_port.h"
#include "web/visitors.h"

#include <stdlib.h>

#define ASK "GET /status.json HTTP/1.1\r\n\r\n"
#define UNTIL(condition)                                                                                               \
    for (Micros end = clock_now() + 60 * MICROS_PER_SECOND; !(condition); pass()) { assert_true(clock_now() < end); }

static const AddressCap CAP_ALL = {.connections = 1}, CAP_STRANGERS = {.connections = 1, .spares_private = true};

static struct {
    Address address;
    int listener; /* Without `visitors`. */
    struct event_base *events;
    Visitors *visitors;
    StreamPort *streams;
    DatagramPort *port;
    Micros now;
    int received;
    NetPath path; /* Of the latest. */
    int socket_count, sockets[2 * VISITORS_MAX];
    struct evbuffer *heard;
} bench;

static AnswerSources no_site(void *context) {
    static Site site;
    static Invite none;
    return (void)context, (AnswerSources){&site, &none};
}

static Micros bench_clock(void) { return bench.now; }

static int set_up(void **state) {
    (void)state;
    memset(&bench, 0, sizeof bench);
    bench.address.host = IP_V4_LOOPBACK;
    bench.listener = tcp_listen(&bench.address, &(Error){0});
    bench.events = event_base_new();
    bench.heard = evbuffer_new();
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    for (int index = 0; index < bench.socket_count; index++) { tcp_close(bench.sockets[index]); }
    if (bench.visitors) { visitors_destroy(bench.visitors); }
    if (bench.port) { bench.port->methods->destroy(bench.port); }
    tcp_close(bench.visitors ? -1 : bench.listener);
    event_base_free(bench.events);
    evbuffer_free(bench.heard);
    return 0;
}

static void serve_visitors(AddressCap cap, Micros patience) {
    bench.visitors =
        visitors_create(&(VisitorsConfig){bench.events, bench.listener, cap, .patience = patience, .sources = no_site});
}

static void serve_streams(int streams_max, AddressCap cap) {
    DatagramPort *udp = udp_port_listen((Address){.host = IP_V4_LOOPBACK}, 1, &(Error){0});
    bench.streams = stream_port_create(udp, (StreamLimits){streams_max, cap, bench_clock});
    bench.port = stream_port_base(bench.streams);
}

static void pass(void) {
    event_base_loop(bench.events, EVLOOP_ONCE | EVLOOP_NONBLOCK);
    for (Datagram datagram; bench.port && bench.port->methods->receive(bench.port, &datagram); bench.received++) {
        bench.path = datagram.path;
    }
}

static int call(void) {
    int socket = bench.sockets[bench.socket_count++] = tcp_connect(bench.address);
    assert_true(socket >= 0);
    pass();
    return socket;
}

static void say(int socket, const void *data, size_t size) {
    for (int sent = 0; size > 0 && sent != TCP_ENDED; pass()) {
        sent = tcp_send(socket, data, size);
        data = (const char *)data + MAX(sent, 0);
        size -= (size_t)MAX(sent, 0);
    }
}

/* Whether it has been closed. */
static bool listen_to(int socket) {
    char piece[4096];
    int size;
    while ((size = tcp_receive(socket, piece, sizeof piece)) > 0) { evbuffer_add(bench.heard, piece, (size_t)size); }
    return size == TCP_ENDED;
}

static int times_heard(const char *text) {
    int count = 0;
    struct evbuffer_ptr at = evbuffer_search(bench.heard, text, strlen(text), NULL);
    for (; at.pos >= 0; at = evbuffer_search(bench.heard, text, strlen(text), &at), count++) {
        evbuffer_ptr_set(bench.heard, &at, 1, EVBUFFER_PTR_ADD);
    }
    return count;
}

static void assert_is_served(int socket) {
    int before = times_heard(" 200 ");
    say(socket, ASK, strlen(ASK));
    UNTIL(listen_to(socket) || times_heard(" 200 ") > before);
    assert_int_equal(times_heard(" 200 "), before + 1);
}

TEST(requests_are_answered_however_they_are_cut_and_the_last_closes) {
    serve_visitors(CAP_STRANGERS, VISITOR_PATIENCE * 100);
    int socket = call();
    for (const char *at = ASK; *at; at++) { say(socket, at, 1); }
    static const char MORE[] = ASK "GET /status.json HTTP/1.0\n\n" ASK;
    say(socket, MORE, strlen(MORE));
    UNTIL(listen_to(socket));
    assert_int_equal(times_heard(" 200 "), 3);
}

TEST(an_endless_head_is_refused) {
    serve_visitors(CAP_STRANGERS, VISITOR_PATIENCE * 100);
    static char head[2 * REQUEST_SIZE_MAX];
    int socket = call();
    say(socket, memset(head, 'a', sizeof head), sizeof head);
    UNTIL(listen_to(socket));
    assert_int_equal(times_heard(" 431 "), 1);
}

TEST(a_visitor_who_is_silent_or_dribbles_is_let_go) {
    serve_visitors(CAP_STRANGERS, 50 * MICROS_PER_MILLI);
    int silent = call(), dribbling = call();
    UNTIL((say(dribbling, "a", 1), clock_sleep_until(clock_now() + 5 * MICROS_PER_MILLI), listen_to(dribbling)));
    UNTIL(listen_to(silent));
    assert_int_equal(evbuffer_get_length(bench.heard), 0);
}

TEST(one_origin_has_only_so_many_connections_and_requests) {
    serve_visitors(CAP_ALL, VISITOR_PATIENCE * 100);
    for (int count = 0; count < VISITORS_FOR_EACH_ORIGIN; count++) { assert_is_served(call()); }
    int extra = call();
    UNTIL(listen_to(extra));
    UNTIL((say(bench.sockets[0], ASK ASK ASK ASK, 4 * strlen(ASK)), listen_to(bench.sockets[0])));
    assert_int_equal(times_heard(" 429 "), 1);
    assert_true(times_heard(" 200 ") >= REQUESTS_AT_ONCE - VISITORS_FOR_EACH_ORIGIN - 1);
}

TEST(loopback_is_spared_and_a_full_house_lets_its_quietest_go) {
    serve_visitors(CAP_STRANGERS, VISITOR_PATIENCE * 100);
    for (int count = 0; count < VISITORS_MAX; count++) { call(); }
    assert_is_served(bench.sockets[0]);
    assert_is_served(call());
    UNTIL(listen_to(bench.sockets[1]));
    assert_is_served(bench.sockets[0]);
}

static int open_stream(IpAddress from) {
    int socket = call(), accepted;
    UNTIL((accepted = tcp_accept(bench.listener, &(Address){0})) >= 0);
    stream_port_adopt(bench.streams, accepted, (Address){.host = from, .port = 1});
    return socket;
}

static const uint8_t ONE_BYTE_FRAME[] = {0x82, 0x81, 0, 0, 0, 0, 'x'};

static bool is_heard(int socket) {
    int before = bench.received;
    say(socket, ONE_BYTE_FRAME, sizeof ONE_BYTE_FRAME);
    UNTIL(listen_to(socket) || bench.received > before);
    return bench.received > before;
}

TEST(a_web_socket_caller_is_never_trusted_and_only_loopback_is_spared) {
    enum { FOR_ONE = 1 + STREAMS_PAST_CAP, ALL = 3 * FOR_ONE };
    serve_streams(ALL, CAP_STRANGERS);
    for (int count = 0; count <= FOR_ONE; count++) {
        assert_int_equal(is_heard(open_stream(IP_V4(192, 168, 1, 5))), count < FOR_ONE);
        assert_false(bench.path.origin.trusted);
    }
    for (int count = FOR_ONE; count <= ALL; count++) {
        assert_int_equal(is_heard(open_stream(IP_V4_LOOPBACK)), count < ALL);
        assert_false(bench.path.origin.trusted);
    }
}

TEST(a_frame_that_is_too_large_unmasked_or_text_closes_its_stream_alone) {
    static const uint8_t FRAMES[][8] = {
        {0x82, 0xfe, 1201 >> 8, 1201 & 255}, {0x82, 0x01, 'x'}, {0x81, 0x81, [6] = 'x'}, {0xc2, 0x81}, {0x88, 0x80}};
    serve_streams(2, CAP_STRANGERS);
    int honest = open_stream(IP_V4_LOOPBACK);
    for (size_t index = 0; index < COUNT_OF(FRAMES); index++) {
        int socket = open_stream(IP_V4_LOOPBACK);
        say(socket, FRAMES[index], sizeof FRAMES[index]);
        say(socket, "more", 4);
        UNTIL(listen_to(socket));
    }
    assert_int_equal(bench.received, 0);
    assert_true(is_heard(honest));
}

TEST(frames_have_a_rate_and_a_stream_that_the_link_ignores_is_closed) {
    serve_streams(2, CAP_STRANGERS);
    int flooding = open_stream(IP_V4_LOOPBACK);
    for (int count = 0; count < STREAM_FRAMES_AT_ONCE; count++) { assert_true(is_heard(flooding)); }
    bench.now += MICROS_PER_SECOND;
    for (int count = 0; count < STREAM_FRAMES_A_SECOND; count++) { assert_true(is_heard(flooding)); }
    assert_false(listen_to(flooding));
    say(flooding, ONE_BYTE_FRAME, sizeof ONE_BYTE_FRAME);
    UNTIL(listen_to(flooding));
    NetPath former = bench.path;

    int ignored = open_stream(IP_V4_LOOPBACK), playing = open_stream(IP_V4_LOOPBACK);
    assert_true(is_heard(playing));
    bench.now += STREAM_SILENCE_MAX;
    pass();
    bench.port->methods->send(bench.port, &former, (const uint8_t *)"\0\0stale", 7);
    bench.port->methods->send(bench.port, &bench.path, (const uint8_t *)"\0\0fresh", 7);
    bench.now += 2 * MICROS_PER_SECOND;
    UNTIL(listen_to(ignored));
    assert_true(is_heard(playing));
    assert_int_equal(times_heard("stale"), 0);
    assert_int_equal(times_heard("fresh"), 1);
}

TEST(play_messages_for_a_stalled_reader_are_dropped_and_reliable_ones_wait) {
    enum { SENT = 20000 };
    serve_streams(1, CAP_STRANGERS);
    int socket = open_stream(IP_V4_LOOPBACK);
    assert_true(is_heard(socket));
    uint8_t play[DATAGRAM_SIZE_MAX] = "\0\0play";
    static const uint8_t RELIABLE[] = "\x80\0control";
    assert_true(datagram_is_reliable(RELIABLE) && !datagram_is_reliable(play));
    for (int count = 0; count < SENT; count++) {
        bench.port->methods->send(bench.port, &bench.path, play, sizeof play);
    }
    bench.port->methods->send(bench.port, &bench.path, RELIABLE, sizeof RELIABLE);
    UNTIL(listen_to(socket) || times_heard("control"));
    assert_int_equal(times_heard("control"), 1);
    assert_in_range(times_heard("play"), 1, SENT / 20);
}

int main(void) {
#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        CASE(requests_are_answered_however_they_are_cut_and_the_last_closes),
        CASE(an_endless_head_is_refused),
        CASE(a_visitor_who_is_silent_or_dribbles_is_let_go),
        CASE(one_origin_has_only_so_many_connections_and_requests),
        CASE(loopback_is_spared_and_a_full_house_lets_its_quietest_go),
        CASE(a_web_socket_caller_is_never_trusted_and_only_loopback_is_spared),
        CASE(a_frame_that_is_too_large_unmasked_or_text_closes_its_stream_alone),
        CASE(frames_have_a_rate_and_a_stream_that_the_link_ignores_is_closed),
        CASE(play_messages_for_a_stalled_reader_are_dropped_and_reliable_ones_wait),
    };
    system_allow_many_files();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
