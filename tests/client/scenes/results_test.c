/* The end of an attempt: the ending before a victory's results, a defeat's report, and the help that follows it. */
#include "walk.h"

#include "scenes/screens/assist.h"
#include "scenes/screens/defeat_report.h"
#include "sync/ending.h"

static void play_as_bot(const char *level) {
    name_set(&game->setup.level, level);
    game->setup.difficulty = DIFFICULTY_STORY;
    game->options.autoplay = true;
    play();
    game->options.autoplay = false;
}

static void run_until(const ScreenType *screen) {
    for (int tick = 0; !is_at(screen); run(1)) { assert_true(tick++ < 300 * TICKS_PER_SECOND); }
}

/* From a victory, while the button that selects is pressed every tenth of a second. */
static int ticks_until_results(void) {
    run_until(&VICTORY_SCREEN);
    int ticks = 0;
    for (; top()->menu.count == 0; run(1)) {
        if (++ticks % 6 == 0) { press(SDL_SCANCODE_RETURN); }
    }
    return ticks;
}

TEST(the_results_wait_for_the_whole_ending_unless_a_repeat_is_skipped) {
    play_as_bot("tutorial");
    int ending = ending_ticks(catalog_find(&catalog, "tutorial"));
    assert_true(ticks_until_results() > ending);
    play_as_bot("tutorial");
    assert_in_range(ticks_until_results(), KILL_SLOW_TICKS, ending - 1);
}

TEST(a_defeat_names_the_blow_and_a_retry_takes_under_two_seconds) {
    name_set(&game->setup.level, "forgemaster");
    play();
    run_until(&DEFEAT_SCREEN);
    assert_contains(cause_of_fall(own_frame(), 0).text, "Downed by The Forgemaster: ");
    assert_contains(attempt_progress_of(own_frame()).caption.text, "Phase 1 of ");
    int ticks = 0;
    for (; own_frame()->run != RUN_FIGHTING || own_frame()->own->move != MOVE_FREE; run(1), ticks++) {
        if (is_at(&DEFEAT_SCREEN)) { press(SDL_SCANCODE_RETURN); }
    }
    assert_in_range(ticks, 1, 2 * TICKS_PER_SECOND - 1);
}

TEST(a_phase_that_was_reached_is_saved_and_can_be_practised_for_no_clear) {
    profile_open(game->profile);
    const Content *duel = catalog_find(&catalog, "forgemaster");
    play_as_bot("forgemaster");
    reach(&FIGHT_SCREEN);
    assert_int_equal(campaign_phase_reached(duel, &game->profile->clears), 0);
    while (own_frame()->boss.phase == 0) { run(1); }
    static Clears saved;
    assert_true(store_load(&CLEARS_STORE, &saved, &(Error){0}));
    assert_int_equal(campaign_phase_reached(duel, &saved), 1);

    go(next_is(NEXT_TITLE));
    touch("Levels");
    touch("Practise");
    game->options.autoplay = true;
    touch("2");
    game->options.autoplay = false;
    reach(&FIGHT_SCREEN);
    run(TICKS_PER_SECOND);
    assert_int_equal(own_frame()->boss.phase, 1);
    reach(&VICTORY_SCREEN);
    assert_int_equal(clears_hardest(&game->profile->clears, "forgemaster"), -1);
}

TEST(a_clear_from_before_phases_were_kept_opens_them_all) {
    const Content *duel = catalog_find(&catalog, "janus");
    clears_add(&game->profile->clears, (Clear){duel->level.id, .party = 1});
    assert_int_equal(campaign_phase_reached(duel, &game->profile->clears),
                     duel->enemies[duel->level.placements[0].enemy].phase_count - 1);
}

TEST(online_a_player_takes_an_easier_difficulty_and_the_run_counts_at_it) {
    plan_to_play_online();
    name_set(&game->setup.level, "forgemaster");
    game->setup.difficulty = DIFFICULTY_BRUTAL;
    game->options.unattended = true;
    play();
    reach(&DEFEAT_SCREEN);
    touch("Assist");
    assert_ptr_equal(top()->type, &ASSIST_SCREEN);
    press(SDL_SCANCODE_LEFT);
    press(SDL_SCANCODE_ESCAPE);
    touch("Retry");
    reach(&FIGHT_SCREEN);
    reach(&DEFEAT_SCREEN);
    assert_int_equal(own_frame()->own->difficulty, DIFFICULTY_NORMAL);
    assert_int_equal(run_difficulty(&own_frame()->result, own_frame()->difficulty), DIFFICULTY_NORMAL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(the_results_wait_for_the_whole_ending_unless_a_repeat_is_skipped),
        WALK(a_defeat_names_the_blow_and_a_retry_takes_under_two_seconds),
        WALK(a_phase_that_was_reached_is_saved_and_can_be_practised_for_no_clear),
        WALK(a_clear_from_before_phases_were_kept_opens_them_all),
        WALK(online_a_player_takes_an_easier_difficulty_and_the_run_counts_at_it),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
