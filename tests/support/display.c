#include "support/display.h"

#include "platform/clock.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

static const Micros PATIENCE = 120 * MICROS_PER_SECOND;

static Process server;

static void wait_a_little(Process *process, Micros deadline, const char *wanted) {
    if (process_has_ended(process) || clock_now() > deadline) {
        fail_msg("waited in vain for %s:\n%s", wanted, process_stderr(process));
    }
    clock_sleep_until(clock_now() + 50 * MICROS_PER_MILLI);
}

void display_start(const char *size) {
    Path screen = path_format("%sx24", size);
    server = process_start(
        WORDS("Xvfb", "-displayfd", "1", "-screen", "0", screen.text, "-nolisten", "tcp", "-noreset"), NULL);
    Micros deadline = clock_now() + PATIENCE;
    while (!strchr(process_stdout(&server), '\n')) { wait_a_little(&server, deadline, "Xvfb"); }
    setenv("DISPLAY", path_format(":%ld", strtol(process_stdout(&server), NULL, 10)).text, 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    /* SDL would try to start a session bus for the new display, and libdbus leaks as it does. */
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
}

void display_stop(void) {
    process_stop(&server, SIGTERM);
    process_free(&server);
}

int display_xdotool(const char *const *words) {
    Process tool = process_start(words, NULL);
    int status = process_wait(&tool, 60);
    process_free(&tool);
    return status;
}

bool display_has_title(const Process *game, const char *pattern) {
    Path id = path_format("%d", game->pid);
    return display_xdotool(WORDS("xdotool", "search", "--all", "--onlyvisible", "--pid", id.text, "--name", pattern,
                                 "windowfocus")) == 0;
}

void display_await_title(Process *game, const char *pattern) {
    Micros deadline = clock_now() + PATIENCE;
    while (!display_has_title(game, pattern)) { wait_a_little(game, deadline, pattern); }
}
