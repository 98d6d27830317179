/* The game and the server are killed at random moments of a fight: what they had saved is still there and good. */
#include "core/random.h"
#include "platform/clock.h"
#include "qa/verify.h"
#include "support/drill.h"
#include "support/process.h"

#include <glob.h>
#include <signal.h>

enum { KILLS = 3, KILLED = 128 + SIGKILL };
static const Micros PATIENCE = 120 * MICROS_PER_SECOND;

/* How many of the folder's replays open. Each must verify, unless it is a client's that stops before its first command.
 */
static size_t count_good(const Path *folder, size_t *files) {
    glob_t found = {0};
    glob(path_format("%s/replays/*" REPLAY_EXTENSION, folder->text).text, 0, NULL, &found);
    size_t good = 0;
    for (size_t index = 0; index < found.gl_pathc; index++) {
        Error finding;
        Replay *replay = replay_open(found.gl_pathv[index], &finding);
        bool has_inputs = replay && (replay->header.seat == NO_SEAT || replay->has_own_part);
        if (has_inputs && replay_verify(replay, &finding) != VERIFIED) { fail_msg("%s", finding.text); }
        good += replay != NULL;
        replay_close(replay);
    }
    *files = found.gl_pathc;
    globfree(&found);
    return good;
}

static size_t await_more(const Path *folder, size_t before) {
    Micros began = clock_now();
    size_t good, files;
    while ((good = count_good(folder, &files)) <= before) {
        assert_true(clock_now() - began < PATIENCE);
        clock_sleep_until(clock_now() + 100 * MICROS_PER_MILLI);
    }
    return good;
}

static void kill_soon(Process *process, Random *random) {
    clock_sleep_until(clock_now() + random_below(random, 400) * MICROS_PER_MILLI);
    assert_int_equal(process_stop(process, SIGKILL), KILLED);
    process_free(process);
}

TEST(kills_cost_the_game_and_the_server_no_replay) {
    Path content = drill_folder((Drill){.health = 20}), data = scratch_folder(), home = scratch_folder();
    Path players = path_format("%s/riposte", home.text), variable = path_format("XDG_DATA_HOME=%s", home.text);
    Random random = random_stream(1, 0);
    size_t servers = 0, games = 0;
    for (int round = 0; round < KILLS; round++) {
        uint16_t port;
        Process server =
            process_start_server(WORDS("--content", content.text, "--data-dir", data.text, "--record", "all"), &port);
        Path address = path_format("127.0.0.1:%u", port);
        Process bots = process_start(WORDS("riposte-bot", "join", address.text, "--bots", "8", "--players", "2",
                                           "--level", "drill", "--seconds", "600", "--churn", "2"),
                                     NULL);
        Process game =
            process_start(WORDS("riposte", address.text, "--level", "forgemaster", "--autoplay", "--size", "320x240"),
                          WORDS("SDL_VIDEODRIVER=dummy", "SDL_AUDIODRIVER=dummy", variable.text));
        games = await_more(&players, games);
        kill_soon(&game, &random);
        servers = await_more(&data, servers);
        kill_soon(&server, &random);
        process_free(&bots);

        size_t files;
        assert_true(count_good(&players, &files) >= games);
        size_t good = count_good(&data, &files);
        assert_true(good >= servers && good == files);
        servers = good;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(kills_cost_the_game_and_the_server_no_replay)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
