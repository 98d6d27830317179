/* Linked with --wrap=step_player, so that it sees every step on both sides and can change the server's. */
#include "support/fight.h"

#include <string.h>

enum { GUESSES_KEPT = 128, SECONDS_PER_LEVEL = 100 };

typedef struct {
    Tick tick;
    PlayerState state;
} Guess;

static struct {
    const Local *local;
    Client *clients[PLAYERS_MAX];
    bool judges_on_arrival;
    Guess first_guesses[PLAYERS_MAX][GUESSES_KEPT];
    int64_t compared, differing;
} watch;

static bool is_a_screen(const Timeline *timeline) {
    for (int index = 0; index < PLAYERS_MAX && watch.clients[index]; index++) {
        const Frame *frame = client_frame(watch.clients[index]);
        if (frame && frame->timeline == timeline) { return true; }
    }
    return false;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
__typeof__(step_player) __real_step_player, __wrap_step_player;

void __wrap_step_player(PlayerState *player, Command command, const Content *content, const Timeline *timeline,
                        Tick tick, Deeds *out) {
    const World *world = watch.local ? local_world(watch.local) : NULL;
    bool is_server = world && timeline == &world->timeline;
    __real_step_player(player, command, content, timeline, is_server && watch.judges_on_arrival ? world->tick : tick,
                       out);
    Guess *guess = &watch.first_guesses[player->seat][tick % GUESSES_KEPT];
    if (is_server) {
        watch.compared++;
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the floats must agree bit for bit
        watch.differing += guess->tick != tick || memcmp(&guess->state, player, sizeof *player) != 0;
    } else if (guess->tick != tick && is_a_screen(timeline)) {
        *guess = (Guess){tick, *player};
    }
}
// NOLINTEND(bugprone-reserved-identifier)

/* The masher goes where the careful never would, and gives the others someone to revive. */
static Local *watch_level(const Catalog *catalog, Name level) {
    static const Skill SKILLS[PLAYERS_MAX] = {SKILL_EXPERT, SKILL_AVERAGE, SKILL_NOVICE, SKILL_MASHER};
    memset(&watch, 0, sizeof watch);
    Local *local = local_create(&(LocalConfig){catalog, level, DIFFICULTY_NORMAL, PLAYERS_MAX, 1});
    watch.local = local;
    for (int index = 0; index < PLAYERS_MAX; index++) {
        LocalPlayer player = {.bot = {SKILLS[index], .seed = (uint64_t)index}, .faults = lag_of(400), .audits = true};
        watch.clients[index] = local_add_player(local, &player);
    }
    return local;
}

static void stop_watching(Local *local) {
    memset(&watch, 0, sizeof watch);
    local_destroy(local);
}

TEST(not_one_tick_of_any_level_is_mispredicted_at_400_ms) {
    Catalog catalog = test_catalog(NULL);
    assert_true(catalog.level_count > 0);
    for (int index = 0; index < catalog.level_count; index++) {
        Local *local = watch_level(&catalog, catalog.levels[index]->level.id);
        for (int second = 0; second < SECONDS_PER_LEVEL; second++) {
            local_advance(local, MICROS_PER_SECOND);
            if (second < 5 || local_world(local)->run.state == RUN_FIGHTING) { continue; }
            for (int seat = 0; seat < PLAYERS_MAX; seat++) { client_start_run(watch.clients[seat]); }
        }
        print_message("%s: %lld ticks compared\n", catalog.levels[index]->level.id.text, (long long)watch.compared);
        assert_true(watch.compared > (SECONDS_PER_LEVEL - 5) * TICKS_PER_SECOND * PLAYERS_MAX);
        assert_int_equal(watch.differing, 0);
        for (int seat = 0; seat < PLAYERS_MAX; seat++) { assert_never_misled(&(Pilot){.client = watch.clients[seat]}); }
        stop_watching(local);
    }
    catalog_free(&catalog);
}

TEST(judging_on_arrival_makes_the_counters_rise) {
    Catalog catalog = test_catalog(NULL);
    Local *local = watch_level(&catalog, (Name){"forgemaster"});
    local_advance(local, 5 * MICROS_PER_SECOND);
    assert_int_equal(watch.differing, 0);
    watch.judges_on_arrival = true;
    local_advance(local, 40 * MICROS_PER_SECOND);
    const ClientStats *stats = client_stats(watch.clients[0]);
    assert_true(watch.differing > 0);
    assert_true(stats->ticks_mispredicted > 0);
    assert_true(stats->ticks_diverged > 0);
    assert_true(stats->corrections > 0);
    assert_true(stats->defences_overruled > 0);
    assert_true(stats->outcomes_mismatched > stats->hits_judged / 4);
    assert_true(stats->parries_won < stats->parries_tried / 2);
    stop_watching(local);
    catalog_free(&catalog);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(not_one_tick_of_any_level_is_mispredicted_at_400_ms),
        cmocka_unit_test(judging_on_arrival_makes_the_counters_rise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
