#include "set.h"

#include "scenes/screens/lessons.h"
#include "sim/movers.h"
#include "sync/cues.h"
#include "view/stage/fixtures.h"

static bool has_picture(const Art *art, const char *name) {
    for (int i = 0; i < art->gallery.count; i++) {
        if (strcmp(art->gallery.pictures[i].name, name) == 0) { return true; }
    }
    return false;
}

TEST(a_level_loads_only_its_own_art) {
    Set *tutorial = set_open("tutorial"), *stage = set_open("stage-1"), *duel = set_open("forgemaster");
    assert_true(art_rig(&tutorial->easel.art, "trainer") && !art_rig(&tutorial->easel.art, "apprentice"));
    assert_true(art_rig(&stage->easel.art, "apprentice") && !art_rig(&stage->easel.art, "trainer"));
    assert_true(has_picture(&tutorial->easel.art, "props/exit") && !has_picture(&stage->easel.art, "props/exit"));
    assert_true(has_picture(&stage->easel.art, "roamers/saw") && !has_picture(&duel->easel.art, "roamers/saw"));
    assert_string_equal(art_level_scenery(&tutorial->easel.art)->name.text, "garden");
    assert_null(stage->easel.art.level_scenery);
    assert_int_equal(duel->easel.art.props.decor_count, 0);
    assert_true(stage->easel.art.props.decor_count >= 6);
    for (int i = 0; i < stage->easel.art.props.decor_count; i++) {
        assert_contains(stage->easel.art.props.decors[i].name.text, "forge_");
    }
    set_close(tutorial);
    set_close(stage);
    set_close(duel);
}

TEST(spikes_show_red_and_a_pickup_shows_until_it_is_taken) {
    Set *set = set_open("stage-1");
    Box spikes = set->level->zones[first_zone(set->level, ZONE_SPIKES)].box;
    stand_at(set, vec(spikes.centre.x - 5, box_bottom(spikes)));
    assert_true(count_in(set, spikes, color_shade(COLOR_DODGE, 0.85F)) > 30);

    int index = first_zone(set->level, ZONE_HEALTH);
    Box pickup = set->level->zones[index].box;
    stand_at(set, vec(pickup.centre.x - 3, pickup.centre.y - 1));
    assert_true(count_in(set, pickup, color_hex(0xC0FFF0)) > 30);
    take(set, index);
    assert_int_equal(count_in(set, pickup, color_hex(0xC0FFF0)), 0);
    set_close(set);
}

TEST(a_mover_is_drawn_where_it_bears_and_not_while_it_is_away) {
    Set *set = set_open("stage-1");
    const Mover *mover = &set->level->movers[0];
    Color edge = color_mix(art_level_scenery(&set->easel.art)->ground.edge, COLOR_WHITE, 0.2F);
    stand_at(set, vec_add(mover->home.centre, vec(-5, 0)));
    for (int look = 0; look < 4; look++) {
        if (look == 3) { add(set, (Record){.kind = RECORD_FALL}, -MOVER_TRIP_TICKS / 2, MOVER_TRIP_TICKS / 2); }
        run(set, 50);
        Box box = mover_box(mover, set->frame.tick, 0);
        Box top = {vec(box.centre.x, box.centre.y + box.half.y), vec(box.half.x, 0.15F)};
        assert_int_equal(count_in(set, top, edge) > 30, look < 3);
    }
    set_close(set);
}

TEST(gates_look_shut_whenever_they_block_and_hold_the_camera_between_them) {
    Set *set = set_open("stage-1");
    Box arena = set->level->arenas[1].box;
    float gate = arena.centre.x - arena.half.x;
    stand_at(set, vec(gate + 2, box_bottom(arena)));
    assert_true(easel_shows(&set->easel, vec(gate - 5, arena.centre.y - 4)));
    const Record *lock = add(set, (Record){.kind = RECORD_ARENA, .subject = 1}, ANNOUNCE_TICKS, 200);
    assert_true(gates_shut_share(&set->frame, 1) == 0);
    for (int tick = 0; tick < 230; tick++) {
        float before = set->easel.fight.camera.x;
        run(set, 1);
        Box view = camera_view(&set->easel.fight.camera);
        assert_true(fabsf(view.centre.x - before) < 1);
        if (record_holds(lock, set->frame.tick)) { assert_true(gates_shut_share(&set->frame, 1) == 1); }
        if (tick == 190) { assert_true(view.centre.x - view.half.x > gate - 2); }
    }
    assert_true(gates_shut_share(&set->frame, 1) == 0 && gates_shut_share(&set->frame, 0) == 0);
    set_close(set);
}

TEST(a_long_fall_never_outruns_the_camera) {
    Set *set = set_open("stage-1");
    Avatar *avatar = &set->frame.avatars[0];
    stand_at(set, vec(100, 44));
    avatar->grounded = false;
    while (avatar->position.y > 2) {
        avatar->position.y -= set->frame.content->player.jump.fall_speed;
        run(set, 1);
        assert_true(easel_shows(&set->easel, avatar->position));
    }
    set_close(set);
}

TEST(a_hanging_boss_and_the_player_below_are_both_in_view) {
    Set *set = set_open("forgemaster");
    Vec ceiling = vec_add(set->level->starts[0], vec(6, 14));
    start_action(set, is_any, ceiling, ceiling)->enemy.inversions = SELF_INVERTED;
    run(set, SETTLING_TICKS);
    assert_true(easel_shows(&set->easel, ceiling) && easel_shows(&set->easel, set->own.position));
    const EnemyFigure *boss = &set->easel.fight.cast.enemies[0];
    assert_true(skeleton_point(&boss->figure.skeleton, boss->figure.animator.rig->eye).y > art_point(ceiling).y + 60);
    set_close(set);
}

TEST(a_player_turns_over_smoothly_within_their_own_body) {
    Set *set = set_open("forgemaster");
    const Figure *figure = &set->easel.fight.cast.players[0];
    Socket neck = figure->animator.rig->scarf;
    float middle = art_point(set->own.position).y - ART_PER_UNIT;
    assert_true(skeleton_point(&figure->skeleton, neck).y < middle - 15);
    set->frame.avatars[0].inverted = true;
    for (int tick = 0; tick < 40; tick++) {
        float before = skeleton_point(&figure->skeleton, neck).y;
        run(set, 1);
        assert_true(fabsf(skeleton_point(&figure->skeleton, neck).y - before) < 20);
    }
    assert_in_range((int)(skeleton_point(&figure->skeleton, neck).y - middle), 15, 60);
    set_close(set);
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
    Set *set = set_open("tutorial");
    const Zone *first = lesson_to_show(&set->frame);
    assert_non_null(first);
    assert_int_equal(first->lesson, LESSON_STRAFE);
    take(set, (int)(first - set->level->zones));
    assert_null(lesson_to_show(&set->frame));

    const Placement *trainer = &set->level->placements[0];
    stand_at(set, vec_add(trainer->position, vec(-2, 0)));
    assert_int_equal(lesson_to_show(&set->frame)->lesson, LESSON_PARRY);
    Record record = {.kind = RECORD_ENEMY, .enemy = {trainer->enemy, -1, point_of(trainer->position)}};
    record.subject = add(set, record, 0, TICK_NEVER)->id;
    record.kind = RECORD_STUN;
    add(set, record, 0, 100);
    assert_int_equal(lesson_to_show(&set->frame)->lesson, LESSON_FINISHER);
    set_close(set);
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
    Set *set = set_open("stage-1");
    add(set, (Record){.kind = RECORD_CHECKPOINT}, 1, TICK_NEVER);
    add(set, (Record){.kind = RECORD_FALL}, 2, 2 + MOVER_TRIP_TICKS);
    add(set, (Record){.kind = RECORD_ARENA}, 24, 100);
    add(set, (Record){.kind = RECORD_FALL, .subject = 1}, 110, 120); /* Cancelled while it shakes. */
    Cues cues = {.world_told = set->frame.tick};
    ClientStats stats = {0};
    for (int tick = 0; tick < 300; tick++) {
        set->frame.tick++;
        cue_world(&cues, &set->frame, 0, &stats);
    }
    assert_int_equal(set->frame.cue_count, COUNT_OF(TOLD));
    for (size_t i = 0; i < COUNT_OF(TOLD); i++) {
        assert_string_equal(set->frame.cues[i].event, TOLD[i]);
        assert_non_null(effect_book_recipe(&set->easel.art.effects, TOLD[i]));
    }
    set_close(set);
}

/* A full batch is a draw call, so their number measures the work. */
TEST(the_widest_things_that_a_server_can_send_cost_little_to_draw) {
    enum { COPIES = 8 };
    Set *set = set_open("tutorial");
    Content content = *set->frame.content;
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
    set->frame.content = &content;
    set->easel.canvas->draw_calls = 0;
    assert_true(count_in(set, wide, COLOR_DODGE) > 0);
    assert_in_range(set->easel.canvas->draw_calls, 1, 100);
    set_close(set);
}

TEST(a_runner_sees_well_ahead_where_camera_zones_meet) {
    Set *set = set_open("stage-3");
    Avatar *avatar = &set->frame.avatars[0];
    const Box *zone = &set->level->camera_zones[0];
    float side = zone->centre.x + zone->half.x;
    stand_at(set, vec(side - 14, zone->centre.y));
    while (avatar->position.x < side + 14) {
        avatar->position.x += 0.15F;
        run(set, 1);
        Box view = camera_view(&set->easel.fight.camera);
        assert_true(view.centre.x + view.half.x > avatar->position.x + 7);
    }
    set_close(set);
}

TEST(the_baked_backdrop_scrolls_along_a_stage) {
    Set *set = set_open("stage-1");
    uint64_t pictures[2];
    for (size_t i = 0; i < COUNT_OF(pictures); i++) {
        set->easel.fight.camera.x += 20;
        Setting setting = {art_level_scenery(&set->easel.art), &set->easel.fight.camera, {.quality = QUALITY_LOW}, 0};
        screen_fill(set->easel.screen, UNDRAWN);
        compositor_begin(&set->easel.compositor, set->easel.canvas, &setting);
        assert_int_equal(screen_count(set->easel.screen, NULL, color_hex(UNDRAWN), 0.1F), 0);
        pictures[i] = screen_hash(set->easel.screen);
    }
    assert_true(pictures[0] != pictures[1]);
    set_close(set);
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
        cmocka_unit_test(the_tutorial_teaches_every_move),
        cmocka_unit_test(what_a_level_does_is_told_once_and_has_an_effect),
        cmocka_unit_test(the_widest_things_that_a_server_can_send_cost_little_to_draw),
        cmocka_unit_test(a_runner_sees_well_ahead_where_camera_zones_meet),
        cmocka_unit_test(the_baked_backdrop_scrolls_along_a_stage),
    };
    return cmocka_run_group_tests(tests, load_levels, free_levels);
}
