#include "scenes/profile/clears.h"

#include <string.h>

static const char *const BEST_KEYS[BEST_COUNT] = {"parries", "team_plays", "gauntlet_fights", "daily_fights",
                                                  "gauntlet_rank"};

static int find(const Clears *clears, const char *level, const ContentHash *content, Difficulty difficulty, int party) {
    int index = clears->count - 1;
    for (; index >= 0; index--) {
        const Clear *clear = &clears->items[index];
        if (clear->difficulty == difficulty && clear->party == party && strcmp(clear->level.text, level) == 0 &&
            (!content || content_hash_equal(*content, clear->content))) {
            break;
        }
    }
    return index;
}

bool clears_add(Clears *clears, Clear clear) {
    int index = find(clears, clear.level.text, &clear.content, clear.difficulty, clear.party);
    int32_t before = index < 0 ? UNTIMED : clears->items[index].millis;
    bool is_best = clear.millis != UNTIMED && (before == UNTIMED || clear.millis < before);
    if (index < 0) {
        if (clears->count == CLEARS_MAX) {
            memmove(clears->items, clears->items + 1, (size_t)--clears->count * sizeof(Clear));
        }
        clears->items[clears->count++] = clear;
        return is_best;
    }
    Clear *kept = &clears->items[index];
    if (is_best) { kept->millis = clear.millis; }
    kept->grade = MAX(kept->grade, clear.grade);
    kept->unhurt |= clear.unhurt;
    return is_best;
}

void clears_raise_best(Clears *clears, Best best, int32_t value) {
    clears->bests[best] = MAX(clears->bests[best], value);
}

void clears_add_fighter(Clears *clears, Name fighter) {
    for (int index = 0; index < clears->fighter_count; index++) {
        if (strcmp(clears->fighters[index].text, fighter.text) == 0) { return; }
    }
    if (clears->fighter_count < FIGHTERS_MAX) { clears->fighters[clears->fighter_count++] = fighter; }
}

static int find_boss(const Clears *clears, const char *boss) {
    int index = clears->phase_count - 1;
    while (index >= 0 && strcmp(clears->phases[index].boss.text, boss) != 0) { index--; }
    return index;
}

void clears_reach_phase(Clears *clears, PhaseReached reached) {
    int index = find_boss(clears, reached.boss.text);
    if (index >= 0) {
        clears->phases[index].phase = MAX(clears->phases[index].phase, reached.phase);
        return;
    }
    if (clears->phase_count == BOSSES_MET_MAX) {
        memmove(clears->phases, clears->phases + 1, (size_t)--clears->phase_count * sizeof reached);
    }
    clears->phases[clears->phase_count++] = reached;
}

int clears_phase_reached(const Clears *clears, const char *boss) {
    int index = find_boss(clears, boss);
    return index < 0 ? 0 : clears->phases[index].phase;
}

int clears_hardest(const Clears *clears, const char *level) {
    int hardest = -1;
    for (const Clear *clear = clears->items; clear < clears->items + clears->count; clear++) {
        if (strcmp(clear->level.text, level) == 0) { hardest = MAX(hardest, (int)clear->difficulty); }
    }
    return hardest;
}

bool clear_is_current(const Clear *clear, const Content *content) {
    return content &&
           (strcmp(clear->level.text, GAUNTLET_LEVEL) == 0 || content_hash_equal(clear->content, content->board));
}

Line gauntlet_record(const Clears *clears) {
    int fights = clears->bests[BEST_GAUNTLET_FIGHTS];
    if (clears_hardest(clears, GAUNTLET_LEVEL) >= 0) {
        return line_of("Best: finished at rank %d", clears->bests[BEST_GAUNTLET_RANK]);
    }
    return fights ? line_of("Best: %d fight%s won", fights, fights > 1 ? "s" : "") : line_of("One life, many fights");
}

int32_t clears_best(const Clears *clears, const char *level, const ContentHash *content, Difficulty difficulty,
                    int party) {
    int index = find(clears, level, content, difficulty, party);
    return index < 0 ? UNTIMED : clears->items[index].millis;
}

static void read_clears(Json root, void *value) {
    Clears *clears = value;
    Json list = json_list(root, "clears", 0, CLEARS_MAX);
    clears->count = list.count;
    for (int index = 0; index < list.count; index++) {
        Json item = json_item(list, index);
        Clear *clear = &clears->items[index];
        json_copy_text(item, "level", clear->level.text, sizeof clear->level.text, NULL);
        store_read_bytes(item, "content", clear->content.bytes, sizeof(ContentHash));
        clear->difficulty = (Difficulty)json_choice(item, "difficulty", DIFFICULTY_NAMES, DIFFICULTY_COUNT);
        clear->party = json_int(item, "party", 1, PLAYERS_MAX);
        clear->millis = json_int(item, "millis", UNTIMED, INT32_MAX);
        clear->grade = (Grade)json_choice_or(item, "grade", GRADE_LETTERS, GRADE_COUNT, GRADE_NONE);
        clear->unhurt = json_flag_or(item, "unhurt", false);
    }
    /* Version 1 has none of the rest. */
    for (Best best = 0; best < BEST_COUNT; best++) {
        clears->bests[best] = json_int_or(json_at(root, "bests"), BEST_KEYS[best], 0, INT32_MAX, 0);
    }
    clears->fighter_count = store_read_names(root, "won_with", clears->fighters, FIGHTERS_MAX);
    Json phases = json_list(root, "phases_reached", 0, BOSSES_MET_MAX);
    clears->phase_count = phases.count;
    for (int index = 0; index < phases.count; index++) {
        PhaseReached *reached = &clears->phases[index];
        json_copy_text(json_item(phases, index), "boss", reached->boss.text, sizeof reached->boss.text, NULL);
        reached->phase = json_int(json_item(phases, index), "phase", 1, ENEMY_PHASES_MAX) - 1;
    }
}

static void write_clears(json_t *root, const void *value) {
    const Clears *clears = value;
    json_t *list = json_array();
    for (const Clear *clear = clears->items; clear < clears->items + clears->count; clear++) {
        json_t *hex = store_bytes(clear->content.bytes, sizeof(ContentHash));
        json_array_append_new(list, json_pack("{s:s, s:o, s:s, s:i, s:i, s:s, s:b}", "level", clear->level.text,
                                              "content", hex, "difficulty", DIFFICULTY_NAMES[clear->difficulty],
                                              "party", clear->party, "millis", clear->millis, "grade",
                                              GRADE_LETTERS[clear->grade], "unhurt", clear->unhurt));
    }
    json_object_set_new(root, "clears", list);
    json_t *phases = json_array();
    for (const PhaseReached *reached = clears->phases; reached < clears->phases + clears->phase_count; reached++) {
        json_array_append_new(phases, json_pack("{s:s, s:i}", "boss", reached->boss.text, "phase", reached->phase + 1));
    }
    json_object_set_new(root, "phases_reached", phases);
    json_t *bests = json_object();
    for (Best best = 0; best < BEST_COUNT; best++) {
        json_object_set_new(bests, BEST_KEYS[best], json_integer(clears->bests[best]));
    }
    json_object_set_new(root, "bests", bests);
    json_object_set_new(root, "won_with", store_names(clears->fighters, clears->fighter_count));
}

/* Progress only grows, so a merge keeps every clear and the better of two times. */
static void merge_clears(void *onto, const void *before, const void *after) {
    (void)before;
    const Clears *clears = after;
    for (int index = 0; index < clears->count; index++) { clears_add(onto, clears->items[index]); }
    for (int index = 0; index < clears->phase_count; index++) { clears_reach_phase(onto, clears->phases[index]); }
    for (Best best = 0; best < BEST_COUNT; best++) { clears_raise_best(onto, best, clears->bests[best]); }
    for (int index = 0; index < clears->fighter_count; index++) { clears_add_fighter(onto, clears->fighters[index]); }
}

const Store CLEARS_STORE = {"progress",     USER_DATA,   FILE_SHARED,  2,
                            sizeof(Clears), read_clears, write_clears, merge_clears};
