/* A listener on every address, dialled at several of loopback's addresses. Left alone, it would answer from 127.0.0.1.
 */
#include "platform/udp.h"
#include "protocol/probe.h"
#include "support/link_pair.h"
#include "support/test.h"
#include "support/udp_link.h"

enum { CALLERS = 4 };

static LinkEnd server, callers[CALLERS];
static Micros now;
static IpAddress everywhere;

static int listen_everywhere(void **state) {
    (void)state;
    ServerKey key = server_key_generate();
    server.link = link_listen_udp((Address){.host = everywhere}, CALLERS, &key, &(Error){0});
    return server.link ? 0 : -1;
}

static int stop_listening(void **state) {
    (void)state;
    link_destroy(server.link);
    return 0;
}

static Address door(int index) {
    return (Address){IP_V4(127, 0, 0, (uint8_t)(1 + index)), link_address(server.link).port};
}

static void run(int ticks) {
    for (; ticks > 0; ticks--, now += micros_of(1)) {
        for (int index = 0; index <= CALLERS; index++) {
            LinkEnd *end = index < CALLERS ? &callers[index] : &server;
            link_end_poll(end, now);
            link_flush(end->link, now);
        }
    }
}

TEST(callers_who_dial_at_once_are_each_answered_from_their_own_address) {
    /* The second time, each slot's address is another. */
    for (int round = 0; round < 2; round++) {
        for (int index = 0; index < CALLERS; index++) {
            callers[index].opened = 0;
            callers[index].closing.reason = DISCONNECT_LOST;
            callers[index].link = link_create_udp(&(Error){0});
            link_dial(callers[index].link, door(index + round), now);
        }
        run(20);
        for (PeerId peer = 0; peer < CALLERS; peer++) { link_close(server.link, peer, DISCONNECT_KICKED); }
        run(20);
        for (int index = 0; index < CALLERS; index++) {
            assert_int_equal(callers[index].opened, 1);
            assert_int_equal(callers[index].closing.reason, DISCONNECT_KICKED);
            link_destroy(callers[index].link);
        }
    }
}

static IpAddress source_of_answer(Address asked) {
    UdpSocket *socket = udp_open((Address){.host = IP_V4_LOOPBACK}, &(Error){0});
    udp_allow_broadcast(socket);
    probe_ask(socket, asked);
    link_wait(server.link, MICROS_PER_SECOND);
    link_end_poll(&server, now);
    Address from = {0};
    assert_true(udp_wait(socket, MICROS_PER_SECOND) && probe_take_answer(socket, &from, &(ServerStatus){0}));
    udp_close(socket);
    return from.host;
}

TEST(a_probe_is_answered_from_the_address_asked_and_a_broadcast_from_a_real_one) {
    link_set_status(server.link, &(ServerStatus){.name = "Doors"});
    assert_true(ip_equal(source_of_answer(door(1)), door(1).host));
    assert_true(ip_equal(source_of_answer((Address){IP_V4(127, 255, 255, 255), door(0).port}), IP_V4_LOOPBACK));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(callers_who_dial_at_once_are_each_answered_from_their_own_address),
        cmocka_unit_test(a_probe_is_answered_from_the_address_asked_and_a_broadcast_from_a_real_one),
    };
    everywhere = IP_V4_ANY;
    int failures = cmocka_run_group_tests_name("on 0.0.0.0", tests, listen_everywhere, stop_listening);
    everywhere = IP_ANY;
    return failures + cmocka_run_group_tests_name("on ::", tests, listen_everywhere, stop_listening);
}
