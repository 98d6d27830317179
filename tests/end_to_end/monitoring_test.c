/* /healthz and /metrics, and the shipped dashboard and alerts, against Debian's Prometheus. */
#include "ops/monitor.h"
#include "platform/clock.h"
#include "support/venue.h"

#include <event2/http.h>
#include <jansson.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>

#define MONITORING TESTS_DIR "/../docker/monitoring"

static void assert_answer(uint16_t port, const char *method, const char *path, const char *status) {
    Bytes page = http_fetch(port, method, path);
    assert_contains((const char *)page.data, status);
    free(page.data);
}

TEST(health_fails_only_while_a_tick_is_overdue_and_nothing_can_be_written) {
    Error error;
    Worker *worker = worker_create(&error);
    Monitor *monitor = monitor_create();
    Address address = {.host = IP_V4_LOOPBACK};
    assert_true(monitor_listen(monitor, worker, &address, &error));
    worker_start(worker);
    monitor_promise(monitor, clock_now() - 3 * MICROS_PER_SECOND);
    assert_answer(address.port, "GET", "/healthz", "HTTP/1.0 503");
    monitor_promise(monitor, clock_now() + 60 * MICROS_PER_SECOND);
    assert_answer(address.port, "GET", "/healthz", "HTTP/1.0 200");
    assert_answer(address.port, "GET", "/admin.sock", "HTTP/1.0 404");
    assert_answer(address.port, "POST", "/healthz", " 501 ");
    worker_finish(worker);
    monitor_destroy(monitor);
    worker_destroy(worker);
}

TEST(the_alerts_fire_when_they_should) {
    const char *config = MONITORING "/prometheus.yml";
    const char *cases = TESTS_DIR "/end_to_end/alerts_test.yml";
    assert_exits(WORDS("promtool", "check", "config", config), 0, "");
    assert_exits(WORDS("promtool", "test", "rules", cases), 0, "");
}

static bool finds(Venue *venue, uint16_t port, const char *query) {
    char *encoded = evhttp_encode_uri(query);
    const char *answer = venue_fetch(venue, port, path_format("/api/v1/query?query=%s", encoded).text);
    free(encoded);
    return strstr(answer, "\"value\":") != NULL;
}

static void assert_every_panel_has_data(Venue *venue, uint16_t port) {
    json_t *dashboard = json_load_file(MONITORING "/dashboard.json", 0, NULL);
    const json_t *panels = json_object_get(dashboard, "panels");
    assert_true(json_array_size(panels) > 0);
    for (size_t panel = 0; panel < json_array_size(panels); panel++) {
        const json_t *targets = json_object_get(json_array_get(panels, panel), "targets");
        for (size_t target = 0; target < json_array_size(targets); target++) {
            const char *query = json_string_value(json_object_get(json_array_get(targets, target), "expr"));
            if (!finds(venue, port, query)) { fail_msg("no data for %s", query); }
        }
    }
    json_decref(dashboard);
}

TEST(prometheus_scrapes_a_fight_and_every_panel_has_data) {
    Venue *venue = venue_open(NULL, NULL);
    Path folder = scratch_folder();
    Path config = scratch_file(&folder, "prometheus.yml",
                               path_format("scrape_configs: [{job_name: riposte, scrape_interval: 500ms,"
                                           " static_configs: [{targets: ['127.0.0.1:%u']}]}]",
                                           venue->http_port)
                                   .text);
    Process prometheus = process_start(WORDS("prometheus", "--config.file", config.text, "--storage.tsdb.path",
                                             folder.text, "--web.listen-address", "127.0.0.1:0"),
                                       NULL);
    uint16_t port = process_await_listener(&prometheus, "tcp");
    assert_contains(venue_fetch(venue, venue->http_port, "/healthz"), "HTTP/1.0 200");
    venue_join(venue, "\"} 1\n", SKILL_EXPERT, "");
    venue_join(venue, "Bo", SKILL_IDLE, "AAAAAAAAAA");
    VENUE_UNTIL(venue, finds(venue, port, "rate(riposte_tick_seconds_count[1m]) > 0"))
    VENUE_UNTIL(venue, finds(venue, port, "riposte_runs_total{result='won'} == 1"))
    VENUE_UNTIL(venue, finds(venue, port,
                             "riposte_players == 1 and riposte_rooms == 1 and riposte_round_trip_seconds_count > 0"))
    VENUE_UNTIL(venue, finds(venue, port, "riposte_refusals_total{reason='no_such_room'} == 1"))
    VENUE_UNTIL(venue, finds(venue, port,
                             "riposte_play_messages_received_total / riposte_play_messages_expected_total > 0.9 <= 1"))
    assert_every_panel_has_data(venue, port);
    Path metrics = scratch_file(&folder, "metrics", strstr(venue_fetch(venue, venue->http_port, "/metrics"), "# HELP"));
    assert_exits(WORDS("sh", "-c", "promtool check metrics <\"$0\"", metrics.text), 0, "");
    process_free(&prometheus);
    venue_close(venue);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(health_fails_only_while_a_tick_is_overdue_and_nothing_can_be_written),
        cmocka_unit_test(the_alerts_fire_when_they_should),
        cmocka_unit_test(prometheus_scrapes_a_fight_and_every_panel_has_data),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
