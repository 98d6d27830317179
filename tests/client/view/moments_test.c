/* The big moments: when each is staged, and how far it may move the camera. */
#include "staged_fight.h"

#include "sync/cues.h"
#include "sync/ending.h"

static const Enemy *boss_of(const StagedFight *staged) {
    return &staged->frame.content->enemies[staged->level->placements[0].enemy];
}

static bool is_entrance(const Action *action) { return strcmp(action->name.text, "entrance") == 0; }

static Record *enter(StagedFight *staged) {
    staged->timeline.count = 0;
    staged->frame.boss = (BossBars){boss_of(staged), 1, 0, 0};
    return start_action(staged, is_entrance, staged->level->placements[0].position, staged->own.position);
}

static const Moment *moment_of(const StagedFight *staged) { return &staged->shown.fight.moments.now; }
static const EnemyFigure *figure_of(const StagedFight *staged) { return staged->shown.fight.figures.enemies; }

static Box view_with_shake(const StagedFight *staged, float shake) {
    const FightView *fight = &staged->shown.fight;
    Camera camera = moments_camera(&fight->moments, fight->camera, (ViewOptions){.shake = shake});
    return camera_view(&camera);
}

static void assert_within_the_players_view(const StagedFight *staged) {
    Box moved = view_with_shake(staged, 1), own = camera_view(&staged->shown.fight.camera),
        still = view_with_shake(staged, 0);
    assert_memory_equal(&still, &own, sizeof own);
    assert_true(fabsf(moved.centre.x - own.centre.x) + moved.half.x < own.half.x + 0.01F);
    assert_true(fabsf(moved.centre.y - own.centre.y) + moved.half.y < own.half.y + 0.01F);
}

TEST(an_entrance_pushes_in_within_the_players_view_and_is_over_with_its_action) {
    StagedFight *staged = staged_open("forgemaster");
    const Record *entrance = enter(staged);
    float closest = 1;
    while (staged->frame.tick < entrance->until) {
        run(staged, 1);
        assert_within_the_players_view(staged);
        closest = MIN(closest, view_with_shake(staged, 1).half.y / view_with_shake(staged, 0).half.y);
    }
    assert_true(closest < 0.9F);
    run(staged, 2);
    assert_int_equal(moment_of(staged)->kind, MOMENT_NONE);
    assert_true(staged->shown.fight.moments.push < 0.02F && staged->shown.fight.hud.withdrawn == 0);
    staged_close(staged);
}

TEST(a_move_skips_only_a_repeated_entrance_and_always_keeps_the_player_in_view) {
    StagedFight *staged = staged_open("forgemaster");
    staged->frame.avatars[0].velocity.x = -0.1F;
    for (int attempt = 1; attempt <= 2; attempt++) {
        staged->frame.attempt = attempt;
        enter(staged);
        run(staged, 70);
        assert_int_equal(moment_of(staged)->kind, attempt == 1 ? MOMENT_ENTRANCE : MOMENT_NONE);
        assert_true(boxes_overlap(box_grown(view_with_shake(staged, 1), -1), (Box){.centre = staged->own.position}));
    }
    staged_close(staged);
}

/* Any quicker, and a bright boss sweeps over the screen as a flash. */
TEST(a_posture_break_punches_in_within_a_third_of_a_second) {
    StagedFight *staged = staged_open("forgemaster");
    Record stun = *enter(staged);
    stand_at(staged, vec_add(vec_of(stun.enemy.origin), vec(-3, 0)));
    run(staged, 60);
    stun.kind = RECORD_STUN;
    stun.enemy.index = staged->level->placements[0].enemy;
    add(staged, stun, 1, 100);
    cue_add(&staged->frame, (Cue){.kind = CUE_STUN, .life = stun.subject});
    run(staged, 20);
    assert_int_equal(moment_of(staged)->kind, MOMENT_BREAK);
    assert_true(staged->shown.fight.moments.push > 0.12F);
    assert_within_the_players_view(staged);
    staged_close(staged);
}

TEST(every_boss_takes_a_new_look_partway_through_each_phases_opening) {
    static const char *const DUELS[] = {"forgemaster", "cinder", "undertow", "fulcrum", "janus"};
    for (size_t i = 0; i < COUNT_OF(DUELS); i++) {
        StagedFight *staged = staged_open(DUELS[i]);
        Record action = *enter(staged);
        run(staged, 240);
        for (int phase = 1; phase < boss_of(staged)->phase_count; phase++) {
            staged->frame.boss.phase = phase;
            action.enemy.index = boss_of(staged)->phases[phase].opening;
            int ticks = staged->frame.content->actions[action.enemy.index].ticks;
            add(staged, action, 1, ticks);
            run(staged, 2);
            assert_int_equal(moment_of(staged)->kind, MOMENT_PHASE);
            assert_int_equal(figure_of(staged)->look, phase - 1);
            run(staged, ticks);
            Figure *figure = &staged->shown.fight.figures.enemies[0].figure;
            assert_ptr_equal(figure->look, &figure->animator.rig->looks[phase]);
            uint64_t changed = fight_screen_draw(&staged->shown, &staged->frame, (ViewOptions){.ui_scale = 1});
            figure->look--;
            assert_true(fight_screen_draw(&staged->shown, &staged->frame, (ViewOptions){.ui_scale = 1}) != changed);
            figure->look++;
        }
        staged_close(staged);
    }
}

TEST(a_kill_is_slowed_and_its_whole_death_is_shown_before_the_party_poses) {
    StagedFight *staged = staged_open("forgemaster");
    Record death = *enter(staged);
    run(staged, 200);
    int dying = boss_of(staged)->death_ticks;
    staged->timeline.count = 0;
    death.kind = RECORD_DEATH;
    death.enemy.index = staged->level->placements[0].enemy;
    add(staged, death, 1, 1 + dying);
    cue_add(&staged->frame, (Cue){.kind = CUE_DEATH, .life = death.subject});
    staged->frame.run = RUN_VICTORY;
    const Figure *player = &staged->shown.fight.figures.players[0];
    float shown = 0;
    for (int tick = 0; tick < ending_ticks_until_pose(staged->frame.content) - 1; tick++) {
        run(staged, 1);
        if (tick == dying) { staged->timeline.count = 0; }
        if (staged->shown.fight.figures.enemy_count > 0) { shown = figure_of(staged)->age; }
        if (tick == KILL_SLOW_TICKS) { assert_float_equal(shown, 12, 0.5F); }
        assert_int_equal(moment_of(staged)->kind, MOMENT_KILL);
    }
    assert_true(shown >= (float)dying - 1.5F && staged->shown.fight.figures.enemy_count == 0);
    run(staged, 10);
    assert_int_equal(moment_of(staged)->kind, MOMENT_POSE);
    assert_string_equal(player->animator.clip->name.text, "victory");
    staged_close(staged);
}

TEST(in_a_heap_ones_own_figure_is_the_one_that_shows) {
    StagedFight *staged = staged_open("forgemaster");
    for (int seat = 1; seat < PLAYERS_MAX; seat++) { staged->frame.avatars[seat] = staged->frame.avatars[0]; }
    Box heap = body_box(staged->own.position, vec(2.4F, 1.9F));
    for (int own = 0; own < 3; own++) {
        staged->frame.seat = own;
        run(staged, 1);
        assert_true(count_in(staged, heap, color_of_player(own)) > 150);
        assert_true(count_in(staged, heap, color_of_player((own + 1) % 3)) < 5);
    }
    staged_close(staged);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_entrance_pushes_in_within_the_players_view_and_is_over_with_its_action),
        cmocka_unit_test(a_move_skips_only_a_repeated_entrance_and_always_keeps_the_player_in_view),
        cmocka_unit_test(a_posture_break_punches_in_within_a_third_of_a_second),
        cmocka_unit_test(every_boss_takes_a_new_look_partway_through_each_phases_opening),
        cmocka_unit_test(a_kill_is_slowed_and_its_whole_death_is_shown_before_the_party_poses),
        cmocka_unit_test(in_a_heap_ones_own_figure_is_the_one_that_shows),
    };
    return cmocka_run_group_tests(tests, load_levels, free_levels);
}
