/* The player's file and enemies' files. */
#include "support/sample_content.h"
#include "support/test.h"

#define WARDEN "assets/enemies/warden.json"

TEST(the_version_1_player_reads_in_units_a_tick) {
    Content *content = sample_load(NULL, "yard");
    const PlayerRules *rules = &content->player;
    assert_true(rules->size.y == 2 && rules->health == 100 && rules->starting_energy == 40);
    assert_float_equal(rules->run.speed, 0.15F, 1e-6F);
    assert_float_equal(rules->jump.gravity, 62.0F / 3600, 1e-6F);
    assert_true(rules->parry.windows[1] == 8 && rules->slashes[2].first == 7 && rules->air_slashes[0].lunge == 0);
    assert_true(rules->slashes[0].shape.bounds.half.x == 1.3F && rules->finisher.swing.damage == 240);
    assert_true(rules->difficulties[DIFFICULTY_BRUTAL].extra_parry_ticks == -3 && rules->party_scale[3] == 3.7F);
    content_destroy(content);
}

TEST(version_1_hits_count_from_the_actions_start_and_come_in_order) {
    Content *content = sample_load(NULL, "yard");
    const Action *leap = &content->actions[1];
    assert_true(leap->ticks == 75 && leap->chained_ticks == 50 && leap->wind_up == 32 && leap->reach == 75);
    assert_true(leap->travel.kind == TRAVEL_TO_TARGET && leap->travel.distance == 6 && leap->travel.gap == 2);
    assert_true(leap->stages[0].ease == EASE_IN && leap->stages[0].arc == 2 && leap->stages[1].start == 30);
    assert_true(leap->stages[1].travel_from == 0.5F && leap->stages[1].travel_to == 0.5F);
    assert_true(leap->stages[2].travel_to == 1 && content->actions[0].stages[0].untouchable);

    const HitWindow *blow = &leap->hits[0];
    assert_true(blow->first == 32 && blow->last == 34 && blow->anchor == ANCHOR_SELF && blow->repeat == 0);
    assert_true(blow->shape.kind == SHAPE_BOX && blow->shape.bounds.half.x == 2 && blow->shape.bounds.centre.x == 3);
    assert_true(blow->harm.parryable && blow->harm.posture == 25 && blow->harm.knockback.x == 0.2F);
    const HitWindow *fire = &leap->hits[1];
    assert_true(fire->first == 40 && fire->repeat == 5 && fire->anchor == ANCHOR_TARGET_FLOOR && !fire->harm.parryable);
    assert_true(fire->shape.kind == SHAPE_CIRCLE && fire->shape.bounds.half.y == 2);
    assert_true(leap->effects[0].tick == 32 && leap->effects[0].anchor == ANCHOR_TARGET && leap->effects[0].size == 2);
    content_destroy(content);
}

TEST(version_1_shots_summons_and_phases_read) {
    Content *content = sample_load(NULL, "yard");
    const Action *volley = &content->actions[2];
    assert_true(volley->wind_up == 40 && volley->chained_ticks == 50 && volley->reach == 140);
    assert_true(volley->shots[0].speed == 0.25F && volley->shots[0].turn.y == 1 && volley->shots[0].aim == AIM_TARGET);
    assert_true(volley->shots[1].tick == 46 && volley->shots[1].arc == 4 && volley->shots[1].spread == -2);

    const Enemy *warden = &content->enemies[0];
    assert_true(warden->boss && warden->drain == 0.5F && warden->stun_ticks == 150 && warden->phase_count == 2);
    assert_true(warden->phases[0].opening == 0 && warden->phases[0].choices[0].farthest == 8);
    const Choice *chain = &warden->phases[1].choices[0];
    assert_true(warden->phases[1].opening == -1 && chain->action_count == 2 && chain->actions[1] == 2);
    assert_true(chain->weight == 1 && chain->farthest > LEVEL_EXTENT_MAX && chain->minions_below == 2);

    const Enemy *imp = &content->enemies[volley->summons[0].enemy];
    assert_string_equal(imp->title, "imp");
    assert_true(!imp->boss && imp->posture == 0 && imp->phases[0].rest == 3 && content->actions[3].enemy == 1);
    content_destroy(content);
}

TEST(an_enemy_may_summon_its_own_kind) {
    Path overlay = scratch_folder();
    sample_edit(&overlay, WARDEN, "\"imp\"", "\"warden\"");
    Content *content = sample_load(&overlay, "yard");
    assert_int_equal(content->enemy_count, 1);
    content_destroy(content);
}

static void assert_edits_refused(const char *name, const char *const cases[][3], size_t count) {
    for (size_t index = 0; index < count; index++) {
        Path overlay = scratch_folder();
        Path path = sample_edit(&overlay, name, cases[index][0], cases[index][1]);
        assert_level_refused(&overlay, "yard", cases[index][2]);
        Error error;
        assert_false(content_check_file(sample_folders(NULL), path.text, &error));
        assert_contains(error.text, path.text);
        assert_contains(error.text, cases[index][2]);
    }
}

TEST(harm_that_is_not_announced_is_refused) {
    static const char *const CASES[][3] = {
        {"\"ticks\": 30", "\"ticks\": 27", "actions.leap.stages[1].hits[1].first: comes 29 ticks into the action"},
        {"\"ticks\": 40", "\"ticks\": 29", "actions.volley.stages[1].shots[0].tick: comes 29 ticks into the action"},
        {"\"ticks\": 100", "\"ticks\": 1161", "shots[0].ticks: keeps the action going for 1201 ticks"},
        {"\"ticks\": 25", "\"ticks\": 1151", "stages[2].ticks: makes the action 1201 ticks long"},
        {"\"last\": 19", "\"last\": 20", "hits[0].last: must be a whole number from 10 to 19, not 20"},
    };
    assert_edits_refused(WARDEN, CASES, COUNT_OF(CASES));
}

TEST(each_mistake_in_an_enemy_is_named) {
    static const char *const CASES[][3] = {
        {"\"parryable\"", "\"parriable\"", "hits[1].parriable: unknown key; did you mean \"parryable\"?"},
        {"\"damage\": 20", "\"damge\": 20", "hits[1].damge: unknown key; did you mean \"damage\"?"},
        {"\"circle\"", "\"cirlce\"", "hits[0].cirlce: unknown key; did you mean \"circle\"?"},
        {"[\"leap\"]", "[\"laep\"]", "phases[0].choices[0].actions[0]: unknown name \"laep\"; did you mean \"leap\"?"},
        {"\"imp\"", "\"imps\"", "summons[0].enemy: no enemy \"imps\" in assets/enemies; did you mean \"imp\"?"},
        {"\"imp\"", "\"../player\"", "no enemy \"../player\""},
        {"\"forgemaster\"", "\"../../secret\"", "rig: a name has 1 to 31 bytes"},
        {"\"circle\": 2", "\"circle\": 2, \"box\": [1, 1]", "has both \"box\" and \"circle\""},
        {"\"health\": 900", "\"health\": 0", "health: must be a whole number from 1 to"},
        {"\"health\": 0.5", "\"health\": 1", "phases[1].health: must be 1 in the first phase, and lower"},
        {"\"health\": 1,", "\"health\": 0.9,", "phases[0].health: must be 1 in the first phase"},
        {"[1, 8]", "[8, 1]", "range: must be [nearest, farthest]"},
        {"\"weight\": 3", "\"weight\": 0", "weight: must be a whole number from 1 to"},
        {"\"speed\": 15", "\"speed\": 0", "speed: must be a number from 0.1 to"},
        {"\"arc\": 4", "\"speed\": 4", "a lob takes \"arc\" and \"spread\""},
        {"\"angle\": 90", "\"spread\": 4", "need \"aim\": \"lob\""},
        {"\"arc\": 2", "\"recovery\": true", "recovery: cannot be the first stage"},
        {"\"slam_strike\"", "\"slam_strike\", \"recovery\": true", "hits: cannot be in or after the recovery"},
        {"[\"leap\"]", "[\"leap\", \"leap\", \"leap\", \"leap\", \"leap\"]", "must have 1 to 4 entries, not 5"},
    };
    assert_edits_refused(WARDEN, CASES, COUNT_OF(CASES));
}

TEST(each_mistake_in_the_player_is_named) {
    static const char *const CASES[][3] = {
        {"\"ticks_to_speed\": 4", "\"ticks_to_speed\": 0", "run.ticks_to_speed: must be a whole number from 1 to"},
        {"\"dash\"", "\"dahs\"", "dahs: unknown key; did you mean \"dash\"?"},
        {"\"last\": 11", "\"last\": 26", "slashes[2].last: must be a whole number from 7 to 25"},
        {"[12, 8, 4]", "[12, 8]", "parry.windows: must have 3 entries, not 2"},
        {": -3", ": -4", "difficulties.brutal.extra_parry_ticks: must be a whole number from -3 to"},
    };
    assert_edits_refused("assets/player.json", CASES, COUNT_OF(CASES));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_version_1_player_reads_in_units_a_tick),
        cmocka_unit_test(version_1_hits_count_from_the_actions_start_and_come_in_order),
        cmocka_unit_test(version_1_shots_summons_and_phases_read),
        cmocka_unit_test(an_enemy_may_summon_its_own_kind),
        cmocka_unit_test(harm_that_is_not_announced_is_refused),
        cmocka_unit_test(each_mistake_in_an_enemy_is_named),
        cmocka_unit_test(each_mistake_in_the_player_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
