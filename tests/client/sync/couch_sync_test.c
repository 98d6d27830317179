/* Players at one screen over a bad network: one shown clock, and stragglers brought along by the server. */
#include "support/test.h"

#include "local/local.h"
#include "qa/verify.h"
#include "sim/stragglers.h"
#include "support/idle.h"

static const Faults BAD = {.round_trip = 150 * MICROS_PER_MILLI, .jitter = 20 * MICROS_PER_MILLI, .loss = 0.03F};

static Catalog catalog;
static Local *local;
static Bot *bot;
static SharedClock shared;
static Client *runner, *idler, *stranger;

static Bytes recorded; /* The server's replay. */

static void *begin_replay(void *context, bool *wants_replay) {
    *wants_replay = true;
    return context;
}

static void write_replay(void *context, const uint8_t *bytes, size_t size) {
    Bytes *replay = context;
    replay->data = reallocate(replay->data, replay->size + size, 1);
    memcpy(replay->data + replay->size, bytes, size);
    replay->size += size;
}

static void end_replay(void *context, const RunRecord *record) { (void)context, (void)record; }

/* The runner is a bot, and the idler's companion or the other way round. */
static void start(const char *level, bool runner_is_first) {
    LocalConfig config = {.catalog = &catalog, .difficulty = DIFFICULTY_STORY, .party = 3, .seed = 1};
    config.level = catalog_find(&catalog, level)->level.id;
    config.runs = (RunSink){&recorded, begin_replay, write_replay, end_replay};
    local = local_create(&config);
    bot = bot_create((BotConfig){.skill = SKILL_EXPERT, .seed = 1});
    shared = (SharedClock){0};
    LocalPlayer runs = {"Runner", .controls = bot_controls(bot), .faults = BAD, .shared_clock = &shared,
                        .is_companion = !runner_is_first};
    LocalPlayer idles = {"Idler", .controls = IDLE_CONTROLS, .faults = BAD, .shared_clock = &shared,
                         .is_companion = runner_is_first};
    if (runner_is_first) { runner = local_add_player(local, &runs); }
    idler = local_add_player(local, &idles);
    if (!runner_is_first) { runner = local_add_player(local, &runs); }
    stranger = local_add_player(local, &(LocalPlayer){"Stranger", .controls = IDLE_CONTROLS});
    while (!local_world(local) || local_world(local)->run.state != RUN_FIGHTING) { local_advance(local, micros_of(1)); }
    local_advance(local, MICROS_PER_SECOND);
}

/* And runs its replay again. */
static void stop(void) {
    local_destroy(local);
    bot_destroy(bot);
    Error finding;
    Replay *replay = replay_parse(recorded, "couch", &finding);
    assert_non_null(replay);
    assert_int_equal(replay_verify(replay, &finding), VERIFIED);
    replay_close(replay);
    recorded = (Bytes){0};
}

static Vec place_of(const Client *client) { return client_frame(client)->own->position; }

TEST(whoever_is_behind_is_brought_along_with_no_correction_and_a_stranger_is_not) {
    for (int round = 0; round < 2; round++) {
        start("stage-1", round);
        Vec idler_began = place_of(idler), stranger_began = place_of(stranger);
        for (int tick = 0; place_of(idler).x == idler_began.x; tick++) {
            assert_true(tick < 20 * TICKS_PER_SECOND);
            local_advance(local, 7 * MICROS_PER_MILLI);
            assert_int_equal(client_frame(idler)->tick, client_frame(runner)->tick);
            assert_true(client_frame(idler)->behind == client_frame(runner)->behind);
        }
        assert_true(place_of(idler).x >= idler_began.x + SHARED_SPAN_X / 2);
        assert_true(place_of(runner).x - place_of(idler).x < SHARED_SPAN_X / 2);
        local_advance(local, MICROS_PER_SECOND);
        assert_true(place_of(stranger).x == stranger_began.x);
        assert_int_equal(client_stats(idler)->ticks_mispredicted + client_stats(runner)->ticks_mispredicted, 0);
        stop();
    }
}

TEST(one_stalled_link_holds_nobody_back_and_returns_to_the_same_clock) {
    for (int round = 0; round < 2; round++) {
        start("forgemaster", round);
        Tick before = client_frame(runner)->tick;
        local_set_faults(local, idler, (Faults){.loss = 1});
        local_advance(local, 3 * MICROS_PER_SECOND);
        assert_true(client_frame(idler)->link.frozen);
        assert_in_range(client_frame(runner)->tick - before, 3 * TICKS_PER_SECOND - 3, 3 * TICKS_PER_SECOND + 3);
        local_set_faults(local, idler, BAD);
        local_advance(local, 2 * MICROS_PER_SECOND);
        assert_int_equal(client_frame(idler)->tick, client_frame(runner)->tick);
        assert_true(client_frame(idler)->behind == client_frame(runner)->behind);
        stop();
    }
}

static int load(void **state) {
    (void)state;
    Path built_in = path_of_built_in_content();
    return !catalog_load(&catalog, (ContentFolders){built_in.text}, &(Error){0});
}

static int unload(void **state) {
    (void)state;
    catalog_free(&catalog);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whoever_is_behind_is_brought_along_with_no_correction_and_a_stranger_is_not),
        cmocka_unit_test(one_stalled_link_holds_nobody_back_and_returns_to_the_same_clock),
    };
    return cmocka_run_group_tests(tests, load, unload);
}
