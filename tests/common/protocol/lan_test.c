/* Searching, on loopback. */
#include "support/test.h"

#include "platform/clock.h"
#include "protocol/lan.h"
#include "protocol/probe.h"
#include "support/udp_link.h"

static void search_until_players(LanSearch *search, Link *link, Micros now, int players) {
    link_set_status(link, &(ServerStatus){.protocol = PROTOCOL_VERSION, .name = "部屋 %s", .players = players});
    for (int pass = 0; search->count == 0 || search->servers[0].status.players != players; pass++) {
        assert_true(pass < 5000);
        lan_search_update(search, now);
        for (LinkEvent event; link_poll(link, now, &event);) {}
        clock_sleep_until(clock_now() + MICROS_PER_MILLI);
    }
}

TEST(a_server_is_listed_once_kept_up_to_date_and_dropped_when_silent) {
    ServerKey key = server_key_generate();
    Link *link = link_listen_udp((Address){IP_V4_LOOPBACK}, 4, &key, &(Error){0});
    LanSearch search = {0};
    assert_true(lan_search_open(&search, (LanScope){false, link_address(link).port, 1}, &(Error){0}));
    search_until_players(&search, link, 0, 1);
    search_until_players(&search, link, MICROS_PER_SECOND, 2);
    assert_int_equal(search.count, 1);
    assert_string_equal(search.servers[0].status.name, "部屋 %s");
    assert_int_equal(search.servers[0].address.port, link_address(link).port);

    lan_search_update(&search, 4 * MICROS_PER_SECOND);
    assert_int_equal(search.count, 1);
    lan_search_update(&search, 7 * MICROS_PER_SECOND);
    assert_int_equal(search.count, 0);
    lan_search_close(&search);
    link_destroy(link);
}

TEST(only_an_address_that_the_internet_can_reach_is_public) {
    const char *const public[] = {"1.0.0.1",    "100.63.255.255", "100.128.0.0",     "172.32.0.1", "192.0.2.1",
                                  "198.17.0.1", "198.20.0.1",     "223.255.255.254", "2001:db8::1"};
    const char *const others[] = {"0.0.0.0",     "10.1.2.3",   "100.64.0.0", "100.127.255.255", "127.0.0.1",
                                  "169.254.0.9", "172.16.0.1", "192.0.0.2",  "192.168.1.1",     "198.19.0.1",
                                  "224.0.0.1",   "::",         "::1",        "fd00::1",         "fe80::1"};
    IpAddress ip;
    for (size_t index = 0; index < COUNT_OF(public); index++) {
        assert_true(ip_parse(public[index], &ip) && ip_is_public(ip));
    }
    for (size_t index = 0; index < COUNT_OF(others); index++) {
        assert_true(ip_parse(others[index], &ip) && !ip_is_public(ip));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_an_address_that_the_internet_can_reach_is_public),
        cmocka_unit_test(a_server_is_listed_once_kept_up_to_date_and_dropped_when_silent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
