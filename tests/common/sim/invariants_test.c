/* The invariants hold under random commands on every level, and each notices the fault that it is for. */
#include "sim/world_input.h"
#include "support/drill.h"

#include <stdlib.h>
#include <string.h>

enum { TICKS = 2500 };

static Catalog catalog;
static World world;
static Invariants memory;
static Error broken;

static bool take(WorldInput input) {
    Deeds deeds;
    return !world_take_input(&world, input, &deeds) || world_check_input(&memory, &world, input, &deeds, &broken);
}

static void begin(const Content *content, uint64_t seed) {
    memory = (Invariants){0};
    world_init(&world, content, (Difficulty)(seed % DIFFICULTY_COUNT), seed);
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { world_seat(&world, seat); }
    world_start_run(&world);
}

/* Players lag, come and go. On a stage they start from a checkpoint, or they would never see its far end. */
static bool play_at_random(uint64_t seed, int ticks) {
    Random random = random_stream(seed, 1);
    Command held[PLAYERS_MAX] = {0};
    bool ok = true;
    for (int tick = 0; ok && tick < ticks; tick++) {
        ok = take((WorldInput){INPUT_ADVANCE});
        for (int seat = 0; ok && seat < PLAYERS_MAX; seat++) {
            if (random_chance(&random, 0.05F)) { held[seat] = (Command)(random_below(&random, 16) | HOLD_RIGHT); }
            if (random_chance(&random, 0.01F)) { held[seat] = (Command)random_bits(&random); }
            Tick lag = random_below(&random, PAST_TICKS);
            while (ok && world.seats[seat].taken && world.seats[seat].cursor < world.tick - lag) {
                Command press = random_chance(&random, 0.1F) ? (Command)random_bits(&random) : 0;
                ok = take((WorldInput){INPUT_COMMAND, seat, held[seat] | press});
            }
            if (random_chance(&random, 0.003F)) {
                ok = ok && take((WorldInput){INPUT_SEAT + random_below(&random, INPUT_KIND_COUNT - INPUT_SEAT), seat});
            }
        }
        if (world.run.state != RUN_FIGHTING && tick % 60 == 0) { world_start_run(&world); }
    }
    return ok;
}

static void resume_at(int checkpoint) {
    world.run.state = RUN_DEFEAT;
    world.run.saved.checkpoint = checkpoint;
    world_start_run(&world);
}

TEST(random_commands_break_nothing_on_any_level) {
    const char *wanted = getenv("INVARIANT_SEEDS");
    uint64_t seeds = wanted ? strtoull(wanted, NULL, 10) : 10;
    for (int index = 0; index < catalog.level_count; index++) {
        const Level *level = &catalog.levels[index]->level;
        if (strcmp(level->id.text, GAUNTLET_LEVEL) == 0) { continue; } /* Nobody fights there. */
        for (uint64_t seed = 0; seed < seeds; seed++) {
            begin(catalog.levels[index], seed);
            resume_at((int)(seed % (uint64_t)(level->checkpoint_count + 1)) - 1);
            if (!play_at_random(seed, TICKS)) {
                fail_msg("%s, seed %d, tick %d: %s", level->id.text, (int)seed, (int)world.tick, broken.text);
            }
        }
    }
}

static PlayerState *begin_drill(void) {
    begin(catalog_find(&catalog, "drill"), 1);
    for (int tick = 0; tick < 100; tick++) {
        assert_true(take((WorldInput){INPUT_ADVANCE}) && take((WorldInput){INPUT_COMMAND}));
    }
    return &world.seats[0].state;
}

static void assert_player_breaks(Deeds deeds, const char *finding) {
    assert_false(invariants_check_player(&memory, &world, 0, &deeds, &broken));
    assert_contains(broken.text, finding);
}

TEST(each_fault_of_a_player_is_noticed) {
    begin_drill()->position.y -= 1;
    assert_player_breaks((Deeds){0}, "player 1 is inside a wall");
    begin_drill()->position.x = 40;
    assert_player_breaks((Deeds){0}, "player 1's x is 40");
    begin_drill()->velocity.y = NAN;
    assert_player_breaks((Deeds){0}, "speed upward is nan");
    begin_drill()->health = 0;
    assert_player_breaks((Deeds){0}, "health is 0");
    begin_drill();
    assert_player_breaks((Deeds){2, {{DEED_PARRY, .hit = 7}, {DEED_HURT, .hit = 7}}}, "twice");
}

TEST(a_broken_enemy_and_a_run_that_cannot_end_are_noticed) {
    begin_drill();
    world.enemies[0].health = NAN;
    assert_false(invariants_check_world(&memory, &world, &broken));
    assert_contains(broken.text, "drill's health is nan");
    begin_drill();
    world.enemies[0].life = 0;
    assert_false(play_at_random(1, TICKS));
    assert_contains(broken.text, "the run cannot end");
}

TEST(each_way_for_a_run_to_be_stuck_is_named) {
    static const char *const CAUSES[] = {"no victory comes", "no defeat comes", "the gates are shut"};
    for (size_t way = 0; way < COUNT_OF(CAUSES); way++) {
        begin_drill()->health *= way != 1;
        for (int seat = 1; seat < PLAYERS_MAX; seat++) { world_unseat(&world, seat); }
        world.run.exited = way == 0;
        world.run.arena = way == 2 ? 0 : NO_ARENA;
        world.enemies[0].awake = way != 2;
        for (int tick = 0; tick < 9 * TICKS_PER_SECOND; tick++) {
            assert_true(invariants_check_world(&memory, &world, &broken));
        }
        for (int tick = 0; tick < TICKS_PER_SECOND; tick++) { invariants_check_world(&memory, &world, &broken); }
        assert_false(invariants_check_world(&memory, &world, &broken));
        assert_contains(broken.text, CAUSES[way]);
        world.run.state = RUN_DEFEAT;
        assert_true(invariants_check_world(&memory, &world, &broken));
    }
}

int main(void) {
    catalog = test_catalog(&(Drill){0});
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_commands_break_nothing_on_any_level),
        cmocka_unit_test(each_fault_of_a_player_is_noticed),
        cmocka_unit_test(a_broken_enemy_and_a_run_that_cannot_end_are_noticed),
        cmocka_unit_test(each_way_for_a_run_to_be_stuck_is_named),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    catalog_free(&catalog);
    return failed;
}
