/* The way through the levels, and what counts as a clear and as a best time. */
#include "walk.h"

/* A bot holds the controls, and the game takes it for the player. */
static void win(const char *level, int allies) {
    name_set(&game->setup.level, level);
    game->setup.allies = allies;
    game->setup.difficulty = DIFFICULTY_STORY;
    game->options.autoplay = true;
    play();
    game->options.autoplay = false;
    reach(&VICTORY_SCREEN);
}

static int32_t saved_best(const char *level, int party) {
    static Clears saved;
    saved.count = 0;
    assert_true(store_load(&CLEARS_STORE, &saved, &(Error){0}));
    assert_int_equal(clears_hardest(&saved, level), DIFFICULTY_STORY);
    return clears_best(&saved, level, &catalog_find(&catalog, level)->board, DIFFICULTY_STORY, party);
}

TEST(one_press_starts_the_tutorial_and_its_victory_leads_on) {
    profile_open(game->profile);
    press(SDL_SCANCODE_RETURN);
    assert_ptr_equal(top()->type, &LOADING_SCREEN);
    assert_string_equal(session_setup(own_session())->level.text, "tutorial");
    win("tutorial", 0);
    assert_true(shell_run(game->shell)->is_best);
    assert_int_equal(saved_best("tutorial", 1), own_frame()->result.millis);
    press(SDL_SCANCODE_RETURN);
    assert_ptr_equal(top()->type, &LOADING_SCREEN);
    assert_string_equal(session_setup(own_session())->level.text, "stage-1");
    assert_string_equal(campaign_resume_at(&catalog, &game->profile->clears)->level.id.text, "stage-1");
}

TEST(allies_or_a_slower_game_give_a_clear_but_no_time) {
    profile_open(game->profile);
    win("tutorial", 1);
    assert_int_equal(saved_best("tutorial", 2), UNTIMED);
    profile_step_setting(game->profile, SETTING_SOLO_SPEED, -1);
    win("tutorial", 0);
    assert_int_equal(saved_best("tutorial", 1), UNTIMED);
    Tick before = own_frame()->tick;
    run(100);
    assert_in_range(own_frame()->tick - before, 89, 91);
}

TEST(a_clear_online_counts_and_the_last_level_leads_to_the_credits) {
    profile_open(game->profile);
    plan_to_play_online();
    win("janus", 0);
    assert_int_equal(saved_best("janus", 1), UNTIMED); /* The server knows the bot for what it is. */
    press(SDL_SCANCODE_RETURN);
    run(10);
    reach(&CREDITS_SCREEN);
    press(SDL_SCANCODE_ESCAPE);
    assert_ptr_equal(top()->type, &VICTORY_SCREEN);
}

TEST(the_stages_end_before_the_duels_begin) {
    assert_string_equal(campaign_next(&catalog, "stage-4")->level.id.text, "stage-5");
    assert_string_equal(campaign_caption(&catalog, "stage-5").text, "Stage 5");
    assert_true(campaign_ends_with(&catalog, "stage-5"));
    assert_false(campaign_ends_with(&catalog, "cinder") || campaign_ends_with(&catalog, "homemade"));
}

TEST(only_a_faster_time_on_the_same_content_is_a_better_one) {
    Clear clear = {{"a"}, {{1}}, DIFFICULTY_NORMAL, 1, 5000};
    assert_true(clears_add(&game->profile->clears, clear));
    for (clear.millis = UNTIMED; clear.millis <= 10000; clear.millis += 5000) {
        assert_false(clears_add(&game->profile->clears, clear));
    }
    clear.content.bytes[0] = 2;
    assert_true(clears_add(&game->profile->clears, clear));
    assert_int_equal(clears_best(&game->profile->clears, "a", &(ContentHash){{1}}, DIFFICULTY_NORMAL, 1), 5000);
}

static LevelChoice choice;

static Next note_choice(void *context, Name level, Difficulty difficulty) {
    (void)context;
    choice = (LevelChoice){level, difficulty, true};
    return next_is(NEXT_CLOSE);
}

TEST(a_servers_list_is_offered_in_pages) {
    LevelEntry entries[14] = {[12] = {{"cinder"}, "Cinder"}, [13] = {{"theirs"}, "%s Theirs"}};
    LevelCards cards = {window.view, &catalog, &game->workshop.reload.edited, game->profile};
    go(next_open(level_select_screen(&cards, game->profile,
                                     (LevelOffer){entries, COUNT_OF(entries), {""}, false, note_choice})));
    touch("Page 1/2");
    update_to(game->now);
    draw();
    static const SDL_Scancode KEYS[] = {SDL_SCANCODE_DOWN, SDL_SCANCODE_RIGHT, SDL_SCANCODE_UP, SDL_SCANCODE_RIGHT,
                                        SDL_SCANCODE_RETURN};
    for (size_t index = 0; index < COUNT_OF(KEYS); index++) {
        press(KEYS[index]);
        draw();
    }
    assert_string_equal(choice.level.text, "theirs");
    assert_int_equal(choice.difficulty, DIFFICULTY_BRUTAL);
    assert_true(is_at(&TITLE_SCREEN));
    level_cards_drop_posters(&cards);
}

/* Of a won fight for two, in which this player has the first seat. */
static RunWatch outcome_with(Credit credit) {
    static Frame frame;
    frame = (Frame){.content = catalog.levels[0], .run = RUN_FIGHTING, .result = {.millis = 9000, .credit = credit}};
    frame.avatars[0].seated = true;
    RunWatch watch = {0};
    game->profile->clears.count = 0;
    campaign_follow(&watch, &frame, false, game->profile);
    frame.avatars[1] = (Avatar){.seated = true, .name = "Stranger"};
    campaign_follow(&watch, &frame, false, game->profile);
    frame.run = RUN_VICTORY;
    campaign_follow(&watch, &frame, false, game->profile);
    return watch;
}

TEST(a_best_time_is_for_those_who_were_there_throughout_and_had_no_other_help) {
    assert_true(outcome_with((Credit){.present = 1}).is_best);
    assert_int_equal(game->profile->clears.items[0].party, 1);
    assert_contains(outcome_with((Credit){.present = 1, .aided = 1}).untimed, "helped");
    assert_contains(outcome_with((Credit){.present = 2}).untimed, "not there throughout");
    assert_int_equal(game->profile->clears.items[0].millis, UNTIMED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(one_press_starts_the_tutorial_and_its_victory_leads_on),
        WALK(allies_or_a_slower_game_give_a_clear_but_no_time),
        WALK(a_clear_online_counts_and_the_last_level_leads_to_the_credits),
        WALK(the_stages_end_before_the_duels_begin),
        WALK(only_a_faster_time_on_the_same_content_is_a_better_one),
        WALK(a_servers_list_is_offered_in_pages),
        WALK(a_best_time_is_for_those_who_were_there_throughout_and_had_no_other_help),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
