/* What sets the built-in fighters apart, and what they share. */
#include "kit_sparring.h"

static Arena *as(const char *fighter, Sparring sparring) {
    Arena *arena = equip(spar(sparring), 0, fighter, NULL);
    arena_player(arena, 0)->energy = arena->rules->energy;
    return arena;
}

static const PlayerRules *rules_of(Arena *arena) { return player_rules(arena->content, arena_player(arena, 0)); }

TEST(each_fighter_plays_its_own_chain_in_order_and_its_own_finisher) {
    static const char *const FIGHTERS[] = {"blade", "duellist", "dancer", "sentinel"};
    static const int LENGTHS[] = {3, 2, 4, 3};
    for (int index = 0; index < 4; index++) {
        Arena *arena = as(FIGHTERS[index], (Sparring){0});
        const PlayerRules *rules = rules_of(arena);
        assert_int_equal(arena_player(arena, 0)->loadout.fighter, index);
        for (int cut = 0; cut <= LENGTHS[index]; cut++) {
            const Swing *swing = &rules->slashes[cut % LENGTHS[index]];
            assert_int_equal(slash(arena, 0).deed.amount, swing->damage);
            assert_ptr_equal(swing_of(rules, (Move)arena_player(arena, 0)->move), swing);
        }
        stun_partner(arena);
        Tick began = arena_run_until(arena, 0, PRESS_SLASH, DEED_SWING).tick;
        assert_int_equal(arena_run_until(arena, 0, 0, DEED_FINISHER).tick, began + rules->finisher.swing.first);
        arena_destroy(arena);
    }
}

TEST(a_parry_charges_one_thrust_of_the_duellist_which_fills_posture) {
    Arena *arena = as("duellist", (Sparring){.hits = GOLD(0)});
    parry_next(arena, 0);
    slash(arena, 0);
    assert_int_equal(arena_player(arena, 0)->move, MOVE_CHARGED);
    assert_true(rules_of(arena)->charged.posture > 0);
    assert_near(partner(arena)->posture, BLOW_POSTURE + rules_of(arena)->charged.posture);
    slash(arena, 0);
    assert_int_equal(arena_player(arena, 0)->move, MOVE_SLASH_1);
    arena_destroy(arena);
}

TEST(the_counter_stance_turns_a_lasting_red_hit_aside_only_while_it_is_open) {
    for (int early = 0; early <= 1; early++) {
        Arena *arena = as("duellist", (Sparring){.hits = HIT(0, 40, RED_HARM)});
        const FighterSkill *skill = &rules_of(arena)->skill;
        press_at(arena, 0, next_strike(arena) - skill->pose.last - early, PRESS_SHOOT);
        arena_wait(arena, 80);
        assert_int_equal(arena_count(arena, 0, DEED_HURT), early);
        assert_int_equal(arena_count(arena, 0, DEED_COUNTER), !early);
        assert_int_equal(total(arena, 0, DEED_STRIKE), early ? 0 : skill->counter.damage);
        assert_int_equal(arena_player(arena, 0)->energy, arena->rules->energy - skill->cost);
        arena_destroy(arena);
    }
}

TEST(a_countered_gold_hit_is_a_parry_that_earns_no_energy) {
    Arena *arena = as("duellist", (Sparring){.hits = GOLD(0)});
    Tick strike = next_strike(arena);
    press_at(arena, 0, strike - 2, PRESS_SHOOT);
    assert_int_equal(outcome_at(arena, 0, strike, 0), DEED_PARRY);
    assert_int_equal(arena_player(arena, 0)->energy, arena->rules->energy - rules_of(arena)->skill.cost);
    arena_destroy(arena);
}

TEST(a_skill_needs_its_energy_and_costs_nothing_if_it_is_broken_off) {
    Arena *arena = as("sentinel", (Sparring){0});
    PlayerState *player = arena_player(arena, 0);
    int cost = rules_of(arena)->skill.cost;
    player->energy = cost - 1;
    arena_run(arena, 0, PRESS_SHOOT, 1);
    assert_int_equal(player->move, MOVE_FREE);
    player->energy = cost;
    arena_run(arena, 0, PRESS_SHOOT, 1);
    assert_int_equal(player->move, MOVE_SKILL);
    arena_run(arena, 0, PRESS_GUARD, 1);
    arena_wait(arena, 60);
    assert_true(player->energy == cost && arena_count_records(arena, RECORD_AID) == 0);
    arena_destroy(arena);
}

TEST(the_dancer_cuts_on_the_run_where_the_blade_stands) {
    float gone[2];
    for (int dances = 0; dances <= 1; dances++) {
        Arena *arena = as(dances ? "dancer" : "blade", (Sparring){0});
        arena_run(arena, 0, HOLD_LEFT | PRESS_SLASH, 60);
        gone[dances] = ARENA_START - arena_player(arena, 0)->position.x;
        arena_destroy(arena);
    }
    assert_true(gone[1] > 6 && gone[1] > 3 * gone[0]);
}

TEST(the_dancers_air_chain_holds_her_aloft_but_not_for_ever) {
    Tick flight[2];
    for (int dances = 0; dances <= 1; dances++) {
        Arena *arena = as(dances ? "dancer" : "blade", (Sparring){0});
        Tick jumped = arena_run_until(arena, 0, PRESS_JUMP | HOLD_JUMP, DEED_JUMP).tick;
        arena_run(arena, 0, HOLD_JUMP, 20);
        flight[dances] = arena_run_until(arena, 0, PRESS_SLASH, DEED_LAND).tick - jumped;
        assert_true(!dances || arena_count(arena, 0, DEED_SWING) >= 3);
        arena_destroy(arena);
    }
    assert_in_range(flight[1], flight[0] + 25, flight[0] + 70);
}

TEST(a_mark_is_announced_helps_a_teammate_does_not_stack_and_ends) {
    Arena *arena = equip(as("dancer", (Sparring){.plan.players = 3}), 2, "dancer", NULL);
    const Perk *mark = &arena->content->kits->perks[rules_of(arena)->perks.first];
    int plain = arena->rules->slashes[0].damage;
    arena_step(arena, (Command[PLAYERS_MAX]){PRESS_SHOOT, 0, PRESS_SHOOT});
    Tick cast = arena_run_until(arena, 0, 0, DEED_AID).tick;
    Record record = *arena_last_record(arena, RECORD_AID);
    assert_true(arena_count_records(arena, RECORD_AID) == 2 && record.from > cast + ANNOUNCE_TICKS);
    assert_int_equal(first_cut(arena, 1), plain);
    await_aid(arena);
    assert_int_equal(first_cut(arena, 1), add_percent(plain, mark->amount));
    arena_wait_for(arena, 1, record.until);
    assert_int_equal(first_cut(arena, 1), plain);
    arena_destroy(arena);
}

TEST(the_sentinel_strikes_from_where_the_blade_cannot) {
    for (int far = 0; far <= 1; far++) {
        Arena *arena = as(far ? "sentinel" : "blade", (Sparring){.x = ARENA_START + 5});
        arena_run(arena, 0, PRESS_SLASH, 1);
        arena_wait(arena, 30);
        assert_int_equal(arena_count(arena, 0, DEED_STRIKE), far);
        arena_destroy(arena);
    }
}

TEST(a_ward_softens_hits_on_whoever_stands_in_it) {
    Arena *arena = as("sentinel", (Sparring){.hits = RED(0), .plan.players = 3});
    const Perk *ward = &arena->content->kits->perks[rules_of(arena)->perks.first];
    arena_player(arena, 2)->position.x -= ward->radius + 1;
    press_at(arena, 0, next_strike(arena) - 60, PRESS_SHOOT);
    assert_int_equal(take_next(arena, 0), add_percent(BLOW_DAMAGE, -ward->amount));
    assert_int_equal(total(arena, 1, DEED_HURT), add_percent(BLOW_DAMAGE, -ward->amount));
    assert_int_equal(total(arena, 2, DEED_HURT), BLOW_DAMAGE);
    arena_destroy(arena);
}

static Arena *ward_a_distant_fallen_teammate(void) {
    Arena *arena = as("sentinel", (Sparring){.plan.players = 2});
    arena_player(arena, 1)->position.x = ARENA_START - 15;
    arena_wait(arena, 2);
    strike_down(arena, 1);
    arena_run(arena, 0, PRESS_SHOOT, 1);
    return arena;
}

TEST(a_ward_falls_on_a_fallen_teammate_and_revives_them_while_the_sentinel_fights) {
    Arena *arena = ward_a_distant_fallen_teammate();
    arena_run_until(arena, 0, PRESS_SLASH, DEED_REVIVE);
    arena_run_until(arena, 1, 0, DEED_RISE);
    assert_true(arena_player(arena, 0)->position.x - arena_player(arena, 1)->position.x > 10);
    assert_true(arena_count(arena, 0, DEED_STRIKE) > 2);
    arena_destroy(arena);
}

TEST(a_loadout_lasts_through_a_retry_but_its_ward_and_a_seats_next_player_start_afresh) {
    Arena *arena = equip(spar((Sparring){0}), 0, "sentinel", "sparks");
    Loadout loadout = arena_player(arena, 0)->loadout;
    arena_player(arena, 0)->energy = arena->rules->energy;
    arena_run_until(arena, 0, PRESS_SHOOT, DEED_AID);
    strike_down(arena, 0);
    arena_wait(arena, 2);
    world_start_run(&arena->world);
    Tick appeared = arena_run_until(arena, 0, 0, DEED_APPEAR).tick;
    assert_true(loadouts_are_equal(&arena_player(arena, 0)->loadout, &loadout));
    assert_null(timeline_holding(&arena->world.timeline, RECORD_AID, 0, appeared));
    world_unseat(&arena->world, 0);
    world_seat(&arena->world, 0);
    arena_run_until(arena, 0, 0, DEED_APPEAR);
    loadout = loadout_of_seat(&arena->world.timeline, 0);
    assert_true(loadouts_are_equal(&loadout, &(Loadout){0}) &&
                loadouts_are_equal(&arena_player(arena, 0)->loadout, &loadout));
    arena_destroy(arena);
}

TEST(random_play_with_any_fighters_and_boons_breaks_no_invariant) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        Arena *arena = arena_create(&(ArenaPlan){.level = seed % 2 ? "janus" : "cinder", .players = 4, .seed = seed});
        World *world = &arena->world;
        const Kits *kits = arena->content->kits;
        Random random = random_stream(seed, 0);
        Invariants memory = {0};
        Error broken;
        for (int tick = 0; tick < 1500; tick++) {
            world_advance(world);
            world_start_run(world);
            for (int seat = 0; seat < PLAYERS_MAX; seat++) {
                WorldInput input = {.kind = INPUT_LOADOUT, .seat = seat};
                input.loadout.fighter = (int32_t)random_below(&random, (uint32_t)kits->fighter_count);
                input.loadout.boons = boons_at_random(kits, 30, PLAYERS_MAX, &random);
                if (tick % 200 == 0) { assert_true(world_take_input(world, input, NULL)); }
                Command command = (Command)random_bits(&random) & COMMAND_BITS;
                command &= (Command)random_bits(&random);
                command &= (Command)random_bits(&random);
                Deeds deeds;
                world_run_command(world, seat, command, &deeds);
                if (!invariants_check_player(&memory, world, seat, &deeds, &broken)) { fail_msg("%s", broken.text); }
            }
            for (int index = 0; index < world->timeline.count; index++) {
                assert_true(record_is_valid(&world->timeline.records[index], arena->content));
            }
        }
        arena_destroy(arena);
    }
}

TEST(reach_lengthens_a_cut_widens_a_round_one_and_leaves_the_dive_as_it_is) {
    Arena *arena = equip(spar((Sparring){0}), 0, "sentinel", "long_edge");
    const PlayerRules *rules = rules_of(arena);
    const Swing *swings[] = {&rules->slashes[0], &rules->air_slashes[0], &rules->dive.swing};
    static const Vec SCALES[] = {{1.3F, 1}, {1.3F, 1.3F}, {1, 1}};
    for (size_t index = 0; index < COUNT_OF(swings); index++) {
        Vec half = player_blade(arena->content, arena_player(arena, 0), swings[index]).bounds.half;
        assert_near(half.x, swings[index]->shape.bounds.half.x * SCALES[index].x);
        assert_near(half.y, swings[index]->shape.bounds.half.y * SCALES[index].y);
    }
    arena_destroy(arena);
}

TEST(a_dive_gains_nothing_from_a_boon_that_strengthens_cuts) {
    Arena *arena = equip(spar((Sparring){0}), 0, NULL, "last_stand");
    PlayerState *player = arena_player(arena, 0);
    player->health = 1;
    player->position = vec(SPAR_X, ARENA_FLOOR + 7);
    player->grounded = false;
    arena_run(arena, 0, HOLD_DOWN | PRESS_SLASH, 1);
    assert_int_equal(arena_run_until(arena, 0, 0, DEED_STRIKE).deed.amount, arena->rules->dive.swing.damage);
    arena_destroy(arena);
}

TEST(a_cut_on_the_ground_is_no_air_cut) {
    Arena *arena = equip(spar((Sparring){0}), 0, NULL, "updraft");
    slash(arena, 0);
    assert_true(arena_player(arena, 0)->grounded);
    arena_destroy(arena);
}

TEST(a_countered_red_hit_fills_no_posture_by_a_parry) {
    Arena *arena = as("duellist", (Sparring){.hits = RED(0)});
    press_at(arena, 0, next_strike(arena) - 2, PRESS_SHOOT);
    arena_run_until(arena, 0, 0, DEED_COUNTER);
    assert_int_equal(arena_count(arena, 0, DEED_PARRY), 0);
    arena_destroy(arena);
}

TEST(a_mark_does_not_reach_an_enemy_beyond_its_range) {
    Arena *arena = as("dancer", (Sparring){.x = ARENA_START + 20});
    arena_run_until(arena, 0, PRESS_SHOOT, DEED_SKILL);
    assert_int_equal(arena_count_records(arena, RECORD_AID), 0);
    arena_destroy(arena);
}

TEST(a_new_ward_takes_the_place_of_the_players_last) {
    Arena *arena = as("sentinel", (Sparring){0});
    arena_run_until(arena, 0, PRESS_SHOOT, DEED_SKILL);
    RecordId first = arena_last_record(arena, RECORD_AID)->id;
    arena_player(arena, 0)->energy = arena->rules->energy;
    arena_run_until(arena, 0, PRESS_SHOOT, DEED_SKILL);
    assert_int_equal(timeline_find(&arena->world.timeline, first)->until, arena_last_record(arena, RECORD_AID)->from);
    arena_destroy(arena);
}

TEST(a_change_of_fighter_ends_a_cut_but_not_a_dash) {
    for (int dashes = 0; dashes < 2; dashes++) {
        Arena *arena = as("blade", (Sparring){0});
        assert_true(world_take_input(&arena->world, (WorldInput){INPUT_LOADOUT, .loadout.fighter = 1}, NULL));
        arena_wait(arena, ANNOUNCE_TICKS - 2);
        arena_run(arena, 0, dashes ? PRESS_DASH_LEFT : PRESS_SLASH, 1);
        arena_wait(arena, 3);
        assert_int_equal(arena_player(arena, 0)->move, dashes ? MOVE_DASH : MOVE_FREE);
        assert_int_equal(arena_count_records(arena, ORDER_LOADOUT), 2);
        arena_wait(arena, 2 * PAST_TICKS);
        assert_int_equal(arena_count_records(arena, ORDER_LOADOUT), 1);
        arena_destroy(arena);
    }
}

TEST(a_team_feat_fires_only_the_perks_that_wait_for_it) {
    Arena *arena = equip(spar((Sparring){.hits = GOLD(0), .plan.players = 2}), 0, NULL, "communion,parting_gift");
    arena_player(arena, 0)->health = arena_player(arena, 1)->health = 50;
    arena_wait_for(arena, 0, next_strike(arena));
    everyone(arena, PRESS_GUARD);
    await_aid(arena);
    assert_int_equal(arena_count(arena, 0, DEED_PARRY) + arena_count(arena, 1, DEED_PARRY), 2);
    assert_int_equal(arena_player(arena, 0)->health + arena_player(arena, 1)->health, 100);
    arena_destroy(arena);
}

TEST(a_ward_goes_on_reviving_while_the_sentinel_guards_far_away) {
    Arena *arena = ward_a_distant_fallen_teammate();
    arena_run(arena, 0, HOLD_GUARD, 300);
    assert_int_equal(arena_count(arena, 0, DEED_REVIVE), 1);
    arena_destroy(arena);
}

TEST(a_thrust_that_is_heard_of_only_after_a_stun_fills_nothing_for_the_next) {
    Arena *arena = equip(spar((Sparring){.hits = GOLD(0)}), 0, "duellist", NULL);
    parry_next(arena, 0);
    arena->lag[0] = 50;
    arena_wait(arena, 70);
    stun_partner(arena);
    partner(arena)->free_at = arena->world.tick; /* As if the stun had been short. */
    assert_true(slash(arena, 0).deed.posture > 0);
    assert_near(partner(arena)->posture, 0);
    arena_destroy(arena);
}

TEST(two_gifts_on_their_way_at_once_both_arrive) {
    int gained[2];
    for (int parries = 1; parries <= 2; parries++) {
        Arena *arena = equip(spar((Sparring){.hits = parries == 1 ? HIT(0, 0, "'damage': 0, 'parryable': true")
                                                                  : HIT(0, 0, "'damage': 0, 'parryable': true") "," HIT(
                                                                        2, 2, "'damage': 0, 'parryable': true"),
                                             .plan.players = 2}),
                             0, NULL, "tithe");
        arena_player(arena, 1)->energy = 0;
        parry_next(arena, 0);
        arena_run(arena, 0, PRESS_GUARD, 2);
        await_aid(arena);
        assert_int_equal(arena_count(arena, 0, DEED_PARRY), parries);
        gained[parries - 1] = arena_player(arena, 1)->energy;
        arena_destroy(arena);
    }
    assert_true(gained[0] > 0 && gained[1] == 2 * gained[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fighter_plays_its_own_chain_in_order_and_its_own_finisher),
        cmocka_unit_test(a_parry_charges_one_thrust_of_the_duellist_which_fills_posture),
        cmocka_unit_test(the_counter_stance_turns_a_lasting_red_hit_aside_only_while_it_is_open),
        cmocka_unit_test(a_countered_gold_hit_is_a_parry_that_earns_no_energy),
        cmocka_unit_test(a_skill_needs_its_energy_and_costs_nothing_if_it_is_broken_off),
        cmocka_unit_test(the_dancer_cuts_on_the_run_where_the_blade_stands),
        cmocka_unit_test(the_dancers_air_chain_holds_her_aloft_but_not_for_ever),
        cmocka_unit_test(a_mark_is_announced_helps_a_teammate_does_not_stack_and_ends),
        cmocka_unit_test(the_sentinel_strikes_from_where_the_blade_cannot),
        cmocka_unit_test(a_ward_softens_hits_on_whoever_stands_in_it),
        cmocka_unit_test(a_ward_falls_on_a_fallen_teammate_and_revives_them_while_the_sentinel_fights),
        cmocka_unit_test(a_loadout_lasts_through_a_retry_but_its_ward_and_a_seats_next_player_start_afresh),
        cmocka_unit_test(random_play_with_any_fighters_and_boons_breaks_no_invariant),
        cmocka_unit_test(reach_lengthens_a_cut_widens_a_round_one_and_leaves_the_dive_as_it_is),
        cmocka_unit_test(a_dive_gains_nothing_from_a_boon_that_strengthens_cuts),
        cmocka_unit_test(a_cut_on_the_ground_is_no_air_cut),
        cmocka_unit_test(a_countered_red_hit_fills_no_posture_by_a_parry),
        cmocka_unit_test(a_mark_does_not_reach_an_enemy_beyond_its_range),
        cmocka_unit_test(a_new_ward_takes_the_place_of_the_players_last),
        cmocka_unit_test(a_change_of_fighter_ends_a_cut_but_not_a_dash),
        cmocka_unit_test(a_team_feat_fires_only_the_perks_that_wait_for_it),
        cmocka_unit_test(a_ward_goes_on_reviving_while_the_sentinel_guards_far_away),
        cmocka_unit_test(a_thrust_that_is_heard_of_only_after_a_stun_fills_nothing_for_the_next),
        cmocka_unit_test(two_gifts_on_their_way_at_once_both_arrive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
