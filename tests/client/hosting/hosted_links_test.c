/* The link and the advice that a host gets, for each thing that their router may do. */
#include "support/test.h"

#include "hosting/hosted_links.h"

#define ROOM "/ABCDEFGH23"
#define AT_HOME "http://192.168.1.2:7460" ROOM

static const Address OUTER_V4 = {{{[10] = 0xff, 0xff, 198, 51, 100, 7}}, 20001};
static const Address OUTER_V6 = {{{0x20, 0x01, 0x0d, 0xb8, [15] = 2}}, 7460};

static HostStatus anywhere(OuterPort v4, OuterPort v6) {
    return (HostStatus){AUDIENCE_ANYWHERE, {IP_V4(192, 168, 1, 2), 7460}, true, {v4, v6}};
}

static HostedLinks expect(HostStatus host, const char *typed, const char *link, const char *advice) {
    HostedLinks links = hosted_links(&host, typed, (RoomCode){"ABCDEFGH23"});
    assert_string_equal(links.link.host[0] ? invite_format(&links.link).text : "", link);
    assert_contains(links.advice.text, advice);
    return links;
}

TEST(a_mapped_port_gives_the_ipv4_link_whatever_was_typed) {
    HostStatus host = anywhere((OuterPort){PORT_OPEN, OUTER_V4}, (OuterPort){PORT_OPEN, OUTER_V6});
    HostedLinks links = expect(host, "203.0.113.1", "http://198.51.100.7:20001" ROOM, AT_HOME);
    assert_string_equal(invite_format(&links.at_home).text, AT_HOME);
    assert_true(links.is_routers && !links.wants_server);

    host.outer.loops_back = true;
    links = expect(host, "", "http://198.51.100.7:20001" ROOM, "anywhere");
    assert_memory_equal(&links.at_home, &links.link, sizeof(Invite));
    assert_null(strstr(links.advice.text, "192.168"));

    host.serves_page = false;
    expect(host, "", "198.51.100.7:20001" ROOM, "anywhere");
}

TEST(there_is_no_link_until_the_router_has_had_its_say) {
    assert_false(expect(anywhere((OuterPort){0}, (OuterPort){0}), "home.example", "", "Asking").wants_server);
    assert_false(expect(anywhere((OuterPort){PORT_REFUSED}, (OuterPort){0}), "", "", "Asking").wants_server);
}

TEST(each_failure_is_named_and_leaves_ipv6_a_typed_address_or_a_server) {
    const char *const causes[] = {
        [PORT_NO_ROUTER] = "No router", [PORT_REFUSED] = "refused", [PORT_NO_PUBLIC_ADDRESS] = "provider's NAT"};
    for (PortState state = PORT_NO_ROUTER; state < PORT_OPEN; state++) {
        HostStatus host = anywhere((OuterPort){state}, (OuterPort){PORT_REFUSED});
        assert_true(expect(host, "", "", causes[state]).wants_server);
        expect(host, "home.example", "http://home.example:7460" ROOM, "forward UDP and TCP port 7460");
        host.outer.v6 = (OuterPort){PORT_OPEN, OUTER_V6};
        assert_true(expect(host, "", "http://[2001:db8::2]:7460" ROOM, "only for friends with IPv6.").wants_server);
        host.outer.v6.state = PORT_NO_ROUTER;
        expect(host, "", "http://[2001:db8::2]:7460" ROOM, "may block");
    }
}

TEST(for_this_network_the_link_is_the_local_or_the_typed_address) {
    HostStatus host = anywhere((OuterPort){0}, (OuterPort){0});
    host.audience = AUDIENCE_NEARBY;
    expect(host, "", AT_HOME, "your own network");
    expect(host, "203.0.113.1:9000", "http://203.0.113.1:9000" ROOM, "port 9000 to 192.168.1.2:7460");
    expect(host, "203.0.113.1:80", "203.0.113.1:80" ROOM, "forward UDP port 80");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mapped_port_gives_the_ipv4_link_whatever_was_typed),
        cmocka_unit_test(there_is_no_link_until_the_router_has_had_its_say),
        cmocka_unit_test(each_failure_is_named_and_leaves_ipv6_a_typed_address_or_a_server),
        cmocka_unit_test(for_this_network_the_link_is_the_local_or_the_typed_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
