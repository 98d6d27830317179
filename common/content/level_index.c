#include "content/level_index.h"

_Static_assert(LEVEL_ZONES_MAX <= (int)INDEX_SET_SIZE && LEVEL_MOVERS_MAX <= (int)INDEX_SET_SIZE &&
                   LEVEL_ROAMERS_MAX <= (int)INDEX_SET_SIZE,
               "each must fit an IndexSet");

static void enter(Level *level, LevelThings things, int index, float x, float reach) {
    if (!level->columns[things]) {
        level->columns[things] = allocate((size_t)level_column_at(level, INFINITY) + 1, sizeof(IndexSet));
    }
    level->column_words[things] = index / 64 + 1;
    for (int column = level_column_at(level, x - reach); column <= level_column_at(level, x + reach); column++) {
        index_set_put(&level->columns[things][column], index, true);
    }
}

static void find_shifts(Level *level, const SettingChange *changes, int count) {
    static const float ROUNDING = 0.5F; /* A record holds an offset coarsely. */
    for (const SettingChange *change = changes; change < changes + count; change++) {
        if (!change->moves) { continue; }
        Vec *shift = &level->groups[change->group - 1].shift;
        *shift =
            vec(MAX(shift->x, fabsf(change->offset.x) + ROUNDING), MAX(shift->y, fabsf(change->offset.y) + ROUNDING));
    }
}

void level_index_build(Level *level, const SettingChange *changes, int change_count) {
    find_shifts(level, changes, change_count);
    for (int index = 0; index < level->zone_count; index++) {
        const Zone *zone = &level->zones[index];
        enter(level, THINGS_ZONES, index, zone->box.centre.x, zone->box.half.x);
        float reach = zone->box.half.x + group_shift(level, zone->group).x;
        if (zone->kind == ZONE_SPIKES) { enter(level, THINGS_SPIKES, index, zone->box.centre.x, reach); }
        if (zone->kind == ZONE_GRAVITY) { enter(level, THINGS_GRAVITY, index, zone->box.centre.x, reach); }
    }
    for (int index = 0; index < level->mover_count; index++) {
        const Mover *mover = &level->movers[index];
        enter(level, THINGS_MOVERS, index, mover->home.centre.x, mover->home.half.x + mover_range(level, mover).x);
    }
    for (int index = 0; index < level->roamer_count; index++) {
        Box bounds = level->roamers[index].route.bounds;
        enter(level, THINGS_ROAMERS, index, bounds.centre.x, bounds.half.x);
    }
}
