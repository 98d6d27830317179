#include "audio/wind_up.h"

#include <string.h>

enum { CALL_NOTES = 3, KEYS = 12, KEY_STRIDE = 5 };

/* When each note comes. All are over well within the shortest wind-up. */
static const float RHYTHMS[][CALL_NOTES] = {{0, 0.05F, 0.1F},  {0, 0.18F, 0.24F}, {0, 0.06F, 0.26F},
                                            {0, 0.13F, 0.26F}, {0, 0.11F, 0.16F}, {0, 0.03F, 0.18F}};
static const float GOLD_LEAPS[] = {2, 4, 5, 7}, RED_LEAPS[] = {-1, -2, -3, -6};

static Random random_of_name(const Name *name) {
    uint64_t seed = 0;
    for (const char *letter = name->text; *letter; letter++) { seed = seed * 131 + (uint8_t)*letter; }
    return random_stream(seed, 0);
}

/* By name, since the order of a file's keys means nothing. */
static bool comes_before(const Content *content, const Action *a, const Action *b) {
    int by_enemy = strcmp(content->enemies[a->enemy].name.text, content->enemies[b->enemy].name.text);
    return (by_enemy ? by_enemy : strcmp(a->name.text, b->name.text)) < 0;
}

/* Its place among the attacks of its colour. A boss counts only its own, and so sounds the same in every level.
 * Lesser enemies come in crowds, so they count together. */
static uint32_t rank_of(const Content *content, const Cue *cue) {
    uint32_t rank = 0;
    for (const Action *other = content->actions; other < content->actions + content->action_count; other++) {
        if (!comes_before(content, other, cue->action)) { continue; }
        const Harm *harm = action_first_harm(other);
        bool counts = cue->enemy->boss ? other->enemy == cue->action->enemy : !content->enemies[other->enemy].boss;
        rank += counts && harm && harm->parryable == cue->harm->parryable;
    }
    return rank;
}

void wind_up_play(Mixer *mixer, const Bank *bank, const Content *content, const Cue *cue, Playing playing) {
    playing.length = (float)cue->action->wind_up / TICKS_PER_SECOND;
    playing.tag = cue->life;
    const Sound *written = bank_find(bank, "%s/%s", cue->enemy->name.text, cue->action->name.text);
    if (written || !cue->harm) {
        mixer_play(mixer, BUS_FIGHT, written, playing);
        return;
    }
    /* Names alone could collide, so the rank picks key and rhythm: no pair of them recurs within 36 ranks. */
    Random of_enemy = cue->enemy->boss ? random_of_name(&cue->enemy->name) : (Random){0};
    Random of_action = random_of_name(&cue->action->name);
    uint32_t rank = rank_of(content, cue), key = (random_below(&of_enemy, KEYS) + rank * KEY_STRIDE) % KEYS;
    size_t rhythm = (random_below(&of_enemy, COUNT_OF(RHYTHMS)) + rank + 2 * (rank / KEYS)) % COUNT_OF(RHYTHMS);
    const char *family = cue->harm->parryable ? "gold" : "red";
    const float *leaps = cue->harm->parryable ? GOLD_LEAPS : RED_LEAPS;

    playing.semitones = (float)key;
    mixer_play(mixer, BUS_FIGHT, bank_find(bank, "swell.%s", family), playing);
    for (int note = 0; note < CALL_NOTES; note++) {
        playing.delay = RHYTHMS[rhythm][note];
        mixer_play(mixer, BUS_FIGHT, bank_find(bank, "call.%s%s", family, cue->enemy->boss ? "" : ".lesser"), playing);
        playing.semitones += leaps[random_below(&of_action, COUNT_OF(GOLD_LEAPS))];
    }
}
