#include "listening.h"

#include "audio/sound.h"
#include "content/content.h"
#include "sync/cues.h"

static Content *content;

static int load(void **state __attribute__((unused))) {
    content = content_load(built_in_folders(), "forgemaster", &(Error){0});
    return content == NULL;
}

static int unload(void **state __attribute__((unused))) {
    content_destroy(content);
    return 0;
}

/* Having just been told of the deed. */
static Audio *audio_of(Deed deed, int fighter, Move move) {
    static Frame frame;
    Audio *audio = audio_open_offline(built_in_folders());
    hear(audio, 0.07F);
    frame = (Frame){.content = content, .run = RUN_FIGHTING, .avatars[0] = {.move = move, .loadout.fighter = fighter}};
    cue_add(&frame, (Cue){.kind = CUE_DEED, .deed = deed});
    audio_follow(audio, &frame, vec(0, 0));
    return audio;
}

TEST(no_two_fighters_sound_alike_in_their_chain_air_attack_finisher_or_skill) {
    static const struct {
        DeedKind deed;
        Move move;
    } CASES[] = {{DEED_SWING, MOVE_SLASH_1},
                 {DEED_SWING, MOVE_AIR_SLASH},
                 {DEED_SWING, MOVE_FINISHER},
                 {DEED_FINISHER, MOVE_FINISHER},
                 {DEED_SKILL, MOVE_SKILL}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Spectrogram heard[FIGHTERS_MAX];
        for (int fighter = 0; fighter < content->kits->fighter_count; fighter++) {
            Audio *audio = audio_of((Deed){.kind = CASES[i].deed}, fighter, CASES[i].move);
            heard[fighter] = spectrogram_of(audio);
            audio_close(audio);
            for (int other = 0; other < fighter; other++) {
                float likeness = likeness_of(&heard[fighter], &heard[other]);
                if (!(likeness < 0.85F)) { fail_msg("case %zu: %d is %.2f like %d", i, fighter, likeness, other); }
            }
        }
    }
}

TEST(every_kind_of_perk_has_a_sound_that_is_heard) {
    Bank bank = {0};
    assert_true(bank_load(&bank, built_in_folders(), &(Error){0}));
    for (PerkKind kind = 0; kind < PERK_FIRST_STAT; kind++) {
        assert_non_null(bank_find(&bank, "perk.%s", PERK_KIND_NAMES[kind]));
        int index = 0;
        while (content->kits->perks[index].kind != kind) { index++; }
        Audio *audio = audio_of((Deed){.kind = DEED_PERK, .index = index}, 0, MOVE_FREE);
        assert_true(hear(audio, 0.3F).peak > 0.02F);
        audio_close(audio);
    }
    bank_free(&bank);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_two_fighters_sound_alike_in_their_chain_air_attack_finisher_or_skill),
        cmocka_unit_test(every_kind_of_perk_has_a_sound_that_is_heard),
    };
    return cmocka_run_group_tests(tests, load, unload);
}
