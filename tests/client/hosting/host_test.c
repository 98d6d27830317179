/* A hosted game's ports, and whom it lets in, on loopback. No router is asked. */
#include "support/test.h"

#include "hosting/gate_port.h"
#include "hosting/host.h"
#include "platform/tcp.h"
#include "protocol/lan_locator.h"
#include "protocol/probe.h"

static const Catalog NO_LEVELS;
static const Micros PATIENCE = 60 * MICROS_PER_SECOND;

static Host *host_on(uint16_t port, Audience audience, ServerKey key) {
    HostConfig config = {&NO_LEVELS, {false, port, port ? 1 : 0}, key, "Host", .audience = audience};
    Host *host = host_start(&config, &(Error){0});
    assert_non_null(host);
    assert_true(ip_equal(host_status(host).nearby.host, IP_V4_LOOPBACK));
    return host;
}

static uint16_t port_taken(uint16_t wanted, Audience audience) {
    Host *host = host_on(wanted, audience, server_key_generate());
    uint16_t port = host_status(host).nearby.port;
    host_stop(host);
    return port;
}

TEST(a_host_takes_the_usual_port_or_another_when_it_is_busy) {
    Host *first = host_on(0, AUDIENCE_NEARBY, server_key_generate());
    uint16_t usual = host_status(first).nearby.port;
    assert_int_not_equal(port_taken(usual, AUDIENCE_NEARBY), usual);
    host_stop(first);
    assert_int_equal(port_taken(usual, AUDIENCE_NEARBY), usual);
}

TEST(a_port_whose_tcp_is_another_programs_is_never_one_to_be_mapped) {
    Address busy = {IP_V4_LOOPBACK, port_taken(0, AUDIENCE_NEARBY)};
    int listener = tcp_listen(&busy, &(Error){0});
    assert_true(listener >= 0);
    assert_int_not_equal(port_taken(busy.port, AUDIENCE_ANYWHERE), busy.port);
    Host *host = host_on(busy.port, AUDIENCE_NEARBY, server_key_generate());
    assert_int_equal(host_status(host).nearby.port, busy.port);
    assert_false(host_status(host).serves_page);
    host_stop(host);
    tcp_close(listener);
}

TEST(a_guest_finds_a_public_links_game_nearby_by_its_key) {
    ServerKey key = server_key_generate();
    Host *host = host_on(0, AUDIENCE_ANYWHERE, key);
    Address nearby = host_status(host).nearby, found = {0};
    LanScope scope = {false, nearby.port, 1};
    Invite invite = {.fingerprint = fingerprint_of(&key.public_key)};
    LanLocator locator = {0};
    lan_locator_start(&locator, scope, &invite, (Address){IP_V4(192, 168, 1, 9)}, 0);
    assert_false(locator.is_looking);
    lan_locator_start(&locator, scope, &(Invite){0}, (Address){IP_V4(198, 51, 100, 7)}, 0);
    assert_false(locator.is_looking);

    lan_locator_start(&locator, scope, &invite, (Address){IP_V4(198, 51, 100, 7)}, 0);
    assert_false(lan_locator_update(&locator, 0, &found));
    assert_null(locator.socket);
    assert_false(lan_locator_update(&locator, MICROS_PER_SECOND, &found));
    assert_true(udp_wait(locator.socket, PATIENCE));
    assert_true(lan_locator_update(&locator, MICROS_PER_SECOND, &found));
    assert_true(address_equal(found, nearby));
    assert_true(lan_locator_reaches(nearby, invite.fingerprint, PATIENCE));
    host_stop(host);
}

static struct {
    Datagram waiting;
    size_t sent;
} inner;

static bool give_waiting(DatagramPort *port, Datagram *datagram) {
    (void)port;
    *datagram = inner.waiting;
    return true;
}

static void count_sent(DatagramPort *port, const NetPath *path, const uint8_t *data, size_t size) {
    (void)port, (void)path, (void)data;
    inner.sent += size;
}

static void destroy_nothing(DatagramPort *port) { (void)port; }

static Datagram through_gate(IpAddress from, const uint8_t *data, size_t size) {
    static const DatagramPortMethods METHODS = {
        .receive = give_waiting, .send = count_sent, .destroy = destroy_nothing};
    HomeRouters routers = {IP_V4(192, 168, 1, 1), IP_V4(192, 168, 1, 254)};
    DatagramPort stand_in = {&METHODS};
    DatagramPort *gate = gate_port_create(&stand_in, (Fingerprint){"0123456789abcdefghjk"}, &routers);
    inner.waiting = (Datagram){{.remote = {from, 5000}, .origin = origin_of(from)}, data, size};
    inner.sent = 0;
    Datagram datagram;
    assert_true(gate->methods->receive(gate, &datagram));
    gate->methods->destroy(gate);
    return datagram;
}

TEST(only_a_neighbour_is_trusted_or_has_a_probe_answered_and_a_router_is_none) {
    const struct {
        IpAddress from;
        bool is_neighbour;
    } callers[] = {{IP_V4(192, 168, 1, 3), true},   {IP_V4(10, 8, 0, 2), true},
                   {IP_V4(192, 168, 1, 1), false},  {IP_V4(192, 168, 1, 254), false},
                   {IP_V4(198, 51, 100, 7), false}, {{{0x20, 0x01, 0x0d, 0xb8}}, false}};
    for (size_t index = 0; index < COUNT_OF(callers); index++) {
        Datagram probe = through_gate(callers[index].from, PROBE_REQUEST, PROBE_REQUEST_SIZE);
        assert_int_equal(probe.size, callers[index].is_neighbour ? PROBE_REQUEST_SIZE : 0);
        Datagram other = through_gate(callers[index].from, (const uint8_t *)"play", 4);
        assert_int_equal(other.size, 4);
        assert_int_equal(other.path.origin.trusted, callers[index].is_neighbour);
    }
}

TEST(a_question_for_another_key_gets_no_answer) {
    LocatorQuestion own = locator_question((Fingerprint){"0123456789abcdefghjk"});
    LocatorQuestion other = locator_question((Fingerprint){"0123456789abcdefghjm"});
    through_gate(IP_V4(192, 168, 1, 3), other.bytes, sizeof other.bytes);
    assert_int_equal(inner.sent, 0);
    through_gate(IP_V4(192, 168, 1, 3), own.bytes, sizeof own.bytes);
    assert_int_equal(inner.sent, sizeof own.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_host_takes_the_usual_port_or_another_when_it_is_busy),
        cmocka_unit_test(a_port_whose_tcp_is_another_programs_is_never_one_to_be_mapped),
        cmocka_unit_test(a_guest_finds_a_public_links_game_nearby_by_its_key),
        cmocka_unit_test(only_a_neighbour_is_trusted_or_has_a_probe_answered_and_a_router_is_none),
        cmocka_unit_test(a_question_for_another_key_gets_no_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
