/* The signs of team play, on a boss that has one action for each. */
#include "staged_fight.h"

#include "core/random.h"
#include "sync/cues.h"
#include "view/overlays/team_signs.h"

static const char *wanted;
static bool is_wanted(const Action *action) { return strcmp(action->name.text, wanted) == 0; }

static int load_drill(void **state __attribute__((unused))) {
    Error error;
    ContentFolders folders = {TESTS_DIR "/..", {TESTS_DIR "/client/view/team_drill"}};
    if (!catalog_load(&catalog, folders, &error) || !catalog_require(&catalog, folders, "team-drill", &error)) {
        fail_msg("%s", error.text);
    }
    return 0;
}

static StagedFight *party_of(int players) {
    StagedFight *staged = staged_open("team-drill");
    staged->frame.run = RUN_FIGHTING;
    for (int seat = 1; seat < players; seat++) { staged->frame.avatars[seat] = staged->frame.avatars[0]; }
    return staged;
}

static Record *perform(StagedFight *staged, const char *name) {
    wanted = name;
    Vec home = staged->level->placements[0].position;
    return start_action(staged, is_wanted, home, home);
}

static Record *open_check(StagedFight *staged, const Record *action, int need) {
    Record check = {.kind = RECORD_CHECK, .subject = action->id, .check = {need, SEATS_ALL, .rings = CHECK_RINGS_MAX}};
    return add(staged, check, 0, action->until - staged->frame.tick);
}

TEST(a_rings_pip_fills_with_the_colour_of_whoever_steps_in) {
    StagedFight *staged = party_of(2);
    open_check(staged, perform(staged, "gather"), 2);
    run(staged, 20);
    Vec ring = staged->shown.fight.figures.checks.items[0].rings[0].bounds.centre;
    Box pips = {vec(ring.x, ring.y + 3.9F), {1, 0.4F}};
    assert_true(count_in(staged, pips, COLOR_TEAM) > 20);
    assert_int_equal(count_in(staged, pips, color_of_player(1)), 0);
    staged->frame.avatars[1].position = vec(ring.x + 2, ring.y);
    assert_true(count_in(staged, pips, color_of_player(1)) > 60);
    staged->frame.avatars[1].move = MOVE_DOWNED;
    assert_int_equal(count_in(staged, pips, color_of_player(1)), 0);
    staged_close(staged);
}

TEST(a_mark_follows_its_player_and_then_stays_where_it_locked) {
    StagedFight *staged = party_of(1);
    const Record *action = perform(staged, "mark");
    add(staged, (Record){.kind = RECORD_MARK, .subject = action->id}, 0, 200);
    Color edge = color_mix(COLOR_DODGE, COLOR_WHITE, 0.3F);
    Vec *player = &staged->frame.avatars[0].position;
    player->x -= 2;
    run(staged, 79);
    Box locked = {vec(player->x, player->y + 1), {1.4F, 1.4F}};
    assert_true(count_in(staged, locked, edge) > 80);
    run(staged, 2);
    player->x -= 4;
    run(staged, 5);
    assert_true(count_in(staged, locked, edge) > 80);
    assert_true(count_in(staged, (Box){vec(player->x, player->y + 1), {1.4F, 1.4F}}, edge) < 5);
    staged_close(staged);
}

TEST(no_sign_comes_to_rest_on_a_marker) {
    StagedFight *staged = party_of(PLAYERS_MAX);
    OverlayContext overlay = {.frame = &staged->frame, .view = {.half = {10, 6}}};
    Random random = random_stream(1, 1);
    for (int trial = 0; trial < 2000; trial++) {
        for (int seat = 0; seat < PLAYERS_MAX; seat++) {
            staged->frame.avatars[seat].position = vec((float)seat * 0.9F, random_between(&random, 0, 3));
        }
        Vec half = vec(random_between(&random, 10, 90), random_between(&random, 5, 45));
        Vec at = vec(random_between(&random, -60, 220), random_between(&random, -400, -100));
        at = overlay_clear_of_markers(&overlay, at, half);
        for (int seat = 0; seat < PLAYERS_MAX; seat++) {
            Vec marker =
                art_point(avatar_overhead(&staged->frame.avatars[seat], &staged->frame.content->player, 0.55F));
            assert_false(boxes_overlap((Box){at, half}, (Box){marker, {10, 10}}));
        }
    }
    staged_close(staged);
}

TEST(only_ones_own_missed_parry_is_called_early_or_late) {
    StagedFight *staged = party_of(2);
    const Callout *callout = staged->shown.fight.callouts.items + CALLOUTS_MAX - 1;
    for (int amount = -3; amount <= 3; amount += 6) {
        cue_add(&staged->frame, (Cue){.kind = CUE_DEED, .seat = 1, .deed = {.kind = DEED_MISTIMED, .amount = amount}});
        run(staged, 2 * TICKS_PER_SECOND);
        assert_null(callout->word);
        cue_add(&staged->frame, (Cue){.kind = CUE_DEED, .deed = {.kind = DEED_MISTIMED, .amount = amount}});
        cue_add(&staged->frame, (Cue){.kind = CUE_DEED, .seat = 1, .deed = {.kind = DEED_MISTIMED, .amount = -amount}});
        run(staged, 1);
        assert_string_equal(callout->word, amount < 0 ? "EARLY" : "LATE");
        assert_null(callout[-1].word);
    }
    staged_close(staged);
}

TEST(the_hud_shows_each_revive_that_is_left) {
    StagedFight *staged = party_of(2);
    Record *revives = add(staged, (Record){.kind = RECORD_REVIVES}, 0, TICK_NEVER);
    SDL_Rect row = {SET_WIDTH / 2 - 60, SET_HEIGHT - 50, 120, 18};
    int before = -10;
    for (; revives->revives.left <= 3; revives->revives.left++) {
        fight_screen_draw(&staged->shown, &staged->frame, (ViewOptions){.ui_scale = 1});
        int pixels = screen_count(staged->shown.screen, &row, COLOR_TEAM, 0.1F);
        assert_true(pixels >= before + 10);
        before = pixels;
    }
    staged_close(staged);
}

TEST(darkness_hides_the_backdrop_evenly) {
    StagedFight *staged = party_of(1);
    const Content *content = staged->frame.content;
    int change = 0;
    while (content->changes[change].kind != SETTING_LIGHT) { change++; }
    Box sky = {vec_add(staged->own.position, vec(0, 7.5F)), {6, 1.5F}};
    SDL_Rect area = fight_screen_area(&staged->shown, sky);
    assert_true(count_in(staged, sky, COLOR_INK) < area.w * area.h / 2);
    add(staged, (Record){.kind = RECORD_SETTING, .subject = SETTING_LIGHT, .setting = {change}}, -100, TICK_NEVER);
    assert_int_equal(count_in(staged, sky, COLOR_INK), area.w * area.h);
    staged_close(staged);
}

TEST(every_action_at_once_keeps_to_100_draw_calls) {
    StagedFight *staged = party_of(PLAYERS_MAX);
    const Content *content = staged->frame.content;
    for (int index = 0; index < content->action_count; index++) {
        const Record *action = perform(staged, content->actions[index].name.text);
        if (content->actions[index].check.kind != CHECK_NONE) { open_check(staged, action, 3); }
        for (int seat = 0; content->actions[index].locking_marks.lock > 0 && seat < 2; seat++) {
            add(staged, (Record){.kind = RECORD_MARK, .subject = action->id, .mark = {seat}}, 0, 120);
        }
        add(staged, *action, 0, 60)->kind = RECORD_REMOTE;
    }
    add(staged, (Record){.kind = RECORD_COUNTDOWN}, 0, 600);
    for (int glance = 0; glance < 4; glance++) {
        staged->frame.avatars[0].move = glance % 2 ? MOVE_HELD : MOVE_FREE;
        run(staged, 28);
        staged->shown.canvas->draw_calls = 0;
        fight_screen_draw(&staged->shown, &staged->frame, VIEW_OPTIONS_DEFAULT);
        assert_in_range(staged->shown.canvas->draw_calls, 1, 100);
    }
    staged_close(staged);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rings_pip_fills_with_the_colour_of_whoever_steps_in),
        cmocka_unit_test(a_mark_follows_its_player_and_then_stays_where_it_locked),
        cmocka_unit_test(no_sign_comes_to_rest_on_a_marker),
        cmocka_unit_test(only_ones_own_missed_parry_is_called_early_or_late),
        cmocka_unit_test(the_hud_shows_each_revive_that_is_left),
        cmocka_unit_test(darkness_hides_the_backdrop_evenly),
        cmocka_unit_test(every_action_at_once_keeps_to_100_draw_calls),
    };
    return cmocka_run_group_tests(tests, load_drill, free_levels);
}
