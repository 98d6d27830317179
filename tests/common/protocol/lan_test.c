/* Hosting and searching, on loopback. */
#include "support/test.h"

#include "platform/clock.h"
#include "protocol/lan.h"
#include "protocol/probe.h"

#include <netinet/in.h>

static Link *listen_in(LanScope scope) {
    ServerKey key = server_key_generate();
    Link *link = lan_listen(scope, 4, &key, &(Error){0});
    assert_non_null(link);
    assert_true(ip_equal(link_address(link).host, IP_V4_LOOPBACK));
    return link;
}

TEST(a_host_takes_the_usual_port_or_another_when_it_is_busy) {
    Link *first = listen_in((LanScope){0});
    LanScope scope = {.first_port = link_address(first).port, .port_count = 1};
    Link *second = listen_in(scope);
    assert_int_not_equal(link_address(second).port, scope.first_port);
    link_destroy(first);
    first = listen_in(scope);
    assert_int_equal(link_address(first).port, scope.first_port);
    link_destroy(first);
    link_destroy(second);
}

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
    Link *link = listen_in((LanScope){0});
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_host_takes_the_usual_port_or_another_when_it_is_busy),
        cmocka_unit_test(a_server_is_listed_once_kept_up_to_date_and_dropped_when_silent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
