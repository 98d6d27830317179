/* What warns of harm: where it is drawn, and that it needs neither colour nor shake. */
#include "staged_fight.h"

#include "sim/movers.h"
#include "view/stage/fixtures.h"

static OverlayContext sight_on_black(StagedFight *staged) {
    FightScreen *shown = &staged->shown;
    screen_fill(shown->screen, 0);
    canvas_look_through(shown->canvas, camera_transform(&shown->fight.camera));
    return (OverlayContext){shown->canvas,
                            &shown->art,
                            &staged->frame,
                            &shown->fight.figures,
                            camera_view(&shown->fight.camera),
                            .ground = &art_scenery(&shown->art, &shown->fight.scenery)->ground};
}

TEST(a_flip_is_counted_down_both_ways) {
    StagedFight *staged = staged_open("forgemaster");
    assert_true(isinf(ticks_until_flip(&staged->frame)));
    Record *flip = add(staged, (Record){.kind = RECORD_FLIP}, 60, TICK_NEVER);
    assert_float_equal(ticks_until_flip(&staged->frame), 60, 0);
    run(staged, 60);
    assert_true(isinf(ticks_until_flip(&staged->frame)));
    flip->until = staged->frame.tick + 45;
    assert_float_equal(ticks_until_flip(&staged->frame), 45, 0);
    staged_close(staged);
}

static bool fells(const Action *action) { return action->shot_count > 0 && action->shots[0].fells; }

TEST(only_the_mover_about_to_be_hit_is_warned_of_until_the_shot_is_deflected) {
    StagedFight *staged = staged_open("cinder");
    Record *record = start_action(staged, fells, staged->level->placements[0].position, vec(0, 0));
    const Action *action = &staged->frame.content->actions[record->enemy.index];
    int flight = action->shots[0].tick + action->shots[0].ticks;
    Box box = mover_box(&staged->level->movers[1], record->from + flight, 0);
    record->enemy.aim = point_of(vec(box.centre.x, box.centre.y + box.half.y));
    assert_float_equal(ticks_until_felled(&staged->frame, 1), (float)flight, 0);
    assert_true(isinf(ticks_until_felled(&staged->frame, 0)));
    add(staged, (Record){.kind = RECORD_SHOT_END, .subject = record->id, .shot_end = {action->hit_count}}, 0,
        TICK_NEVER);
    assert_true(isinf(ticks_until_felled(&staged->frame, 1)));
    staged_close(staged);
}

static bool fires_laser(const Action *action) { return action->hit_count > 0 && hit_is_beam(&action->hits[0]); }

TEST(a_laser_burns_white_only_while_it_hurts) {
    StagedFight *staged = staged_open("janus");
    Vec origin = vec_add(staged->own.position, vec(2, 7));
    const Record *record = start_action(staged, fires_laser, origin, staged->own.position);
    const Action *action = &staged->frame.content->actions[record->enemy.index];
    const HitWindow *hit = &action->hits[0];
    Box core = {hit_shape(action, record, hit, (float)hit->first).bounds.centre, {1, 1}};
    run(staged, hit->first - 1);
    int aiming = count_in(staged, core, COLOR_WHITE);
    run(staged, 1);
    assert_true(count_in(staged, core, COLOR_WHITE) > aiming + 200);
    staged_close(staged);
}

TEST(the_bosss_bars_stay_above_a_ceiling_that_is_fought_on_at_any_scale) {
    for (int scale = 1; scale <= 2; scale++) {
        StagedFight *staged = staged_open("fulcrum");
        staged->ui_scale = (float)scale;
        Vec floor = staged->level->starts[0], ceiling = vec_add(floor, vec(0, 12));
        assert_true(
            terrain_ray(staged->level->terrain, vec_add(ceiling, vec(0, -0.1F)), vec_add(ceiling, vec(0, 0.1F))) < 1);
        start_action(staged, is_any, vec_add(floor, vec(4, 0)), floor);
        for (int inverted = 0; inverted <= 1; inverted++) {
            staged->frame.avatars[0].inverted = inverted;
            stand_at(staged, inverted ? vec(floor.x, ceiling.y - staged->frame.content->player.size.y) : floor);
            SDL_Rect strip = fight_screen_area(&staged->shown, (Box){ceiling, {4, 0.3F}});
            assert_true((float)strip.y > SET_HEIGHT * hud_bars_share((Viewport){16.0F / 9, staged->ui_scale}));
        }
        staged_close(staged);
    }
}

TEST(with_shake_off_a_mover_that_is_about_to_fall_keeps_still) {
    StagedFight *staged = staged_open("cinder");
    const Mover *mover = &staged->level->movers[1];
    stand_at(staged, vec_add(mover->home.centre, vec(-5, 0)));
    add(staged, (Record){.kind = RECORD_FALL, .subject = 1}, -MOVER_SHAKE_TICKS / 2, MOVER_TRIP_TICKS);
    /* The arrows under it, and all else that is slower than a tremble, repeat within half a second. */
    for (int shake = 0; shake <= 1; shake++) {
        uint64_t pictures[2];
        for (size_t i = 0; i < COUNT_OF(pictures); i++) {
            OverlayContext overlay = sight_on_black(staged);
            overlay.clock = 0.0625 + 0.5 * (double)i;
            overlay.options.shake = (float)shake;
            draw_movers(&overlay);
            canvas_flush(overlay.canvas);
            pictures[i] = screen_hash(staged->shown.screen);
        }
        assert_int_equal(pictures[0] != pictures[1], shake);
    }
    staged_close(staged);
}

/* What is left of a cue without its colour: the pixels over half as bright as its brightest. */
typedef struct {
    bool is_bright[SET_HEIGHT * SET_WIDTH];
} Stencil;

static void cut_stencil(StagedFight *staged, Stencil *out) {
    canvas_flush(staged->shown.canvas);
    SDL_RenderFlush(staged->shown.screen.renderer);
    float brightest = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < SET_HEIGHT * SET_WIDTH; i++) {
            Color seen = color_hex(image_row(staged->shown.screen.pixels, i / SET_WIDTH)[i % SET_WIDTH]);
            float value = MAX(seen.r, MAX(seen.g, seen.b));
            brightest = MAX(brightest, value);
            out->is_bright[i] = value > brightest / 2;
        }
    }
}

static void assert_shapes_differ(const Stencil *a, const Stencil *b) {
    int either = 0, both = 0;
    for (int i = 0; i < SET_HEIGHT * SET_WIDTH; i++) {
        either += a->is_bright[i] || b->is_bright[i];
        both += a->is_bright[i] && b->is_bright[i];
    }
    assert_in_range(100 * both / MAX(either, 1), 1, 80);
}

static bool lobs(const Action *action) { return action->shot_count > 0 && action->shots[0].aim == AIM_LOB; }

TEST(a_landing_mark_and_a_wind_up_icon_tell_parry_from_dodge_by_shape) {
    static Stencil shapes[2][2];
    StagedFight *staged = staged_open("cinder");
    Vec feet = staged->own.position;
    const Record *record = start_action(staged, lobs, vec_add(feet, vec(2, 30)), feet);
    Shot *shot = &staged->frame.content->actions[record->enemy.index].shots[0];
    staged->frame.tick += shot->tick + 2;
    bool was_parryable = shot->harm.parryable;
    for (int parryable = 0; parryable <= 1; parryable++) {
        shot->harm.parryable = parryable;
        OverlayContext overlay = sight_on_black(staged);
        draw_shots(&overlay);
        cut_stencil(staged, &shapes[0][parryable]);
        overlay = sight_on_black(staged);
        draw_harm_icon(&overlay, &shot->harm, art_point(feet), 1, 1);
        cut_stencil(staged, &shapes[1][parryable]);
    }
    shot->harm.parryable = was_parryable;
    for (size_t i = 0; i < COUNT_OF(shapes); i++) { assert_shapes_differ(&shapes[i][0], &shapes[i][1]); }
    staged_close(staged);
}

TEST(each_player_has_a_mark_of_their_own_shape) {
    static Stencil shapes[PLAYERS_MAX];
    StagedFight *staged = staged_open("forgemaster");
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        Transform place = transform_at(art_point(staged->own.position), 0, 6);
        picture_draw(sight_on_black(staged).canvas, staged->shown.art.icons.marks[seat], place, COLOR_WHITE, 0);
        cut_stencil(staged, &shapes[seat]);
        for (int other = 0; other < seat; other++) { assert_shapes_differ(&shapes[seat], &shapes[other]); }
    }
    staged_close(staged);
}

TEST(a_hanging_players_hitbox_is_the_upright_one_turned_over) {
    StagedFight *staged = staged_open("forgemaster");
    const PlayerRules *rules = &staged->frame.content->player;
    const Swing *swing = swing_of(rules, MOVE_DIVE);
    Avatar *avatar = &staged->frame.avatars[0];
    avatar->position.y += 4;
    avatar->move = MOVE_DIVE;
    avatar->move_age = (float)swing->first;
    for (int inverted = 0; inverted <= 1; inverted++) {
        avatar->inverted = inverted;
        OverlayContext overlay = sight_on_black(staged);
        draw_hitboxes(&overlay);
        canvas_flush(overlay.canvas);
        Box past_feet = {avatar_point(avatar, rules, -1.2F), {3, 1}};
        assert_true(fight_screen_count(&staged->shown, past_feet, color_of_player(0), 0.3F) > 10);
    }
    staged_close(staged);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flip_is_counted_down_both_ways),
        cmocka_unit_test(only_the_mover_about_to_be_hit_is_warned_of_until_the_shot_is_deflected),
        cmocka_unit_test(a_laser_burns_white_only_while_it_hurts),
        cmocka_unit_test(the_bosss_bars_stay_above_a_ceiling_that_is_fought_on_at_any_scale),
        cmocka_unit_test(with_shake_off_a_mover_that_is_about_to_fall_keeps_still),
        cmocka_unit_test(a_landing_mark_and_a_wind_up_icon_tell_parry_from_dodge_by_shape),
        cmocka_unit_test(each_player_has_a_mark_of_their_own_shape),
        cmocka_unit_test(a_hanging_players_hitbox_is_the_upright_one_turned_over),
    };
    return cmocka_run_group_tests(tests, load_levels, free_levels);
}
