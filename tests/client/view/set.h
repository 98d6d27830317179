/* A fight in which nothing happens but what a test writes. */
#pragma once

#include "easel.h"

enum { NOW = 1000, SETTLING_TICKS = 120, SET_WIDTH = 640, SET_HEIGHT = 360 };

/* One player stands in a level whose records the test writes. */
typedef struct {
    Easel easel;
    Timeline timeline;
    PlayerState own;
    Frame frame;
    const Level *level;
    float ui_scale;
} Set;

static inline void run(Set *set, int ticks) {
    for (int i = 0; i < ticks; i++) {
        set->frame.tick++;
        easel_advance(&set->easel, &set->frame, set->ui_scale);
    }
}

static inline void stand_at(Set *set, Vec position) {
    set->own.position = set->frame.avatars[0].position = position;
    run(set, SETTLING_TICKS);
}

static inline Set *set_open(const char *id) {
    Set *set = allocate(1, sizeof *set);
    const Content *content = catalog_find(&catalog, id);
    easel_open(&set->easel, SET_WIDTH, SET_HEIGHT, content);
    set->ui_scale = 1;
    set->level = &content->level;
    set->own.move = MOVE_FREE;
    set->frame = (Frame){.content = content, .timeline = &set->timeline, .tick = NOW, .own = &set->own};
    set->frame.avatars[0] =
        (Avatar){.seated = true, .connected = true, .move = MOVE_FREE, .facing = 1, .grounded = true};
    stand_at(set, set->level->starts[0]);
    return set;
}

static inline void set_close(Set *set) {
    easel_close(&set->easel);
    free(set);
}

/* `from` and `until` count from the present. */
static inline Record *add(Set *set, Record record, Tick from, Tick until) {
    record.id = (RecordId)set->timeline.count + 1;
    record.from = set->frame.tick + from;
    record.until = until == TICK_NEVER ? until : set->frame.tick + until;
    set->timeline.records[set->timeline.count] = record;
    return &set->timeline.records[set->timeline.count++];
}

static inline int count_in(Set *set, Box world, Color color) {
    easel_draw(&set->easel, &set->frame, (ViewOptions){.flashes = true, .ui_scale = 1});
    return easel_count(&set->easel, world, color, 0.14F);
}

static inline int first_zone(const Level *level, ZoneKind kind) {
    int index = 0;
    while (index < level->zone_count && level->zones[index].kind != kind) { index++; }
    assert_true(index < level->zone_count);
    return index;
}

static inline void take(Set *set, int zone) { set->own.taken.words[zone / 64] |= UINT64_C(1) << zone % 64; }

/* Starts the first action that `suits`, by an enemy that stands at `origin`, faces right and aims at `aim`. */
static inline Record *start_action(Set *set, bool (*suits)(const Action *), Vec origin, Vec aim) {
    const Content *content = set->frame.content;
    int index = 0;
    while (index < content->action_count && !suits(&content->actions[index])) { index++; }
    assert_true(index < content->action_count);
    Record record = {.kind = RECORD_ENEMY,
                     .enemy = {content->actions[index].enemy, 1, point_of(origin), .aim = point_of(aim)}};
    record.subject = add(set, record, -1, TICK_NEVER)->id;
    record.kind = RECORD_ACTION;
    record.enemy.index = index;
    return add(set, record, 0, content->actions[index].ticks);
}

static inline bool is_any(const Action *action __attribute__((unused))) { return true; }
