/* The metrics tell a server that was kept waiting from one that worked too long. */
#include "platform/clock.h"
#include "support/venue.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

static double metric(Venue *venue, const char *name) {
    Path start = path_format("\nriposte_%s ", name);
    const char *line = strstr(venue_fetch(venue, venue->http_port, "/metrics"), start.text);
    assert_non_null(line);
    return line ? strtod(line + strlen(start.text), NULL) : 0;
}

TEST(ticks_missed_while_the_server_was_stopped_are_late_but_not_overrun) {
    Venue *venue = venue_open(WORDS("--drain-seconds", "0"), NULL);
    venue_join(venue, "Ada", SKILL_IDLE, "");
    kill(venue->server.pid, SIGSTOP);
    clock_sleep_until(clock_now() + MICROS_PER_SECOND);
    kill(venue->server.pid, SIGCONT);
    VENUE_UNTIL(venue, metric(venue, "ticks_late_total") >= 50)
    assert_true(metric(venue, "ticks_overrun_total") < 25);
    assert_true(metric(venue, "peak_tick_cpu_seconds") > 0);
    venue_close(venue);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ticks_missed_while_the_server_was_stopped_are_late_but_not_overrun),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
