/* A Gauntlet on the real server, with players who come, go and dawdle. */
#include "content/board_hash.h"
#include "protocol/gauntlet_score.h"
#include "qa/verify.h"
#include "sim/perks.h"
#include "support/gauntlet_bench.h"

#include <string.h>

static GauntletBench *gauntlet;
#define UNTIL(condition) GAUNTLET_UNTIL(gauntlet, condition)

static const GauntletSetup SEEDED = {.has_seed = true, .seed = 7};

static int open_bench(void **state) { return (void)state, gauntlet = gauntlet_bench_open((GauntletSaves){0}), 0; }
static int close_bench(void **state) { return (void)state, gauntlet_bench_close(), 0; }

static const GauntletRules *rules(void) { return &gauntlet->bench->catalog.gauntlet; }
static Visitor *join(uint8_t copy) { return gauntlet_bench_join(copy, (ClientConfig){0}); }
static Visitor *open_room(GauntletSetup setup) { return gauntlet_bench_join(1, (ClientConfig){.gauntlet = setup}); }
static const Frame *frame_of(const Visitor *visitor) { return client_frame(visitor->client); }
static const Seat *seat_of(const Visitor *visitor) { return &gauntlet_bench_world()->seats[frame_of(visitor)->seat]; }
static int full_health(void) { return gauntlet_bench_world()->content->player.health; }

static Visitor *start(Visitor *leader) {
    client_start_run(leader->client);
    gauntlet_bench_await_fight(leader);
    return leader;
}

static void win_and_go_on(const Visitor *visitor, int fights) {
    for (; fights > 0; fights--) {
        gauntlet_bench_win_fight(visitor);
        gauntlet_bench_pick_and_go_on(visitor);
    }
}

static GauntletSetup with_handicaps(const char *ids) {
    GauntletSetup setup = SEEDED;
    assert_true(handicaps_named(rules(), ids, &setup.handicaps, &(Error){0}));
    return setup;
}

static GauntletScore last_score(void) {
    assert_true(gauntlet->record_count > 0);
    return gauntlet_score_unpack(gauntlet->records[gauntlet->record_count - 1].reached);
}

static void assert_replay_verifies(int fights) {
    Error finding;
    Bytes copy = {memcpy(allocate(gauntlet->replay.size, 1), gauntlet->replay.data, gauntlet->replay.size),
                  gauntlet->replay.size};
    Replay *replay = replay_parse(copy, "the run", &finding);
    if (!replay || replay_verify(replay, &finding) != VERIFIED) { fail_msg("%s", finding.text); }
    for (const Replay *part = replay; part; part = part->next) { fights -= part->is_whole; }
    assert_int_equal(fights, 0);
    replay_close(replay);
}

TEST(a_whole_run_follows_its_seed_gives_a_boon_a_fight_and_is_recorded_once) {
    Visitor *ada = start(open_room(SEEDED));
    GauntletOrder order = gauntlet_draw_order(rules(), 0, SEEDED.seed);
    for (int place = 0; place < order.fights; place++) {
        assert_string_equal(frame_of(ada)->content->level.id.text, order.levels[place].text);
        assert_int_equal(count_boons(seat_of(ada)->state.loadout.boons), place);
        assert_int_equal(gauntlet->record_count, 0);
        gauntlet_bench_win_fight(ada);
        for (int slot = 0; slot < own_seat(ada).offer_count; slot++) {
            assert_false(frame_of(ada)->content->kits->boons[own_seat(ada).offer[slot]].needs_teammates);
        }
        if (place + 1 < order.fights) { gauntlet_bench_pick_and_go_on(ada); }
    }
    assert_int_equal(news_of(ada).outcome, GAUNTLET_WON);
    assert_int_equal(gauntlet->record_count, 1);
    const RunRecord *record = gauntlet->records;
    assert_true(record->won && record->counts && last_score().won);
    assert_int_equal(record->millis, news_of(ada).millis);
    assert_string_equal(catalog_find_board(&gauntlet->bench->catalog, record->board)->level.id.text, GAUNTLET_LEVEL);
    assert_int_equal(client_stats(ada->client)->ticks_mispredicted, 0);
    assert_replay_verifies(order.fights);
}

TEST(wounds_carry_over_less_the_healing) {
    Visitor *ada = start(open_room(SEEDED));
    int healing = full_health() * rules()->arenas.healing / 100;
    UNTIL(seat_of(ada)->state.health < full_health() - healing);
    gauntlet_bench_win_fight(ada);
    int left = seat_of(ada)->state.health;
    gauntlet_bench_pick_and_go_on(ada);
    assert_int_equal(seat_of(ada)->state.health, left + healing);
}

TEST(falling_just_before_a_victory_heals_nobody) {
    Visitor *ada = open_room(SEEDED), *bo = join(2);
    start(ada);
    UNTIL(seat_of(ada)->state.health == 0 || seat_of(bo)->state.health == 0);
    const Visitor *fallen = seat_of(ada)->state.health == 0 ? ada : bo;
    gauntlet_bench_win_fight(ada);
    gauntlet_bench_pick_and_go_on(ada);
    assert_int_equal(seat_of(fallen)->state.health, 1 + full_health() * rules()->arenas.healing / 100);
}

TEST(one_defeat_ends_the_run_and_a_retry_begins_a_new_one) {
    Visitor *ada = start(open_room(SEEDED));
    win_and_go_on(ada, 1);
    client_start_run(ada->client);
    client_practise(ada->client, 1);
    UNTIL(news_of(ada).stage != GAUNTLET_FIGHT);
    assert_int_equal(news_of(ada).outcome, GAUNTLET_LOST);
    assert_true(gauntlet->records[0].counts && !gauntlet->records[0].won);
    assert_int_equal(last_score().fights, 1);

    client_practise(ada->client, 0);
    room_bench_pass(gauntlet->bench, 1);
    assert_int_equal(frame_of(ada)->run, RUN_DEFEAT);
    start(ada);
    assert_int_equal(news_of(ada).place, 0);
    assert_int_equal(seat_of(ada)->state.health, full_health());
    assert_int_equal(count_boons(seat_of(ada)->state.loadout.boons), 0);
}

TEST(picks_are_simultaneous_final_and_end_by_the_timer) {
    Visitor *ada = open_room(SEEDED), *bo = join(2);
    start(ada);
    gauntlet_bench_win_fight(ada);
    GauntletNews news = news_of(ada);
    assert_int_equal(news.seats[0].offer_count, 3);
    assert_int_equal(news.seats[1].offer_count, 3);
    client_pick_boon(ada->client, 2);
    client_pick_boon(ada->client, 1);
    client_start_run(ada->client);
    UNTIL(gauntlet_bench_world()->run.state != RUN_VICTORY);
    assert_in_range(gauntlet_bench_world()->tick - news.pick_opens, rules()->pick_ticks, rules()->pick_ticks + 2);
    gauntlet_bench_await_fight(bo);
    assert_int_equal(count_boons(seat_of(ada)->state.loadout.boons), 1);
    assert_true(boon_set_has(&seat_of(ada)->state.loadout.boons, news.seats[0].offer[2]));
    assert_true(boon_set_has(&seat_of(bo)->state.loadout.boons, news.seats[1].offer[0]));
}

TEST(an_idler_is_hurried_only_while_a_person_waits) {
    Visitor *ada = open_room(SEEDED), *bo = join(2);
    start(ada);
    UNTIL(seat_of(bo)->idle);
    gauntlet_bench_win_fight(ada);
    room_bench_pass(gauntlet->bench, 5);
    assert_int_equal(news_of(ada).pick_ends - news_of(ada).pick_opens, rules()->pick_ticks);
    Tick picked_at = gauntlet_bench_world()->tick;
    client_pick_boon(ada->client, 0);
    gauntlet_bench_await_fight(ada);
    assert_in_range(gauntlet_bench_world()->tick - picked_at, 0, 5 * TICKS_PER_SECOND);
    assert_int_equal(count_boons(seat_of(bo)->state.loadout.boons), 1);
}

TEST(one_who_never_loads_holds_nobody_up_for_long_and_keeps_their_seat) {
    Visitor *ada = open_room(SEEDED);
    Visitor *bo = room_bench_dial(
        gauntlet->bench, (ClientConfig){.join = {.mode = JOIN_BY_CODE, .code = gauntlet->code}, .loads_art = true});
    UNTIL(visitor_status(bo)->content);
    Tick asked_at = gauntlet_bench_world()->tick;
    start(ada);
    assert_in_range(gauntlet_bench_world()->tick - asked_at, 10 * TICKS_PER_SECOND, 17 * TICKS_PER_SECOND);
    client_art_loaded(bo->client);
    UNTIL(visitor_plays(bo) && !seat_of(bo)->absent);
}

TEST(a_latecomer_watches_then_joins_with_as_many_boons_and_the_worst_health) {
    Visitor *ada = start(open_room(SEEDED));
    win_and_go_on(ada, 2);
    Visitor *bo = join(2);
    assert_false(own_seat(bo).plays);
    UNTIL(seat_of(ada)->state.health < full_health() / 2);
    assert_int_equal(seat_of(bo)->state.move, MOVE_ABSENT);
    gauntlet_bench_win_fight(ada);
    assert_int_equal(own_seat(bo).offer_count, 3);
    gauntlet_bench_pick_and_go_on(ada);
    assert_false(seat_of(bo)->absent);
    assert_int_equal(count_boons(seat_of(bo)->state.loadout.boons), 3);
    assert_int_equal(own_seat(bo).wounds, own_seat(ada).wounds);
    assert_true(own_seat(bo).wounds > 0);

    gauntlet_bench_win_fight(ada);
    client_choose_level(ada->client, (LevelChoice){{"drill"}, DIFFICULTY_NORMAL, true});
    UNTIL(gauntlet->record_count > 0);
    assert_int_equal(gauntlet->records[0].party, 1);
    assert_int_equal(last_score().fights, 3); /* The fourth was won with help. */
    assert_replay_verifies(4);
    UNTIL(frame_of(ada) && frame_of(ada)->run == RUN_FIGHTING && frame_of(ada)->own->health > 0);
    assert_int_equal(news_of(ada).stage, GAUNTLET_NONE);
    assert_int_equal(count_boons(loadout_of_seat(&gauntlet_bench_world()->timeline, 0).boons), 0);
    assert_int_equal(gauntlet_bench_world()->terms.by_party[0].toughness, 0);
}

TEST(a_dropped_player_gets_their_boons_back_with_their_seat) {
    Visitor *ada = open_room(SEEDED), *bo = join(2);
    start(ada);
    gauntlet_bench_win_fight(ada);
    int picked = own_seat(bo).offer[2];
    client_pick_boon(bo->client, 2);
    gauntlet_bench_pick_and_go_on(ada);
    SeatToken token = visitor_status(bo)->token;
    visitor_vanish(bo);
    win_and_go_on(ada, 1);
    bo = gauntlet_bench_join(2, (ClientConfig){.join.token = token});
    UNTIL(!seat_of(bo)->absent);
    assert_int_equal(count_boons(seat_of(bo)->state.loadout.boons), 2);
    assert_true(boon_set_has(&seat_of(bo)->state.loadout.boons, picked));
    gauntlet_bench_win_fight(ada);
    server_drain(gauntlet->bench->server, gauntlet->bench->now);
    UNTIL(gauntlet->record_count > 0);
    assert_int_equal(gauntlet->records[0].party, 2);
    assert_int_equal(last_score().fights, 3);
}

TEST(leaving_during_a_pick_and_coming_back_draws_nothing_new_and_heals_nothing) {
    Visitor *ada = open_room(SEEDED), *bo = join(2);
    start(ada);
    UNTIL(MIN(seat_of(ada)->state.health, seat_of(bo)->state.health) < full_health() / 2);
    Visitor *hurt = seat_of(ada)->state.health < seat_of(bo)->state.health ? ada : bo;
    Visitor *other = hurt == ada ? bo : ada;
    uint8_t copy = hurt == ada ? 1 : 2;
    gauntlet_bench_win_fight(hurt);
    GauntletSeat before = own_seat(hurt);
    visitor_leave(hurt);
    room_bench_run(gauntlet->bench, 10);
    hurt = join(copy);
    assert_memory_equal(own_seat(hurt).offer, before.offer, sizeof before.offer);
    assert_int_equal(own_seat(hurt).wounds, before.wounds);

    client_pick_boon(hurt->client, 1);
    UNTIL(own_seat(hurt).picked == 1);
    visitor_leave(hurt);
    room_bench_run(gauntlet->bench, 10);
    hurt = join(copy);
    assert_int_equal(own_seat(hurt).offer_count, 0);
    gauntlet_bench_pick_and_go_on(other);
    assert_int_equal(count_boons(seat_of(hurt)->state.loadout.boons), 1);
    assert_true(boon_set_has(&seat_of(hurt)->state.loadout.boons, before.offer[1]));
}

TEST(the_run_goes_on_without_its_leader) {
    Visitor *ada = open_room(SEEDED), *bo = join(2);
    start(ada);
    gauntlet_bench_win_fight(bo);
    visitor_leave(ada);
    gauntlet_bench_pick_and_go_on(bo);
    assert_int_equal(news_of(bo).place, 1);
    assert_int_equal(frame_of(bo)->leader, 1);
}

TEST(a_latecomer_cannot_inherit_a_fight_that_the_party_has_fled) {
    Visitor *ada = start(open_room(SEEDED));
    win_and_go_on(ada, 1);
    Visitor *bo = join(2);
    visitor_leave(ada);
    UNTIL(news_of(bo).outcome == GAUNTLET_LOST);
    assert_int_equal(last_score().fights, 1);
    UNTIL(visitor_plays(bo) && frame_of(bo)->run == RUN_WAITING);
    start(bo);
    assert_int_equal(news_of(bo).place, 0);
    assert_false(seat_of(bo)->absent);
}

TEST(when_all_leave_the_run_is_recorded_as_far_as_it_came) {
    Visitor *ada = start(open_room(SEEDED));
    Visitor *watcher = gauntlet_bench_join(2, (ClientConfig){.join.spectates = true});
    gauntlet_bench_win_fight(ada);
    client_pick_boon(watcher->client, 0);
    client_set_up_gauntlet(watcher->client, (GauntletSetup){.is_daily = true});
    room_bench_pass(gauntlet->bench, 1);
    assert_int_equal(news_of(watcher).stage, GAUNTLET_PICK);
    assert_int_equal(own_seat(ada).picked, NOT_PICKED);
    visitor_leave(ada);
    UNTIL(!gauntlet_bench_world());
    assert_int_equal(gauntlet->record_count, 1);
    assert_string_equal(gauntlet->records[0].names[0], "B");
    assert_int_equal(last_score().fights, 1);
}

TEST(a_draining_server_ends_the_run_after_its_present_fight) {
    Visitor *ada = start(open_room(SEEDED));
    win_and_go_on(ada, 1);
    server_drain(gauntlet->bench->server, gauntlet->bench->now);
    room_bench_pass(gauntlet->bench, 5);
    assert_int_equal(news_of(ada).stage, GAUNTLET_FIGHT);
    gauntlet_bench_win_fight(ada);
    UNTIL(news_of(ada).outcome == GAUNTLET_CUT_SHORT);
    assert_true(gauntlet->records[0].counts);
    assert_int_equal(last_score().fights, 2);
    UNTIL(visitor_was_refused(ada, DISCONNECT_SERVER_STOPPING));
    assert_int_equal(gauntlet->record_count, 1);
}

TEST(a_daily_run_has_the_seed_of_its_utc_day_every_boon_and_that_days_board) {
    int32_t day = 20820;
    gauntlet->wall_seconds = (day + INT64_C(1)) * 24 * 3600 - 1;
    GauntletSetup setup = {.is_daily = true, .has_seed = true, .seed = 7};
    memset(&setup.locked, 0xFF, sizeof setup.locked);
    Visitor *ada = start(open_room(setup));
    gauntlet->wall_seconds++;
    assert_int_equal(news_of(ada).seed, gauntlet_daily_seed(day));
    gauntlet_bench_win_fight(ada);
    assert_int_equal(own_seat(ada).offer_count, 3);
    LevelChoice again = {{GAUNTLET_LEVEL}, DIFFICULTY_NORMAL, false};
    client_choose_level(ada->client, again);
    UNTIL(news_of(ada).stage == GAUNTLET_SETUP && news_of(ada).day == day + 1);
    const RunRecord *record = gauntlet->records;
    assert_int_equal(record->day, day);

    for (int32_t age = 0; age < 3; age++) { /* Today's, yesterday's, and the board of all other runs. */
        BestTime time = {record->board, DIFFICULTY_NORMAL, 1, {.millis = age}, age < 2 ? day + 1 - age : 0};
        server_post_time(gauntlet->bench->server, &time);
    }
    for (int32_t millis = 0; millis <= 2; millis += 2) {
        client_set_up_gauntlet(ada->client, (GauntletSetup){.is_daily = millis == 0});
        client_ask_for_board(ada->client, (BoardChoice){again.level, DIFFICULTY_NORMAL, 1});
        room_bench_pass(gauntlet->bench, 1);
        assert_int_equal(client_talk(ada->client)->board.count, 1);
        assert_int_equal(client_talk(ada->client)->board.entries[0].millis, millis);
    }
}

TEST(only_the_leader_sets_a_run_up_and_locked_boons_stay_out_of_it) {
    GauntletSetup setup = SEEDED;
    for (int boon = 2; boon < BOONS_MAX; boon++) { boon_set_add(&setup.locked, boon); }
    Visitor *ada = open_room(setup), *bo = gauntlet_bench_join(2, (ClientConfig){.gauntlet.handicaps = 1});
    assert_int_equal(frame_of(bo)->handicaps->count, rules()->handicap_count);
    start(ada);
    client_set_up_gauntlet(ada->client, (GauntletSetup){.handicaps = UINT32_MAX});
    for (int left = 2; left >= 0; left--) {
        gauntlet_bench_win_fight(ada);
        assert_int_equal(own_seat(bo).offer_count, left);
        gauntlet_bench_pick_and_go_on(ada);
    }
    assert_int_equal(news_of(bo).rank, 0);
}

TEST(handicaps_on_the_party_do_what_their_lines_say) {
    Visitor *ada = start(open_room(with_handicaps("old_wound,slow_healing,narrow_choice,lean_pickings")));
    assert_int_equal(news_of(ada).rank, 8);
    assert_int_equal(seat_of(ada)->state.health, 70);
    UNTIL(seat_of(ada)->state.health < 55);
    gauntlet_bench_win_fight(ada);
    assert_int_equal(100 - own_seat(ada).wounds, seat_of(ada)->state.health + rules()->arenas.healing / 2);
    while (!(news_of(ada).boss_places >> news_of(ada).place & 1)) {
        assert_int_equal(own_seat(ada).offer_count, 0);
        gauntlet_bench_pick_and_go_on(ada);
        gauntlet_bench_win_fight(ada);
    }
    assert_int_equal(own_seat(ada).offer_count, 2);
    client_pick_boon(ada->client, 2);
    room_bench_pass(gauntlet->bench, 1);
    assert_int_equal(own_seat(ada).picked, NOT_PICKED);
}

TEST(a_fighter_is_kept_to_the_end_of_the_run) {
    Visitor *ada = start(gauntlet_bench_join(1, (ClientConfig){.gauntlet = SEEDED, .fighter = {"dancer"}}));
    client_choose_fighter(ada->client, "sentinel");
    win_and_go_on(ada, 1);
    assert_int_equal(seat_of(ada)->state.loadout.fighter, kits_find_fighter(frame_of(ada)->content->kits, "dancer"));
}

static void keep_save(void *context, const ResumedGauntlet *run, const World *world) {
    (void)world;
    *(ResumedGauntlet *)context = *run;
}

static void reopen_bench(GauntletSaves saves) {
    gauntlet_bench_close();
    gauntlet = gauntlet_bench_open(saves);
}

TEST(a_crash_in_a_fight_keeps_the_run_and_undoes_no_hit) {
    static ResumedGauntlet saved, at_crash;
    reopen_bench((GauntletSaves){&saved, keep_save, NULL});
    ClientConfig config = {.gauntlet = with_handicaps("narrow_choice"), .fighter = {"dancer"}};
    Visitor *ada = start(gauntlet_bench_join(1, config));
    win_and_go_on(ada, 1);
    UNTIL(seat_of(ada)->state.health < full_health() / 2);
    room_bench_run(gauntlet->bench, 1);
    PlayerState before = seat_of(ada)->state;
    GauntletNews news = news_of(ada);
    at_crash = saved;

    reopen_bench((GauntletSaves){&saved, keep_save, &at_crash});
    ada = start(open_room((GauntletSetup){0}));
    assert_true(news_of(ada).seed == news.seed && news_of(ada).rank == news.rank && news_of(ada).place == 1);
    assert_true(news_of(ada).millis > news.millis);
    assert_int_equal(seat_of(ada)->state.health, before.health);
    assert_true(loadouts_are_equal(&seat_of(ada)->state.loadout, &before.loadout));
    UNTIL(news_of(ada).outcome == GAUNTLET_LOST);
    assert_false(gauntlet_is_underway(&saved.news));
    assert_false(gauntlet->records[0].counts);
}

int main(void) {
#define CASE(test) cmocka_unit_test_setup_teardown(test, open_bench, close_bench)
    const struct CMUnitTest tests[] = {
        CASE(a_whole_run_follows_its_seed_gives_a_boon_a_fight_and_is_recorded_once),
        CASE(wounds_carry_over_less_the_healing),
        CASE(falling_just_before_a_victory_heals_nobody),
        CASE(one_defeat_ends_the_run_and_a_retry_begins_a_new_one),
        CASE(picks_are_simultaneous_final_and_end_by_the_timer),
        CASE(an_idler_is_hurried_only_while_a_person_waits),
        CASE(one_who_never_loads_holds_nobody_up_for_long_and_keeps_their_seat),
        CASE(a_latecomer_watches_then_joins_with_as_many_boons_and_the_worst_health),
        CASE(a_dropped_player_gets_their_boons_back_with_their_seat),
        CASE(leaving_during_a_pick_and_coming_back_draws_nothing_new_and_heals_nothing),
        CASE(the_run_goes_on_without_its_leader),
        CASE(a_latecomer_cannot_inherit_a_fight_that_the_party_has_fled),
        CASE(when_all_leave_the_run_is_recorded_as_far_as_it_came),
        CASE(a_draining_server_ends_the_run_after_its_present_fight),
        CASE(a_daily_run_has_the_seed_of_its_utc_day_every_boon_and_that_days_board),
        CASE(only_the_leader_sets_a_run_up_and_locked_boons_stay_out_of_it),
        CASE(handicaps_on_the_party_do_what_their_lines_say),
        CASE(a_fighter_is_kept_to_the_end_of_the_run),
        CASE(a_crash_in_a_fight_keeps_the_run_and_undoes_no_hit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
