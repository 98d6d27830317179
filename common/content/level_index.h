/* Which of a level's things are near a place, so that a step costs no more in a long stage than in an arena. */
#pragma once

#include "content/level.h"

/* Call once, after every object has been read. */
void level_index_build(Level *level);

enum { COLUMN_WIDTH = 8 };

static inline int level_column_at(const Level *level, float x) {
    return (int)CLAMP(x, 0, 2 * level->bounds.half.x) / COLUMN_WIDTH;
}

/* A set that holds at least those of the things that can come within `reach` of `x`. */
static inline IndexSet level_near(const Level *level, LevelThings things, float x, float reach) {
    IndexSet near = {0};
    if (!level->columns[things]) { return near; }
    int last = level_column_at(level, x + reach);
    for (int column = level_column_at(level, x - reach); column <= last; column++) {
        near = index_set_union(near, level->columns[things][column]);
    }
    return near;
}
