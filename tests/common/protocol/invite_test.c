#include "protocol/about.h"
#include "support/test.h"

#include <string.h>

TEST(pasted_invites_are_understood) {
    static const char *const CASES[][2] = {
        {"example.org", "example.org"},
        {"example.org:7460/", "example.org"},
        {" \t127.0.0.1:65535\r\n", "127.0.0.1:65535"},
        {"RIPOSTE://my-box/abcdefgh23 ", "my-box/ABCDEFGH23"},
        {"riposte://10.0.0.1:1/ABCDEFGH23", "10.0.0.1:1/ABCDEFGH23"},
        {"riposte:7000/ABCDEFGH23/", "riposte:7000/ABCDEFGH23"},
        {"riposte://box/", "box"},
        {"riposte://box/abcdefgh23/", "box/ABCDEFGH23"},
        {"riposte://box%3A7000%2f%41BCDEFGH23%20", "box:7000/ABCDEFGH23"},
        {"riposte://box/ABCDEFGH23/?utm_source=chat", "box/ABCDEFGH23"},
        {"riposte://box/ABCDEFGH23#top", "box/ABCDEFGH23"},
        {"riposte://box/ABCDEFGH23).", "box/ABCDEFGH23"},
        {"<riposte://box/ABCDEFGH23>", "box/ABCDEFGH23"},
        {"(\"http://box:7460/ABCDEFGH23\")", "http://box:7460/ABCDEFGH23"},
        {"riposte://10.0.0.1.", "10.0.0.1"},
        {"[::1]:7460", "[::1]"},
        {"[2001:DB8:0:0::1]:7000/abcdefgh23", "[2001:db8::1]:7000/ABCDEFGH23"},
        {"2001:db8::1/ABCDEFGH23", "[2001:db8::1]/ABCDEFGH23"},
        {"[fe80::1%eth0]", "[fe80::1%eth0]"},
        {"[::ffff:10.0.0.1]", "10.0.0.1"},
        {"riposte://[::1]", "[::1]"},
        {"riposte://%5B::1%5D:7000/ABCDEFGH23].", "[::1]:7000/ABCDEFGH23"},
        {"192.168.001.010:07000", "192.168.1.10:7000"},
        {"\u00a0\u200bbox\u200e:7000\ufeff\u3000", "box:7000"},
        {"\uff11\uff10\u3002\uff10\uff0e0.\uff11\uff1a\uff18\uff10", "10.0.0.1:80"},
        {"my\u2011box", "my-box"},
        {"3com.example4", "3com.example4"},
        {"box/abcdefgh23#0123456789ABCDEFGHJK", "box/ABCDEFGH23#0123456789abcdefghjk"},
        {"riposte://box/ABCDEFGH23?a=b#0123456789abcdefghjk).", "box/ABCDEFGH23#0123456789abcdefghjk"},
        {"riposte://box/%230123456789abcdefghjk", "box#0123456789abcdefghjk"},
        {"HTTP://box:7460/abcdefgh23).", "http://box:7460/ABCDEFGH23"},
        {"http://box:80/", "http://box"},
        {"https://box:443/ABCDEFGH23?a=b#0123456789abcdefghjk", "https://box/ABCDEFGH23#0123456789abcdefghjk"},
        {"ws://[::1]:7460/play", "ws://[::1]:7460"},
        {"wss://box/playABCDEF", "wss://box/PLAYABCDEF"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Invite invite;
        Error error;
        assert_true(invite_parse(CASES[i][0], &invite, &error));
        assert_string_equal(invite_format(&invite).text, CASES[i][1]);
    }
}

TEST(a_bad_invite_is_told_what_is_wrong) {
    char long_host[300] = {0};
    memset(long_host, 'a', sizeof long_host - 1);
    const char *const cases[][2] = {
        {"", "host name"},
        {"[::1:7460", "bracket"},
        {"::1:7460", "in brackets"},
        {"[1.2.3]", "not an IPv6"},
        {"7460", "four numbers"},
        {"10.1", "four numbers"},
        {"0x7f.0.0.1", "four numbers"},
        {"0x7f000001", "four numbers"},
        {"2130706433", "four numbers"},
        {"192.168.1.256", "four numbers"},
        {"1.2.3.4.5", "four numbers"},
        {"b\u00fccher.example", "a to z"},
        {"box:0x1d24", "port"},
        {"box:7,460", "port"},
        {"box:7460.0", "port"},
        {"box#0123456789abcdefghj", "fingerprint"},
        {"riposte://box/ABCDEFGH23#0123456789a", "fingerprint"},
        {"riposte://box/ABCDEFGH23#o123456789abcdefghjk", "fingerprint"},
        {long_host, "too long"},
        {"box:", "port"},
        {"box:0", "port"},
        {"box:65536", "port"},
        {"box:-1", "port"},
        {"box:18446744073709551617", "port"},
        {"box/SHORT", "room code"},
        {"box/ABCDEFGH234", "room code"},
        {"riposte://", "host name"},
        {"riposte://box%00/ABCDEFGH23", "the form is"},
        {"riposte://box%", "the form is"},
        {"riposte://box%4", "the form is"},
        {"riposte://box/ABCDEFGH23/more", "the form is"},
        {"two words", "the form is"},
        {"box\033[2J", "\"box?[2J\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Invite invite;
        Error error;
        assert_false(invite_parse(cases[i][0], &invite, &error));
        assert_contains(error.text, cases[i][1]);
    }
}

TEST(a_link_without_a_port_takes_the_usual_one_for_udp) {
    static const struct {
        const char *text;
        int tcp, udp;
    } CASES[] = {{"https://box", 443, DEFAULT_PORT}, {"http://box:7000", 7000, 7000}, {"box:443", 443, 443}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Invite invite;
        assert_true(invite_parse(CASES[i].text, &invite, &(Error){0}));
        assert_int_equal(invite.port, CASES[i].tcp);
        assert_int_equal(invite_udp_port(&invite), CASES[i].udp);
    }
}

TEST(the_invite_to_share_leads_to_the_servers_page) {
    static const struct {
        const char *dialled;
        ServerAbout about;
        const char *shared;
    } CASES[] = {
        {"box/ABCDEFGH23", {0}, "box/ABCDEFGH23"},
        {"box/ABCDEFGH23", {true}, "http://box:7460/ABCDEFGH23"},
        {"box:7000", {true, 8080}, "http://box:8080"},
        {"wss://box", {true, 8080}, "https://box"},
        {"box/ABCDEFGH23#0123456789abcdefghjk",
         {true, 0, {"https://b.org"}},
         "https://b.org/ABCDEFGH23#0123456789abcdefghjk"},
        {"box", {true, 0, {"file:///etc"}}, "http://box:7460"},
        {"http://localhost:7460", {true, .nearby_url = {"http://10.0.0.5:7460"}}, "http://10.0.0.5:7460"},
        {"https://tunnel.org", {true, .nearby_url = {"http://10.0.0.5:7460"}}, "https://tunnel.org"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Invite invite;
        assert_true(invite_parse(CASES[i].dialled, &invite, &(Error){0}));
        invite = invite_to_share(&invite, &CASES[i].about);
        assert_string_equal(invite_format(&invite).text, CASES[i].shared);
    }
}

TEST(a_dotted_address_resolves_to_itself) {
    Address address;
    Error error;
    assert_true(address_resolve("127.0.0.1", 80, &address, &error));
    assert_true(ip_equal(address.host, IP_V4_LOOPBACK));
    assert_string_equal(address_format(address).text, "127.0.0.1:80");
}

TEST(every_reason_has_a_sentence_of_its_own) {
    for (DisconnectReason a = 0; a < DISCONNECT_REASON_COUNT; a++) {
        assert_contains(disconnect_explain(a, 0).text, ".");
        for (DisconnectReason b = 0; b < a; b++) {
            assert_string_not_equal(disconnect_explain(a, 0).text, disconnect_explain(b, 0).text);
        }
    }
    assert_contains(disconnect_explain(DISCONNECT_WRONG_VERSION, PROTOCOL_VERSION + 1).text, "this game needs");
    assert_contains(disconnect_explain(DISCONNECT_WRONG_VERSION, PROTOCOL_VERSION - 1).text, "the server needs");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pasted_invites_are_understood),
        cmocka_unit_test(a_bad_invite_is_told_what_is_wrong),
        cmocka_unit_test(a_link_without_a_port_takes_the_usual_one_for_udp),
        cmocka_unit_test(the_invite_to_share_leads_to_the_servers_page),
        cmocka_unit_test(a_dotted_address_resolves_to_itself),
        cmocka_unit_test(every_reason_has_a_sentence_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
