/* Which of a level's things are near a place, so that a step costs no more in a long stage than in an arena. */
#pragma once

#include "content/level.h"

/* Call once, after every object and enemy has been read. */
void level_index_build(Level *level, const SettingChange *changes, int change_count);

/* `group` is as in Mover. */
static inline Vec group_shift(const Level *level, int group) {
    return group ? level->groups[group - 1].shift : vec(0, 0);
}

/* How far from its home it can be, either way. */
static inline Vec mover_range(const Level *level, const Mover *mover) {
    return vec_add(vec(fabsf(mover->swing.x), fabsf(mover->swing.y)), group_shift(level, mover->group));
}

enum { COLUMN_WIDTH = 8 };

static inline int level_column_at(const Level *level, float x) {
    return (int)CLAMP(x, 0, 2 * level->bounds.half.x) / COLUMN_WIDTH;
}

/* Goes through at least those of the things that can come within a reach of a place, in order. */
typedef struct {
    const IndexSet *first, *last; /* Columns. */
    const IndexSet *also;         /* Things to visit wherever they are; may be set before the first visit. */
    int word, word_count;
    uint64_t bits;
} NearWalk;

static inline NearWalk level_near(const Level *level, LevelThings things, float x, float reach) {
    const IndexSet *columns = level->columns[things];
    if (!columns) { return (NearWalk){0}; }
    return (NearWalk){.first = columns + level_column_at(level, x - reach),
                      .last = columns + level_column_at(level, x + reach),
                      .word_count = level->column_words[things]};
}

/* False when there are no more. */
static inline bool near_next(NearWalk *walk, int *index) {
    for (; walk->bits == 0; walk->word++) {
        if (walk->word == walk->word_count) { return false; }
        walk->bits = walk->also ? walk->also->words[walk->word] : 0;
        for (const IndexSet *column = walk->first; column <= walk->last; column++) {
            walk->bits |= column->words[walk->word];
        }
    }
    *index = 64 * (walk->word - 1) + __builtin_ctzll(walk->bits);
    walk->bits &= walk->bits - 1;
    return true;
}
