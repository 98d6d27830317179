/* Movers, spikes, gravity, pickups and prompts: what a player meets on the way. */
#include "common/sim/sparring.h"
#include "sim/movers.h"

static Arena *with_object(ArenaObject object) { return arena_create(&(ArenaPlan){.objects = {object}}); }

/* The player starts on top of the mover, well above the floor. */
static Arena *on_a_mover(const char *properties) {
    Arena *arena = arena_create(&(ArenaPlan){
        .objects = {{"mover", 14, 12, 12, 0.5F, .properties = properties}, {"start", .x = ARENA_START, .y = 16}}});
    arena_run_until(arena, 0, 0, DEED_LAND);
    return arena;
}

static MoverState state_of_mover(const Arena *arena) {
    return mover_trip(&arena->world.timeline, 0, arena_cursor(arena, 0)).state;
}

TEST(a_mover_carries_its_rider_every_way) {
    Arena *arena = on_a_mover("swing_x=3 swing_y=2 period=120");
    const Mover *mover = arena->content->level.movers;
    const PlayerState *player = arena_player(arena, 0);
    Vec seat = vec_sub(player->position, mover_box(mover, arena_cursor(arena, 0), 0).centre);
    float lowest = player->position.y;
    float highest = lowest;
    for (int tick = 0; tick < 600; tick++) {
        arena_wait(arena, 1);
        Box box = mover_box(mover, arena_cursor(arena, 0), 0);
        assert_true(player->grounded);
        assert_near(player->position.x - box.centre.x, seat.x);
        assert_near(player->position.y, box.centre.y + box.half.y);
        lowest = MIN(lowest, player->position.y);
        highest = MAX(highest, player->position.y);
    }
    assert_near(highest - lowest, 4);
    arena_destroy(arena);
}

TEST(a_mover_can_be_dropped_through_and_jumped_through) {
    Arena *arena =
        arena_create(&(ArenaPlan){.objects = {{"mover", 18, ARENA_FLOOR + 2, 4, 0.5F, .properties = "swing_y=0.3"}}});
    arena_run(arena, 0, PRESS_JUMP | HOLD_JUMP, 1);
    arena_run(arena, 0, HOLD_JUMP, 60);
    assert_int_equal(arena_player(arena, 0)->mover, 1);
    arena_run(arena, 0, PRESS_JUMP | HOLD_DOWN, 1);
    arena_wait(arena, 60);
    assert_near(arena_player(arena, 0)->position.y, ARENA_FLOOR);
    arena_destroy(arena);
}

TEST(a_mover_never_pushes_its_rider_into_a_wall_or_a_ceiling) {
    Arena *arena = arena_create(
        &(ArenaPlan){.objects = {{"mover", 14, 12, 12, 0.5F, .properties = "swing_x=4 swing_y=3 period=200 delay=40"},
                                 {"solid", 22, 4, 1, 20},
                                 {"solid", 10, 16.5F, 12, 1},
                                 {"start", .x = ARENA_START, .y = 14}}});
    int ridden = 0;
    for (int tick = 0; tick < 400; tick++) {
        arena_wait(arena, 1);
        ridden += arena_player(arena, 0)->mover;
        assert_false(terrain_blocks_body(arena->content->level.terrain, arena_player(arena, 0)->position));
    }
    assert_true(ridden > 0);
    arena_destroy(arena);
}

TEST(a_crumbling_mover_shakes_for_75_ticks_falls_waits_4_seconds_and_rises) {
    Arena *arena = on_a_mover("crumbles=true");
    int ticks_in[MOVER_RISING + 1] = {0};
    arena_wait(arena, 1);
    for (MoverState now; (now = state_of_mover(arena)) != MOVER_HOME; arena_wait(arena, 1)) {
        ticks_in[now]++;
        assert_int_equal(arena_player(arena, 0)->mover, now == MOVER_SHAKING);
    }
    assert_int_equal(ticks_in[MOVER_SHAKING], 75);
    assert_int_equal(ticks_in[MOVER_WAITING], 4 * TICKS_PER_SECOND);
    assert_true(ticks_in[MOVER_FALLING] > 0 && ticks_in[MOVER_RISING] > 0);
    assert_near(arena_player(arena, 0)->position.y, ARENA_FLOOR);
    arena_destroy(arena);
}

TEST(spikes_hurt_again_while_touched_and_a_dash_passes_through) {
    ArenaObject spikes = {"spikes", ARENA_START + 2, ARENA_FLOOR, 1.5F, 0.5F, .properties = "damage=7"};
    Arena *arena = with_object(spikes);
    arena_wait(arena, 60);
    arena_run(arena, 0, PRESS_DASH_RIGHT, 1);
    arena_wait(arena, 30);
    assert_true(arena_player(arena, 0)->position.x > ARENA_START + 4);
    assert_int_equal(arena_player(arena, 0)->health, arena->rules->health);
    assert_int_equal(arena_run_until(arena, 0, HOLD_LEFT | HOLD_GUARD, DEED_HURT).deed.amount, 7);
    assert_true(arena_player(arena, 0)->velocity.y > 0);
    arena_destroy(arena);

    spikes.x = 0;
    spikes.width = ARENA_WIDTH;
    arena = with_object(spikes);
    arena_wait(arena, 300);
    assert_true(arena_count(arena, 0, DEED_HURT) >= 3);
    arena_destroy(arena);
}

TEST(a_gravity_zone_turns_a_player_over_and_controls_do_not_flip) {
    Arena *arena =
        arena_create(&(ArenaPlan){.objects = {{"gravity", 24, ARENA_FLOOR, 20, 12}, {"solid", 20, 14, 30, 1}}});
    const PlayerState *player = arena_player(arena, 0);
    arena_run_until(arena, 0, HOLD_RIGHT, DEED_FLIP);
    arena_wait(arena, 60);
    assert_true(player->inverted && player->grounded);
    assert_near(player_feet(player, arena->rules).y, 14);

    arena_run(arena, 0, PRESS_JUMP | HOLD_JUMP, 1);
    arena_run(arena, 0, HOLD_JUMP, 15);
    assert_true(player_feet(player, arena->rules).y < 11);
    arena_run_until(arena, 0, HOLD_RIGHT, DEED_FLIP);
    assert_true(player->position.x >= 44);
    arena_wait(arena, 60);
    assert_false(player->inverted);
    assert_near(player->position.y, ARENA_FLOOR);
    arena_destroy(arena);
}

TEST(falling_up_out_of_the_level_is_a_pit) {
    Arena *arena = with_object((ArenaObject){"gravity", 24, ARENA_FLOOR, 10, 60});
    arena_run_until(arena, 0, HOLD_RIGHT, DEED_FLIP);
    assert_int_equal(arena_run_until(arena, 0, 0, DEED_HURT).deed.amount, arena->rules->hurt.pit_damage);
    arena_wait(arena, 30);
    assert_true(arena_player(arena, 0)->grounded && arena_player(arena, 0)->position.x < 24);
    arena_destroy(arena);
}

TEST(contact_enters_once_stays_and_exits_once) {
    Arena *arena = with_object((ArenaObject){"pickup", ARENA_START + 3, ARENA_FLOOR + 1, .name = "health"});
    PlayerState *player = arena_player(arena, 0);
    arena_run_until(arena, 0, HOLD_RIGHT, DEED_ENTER);
    arena_wait(arena, 30);
    assert_int_equal(arena_count(arena, 0, DEED_PICKUP), 0); /* Of no use at full health. */

    player->health = 10;
    arena_wait(arena, 30);
    assert_int_equal(player->health, 40);
    arena_run_until(arena, 0, HOLD_RIGHT, DEED_EXIT);
    assert_int_equal(arena_count(arena, 0, DEED_ENTER), 1);
    assert_int_equal(arena_count(arena, 0, DEED_EXIT), 1);

    arena_run_until(arena, 0, HOLD_LEFT, DEED_EXIT);
    assert_int_equal(arena_count(arena, 0, DEED_PICKUP), 1);
    arena_destroy(arena);
}

TEST(each_player_has_their_own_pickup) {
    Arena *arena = arena_create(
        &(ArenaPlan){.players = 2, .objects = {{"pickup", 26, ARENA_FLOOR + 1, .name = "energy", "amount=9"}}});
    for (int seat = 0; seat < 2; seat++) {
        arena_run_until(arena, seat, HOLD_RIGHT, DEED_PICKUP);
        assert_int_equal(arena_player(arena, seat)->energy, arena->rules->starting_energy + 9);
    }
    arena_destroy(arena);
}

TEST(power_doubles_damage_until_it_runs_out) {
    Arena *arena =
        spar((Sparring){.plan.objects = {{"pickup", ARENA_START, ARENA_FLOOR + 1, .name = "power", "amount=100"}}});
    assert_int_equal(slash(arena, 0).deed.amount, 2 * arena->rules->slashes[0].damage);
    arena_wait(arena, 100);
    assert_int_equal(slash(arena, 0).deed.amount, arena->rules->slashes[0].damage);
    arena_destroy(arena);
}

TEST(a_prompt_goes_once_its_move_is_made_there) {
    Arena *arena = with_object((ArenaObject){"prompt", 26, ARENA_FLOOR, 6, 4, .name = "dash"});
    const PlayerState *player = arena_player(arena, 0);
    arena_run(arena, 0, PRESS_DASH_LEFT, 1);
    arena_run_until(arena, 0, HOLD_RIGHT, DEED_ENTER);
    arena_run(arena, 0, PRESS_JUMP | PRESS_SLASH, 1);
    arena_wait(arena, 40);
    assert_true(index_set_has(&player->touching, 0) && !index_set_has(&player->taken, 0));
    arena_run(arena, 0, PRESS_DASH_RIGHT, 1);
    assert_true(index_set_has(&player->taken, 0));
    arena_destroy(arena);
}

TEST(a_revive_prompt_takes_one_unbroken_guard_as_long_as_a_revive) {
    Arena *arena = with_object((ArenaObject){"prompt", 5, ARENA_FLOOR, 30, 4, .name = "revive"});
    for (int attempt = 0; attempt < 2; attempt++) {
        arena_run(arena, 0, HOLD_GUARD, arena->rules->revive.ticks - 5);
        arena_wait(arena, 5);
    }
    assert_false(index_set_has(&arena_player(arena, 0)->taken, 0));
    arena_run(arena, 0, HOLD_GUARD, arena->rules->revive.ticks + 5);
    assert_true(index_set_has(&arena_player(arena, 0)->taken, 0));
    arena_destroy(arena);
}

TEST(a_slash_never_carries_a_player_off_a_ledge) {
    Arena *arena =
        arena_create(&(ArenaPlan){.no_floor = true, .objects = {{"solid", 0, 0, ARENA_START + 1, ARENA_FLOOR}}});
    arena_run(arena, 0, PRESS_SLASH, 300);
    assert_true(arena_player(arena, 0)->position.x > ARENA_START + 1);
    assert_int_equal(arena_count(arena, 0, DEED_HURT), 0);
    arena_destroy(arena);
}

TEST(a_gravity_zone_drawn_up_to_the_top_of_the_map_ends_in_a_pit_too) {
    Arena *arena = with_object((ArenaObject){"gravity", 24, ARENA_FLOOR, 10, ARENA_HEIGHT - ARENA_FLOOR});
    arena_run_until(arena, 0, HOLD_RIGHT, DEED_FLIP);
    arena_player(arena, 0)->position = vec(29, ARENA_HEIGHT - 2);
    assert_int_equal(arena_run_until(arena, 0, 0, DEED_HURT).deed.amount, arena->rules->hurt.pit_damage);
    arena_destroy(arena);
}

TEST(each_prompt_waits_for_its_own_move) {
    static const struct {
        const char *lesson;
        Command wrong, right;
    } CASES[] = {{"strafe", PRESS_DASH_LEFT, HOLD_LEFT},   {"jump", PRESS_SHOOT, PRESS_JUMP},
                 {"shoot", PRESS_JUMP, PRESS_SHOOT},       {"guard", PRESS_GUARD, HOLD_GUARD},
                 {"slash", PRESS_DASH_RIGHT, PRESS_SLASH}, {"dive", PRESS_SLASH, PRESS_JUMP | PRESS_SLASH | HOLD_DOWN}};
    for (size_t index = 0; index < COUNT_OF(CASES); index++) {
        for (int is_right = 0; is_right <= 1; is_right++) {
            Arena *arena =
                spar((Sparring){.plan.objects = {{"prompt", 5, ARENA_FLOOR, 30, 9, .name = CASES[index].lesson}}});
            arena_run(arena, 0, is_right ? CASES[index].right : CASES[index].wrong, 8);
            if (index_set_has(&arena_player(arena, 0)->taken, 0) != is_right) {
                fail_msg("the %s prompt %s", CASES[index].lesson, is_right ? "stays" : "goes for another move");
            }
            assert_int_equal(arena_count(arena, 0, DEED_PICKUP), 0);
            arena_destroy(arena);
        }
    }
}

TEST(a_pit_returns_a_player_to_ground_that_is_clear_of_spikes) {
    Arena *arena = arena_create(&(ArenaPlan){.objects = {{"spikes", ARENA_START + 4, ARENA_FLOOR, 2, 0.5F}}});
    while (arena_player(arena, 0)->position.x < ARENA_START + 3.2F) { arena_run(arena, 0, HOLD_RIGHT, 1); }
    assert_in_range(10 * arena_player(arena, 0)->safe_ground.x, 10 * (ARENA_START + 2), 10 * (ARENA_START + 2.5F));
    /* From this side, a step back from the lip would be a step onto them. */
    arena_player(arena, 0)->position = vec(ARENA_START - 5, -10);
    assert_true(arena_run_until(arena, 0, 0, DEED_HURT).deed.at.x <= ARENA_START + 2.5F);
    arena_destroy(arena);
}

TEST(a_fall_is_put_down_to_the_spikes_or_the_roamer_that_caused_it) {
    for (int roams = 0; roams < 2; roams++) {
        ArenaObject spikes = {"spikes", ARENA_START + 8, ARENA_FLOOR, 2, 0.5F};
        ArenaObject roamer = {"enemy", ARENA_START + 10, ARENA_FLOOR, .name = "patroller"};
        Arena *arena = arena_create(&(ArenaPlan){.objects = {roams ? roamer : spikes}});
        const Tally *tally = &arena->world.run.result.tallies[0];
        arena_player(arena, 0)->immunity = 0;
        arena_run_until(arena, 0, HOLD_RIGHT, DEED_HURT);
        assert_int_equal(tally->downed_by, CAUSE_NONE);
        arena_player(arena, 0)->health = 1;
        for (int tick = 0; tick < 600 && tally->downs == 0; tick++) {
            Vec at =
                roams ? roamer_pose(arena->content, 0, arena->world.tick, 0).position : vec(spikes.x + 1, spikes.y);
            arena_player(arena, 0)->position = vec(at.x, at.y + 0.1F);
            arena_wait(arena, 1);
        }
        assert_int_equal(tally->downed_by, roams ? CAUSE_TOUCH : CAUSE_SPIKES);
        arena_destroy(arena);
    }
}

TEST(a_gravity_zone_turns_over_only_what_is_in_it) {
    Arena *arena = arena_create(&(ArenaPlan){.objects = {{"gravity", ARENA_START - 2, ARENA_FLOOR + 10, 4, 4}}});
    arena_wait(arena, 10);
    assert_false(arena_player(arena, 0)->inverted);
    arena_destroy(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mover_carries_its_rider_every_way),
        cmocka_unit_test(a_mover_can_be_dropped_through_and_jumped_through),
        cmocka_unit_test(a_mover_never_pushes_its_rider_into_a_wall_or_a_ceiling),
        cmocka_unit_test(a_crumbling_mover_shakes_for_75_ticks_falls_waits_4_seconds_and_rises),
        cmocka_unit_test(spikes_hurt_again_while_touched_and_a_dash_passes_through),
        cmocka_unit_test(a_gravity_zone_turns_a_player_over_and_controls_do_not_flip),
        cmocka_unit_test(falling_up_out_of_the_level_is_a_pit),
        cmocka_unit_test(contact_enters_once_stays_and_exits_once),
        cmocka_unit_test(each_player_has_their_own_pickup),
        cmocka_unit_test(power_doubles_damage_until_it_runs_out),
        cmocka_unit_test(a_prompt_goes_once_its_move_is_made_there),
        cmocka_unit_test(a_slash_never_carries_a_player_off_a_ledge),
        cmocka_unit_test(a_gravity_zone_drawn_up_to_the_top_of_the_map_ends_in_a_pit_too),
        cmocka_unit_test(a_revive_prompt_takes_one_unbroken_guard_as_long_as_a_revive),
        cmocka_unit_test(each_prompt_waits_for_its_own_move),
        cmocka_unit_test(a_pit_returns_a_player_to_ground_that_is_clear_of_spikes),
        cmocka_unit_test(a_fall_is_put_down_to_the_spikes_or_the_roamer_that_caused_it),
        cmocka_unit_test(a_gravity_zone_turns_over_only_what_is_in_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
