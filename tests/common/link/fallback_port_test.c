#include "link/fallback_port.h"
#include "support/test.h"

typedef struct {
    DatagramPort port;
    int dials, sent;
    Address dialled, answerer; /* The second has port 0 while no answer waits. */
} CountingPort;

static const Address SERVER = {.port = 443}, SERVER_UDP = {.port = 7460};
static CountingPort udp, second;
static DatagramPort *port;
static NetPath path;

static NetPath note_dial(DatagramPort *base, Address server) {
    CountingPort *self = (CountingPort *)base;
    self->dials++;
    self->dialled = server;
    return (NetPath){.remote = server};
}

static bool give_answer(DatagramPort *base, Datagram *datagram) {
    CountingPort *self = (CountingPort *)base;
    *datagram = (Datagram){{.remote = self->answerer}};
    self->answerer.port = 0;
    return datagram->path.remote.port != 0;
}

static void note_send(DatagramPort *base, const NetPath *to, const uint8_t *data, size_t size) {
    (void)data, (void)size;
    CountingPort *self = (CountingPort *)base;
    assert_true(address_equal(to->remote, self->dialled));
    self->sent++;
}

static void do_nothing(DatagramPort *base) { (void)base; }

static int set_up(void **state) {
    static const DatagramPortMethods METHODS = {note_dial, give_answer, note_send, .destroy = do_nothing};
    udp = second = (CountingPort){{&METHODS}};
    port = fallback_port_create(&udp.port, SERVER_UDP.port, &second.port);
    path = port->methods->dial(port, SERVER);
    return (void)state, 0;
}

static int tear_down(void **state) {
    port->methods->destroy(port);
    return (void)state, 0;
}

static void assert_sending_reaches(int count, int by_udp, int by_second) {
    udp.sent = second.sent = 0;
    while (count-- > 0) { port->methods->send(port, &path, (const uint8_t *)"x", 1); }
    assert_int_equal(udp.sent, by_udp);
    assert_int_equal(second.sent, by_second);
}

/* Whether the link would take it for the server's. */
static bool answer_counts(CountingPort *way, Address from) {
    way->answerer = from;
    Datagram datagram;
    return port->methods->receive(port, &datagram) && net_path_equal(&datagram.path, &path);
}

TEST(while_udp_is_answered_nothing_else_is_opened) {
    assert_sending_reaches(1, 1, 0);
    assert_true(answer_counts(&udp, SERVER_UDP));
    assert_sending_reaches(5, 5, 0);
    assert_int_equal(second.dials, 0);
}

TEST(the_first_way_to_answer_is_kept_until_the_next_dial) {
    assert_sending_reaches(3, 3, 2);
    assert_true(answer_counts(&second, SERVER));
    assert_false(answer_counts(&udp, SERVER_UDP));
    assert_sending_reaches(2, 0, 2);

    path = port->methods->dial(port, SERVER);
    assert_sending_reaches(2, 2, 1);
    assert_true(answer_counts(&udp, SERVER_UDP));
    assert_sending_reaches(2, 2, 0);
}

TEST(a_strangers_datagram_is_no_answer) {
    assert_false(answer_counts(&udp, (Address){.port = 9}));
    assert_sending_reaches(2, 2, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(while_udp_is_answered_nothing_else_is_opened, set_up, tear_down),
        cmocka_unit_test_setup_teardown(the_first_way_to_answer_is_kept_until_the_next_dial, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_strangers_datagram_is_no_answer, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
