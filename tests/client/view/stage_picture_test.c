#include "staged_fight.h"

#include "scenes/screens/lessons.h"
#include "sim/movers.h"
#include "sync/cues.h"
#include "view/stage/fixtures.h"

static bool has_picture(const Art *art, const char *name) {
    for (int i = 0; i < art->loader.count; i++) {
        if (strcmp(art->loader.pictures[i].name, name) == 0) { return true; }
    }
    return false;
}

TEST(a_level_loads_only_its_own_art) {
    StagedFight *tutorial = staged_open("tutorial"), *stage = staged_open("stage-1"),
                *duel = staged_open("forgemaster");
    assert_true(art_rig(&tutorial->shown.art, "trainer") && !art_rig(&tutorial->shown.art, "apprentice"));
    assert_true(art_rig(&stage->shown.art, "apprentice") && !art_rig(&stage->shown.art, "trainer"));
    assert_true(has_picture(&tutorial->shown.art, "props/exit") && !has_picture(&stage->shown.art, "props/exit"));
    assert_true(has_picture(&stage->shown.art, "roamers/saw") && !has_picture(&duel->shown.art, "roamers/saw"));
    assert_string_equal(art_level_scenery(&tutorial->shown.art)->name.text, "garden");
    assert_null(stage->shown.art.level_scenery);
    assert_int_equal(duel->shown.art.props.decor_count, 0);
    assert_true(stage->shown.art.props.decor_count >= 6);
    for (int i = 0; i < stage->shown.art.props.decor_count; i++) {
        assert_contains(stage->shown.art.props.decors[i].name.text, "forge_");
    }
    staged_close(tutorial);
    staged_close(stage);
    staged_close(duel);
}

TEST(spikes_show_red_and_a_pickup_shows_until_it_is_taken) {
    StagedFight *staged = staged_open("stage-1");
    Box spikes = staged->level->zones[first_zone(staged->level, ZONE_SPIKES)].box;
    stand_at(staged, vec(spikes.centre.x - 5, box_bottom(spikes)));
    assert_true(count_in(staged, spikes, color_shade(COLOR_DODGE, 0.85F)) > 30);

    int index = first_zone(staged->level, ZONE_HEALTH);
    Box pickup = staged->level->zones[index].box;
    stand_at(staged, vec(pickup.centre.x - 3, pickup.centre.y - 1));
    assert_true(count_in(staged, pickup, color_hex(0xC0FFF0)) > 30);
    take(staged, index);
    assert_int_equal(count_in(staged, pickup, color_hex(0xC0FFF0)), 0);
    staged_close(staged);
}

TEST(a_mover_is_drawn_where_it_bears_and_not_while_it_is_away) {
    StagedFight *staged = staged_open("stage-1");
    const Mover *mover = &staged->level->movers[0];
    Color edge = color_mix(art_level_scenery(&staged->shown.art)->ground.edge, COLOR_WHITE, 0.2F);
    stand_at(staged, vec_add(mover->home.centre, vec(-5, 0)));
    for (int look = 0; look < 4; look++) {
        if (look == 3) { add(staged, (Record){.kind = RECORD_FALL}, -MOVER_TRIP_TICKS / 2, MOVER_TRIP_TICKS / 2); }
        run(staged, 50);
        Box box = mover_box(mover, staged->frame.tick, 0);
        Box top = {vec(box.centre.x, box.centre.y + box.half.y), vec(box.half.x, 0.15F)};
        assert_int_equal(count_in(staged, top, edge) > 30, look < 3);
    }
    staged_close(staged);
}

TEST(gates_look_shut_whenever_they_block_and_hold_the_camera_between_them) {
    StagedFight *staged = staged_open("stage-1");
    Box arena = staged->level->arenas[1].box;
    float gate = arena.centre.x - arena.half.x;
    stand_at(staged, vec(gate + 2, box_bottom(arena)));
    assert_true(fight_screen_shows(&staged->shown, vec(gate - 5, arena.centre.y - 4)));
    const Record *lock = add(staged, (Record){.kind = RECORD_ARENA, .subject = 1}, ANNOUNCE_TICKS, 200);
    assert_true(gates_shut_share(&staged->frame, 1) == 0);
    for (int tick = 0; tick < 230; tick++) {
        float before = staged->shown.fight.camera.x;
        run(staged, 1);
        Box view = camera_view(&staged->shown.fight.camera);
        assert_true(fabsf(view.centre.x - before) < 1);
        if (record_holds(lock, staged->frame.tick)) { assert_true(gates_shut_share(&staged->frame, 1) == 1); }
        if (tick == 190) { assert_true(view.centre.x - view.half.x > gate - 2); }
    }
    assert_true(gates_shut_share(&staged->frame, 1) == 0 && gates_shut_share(&staged->frame, 0) == 0);
    staged_close(staged);
}

TEST(a_long_fall_never_outruns_the_camera) {
    StagedFight *staged = staged_open("stage-1");
    Avatar *avatar = &staged->frame.avatars[0];
    stand_at(staged, vec(100, 44));
    avatar->grounded = false;
    while (avatar->position.y > 2) {
        avatar->position.y -= staged->frame.content->player.jump.fall_speed;
        run(staged, 1);
        assert_true(fight_screen_shows(&staged->shown, avatar->position));
    }
    staged_close(staged);
}

TEST(a_hanging_boss_and_the_player_below_are_both_in_view) {
    StagedFight *staged = staged_open("forgemaster");
    Vec ceiling = vec_add(staged->level->starts[0], vec(6, 14));
    start_action(staged, is_any, ceiling, ceiling)->enemy.inversions = SELF_INVERTED;
    run(staged, SETTLING_TICKS);
    assert_true(fight_screen_shows(&staged->shown, ceiling) &&
                fight_screen_shows(&staged->shown, staged->own.position));
    const EnemyFigure *boss = &staged->shown.fight.figures.enemies[0];
    assert_true(skeleton_point(&boss->figure.skeleton, boss->figure.animator.rig->eye).y > art_point(ceiling).y + 60);
    staged_close(staged);
}

TEST(a_player_turns_over_smoothly_within_their_own_body) {
    StagedFight *staged = staged_open("forgemaster");
    const Figure *figure = &staged->shown.fight.figures.players[0];
    BonePoint neck = figure->animator.rig->scarf;
    float middle = art_point(staged->own.position).y - ART_PER_UNIT;
    assert_true(skeleton_point(&figure->skeleton, neck).y < middle - 15);
    staged->frame.avatars[0].inverted = true;
    for (int tick = 0; tick < 40; tick++) {
        float before = skeleton_point(&figure->skeleton, neck).y;
        run(staged, 1);
        assert_true(fabsf(skeleton_point(&figure->skeleton, neck).y - before) < 20);
    }
    assert_in_range((int)(skeleton_point(&figure->skeleton, neck).y - middle), 15, 60);
    staged_close(staged);
}

TEST(a_boss_with_a_bar_for_each_phase_empties_one_and_refills) {
    Enemy enemy = {.phases = (Phase[]){{.health = 1}, {.health = 0.6F}}, .phase_count = 2, .bar_per_phase = true};
    Frame frame = {.content = catalog.levels[0], .boss = {.enemy = &enemy, .health = 0.7F}};
    Hud hud = {0};
    hud_advance(&hud, &frame, 1);
    assert_float_equal(hud.boss_health.value, 0.25F, 0.001F);
    frame.boss = (BossBars){.enemy = &enemy, .health = 0.6F, .phase = 1};
    hud_advance(&hud, &frame, 1);
    assert_float_equal(hud.boss_health.value, 1, 0.001F);
}

TEST(a_prompt_shows_nearby_until_it_is_obeyed_and_a_finisher_waits_for_a_stun) {
    StagedFight *staged = staged_open("tutorial");
    const Zone *first = lesson_to_show(&staged->frame);
    assert_non_null(first);
    assert_int_equal(first->lesson, LESSON_STRAFE);
    take(staged, (int)(first - staged->level->zones));
    assert_null(lesson_to_show(&staged->frame));

    const Placement *trainer = &staged->level->placements[0];
    stand_at(staged, vec_add(trainer->position, vec(-2, 0)));
    assert_int_equal(lesson_to_show(&staged->frame)->lesson, LESSON_PARRY);
    Record record = {.kind = RECORD_ENEMY, .enemy = {trainer->enemy, -1, point_of(trainer->position)}};
    record.subject = add(staged, record, 0, TICK_NEVER)->id;
    record.kind = RECORD_STUN;
    add(staged, record, 0, 100);
    assert_int_equal(lesson_to_show(&staged->frame)->lesson, LESSON_FINISHER);
    staged_close(staged);
}

static const Zone *stand_in_prompt(StagedFight *staged, Lesson lesson) {
    const Zone *zone = staged->level->zones;
    while (zone->kind != ZONE_PROMPT || zone->lesson != lesson) { zone++; }
    stand_at(staged, vec(zone->box.centre.x, box_bottom(zone->box)));
    return zone;
}

TEST(a_lone_player_is_taught_all_team_play_but_flanking) {
    static const Lesson ALONE[] = {LESSON_REVIVE, LESSON_PLATES, LESSON_UNISON};
    StagedFight *staged = staged_open("tutorial");
    for (size_t i = 0; i < COUNT_OF(ALONE); i++) {
        const Zone *zone = stand_in_prompt(staged, ALONE[i]);
        assert_ptr_equal(lesson_to_show(&staged->frame), zone);
    }
    const Zone *flank = stand_in_prompt(staged, LESSON_FLANK);
    assert_null(lesson_to_show(&staged->frame));
    staged->frame.avatars[1].seated = true;
    assert_ptr_equal(lesson_to_show(&staged->frame), flank);
    staged_close(staged);
}

TEST(the_tutorial_teaches_every_move) {
    const Level *level = &catalog_find(&catalog, "tutorial")->level;
    unsigned taught = 0;
    for (int i = 0; i < level->zone_count; i++) {
        if (level->zones[i].kind == ZONE_PROMPT) { taught |= 1U << level->zones[i].lesson; }
    }
    assert_int_equal(taught, (1U << LESSON_COUNT) - 1);
}

TEST(what_a_level_does_is_told_once_and_has_an_effect) {
    static const char *const TOLD[] = {"checkpoint", "mover_shake", "gate_shut", "gate_shut",
                                       "mover_fall", "gate_open",   "gate_open", "mover_shake"};
    StagedFight *staged = staged_open("stage-1");
    add(staged, (Record){.kind = RECORD_CHECKPOINT}, 1, TICK_NEVER);
    add(staged, (Record){.kind = RECORD_FALL}, 2, 2 + MOVER_TRIP_TICKS);
    add(staged, (Record){.kind = RECORD_ARENA}, 24, 100);
    add(staged, (Record){.kind = RECORD_FALL, .subject = 1}, 110, 120); /* Cancelled while it shakes. */
    Cues cues = {.world_told = staged->frame.tick};
    ClientStats stats = {0};
    for (int tick = 0; tick < 300; tick++) {
        staged->frame.tick++;
        cue_world(&cues, &staged->frame, 0, &stats);
    }
    assert_int_equal(staged->frame.cue_count, COUNT_OF(TOLD));
    for (size_t i = 0; i < COUNT_OF(TOLD); i++) {
        assert_string_equal(staged->frame.cues[i].event, TOLD[i]);
        assert_non_null(effect_set_kind(&staged->shown.art.effects, TOLD[i]));
    }
    staged_close(staged);
}

/* A full batch is a draw call, so their number measures the work. */
TEST(the_widest_things_that_a_server_can_send_cost_little_to_draw) {
    enum { COPIES = 8 };
    StagedFight *staged = staged_open("tutorial");
    Content content = *staged->frame.content;
    Box wide = {content.level.starts[0], {2 * LEVEL_EXTENT_MAX, 0.5F}};
    Vec low = vec_sub(wide.centre, wide.half), high = vec_add(wide.centre, wide.half);
    Solid ledges[COPIES];
    Zone spikes[COPIES];
    Mover movers[COPIES];
    for (int i = 0; i < COPIES; i++) {
        ledges[i] = (Solid){.points = {low, {high.x, low.y}, high, {low.x, high.y}}, .point_count = 4, .one_way = true};
        spikes[i] = (Zone){.kind = ZONE_SPIKES, .box = wide};
        movers[i] = (Mover){.home = wide, .period = 60, .crumbles = true};
    }
    content.level.solids = ledges;
    content.level.zones = spikes;
    content.level.movers = movers;
    content.level.solid_count = content.level.zone_count = content.level.mover_count = COPIES;
    staged->frame.content = &content;
    staged->shown.canvas->draw_calls = 0;
    assert_true(count_in(staged, wide, COLOR_DODGE) > 0);
    assert_in_range(staged->shown.canvas->draw_calls, 1, 100);
    staged_close(staged);
}

TEST(a_runner_sees_well_ahead_where_camera_zones_meet) {
    StagedFight *staged = staged_open("stage-3");
    Avatar *avatar = &staged->frame.avatars[0];
    const Box *zone = &staged->level->camera_zones[0];
    float side = zone->centre.x + zone->half.x;
    stand_at(staged, vec(side - 14, zone->centre.y));
    while (avatar->position.x < side + 14) {
        avatar->position.x += 0.15F;
        run(staged, 1);
        Box view = camera_view(&staged->shown.fight.camera);
        assert_true(view.centre.x + view.half.x > avatar->position.x + 7);
    }
    staged_close(staged);
}

TEST(the_baked_backdrop_scrolls_along_a_stage) {
    StagedFight *staged = staged_open("stage-1");
    uint64_t pictures[2];
    for (size_t i = 0; i < COUNT_OF(pictures); i++) {
        staged->shown.fight.camera.x += 20;
        CompositorInput input = {
            art_level_scenery(&staged->shown.art), &staged->shown.fight.camera, {.quality = QUALITY_LOW}, 0};
        screen_fill(staged->shown.screen, UNDRAWN);
        compositor_begin(&staged->shown.compositor, staged->shown.canvas, &input);
        assert_int_equal(screen_count(staged->shown.screen, NULL, color_hex(UNDRAWN), 0.1F), 0);
        pictures[i] = screen_hash(staged->shown.screen);
    }
    assert_true(pictures[0] != pictures[1]);
    staged_close(staged);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_loads_only_its_own_art),
        cmocka_unit_test(spikes_show_red_and_a_pickup_shows_until_it_is_taken),
        cmocka_unit_test(a_mover_is_drawn_where_it_bears_and_not_while_it_is_away),
        cmocka_unit_test(gates_look_shut_whenever_they_block_and_hold_the_camera_between_them),
        cmocka_unit_test(a_long_fall_never_outruns_the_camera),
        cmocka_unit_test(a_hanging_boss_and_the_player_below_are_both_in_view),
        cmocka_unit_test(a_player_turns_over_smoothly_within_their_own_body),
        cmocka_unit_test(a_boss_with_a_bar_for_each_phase_empties_one_and_refills),
        cmocka_unit_test(a_prompt_shows_nearby_until_it_is_obeyed_and_a_finisher_waits_for_a_stun),
        cmocka_unit_test(a_lone_player_is_taught_all_team_play_but_flanking),
        cmocka_unit_test(the_tutorial_teaches_every_move),
        cmocka_unit_test(what_a_level_does_is_told_once_and_has_an_effect),
        cmocka_unit_test(the_widest_things_that_a_server_can_send_cost_little_to_draw),
        cmocka_unit_test(a_runner_sees_well_ahead_where_camera_zones_meet),
        cmocka_unit_test(the_baked_backdrop_scrolls_along_a_stage),
    };
    return cmocka_run_group_tests(tests, load_levels, free_levels);
}
