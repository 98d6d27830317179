/* The linker puts stock Linux's cap on socket buffers between the platform and setsockopt. */
#include "platform/udp.h"
#include "support/test.h"

#include <sys/socket.h>

enum { STOCK_CAP = 212992, WANTED = 4 << 20, CALLERS = 250 };

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
int __real_setsockopt(int socket, int level, int name, const void *value, socklen_t size);

int __wrap_setsockopt(int socket, int level, int name, const void *value, socklen_t size) {
    if (level != SOL_SOCKET || name != SO_RCVBUF) { return __real_setsockopt(socket, level, name, value, size); }
    return __real_setsockopt(socket, level, name, &(int){MIN(*(const int *)value, STOCK_CAP)}, size);
}
// NOLINTEND(bugprone-reserved-identifier)

static int count_waiting(UdpSocket *listener) {
    static UdpDatagram batch[UDP_BATCH_MAX];
    int count = 0;
    for (int got = UDP_BATCH_MAX; got == UDP_BATCH_MAX;) {
        got = udp_receive_batch(listener, batch, UDP_BATCH_MAX);
        for (int index = 0; index < got; index++) { count += batch[index].size > 0; }
    }
    return count;
}

TEST(a_listener_holds_four_ticks_of_a_thousand_players_under_the_stock_cap) {
    enum { EACH = 8 };
    UdpSocket *listener = udp_listen((Address){.host = IP_V4_LOOPBACK}, WANTED, &(Error){0});
    UdpSocket *callers[CALLERS];
    for (int index = 0; index < CALLERS; index++) {
        callers[index] = udp_open((Address){.host = IP_V4_LOOPBACK}, &(Error){0});
        for (int count = 0; count < EACH; count++) { udp_send(callers[index], udp_address(listener), "commands", 8); }
    }
    assert_int_equal(count_waiting(listener), CALLERS * EACH);
    for (int index = 0; index < CALLERS; index++) { udp_close(callers[index]); }
    udp_close(listener);
}

TEST(a_second_listener_cannot_share_the_port) {
    Error error;
    UdpSocket *listener = udp_listen((Address){.host = IP_V4_LOOPBACK}, WANTED, &error);
    assert_null(udp_listen(udp_address(listener), WANTED, &error));
    assert_contains(error.text, "in use");
    udp_close(listener);
}

TEST(a_broadcast_is_heard_once) {
    UdpSocket *listener = udp_listen((Address){0}, WANTED, &(Error){0});
    UdpSocket *caller = udp_open((Address){.host = IP_V4_LOOPBACK}, &(Error){0});
    udp_allow_broadcast(caller);
    udp_send(caller, (Address){IP_V4(127, 255, 255, 255), udp_address(listener).port}, "anyone?", 7);
    assert_int_equal(count_waiting(listener), 1);
    udp_close(caller);
    udp_close(listener);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_listener_holds_four_ticks_of_a_thousand_players_under_the_stock_cap),
        cmocka_unit_test(a_second_listener_cannot_share_the_port),
        cmocka_unit_test(a_broadcast_is_heard_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
