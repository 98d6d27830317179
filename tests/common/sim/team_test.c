/* Team play: what is always on, and each building block, on a boss that does only what it is told to. */
#include "common/sim/forcing.h"
#include "local/local.h"
#include "sim/movers.h"
#include "sim/setting.h"
#include "sim/team.h"
#include "sim/world_input.h"

#define EVERY_BLOCK TESTS_DIR "/common/sim/every_block"
enum { PHASE_HALVES = 1, PHASE_CONDITIONS = 2, PHASE_EVERYTHING = 3 };

static Arena *open_level(const char *folder, const char *level, int players, Difficulty difficulty, uint64_t seed) {
    Arena *arena = allocate(1, sizeof *arena);
    Error error;
    arena->content = content_load((ContentFolders){TESTS_DIR "/..", {folder}}, level, &error);
    if (!arena->content) { fail_msg("%s", error.text); }
    arena->rules = &arena->content->player;
    world_init(&arena->world, arena->content, difficulty, seed);
    for (int seat = 0; seat < players; seat++) { world_seat(&arena->world, seat); }
    world_start_run(&arena->world);
    pass(arena, 80);
    return arena;
}
static Arena *party_of(int players) { return open_level(EVERY_BLOCK, "every_block", players, DIFFICULTY_NORMAL, 1); }

/* Each button with a chance of one in four. */
static Command sparse_command(Random *random) {
    uint32_t half = random_bits(random);
    return half & random_bits(random) & COMMAND_BITS;
}

TEST(standing_and_beam_checks_come_out_the_same_at_any_lag) {
    static const struct {
        const char *action;
        float x[PLAYERS_MAX];
        bool won;
    } CASES[] = {{"gather", {16, 16, 16, 16}, true},  {"gather", {16, 16, 16, 12}, false},
                 {"spread", {16, 20, 28, 32}, true},  {"spread", {16, 16, 28, 32}, false},
                 {"balance", {16, 32, 16, 32}, true}, {"balance", {16, 16, 16, 32}, false},
                 {"join", {16, 32, 16, 32}, true},    {"join", {16, 18, 16, 18}, false}};
    for (size_t index = 0; index < 2 * COUNT_OF(CASES); index++) {
        Arena *arena = party_of(PLAYERS_MAX);
        arena->lag[1] = arena->lag[3] = (int)(index % 2) * CHECK_PAST_TICKS;
        for (int seat = 0; seat < PLAYERS_MAX; seat++) { put(arena, seat, CASES[index / 2].x[seat]); }
        assert_int_equal(is_won(arena, force(arena, CASES[index / 2].action)), CASES[index / 2].won);
        assert_int_equal(arena->world.run.result.checks_tried, 1);
        arena_destroy(arena);
    }
}

TEST(a_player_who_is_a_second_behind_does_not_hold_up_a_verdict) {
    static const char *const ACTIONS[] = {"gather", "join"};
    for (size_t index = 0; index < COUNT_OF(ACTIONS); index++) {
        Arena *arena = party_of(2);
        put(arena, 0, 16);
        put(arena, 1, index ? 32 : 16);
        Record action = force(arena, ACTIONS[index]);
        arena->lag[1] = PAST_TICKS;
        while (arena->world.tick < action.until) {
            assert_in_range(arena->world.tick - world_oldest_cursor(&arena->world), CHECK_PAST_TICKS, PAST_TICKS);
            while (arena_cursor(arena, 1) < world_oldest_cursor(&arena->world)) {
                world_run_command(&arena->world, 1, 0, &(Deeds){0});
            }
            pass(arena, 1);
        }
        assert_true(is_won(arena, action));
        arena_destroy(arena);
    }
}

TEST(parry_checks_count_players_or_hits) {
    for (int seats = 1; seats <= 3; seats += 2) {
        Arena *arena = party_of(2);
        put(arena, 1, 32);
        for (int each = 0; each < 2; each++) {
            Record action = force(arena, each ? "ends" : "as_one");
            parry_at(arena, action.from + 60, seats);
            assert_int_equal(is_won(arena, action), seats == 3);
        }
        arena_destroy(arena);
    }
}

TEST(a_join_during_a_check_does_not_raise_its_need_and_a_drop_lowers_it) {
    Arena *arena = party_of(2);
    put(arena, 1, 30);
    Record action = force(arena, "gather");
    world_seat(&arena->world, 2);
    world_set_absent(&arena->world, 1, true);
    pass(arena, 40);
    put(arena, 2, 30);
    assert_true(is_won(arena, action));
    assert_near(partner(arena)->health, partner(arena)->enemy->health - 100);
    arena_destroy(arena);
}

TEST(an_idle_player_is_not_counted) {
    Arena *arena = party_of(2);
    put(arena, 1, 30);
    Record gather = force(arena, "gather");
    assert_false(is_won(arena, gather));
    arena_run(arena, 0, HOLD_DOWN, arena->rules->team.idle_ticks);
    set(arena, (WorldInput){INPUT_FORCE_ACTION, .index = gather.enemy.index});
    arena_run(arena, 0, HOLD_DOWN, 136);
    assert_true(is_doing(arena, "won"));
    arena_destroy(arena);
}

TEST(two_checks_at_once_have_their_own_verdicts) {
    Arena *arena = party_of(1);
    put(arena, 0, 12);
    force(arena, "split");
    Record action = force(arena, "gather");
    CheckViews checks;
    checks_at(arena->content, &arena->world.timeline, arena->world.tick, &checks);
    assert_int_equal(checks.count, 2);
    assert_false(is_won(arena, action));
    assert_true(arena->world.run.result.checks_tried == 2 && arena->world.run.result.checks_won == 1);
    arena_destroy(arena);
}

static int catch_one(Arena *arena, Record *action) {
    *action = force(arena, "seize");
    until(arena, action->from + 90);
    int held = action->enemy.target_seat;
    assert_true(arena_player(arena, held)->move == MOVE_HELD && hurts(arena, 1 - held) == 0);
    assert_near(arena_player(arena, held)->position.y, ARENA_FLOOR + 3);
    return held;
}

TEST(a_held_player_parries_free_or_is_cut_free) {
    Arena *arena = party_of(2);
    Record action;
    int held = catch_one(arena, &action);
    parry_at(arena, action.from + 100, 1 << held);
    assert_int_equal(arena_player(arena, held)->move, MOVE_HELD);
    parry_at(arena, action.from + 140, 1 << held);
    assert_true(arena_player(arena, held)->move == MOVE_FREE && !is_won(arena, action));
    arena_destroy(arena);

    arena = party_of(2);
    held = catch_one(arena, &action);
    put(arena, 1 - held, HOME - 3);
    arena_run(arena, 1 - held, PRESS_SLASH, 40);
    assert_true(arena_player(arena, held)->move == MOVE_FREE && is_doing(arena, "won"));
    assert_int_equal(arena_last_record(arena, RECORD_PARTS)->parts.lost[0], PROGRESS_STEPS);
    arena_destroy(arena);
}

TEST(a_held_player_who_drops_comes_back_free) {
    Arena *arena = party_of(2);
    Record action;
    int held = catch_one(arena, &action);
    world_set_absent(&arena->world, held, true);
    pass(arena, 30);
    world_set_absent(&arena->world, held, false);
    assert_false(is_won(arena, action));
    assert_true(arena_player(arena, held)->move == MOVE_FREE && arena_player(arena, held)->grounded);
    arena_destroy(arena);
}

TEST(marks_burst_where_they_locked_and_that_of_a_player_who_drops_does_not) {
    Arena *arena = party_of(3);
    arena->lag[0] = CHECK_PAST_TICKS;
    Record action = force(arena, "mark");
    put(arena, 0, 12);
    world_unseat(&arena->world, 2);
    until(arena, action.from + 70);
    put(arena, 1, 30);
    until(arena, action.until + 90);
    assert_int_equal(arena_last(arena, 0, DEED_HURT).tick, action.until + 30);
    assert_int_equal(hurts(arena, 1), 0);
    arena_destroy(arena);
}

static void deflect(Arena *arena, int seat) {
    for (int tick = 0, before = arena_count(arena, seat, DEED_DEFLECT);
         arena_count(arena, seat, DEED_DEFLECT) == before; tick++) {
        assert_true(tick < 200);
        Threats threats;
        threats_at(arena->content, &arena->world.timeline, arena->world.tick + 2,
                   body_box(arena_player(arena, seat)->position, arena->rules->size), &threats);
        arena_run(arena, seat, threats.count ? PRESS_GUARD : HOLD_DOWN, 1);
    }
}

TEST(a_rally_goes_home_alone_in_a_pair_and_when_its_receiver_falls) {
    for (int way = 0; way < 3; way++) {
        Arena *arena = party_of(way == 0 ? 1 : 2);
        put(arena, 1, 34);
        int first = force(arena, "serve").enemy.target_seat;
        int second = way == 1 ? 1 - first : first;
        deflect(arena, first);
        const Record *fall = arena_last_record(arena, RECORD_REMOTE);
        assert_true(fall->enemy.target_seat == (way == 0 ? first : 1 - first) && fall->enemy.extra_damage == 25);
        put(arena, second, vec_of(fall->enemy.aim).x);
        if (way == 2) { strike_down(arena, 1 - first); }
        deflect(arena, second);
        assert_near(partner(arena)->health, partner(arena)->enemy->health - 100);
        arena_destroy(arena);
    }
}

TEST(moving_hits_and_remotes_reach_a_place_when_they_should) {
    static const struct {
        const char *action;
        int earliest, latest;
    } CASES[] = {{"sweep", 115, 120}, {"wave", 80, 85}, {"roll", 83, 87}, {"volley", 30, 30}, {"hunt", 90, 110}};
    for (size_t index = 0; index < COUNT_OF(CASES); index++) {
        Arena *arena = party_of(1);
        Tick from = force(arena, CASES[index].action).from;
        assert_in_range(arena_run_until(arena, 0, 0, DEED_HURT).tick - from, CASES[index].earliest,
                        CASES[index].latest);
        arena_destroy(arena);
    }
}

TEST(a_parry_opens_the_far_side_to_a_teammate) {
    Arena *arena = party_of(2);
    put(arena, 0, HOME - 2);
    put(arena, 1, HOME + 2);
    parry_at(arena, force(arena, "as_one").from + 60, 1);
    double posture = partner(arena)->posture;
    pass(arena, 20);
    slash(arena, 0);
    assert_near(partner(arena)->posture, posture);
    slash(arena, 1);
    assert_near(partner(arena)->posture, posture + arena->rules->team.opening_posture / 1.9);
    arena_destroy(arena);
}

TEST(twins_share_their_bars_and_each_is_open_to_one_half) {
    Arena *arena = party_of(2);
    set(arena, (WorldInput){INPUT_SET_PHASE, .value = PHASE_HALVES});
    force(arena, "split");
    pass(arena, 2);
    double health = partner(arena)->health;
    for (int seat = 0; seat < 2; seat++) {
        put(arena, seat, HOME - 8);
        arena_run(arena, seat, PRESS_SLASH, 1);
    }
    pass(arena, 20);
    assert_true(arena_count(arena, 0, DEED_GLANCE) == 1 && arena_count(arena, 1, DEED_STRIKE) == 1);
    assert_near(partner(arena)->health, health - arena->rules->slashes[0].damage / 1.9);
    set(arena, (WorldInput){INPUT_SET_POSTURE, .share = 1});
    assert_int_equal(arena_count_records(arena, RECORD_STUN), 2);
    arena_destroy(arena);
}

TEST(choices_follow_the_difficulty_and_how_the_party_stands) {
    static const char *const CHOSEN[] = {"idle", "won", "lost"};
    for (int way = 0; way < 3; way++) {
        Arena *arena = open_level(EVERY_BLOCK, "every_block", 2, way == 1 ? DIFFICULTY_BRUTAL : DIFFICULTY_NORMAL, 1);
        put(arena, 1, way == 2 ? 30 : 17);
        set(arena, (WorldInput){INPUT_SET_PHASE, .value = PHASE_CONDITIONS});
        pass(arena, 2);
        assert_true(is_doing(arena, CHOSEN[way]));
        arena_destroy(arena);
    }
}

TEST(changes_move_and_remove_ground_add_hazards_and_split_gravity) {
    Arena *arena = party_of(2);
    arena_player(arena, 0)->position = vec(38, 9);
    arena_player(arena, 0)->grounded = false;
    put(arena, 1, 46);
    Tick from = force(arena, "flood").from;
    assert_int_equal(arena_run_until(arena, 1, 0, DEED_HURT).tick, from + 30);
    put(arena, 1, 30);
    pass(arena, 70);
    assert_near(arena_player(arena, 0)->position.y, 12);
    assert_near(light_at(arena->content, &arena->world.timeline, arena->world.tick), 0.25);
    force(arena, "sink");
    pass(arena, 90);
    assert_true(arena_player(arena, 0)->position.y < 5 && arena_player(arena, 0)->position.x > 39);
    force(arena, "part");
    pass(arena, 40);
    assert_true(!arena_player(arena, 0)->inverted && arena_player(arena, 1)->inverted);
    arena_destroy(arena);
}

TEST(plates_need_two_at_once_or_one_who_runs) {
    for (int way = 0; way < 3; way++) {
        Arena *arena = party_of(way == 0 ? 1 : 2);
        put(arena, 0, 1.5F);
        pass(arena, 5);
        if (way < 2) { put(arena, 0, 5); }
        pass(arena, 60);
        put(arena, way == 2, 8.5F);
        pass(arena, SETTING_WARNING_TICKS + 5);
        assert_int_equal(mover_bears(mover_state(&arena->content->level, &arena->world.timeline, 1, arena->world.tick)),
                         way != 1);
        arena_destroy(arena);
    }
}

TEST(with_no_revives_left_a_won_check_raises_the_fallen_or_the_countdown_is_defeat) {
    for (int wins = 0; wins < 2; wins++) {
        Arena *arena = party_of(2);
        for (int fall = 0; fall <= arena->rules->team.revives; fall++) {
            arena_run(arena, 1, HOLD_DOWN, 1);
            strike_down(arena, 1);
            put(arena, 0, arena_player(arena, 1)->position.x);
            arena_run(arena, 0, HOLD_GUARD, 230);
            assert_int_equal(arena_count(arena, 1, DEED_RISE), MIN(fall + 1, arena->rules->team.revives));
            arena->world.seats[1].quiet_ticks = 0;
        }
        assert_int_equal(arena->world.run.result.tallies[1].downed_by, CAUSE_PIT);
        Tick ends = arena_last_record(arena, RECORD_COUNTDOWN)->until;
        put(arena, 0, 16);
        if (wins) { force(arena, "gather"); }
        until(arena, ends - 1);
        assert_int_equal(arena->world.run.state, RUN_FIGHTING);
        pass(arena, 2);
        assert_int_equal(arena->world.run.state, wins ? RUN_FIGHTING : RUN_DEFEAT);
        assert_int_equal(arena_player(arena, 1)->move, wins ? MOVE_FREE : MOVE_DOWNED);
        arena_destroy(arena);
    }
}

TEST(a_missed_parry_is_told_as_early_or_late) {
    for (int by = -16; by <= 4; by += 20) {
        Arena *arena = party_of(1);
        parry_at(arena, force(arena, "as_one").from + 61 + by, 1);
        pass(arena, 30);
        assert_int_equal(arena_last(arena, 0, DEED_MISTIMED).deed.amount, by < 0 ? -5 : 4);
        arena_destroy(arena);
    }
}

TEST(practice_begins_at_its_phase_untimed_and_an_easier_difficulty_is_counted) {
    Arena *arena = party_of(1);
    strike_down(arena, 0);
    pass(arena, 2);
    set(arena, (WorldInput){INPUT_PRACTISE, .value = PHASE_CONDITIONS});
    pass(arena, 40);
    set(arena, (WorldInput){INPUT_DIFFICULTY, .value = DIFFICULTY_STORY});
    pass(arena, 40);
    const RunResult *result = &arena->world.run.result;
    assert_near(partner(arena)->health, 0.8 * partner(arena)->enemy->health);
    assert_string_equal(scenery_at(arena->content, &arena->world.timeline, arena->world.tick)->text, "deep");
    assert_true(credit_party(result->credit) == 0 && run_difficulty(result, DIFFICULTY_NORMAL) == DIFFICULTY_STORY);
    assert_int_equal(arena_player(arena, 0)->difficulty, DIFFICULTY_STORY);
    arena_destroy(arena);
}

TEST(the_manuals_boss_has_a_hold_a_gather_and_a_part) {
    Arena *arena = open_level(TESTS_DIR "/../examples/gaoler", "gaoler", 1, DIFFICULTY_NORMAL, 1);
    force(arena, "seize");
    arena_run_until(arena, 0, HOLD_DOWN, DEED_CAUGHT);
    until(arena, force(arena, "toll").until);
    assert_true(arena->world.run.result.checks_won == 1 && partner(arena)->enemy->parts[0].health > 0);
    arena_destroy(arena);
}

TEST(random_play_with_every_block_keeps_the_invariants_and_makes_valid_records) {
    bool deeds_seen[DEED_KIND_COUNT] = {0};
    for (uint64_t seed = 0; seed < 4; seed++) {
        Arena *arena = open_level(EVERY_BLOCK, "every_block", PLAYERS_MAX, DIFFICULTY_STORY, seed);
        World *world = &arena->world;
        Random random = random_stream(seed, 1);
        Invariants memory = {0};
        for (int step = 0; step < 60000; step++) {
            if (world->run.state != RUN_FIGHTING) { world_start_run(world); }
            if (partner(arena)->phase == 0) {
                world_take_input(world, (WorldInput){INPUT_SET_PHASE, .value = PHASE_EVERYTHING}, NULL);
            }
            int seat = (int)random_below(&random, PLAYERS_MAX);
            WorldInput input = {INPUT_COMMAND, seat, sparse_command(&random)};
            bool may_advance = step % 5 == 0;
            for (int other = 0; other < PLAYERS_MAX; other++) {
                may_advance &=
                    !world->seats[other].taken || world->tick - arena_cursor(arena, other) <= CHECK_PAST_TICKS;
            }
            if (may_advance) { input.kind = INPUT_ADVANCE; }
            if (random_below(&random, 600) == 0) { input.kind = INPUT_SEAT + random_below(&random, 4); }
            Deeds deeds;
            deeds.count = 0;
            Error broken;
            int64_t told = world->journal.count;
            if (world_take_input(world, input, &deeds) && !world_check_input(&memory, world, input, &deeds, &broken)) {
                fail_msg("%s", broken.text);
            }
            for (int index = 0; index < deeds.count; index++) { deeds_seen[deeds.items[index].kind] = true; }
            for (; told < world->journal.count; told++) {
                const Change *change = &world->journal.changes[told % JOURNAL_CAPACITY];
                assert_true(record_is_valid(&change->record, arena->content));
                assert_true((change->ends ? change->record.until : change->record.from) >= change->made);
            }
        }
        assert_true(world->run.result.checks_tried > 0);
        arena_destroy(arena);
    }
    /* A flank and an escape take more skill than chance has, and have tests of their own. So do the deeds of
     * other fighters and of boons. */
    for (int kind = DEED_STAND; kind < DEED_SKILL; kind++) {
        if (!deeds_seen[kind] && kind != DEED_FLANK && kind != DEED_ESCAPE) { fail_msg("no deed of kind %d", kind); }
    }
}

static Command mash(void *context, const Frame *frame, Micros due) {
    (void)frame;
    (void)due;
    return sparse_command(context);
}

TEST(no_block_mispredicts_a_tick_at_400_ms) {
    Catalog catalog = {0};
    Error error;
    assert_true(catalog_load(&catalog, (ContentFolders){TESTS_DIR "/..", {EVERY_BLOCK}}, &error));
    Local *local = local_create(&(LocalConfig){&catalog, {"every_block"}, DIFFICULTY_STORY, .seed = 1});
    Random random = random_stream(1, 1);
    Client *clients[3];
    for (size_t seat = 0; seat < COUNT_OF(clients); seat++) {
        clients[seat] = local_add_player(
            local, &(LocalPlayer){.controls = {mash, &random}, .faults.round_trip = 400 * MICROS_PER_MILLI});
    }
    const World *world = NULL;
    for (int tick = 0; tick < 120 * TICKS_PER_SECOND; tick++) {
        local_advance(local, micros_of(tick + 1) - micros_of(tick));
        world = local_world(local);
        if (tick == 5 * TICKS_PER_SECOND) { client_practise(clients[0], PHASE_EVERYTHING); }
    }
    assert_true(world->run.result.checks_tried > 5);
    for (size_t seat = 0; seat < COUNT_OF(clients); seat++) {
        assert_int_equal(client_status(clients[seat])->state, CLIENT_PLAYING);
        assert_int_equal(client_stats(clients[seat])->ticks_mispredicted, 0);
    }
    local_destroy(local);
    catalog_free(&catalog);
}

TEST(a_second_rally_counts_its_passes_afresh) {
    Arena *arena = party_of(1);
    put(arena, 0, 16);
    for (int rally = 0; rally < 2; rally++) {
        Record serve = force(arena, "serve");
        parry_at(arena, serve.from + 87, 1);
        pass(arena, 5);
        assert_int_equal(arena_count(arena, 0, DEED_DEFLECT), rally + 1);
        assert_int_equal(arena_last_record(arena, RECORD_FEAT)->feat.kind, FEAT_RALLY_PASS);
        pass(arena, 300);
    }
    arena_destroy(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(standing_and_beam_checks_come_out_the_same_at_any_lag),
        cmocka_unit_test(a_player_who_is_a_second_behind_does_not_hold_up_a_verdict),
        cmocka_unit_test(parry_checks_count_players_or_hits),
        cmocka_unit_test(a_join_during_a_check_does_not_raise_its_need_and_a_drop_lowers_it),
        cmocka_unit_test(an_idle_player_is_not_counted),
        cmocka_unit_test(two_checks_at_once_have_their_own_verdicts),
        cmocka_unit_test(a_held_player_parries_free_or_is_cut_free),
        cmocka_unit_test(a_held_player_who_drops_comes_back_free),
        cmocka_unit_test(marks_burst_where_they_locked_and_that_of_a_player_who_drops_does_not),
        cmocka_unit_test(a_rally_goes_home_alone_in_a_pair_and_when_its_receiver_falls),
        cmocka_unit_test(moving_hits_and_remotes_reach_a_place_when_they_should),
        cmocka_unit_test(a_parry_opens_the_far_side_to_a_teammate),
        cmocka_unit_test(twins_share_their_bars_and_each_is_open_to_one_half),
        cmocka_unit_test(choices_follow_the_difficulty_and_how_the_party_stands),
        cmocka_unit_test(changes_move_and_remove_ground_add_hazards_and_split_gravity),
        cmocka_unit_test(plates_need_two_at_once_or_one_who_runs),
        cmocka_unit_test(with_no_revives_left_a_won_check_raises_the_fallen_or_the_countdown_is_defeat),
        cmocka_unit_test(a_missed_parry_is_told_as_early_or_late),
        cmocka_unit_test(practice_begins_at_its_phase_untimed_and_an_easier_difficulty_is_counted),
        cmocka_unit_test(the_manuals_boss_has_a_hold_a_gather_and_a_part),
        cmocka_unit_test(random_play_with_every_block_keeps_the_invariants_and_makes_valid_records),
        cmocka_unit_test(no_block_mispredicts_a_tick_at_400_ms),
        cmocka_unit_test(a_second_rally_counts_its_passes_afresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
