#include "listening.h"

#include "audio/mixer.h"
#include "local/local.h"
#include "support/drill.h"
#include "sync/cues.h"

#include <stdio.h>
#include <string.h>

static const float AUDIBLE = 0.02F, SILENT = 0.001F, ALIKE = 0.85F, GOLD_FROM_HZ = 450;
static Catalog catalog;
static Frame frame;
static Audio *audio;

static void start_afresh(ContentFolders folders) {
    audio_close(audio);
    audio = audio_open_offline(folders);
    frame = (Frame){.run = RUN_FIGHTING};
    hear(audio, 0.07F);
}

static void tell(Cue cue) {
    cue_add(&frame, cue);
    frame.tick += 30;
    audio_follow(audio, &frame, vec(0, 0));
}

static Cue deed_cue(DeedKind kind) { return (Cue){.kind = CUE_DEED, .deed.kind = kind}; }

static Levels hear_alone(Cue cue) {
    start_afresh(built_in_folders());
    tell(cue);
    return hear(audio, 0.3F);
}

TEST(every_visible_deed_is_heard_and_a_teammates_is_quieter) {
    for (int kind = 0; kind < DEED_KIND_COUNT; kind++) {
        Cue cue = deed_cue((DeedKind)kind);
        Levels own = hear_alone(cue);
        if (kind == DEED_ENTER || kind == DEED_EXIT) {
            assert_true(own.peak < SILENT);
            continue;
        }
        cue.seat = 1;
        if (own.peak < AUDIBLE) { fail_msg("deed %d peaks at %f", kind, own.peak); }
        assert_true(hear_alone(cue).both < own.both / 2);
    }
}

TEST(every_cue_of_an_enemy_is_heard_even_an_unknown_effect) {
    const Effect effect = {.name = {"never heard of"}};
    for (int kind = CUE_HIT; kind <= CUE_DEATH; kind++) {
        for (int variant = 0; variant < 2; variant++) {
            const Enemy enemy = {.boss = variant};
            const Harm harm = {.parryable = variant};
            Cue cue = {.kind = (CueKind)kind, .enemy = &enemy, .harm = &harm, .effect = &effect};
            assert_true(hear_alone(cue).peak > AUDIBLE);
        }
    }
}

TEST(a_sound_comes_from_its_side_of_the_screen_and_not_from_far_away) {
    Cue cue = deed_cue(DEED_STRIKE);
    Levels centre = hear_alone(cue);
    cue.at.x = -12;
    Levels left = hear_alone(cue);
    cue.at.x = 12;
    Levels right = hear_alone(cue);
    cue.at.x = 100;
    assert_true(hear_alone(cue).peak < SILENT);
    assert_float_equal(centre.left / centre.right, 1, 0.1F);
    assert_true(left.left > 2.5F * left.right && right.right > 2.5F * right.left);
}

static float pitch_of_next_parry(void) {
    hear(audio, 2);
    tell(deed_cue(DEED_PARRY));
    Spectrogram ring = spectrogram_of(audio);
    int strongest = 0;
    for (int pitch = 0; pitch < PITCHES; pitch++) {
        if (ring.strength[0][pitch] > ring.strength[0][strongest]) { strongest = pitch; }
    }
    return hz_of_pitch((float)strongest);
}

TEST(a_parry_rings_and_rises_with_a_streak_until_a_hit_ends_it) {
    start_afresh(built_in_folders());
    float first = pitch_of_next_parry();
    assert_true(hear(audio, 0.1F).peak > AUDIBLE);
    float second = pitch_of_next_parry(), third = pitch_of_next_parry();
    assert_true(second > first * 1.05F && third > second * 1.05F);
    tell(deed_cue(DEED_HURT));
    assert_float_equal(pitch_of_next_parry() / first, 1, 0.03F);
}

static Cue wind_up_cue(const Content *content, const Action *action) {
    frame.content = content;
    return (Cue){.kind = CUE_ACTION,
                 .life = 5,
                 .enemy = &content->enemies[action->enemy],
                 .action = action,
                 .harm = action_first_harm(action)};
}

static void assert_wind_ups_distinct(const Content *content) {
    Spectrogram *heard = allocate((size_t)content->action_count, sizeof *heard);
    float likest = 0;
    for (int index = 0; index < content->action_count; index++) {
        const Action *action = &content->actions[index];
        if (!action_first_harm(action)) { continue; }
        start_afresh(built_in_folders());
        tell(wind_up_cue(content, action));
        heard[index] = spectrogram_of(audio);
        float centre = centre_hz_of(&heard[index]);
        if (!(action_first_harm(action)->parryable ? centre > GOLD_FROM_HZ : centre < GOLD_FROM_HZ * 0.75F)) {
            fail_msg("%s centres on %.0f Hz, which is not its colour's range", action->name.text, centre);
        }
        for (int other = 0; other < index; other++) {
            if (!action_first_harm(&content->actions[other])) { continue; }
            float likeness = likeness_of(&heard[index], &heard[other]);
            likest = fmaxf(likest, likeness);
            if (!(likeness < ALIKE)) {
                fail_msg("%s sounds like %s: %.2f", action->name.text, content->actions[other].name.text, likeness);
            }
        }
    }
    print_message("%s: the likest two wind-ups score %.2f\n", content->level.id.text, likest);
    free(heard);
}

TEST(each_levels_wind_ups_are_distinct_with_gold_high_and_red_low) {
    for (int level = 0; level < catalog.level_count; level++) { assert_wind_ups_distinct(catalog.levels[level]); }
}

static HitWindow new_hits[2] = {{.first = 40}, {.first = 40, .harm.parryable = true}};
static Enemy new_enemy = {.name = {"newcomer"}, .boss = true};
static Action new_actions[32];

static Content new_boss(void) {
    new_enemy.boss = true;
    for (size_t index = 0; index < COUNT_OF(new_actions); index++) {
        new_actions[index] = (Action){.wind_up = 40, .hits = &new_hits[index % 2], .hit_count = 1};
        snprintf(new_actions[index].name.text, sizeof(Name), "attack%zu", index);
    }
    return (Content){
        .level.id = {"new boss"}, .enemies = &new_enemy, .actions = new_actions, .action_count = COUNT_OF(new_actions)};
}

TEST(a_new_enemy_gets_distinct_wind_ups_with_no_sound_data) {
    Content content = new_boss();
    assert_wind_ups_distinct(&content);
    new_enemy.boss = false;
    assert_wind_ups_distinct(&content);
}

TEST(a_sound_named_for_an_action_replaces_the_derived_one) {
    Path overlay = scratch_folder();
    scratch_file(&overlay, "assets/sounds/custom.json",
                 "{\"version\": 1, \"sounds\": {\"newcomer/attack0\": {\"layers\": "
                 "[{\"wave\": \"sine\", \"hz\": 1760, \"gain\": 0.5, \"decay\": 1}]}}}");
    start_afresh((ContentFolders){built_in_folders().built_in, {overlay.text}});
    Content content = new_boss();
    tell(wind_up_cue(&content, &new_actions[0]));
    Spectrogram heard = spectrogram_of(audio);
    assert_float_equal(centre_hz_of(&heard), 1760, 50);
}

TEST(a_stun_cuts_off_the_wind_up) {
    Content content = new_boss();
    start_afresh(built_in_folders());
    tell(wind_up_cue(&content, &new_actions[0]));
    tell((Cue){.kind = CUE_STUN, .life = 5, .enemy = &new_enemy, .at.x = 100});
    assert_true(hear(audio, 1).peak < SILENT);
}

TEST(a_pause_holds_the_fight_but_not_the_menu) {
    start_afresh(built_in_folders());
    audio_pause(audio, true);
    hear(audio, 0.1F);
    tell(deed_cue(DEED_PARRY));
    assert_true(hear(audio, 3).peak < SILENT);
    audio_play(audio, "move");
    assert_true(hear(audio, 2).peak > AUDIBLE);
    audio_pause(audio, false);
    assert_true(hear(audio, 0.2F).peak > 0.2F);
}

TEST(coming_back_to_a_fight_does_not_replay_its_past) {
    hear_alone(deed_cue(DEED_PARRY));
    audio_follow(audio, NULL, vec(0, 0));
    hear(audio, 3);
    frame.tick += 180;
    audio_follow(audio, &frame, vec(0, 0));
    assert_true(hear(audio, 0.3F).peak < SILENT);
    tell(deed_cue(DEED_PARRY));
    assert_true(hear(audio, 0.3F).peak > AUDIBLE);
}

TEST(the_end_of_a_run_is_sounded_once) {
    for (int run = RUN_VICTORY; run <= RUN_DEFEAT; run++) {
        start_afresh(built_in_folders());
        frame.run = (RunState)run;
        frame.content = catalog_find(&catalog, "forgemaster");
        audio_follow(audio, &frame, vec(0, 0));
        assert_true(hear(audio, 10).peak > 0.1F);
        audio_follow(audio, &frame, vec(0, 0));
        assert_true(hear(audio, 1).peak < SILENT);
    }
}

TEST(a_fight_of_four_at_full_volume_never_clips) {
    start_afresh(built_in_folders());
    audio_set_volumes(audio, (Volumes){1, 1, 1});
    audio_choose_music(audio, "forge");
    Local *local = local_create(&(LocalConfig){&catalog, {"forgemaster"}, DIFFICULTY_NORMAL, PLAYERS_MAX, 1});
    Client *client = NULL;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        client = local_add_player(local, &(LocalPlayer){.name = "Bot", .bot = {SKILL_EXPERT, .seed = (uint64_t)seat}});
    }
    float peak = 0;
    const Frame *shown = NULL;
    for (int step = 0; step < 90 * 50 && !(shown && shown->run > RUN_FIGHTING); step++) {
        local_advance(local, MICROS_PER_SECOND / 50);
        shown = client_frame(client);
        audio_follow(audio, shown, shown ? shown->avatars[shown->seat].position : vec(0, 0));
        peak = fmaxf(peak, hear(audio, 0.0201F).peak);
    }
    assert_true(shown && shown->cue_count > 300);
    assert_in_range(fmaxf(peak, hear(audio, 3).peak) * 1000, 500, MIXER_CEILING * 1000 + 1);
    local_destroy(local);
}

int main(void) {
    catalog = test_catalog(NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_visible_deed_is_heard_and_a_teammates_is_quieter),
        cmocka_unit_test(every_cue_of_an_enemy_is_heard_even_an_unknown_effect),
        cmocka_unit_test(a_sound_comes_from_its_side_of_the_screen_and_not_from_far_away),
        cmocka_unit_test(a_parry_rings_and_rises_with_a_streak_until_a_hit_ends_it),
        cmocka_unit_test(each_levels_wind_ups_are_distinct_with_gold_high_and_red_low),
        cmocka_unit_test(a_new_enemy_gets_distinct_wind_ups_with_no_sound_data),
        cmocka_unit_test(a_sound_named_for_an_action_replaces_the_derived_one),
        cmocka_unit_test(a_stun_cuts_off_the_wind_up),
        cmocka_unit_test(a_pause_holds_the_fight_but_not_the_menu),
        cmocka_unit_test(coming_back_to_a_fight_does_not_replay_its_past),
        cmocka_unit_test(the_end_of_a_run_is_sounded_once),
        cmocka_unit_test(a_fight_of_four_at_full_volume_never_clips),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    audio_close(audio);
    catalog_free(&catalog);
    return failed;
}
