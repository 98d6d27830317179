#include "link/address_text.h"
#include "support/link_pair.h"
#include "support/test.h"
#include "support/udp_link.h"

static Origin parse(const char *text) {
    Origin origin;
    assert_true(origin_parse(text, &origin));
    return origin;
}

TEST(an_origin_is_an_ipv4_address_or_an_ipv6_network) {
    static const struct {
        const char *typed, *origin;
        bool trusted;
    } CASES[] = {
        {"203.0.113.7", "203.0.113.7", false},
        {" 203.000.113.007\u200b", "203.0.113.7", false},
        {"::ffff:203.0.113.7", "203.0.113.7", false},
        {"172.15.0.1", "172.15.0.1", false},
        {"172.31.0.1", "172.31.0.1", true},
        {"192.168.0.1", "192.168.0.1", true},
        {"2001:db8:0:1:aaaa:bbbb:cccc:dddd", "2001:db8:0:1::/64", false},
        {"2001:db8:0:1::7460", "2001:db8:0:1::/64", false},
        {"[2001:DB8:0:1::2]", "2001:db8:0:1::/64", false},
        {"2001:db8:0:1::/64", "2001:db8:0:1::/64", false},
        {"::1", "::1", true},
        {"fd00::2", "fd00::/64", true},
        {"fe80::2", "fe80::/64", true},
        {"fec0::2", "fec0::/64", false},
    };
    for (size_t index = 0; index < COUNT_OF(CASES); index++) {
        Origin origin = parse(CASES[index].typed);
        assert_string_equal(origin_format(origin).text, CASES[index].origin);
        assert_int_equal(origin.trusted, CASES[index].trusted);
        assert_true(origin_equal(parse(CASES[index].origin), origin));
    }
    static const char *const WRONG[] = {"", "box", "10.1", "10.0.0.1/64", "2001:db8::/48", "10.0.0.1:7460"};
    for (size_t index = 0; index < COUNT_OF(WRONG); index++) { assert_false(origin_parse(WRONG[index], &(Origin){0})); }
}

TEST(an_address_to_listen_on_is_read_as_it_was_meant) {
    Address address;
    Error error;
    assert_true(address_resolve("127.000.000.010 ", 1, &address, &error));
    assert_string_equal(address_format(address).text, "127.0.0.10:1");
    assert_true(address_resolve_with_port("[::1]:0", &address, &error));
    assert_string_equal(address_format(address).text, "[::1]:0");
    assert_false(address_resolve("127.0.0.1:7460", 1, &address, &error));
    assert_contains(error.text, "takes no port");
    assert_false(address_resolve_with_port("127.0.0.1", &address, &error));
    assert_contains(error.text, "ADDRESS:PORT");
}

TEST(one_listener_takes_both_families_and_knows_each_callers_origin) {
    static LinkEnd server, caller;
    const IpAddress hosts[] = {IP_V4_LOOPBACK, IP_V6_LOOPBACK};
    ServerKey key = server_key_generate();
    server.link = link_listen_udp((Address){0}, 2, &key, &(Error){0});
    caller.link = link_create_udp(&(Error){0});
    Micros now = 0;
    for (int index = 0; index < 2; index++) {
        link_dial(caller.link, (Address){hosts[index], link_address(server.link).port}, now);
        for (int tick = 0; tick < 20; tick++, now += micros_of(1)) {
            link_end_poll(&server, now);
            link_end_poll(&caller, now);
        }
        assert_int_equal(server.opened, index + 1);
        assert_true(origin_equal(server.opening.origin, origin_of(hosts[index])));
        assert_memory_equal(&server.opening.session, &caller.opening.session, sizeof(SessionId));
    }
    link_destroy(caller.link);
    link_destroy(server.link);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_origin_is_an_ipv4_address_or_an_ipv6_network),
        cmocka_unit_test(an_address_to_listen_on_is_read_as_it_was_meant),
        cmocka_unit_test(one_listener_takes_both_families_and_knows_each_callers_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
