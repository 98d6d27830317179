#include "scenes/profile/clears.h"

#include <string.h>

static int find(const Clears *clears, const char *level, const ContentHash *content, Difficulty difficulty, int party) {
    int index = clears->count - 1;
    for (; index >= 0; index--) {
        const Clear *clear = &clears->items[index];
        if (clear->difficulty == difficulty && clear->party == party && strcmp(clear->level.text, level) == 0 &&
            (!content || memcmp(content, &clear->content, sizeof *content) == 0)) {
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
    } else if (is_best) {
        clears->items[index] = clear;
    }
    return is_best;
}

int clears_hardest(const Clears *clears, const char *level) {
    int hardest = -1;
    for (const Clear *clear = clears->items; clear < clears->items + clears->count; clear++) {
        if (strcmp(clear->level.text, level) == 0) { hardest = MAX(hardest, (int)clear->difficulty); }
    }
    return hardest;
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
    }
}

static void write_clears(json_t *root, const void *value) {
    const Clears *clears = value;
    json_t *list = json_array();
    for (const Clear *clear = clears->items; clear < clears->items + clears->count; clear++) {
        json_t *hex = store_bytes(clear->content.bytes, sizeof(ContentHash));
        json_array_append_new(list, json_pack("{s:s, s:o, s:s, s:i, s:i}", "level", clear->level.text, "content", hex,
                                              "difficulty", DIFFICULTY_NAMES[clear->difficulty], "party", clear->party,
                                              "millis", clear->millis));
    }
    json_object_set_new(root, "clears", list);
}

/* Progress only grows, so a merge keeps every clear and the better of two times. */
static void merge_clears(void *onto, const void *before, const void *after) {
    (void)before;
    const Clears *clears = after;
    for (int index = 0; index < clears->count; index++) { clears_add(onto, clears->items[index]); }
}

const Store CLEARS_STORE = {"progress",     USER_DATA,   FILE_SHARED,  1,
                            sizeof(Clears), read_clears, write_clears, merge_clears};
