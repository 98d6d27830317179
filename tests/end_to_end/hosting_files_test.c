/* The files in docker/ agree with the server and with each other. */
#include "ops/admin.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static Path text_of(const char *name) {
    Bytes file = bytes_of_file(path_format(TESTS_DIR "/../docker/%s", name).text);
    assert_true(file.size < sizeof(Path));
    Path text = path_format("%s", (const char *)file.data);
    free(file.data);
    return text;
}

static long number_after(const char *name, const char *key) {
    Path text = text_of(name);
    assert_contains(text.text, key);
    const char *rest = strstr(text.text, key);
    return strtol(rest + strcspn(rest, "0123456789"), NULL, 10);
}

static int count_in(const char *name, const char *part) {
    Path text = text_of(name);
    int count = 0;
    for (const char *at = text.text; (at = strstr(at, part)); at++) { count++; }
    return count;
}

TEST(every_drain_outlasts_a_fight_and_ends_before_the_kill) {
    static const char *const FILES[] = {"compose.yaml", "riposte-server.service", "agones/fleet.yaml"};
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        assert_int_equal(number_after(FILES[i], "RIPOSTE_DRAIN_SECONDS"), DRAIN_SECONDS_FOR_ANY_FIGHT);
    }
    Path grace = path_format("stop_grace_period: ${RIPOSTE_DRAIN_SECONDS:-%d}s10s", DRAIN_SECONDS_FOR_ANY_FIGHT);
    assert_contains(text_of("compose.yaml").text, grace.text);
    assert_true(number_after("riposte-server.service", "TimeoutStopSec") > DRAIN_SECONDS_FOR_ANY_FIGHT);
    assert_true(number_after("agones/fleet.yaml", "terminationGracePeriodSeconds") > DRAIN_SECONDS_FOR_ANY_FIGHT);
}

TEST(compose_passes_on_the_whole_env_file) {
    assert_contains(text_of("compose.yaml").text, "env_file:\n      - {path: .env");
}

TEST(each_way_of_hosting_opens_the_web_port_beside_the_udp_one) {
    assert_contains(text_of("Dockerfile").text, "EXPOSE 7460/udp 7460/tcp");
    assert_contains(text_of("Dockerfile").text, " /usr/share/riposte/web/");
    assert_int_equal(count_in("compose.yaml", "${RIPOSTE_PUBLIC_PORT:-${RIPOSTE_PORT:-7460}}:${RIPOSTE_PORT:-7460}/"),
                     2);
    assert_contains(text_of("agones/fleet.yaml").text, "protocol: TCPUDP");
}

TEST(every_selector_passes_by_draining_and_outdated_servers) {
    int selectors = count_in("agones/allocation.yaml", "gameServerState:");
    assert_true(selectors > 0);
    assert_int_equal(count_in("agones/allocation.yaml", "agones.dev/sdk-draining, operator: DoesNotExist"), selectors);
    assert_int_equal(count_in("agones/allocation.yaml", "riposte-outdated, operator: DoesNotExist"), selectors);
    assert_contains(text_of("agones/fleet.yaml").text, "labels: {riposte-outdated:");
}

TEST(the_fleet_leaves_its_size_to_the_autoscaler_and_its_user_owns_the_records) {
    assert_int_equal(count_in("agones/fleet.yaml", " replicas:"), 0);
    assert_int_equal(number_after("agones/fleet.yaml", "chown "), number_after("Dockerfile", "USER "));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_drain_outlasts_a_fight_and_ends_before_the_kill),
        cmocka_unit_test(compose_passes_on_the_whole_env_file),
        cmocka_unit_test(each_way_of_hosting_opens_the_web_port_beside_the_udp_one),
        cmocka_unit_test(every_selector_passes_by_draining_and_outdated_servers),
        cmocka_unit_test(the_fleet_leaves_its_size_to_the_autoscaler_and_its_user_owns_the_records),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
