/* Whom the server names in a best time, with real clients that drop in and out. */
#include "local/local.h"
#include "support/drill.h"

static RunRecord record;

static void end_run(void *run, const RunRecord *ended) {
    (void)run;
    if (ended->won) { record = *ended; }
}

static Command stand_still(void *context, const Frame *frame, Micros due) {
    (void)context, (void)frame, (void)due;
    return 0;
}

typedef enum { DROPS_OUT, DROPS_IN, DROPS_IN_AND_FIGHTS, IDLE_BOT_DROPS_IN, IDLE_BOT_STARTS } Guest;

/* Ada wins, with Bo as the guest. Returns what her own screen was told. */
static Credit win_with(Guest guest) {
    Catalog catalog = test_catalog(&(Drill){.health = 600});
    bool starts = guest == DROPS_OUT || guest == IDLE_BOT_STARTS;
    Local *local =
        local_create(&(LocalConfig){&catalog, {"drill"}, DIFFICULTY_NORMAL, 1 + starts, 7, .runs.end = end_run});
    Bot *bots[] = {bot_create((BotConfig){SKILL_EXPERT}), bot_create((BotConfig){SKILL_EXPERT})};
    Client *ada = local_add_player(local, &(LocalPlayer){"Ada", .controls = bot_controls(bots[0])});
    local_advance(local, starts ? MICROS_PER_SECOND / 2 : 2 * MICROS_PER_SECOND);
    LocalPlayer wanted = {"Bo", .bot = {SKILL_IDLE}};
    if (guest == DROPS_OUT || guest == DROPS_IN) { wanted.controls.command = stand_still; }
    if (guest == DROPS_IN_AND_FIGHTS) { wanted.controls = bot_controls(bots[1]); }
    Client *bo = local_add_player(local, &wanted);
    local_advance(local, MICROS_PER_SECOND / 2);
    if (guest == DROPS_OUT) { local_freeze(local, bo, 600 * MICROS_PER_SECOND); }
    record = (RunRecord){0};
    for (int second = 0; client_frame(ada)->run != RUN_VICTORY; second++) {
        assert_true(second < 120);
        local_advance(local, MICROS_PER_SECOND);
    }
    assert_true(record.won);
    Credit credit = client_frame(ada)->result.credit;
    local_destroy(local);
    bot_destroy(bots[0]);
    bot_destroy(bots[1]);
    catalog_free(&catalog);
    return credit;
}

static void assert_is_adas_alone(Guest guest) {
    Credit shown = win_with(guest);
    assert_true(record.counts);
    assert_int_equal(record.party, 1);
    assert_string_equal(record.names[0], "Ada");
    assert_int_equal(credit_party(shown), 1);
    assert_true(credit_includes(shown, 0));
}

TEST(a_player_who_dropped_out_at_the_start_is_not_named) { assert_is_adas_alone(DROPS_OUT); }

TEST(a_stranger_who_drops_in_and_does_nothing_spoils_nothing) {
    assert_is_adas_alone(DROPS_IN);
    assert_is_adas_alone(IDLE_BOT_DROPS_IN);
}

TEST(a_newcomers_help_or_a_bot_in_the_party_voids_the_time) {
    assert_int_equal(credit_party(win_with(DROPS_IN_AND_FIGHTS)), 0);
    assert_false(record.counts);
    win_with(IDLE_BOT_STARTS);
    assert_false(record.counts);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_player_who_dropped_out_at_the_start_is_not_named),
        cmocka_unit_test(a_stranger_who_drops_in_and_does_nothing_spoils_nothing),
        cmocka_unit_test(a_newcomers_help_or_a_bot_in_the_party_voids_the_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
