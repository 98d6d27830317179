/* A fight in which nothing happens but what a test writes. */
#pragma once

#include "fight_screen.h"

enum { NOW = 1000, SETTLING_TICKS = 120, SET_WIDTH = 640, SET_HEIGHT = 360 };

/* One player stands in a level whose records the test writes. */
typedef struct {
    FightScreen shown;
    Timeline timeline;
    PlayerState own;
    Frame frame;
    const Level *level;
    float ui_scale;
} StagedFight;

static inline void run(StagedFight *staged, int ticks) {
    for (int i = 0; i < ticks; i++) {
        staged->frame.tick++;
        fight_screen_advance(&staged->shown, &staged->frame, staged->ui_scale);
    }
}

static inline void stand_at(StagedFight *staged, Vec position) {
    staged->own.position = staged->frame.avatars[0].position = position;
    run(staged, SETTLING_TICKS);
}

static inline StagedFight *staged_open(const char *id) {
    StagedFight *staged = allocate(1, sizeof *staged);
    const Content *content = catalog_find(&catalog, id);
    fight_screen_open(&staged->shown, SET_WIDTH, SET_HEIGHT, content);
    staged->ui_scale = 1;
    staged->level = &content->level;
    staged->own.move = MOVE_FREE;
    staged->frame = (Frame){.content = content, .timeline = &staged->timeline, .tick = NOW, .own = &staged->own};
    staged->frame.avatars[0] =
        (Avatar){.seated = true, .connected = true, .move = MOVE_FREE, .facing = 1, .grounded = true};
    stand_at(staged, staged->level->starts[0]);
    return staged;
}

static inline void staged_close(StagedFight *staged) {
    fight_screen_close(&staged->shown);
    free(staged);
}

/* `from` and `until` count from the present. */
static inline Record *add(StagedFight *staged, Record record, Tick from, Tick until) {
    record.id = (RecordId)staged->timeline.count + 1;
    record.from = staged->frame.tick + from;
    record.until = until == TICK_NEVER ? until : staged->frame.tick + until;
    staged->timeline.records[staged->timeline.count] = record;
    return &staged->timeline.records[staged->timeline.count++];
}

static inline int count_in(StagedFight *staged, Box world, Color color) {
    fight_screen_draw(&staged->shown, &staged->frame, (ViewOptions){.flashes = true, .ui_scale = 1});
    return fight_screen_count(&staged->shown, world, color, 0.14F);
}

static inline int first_zone(const Level *level, ZoneKind kind) {
    int index = 0;
    while (index < level->zone_count && level->zones[index].kind != kind) { index++; }
    assert_true(index < level->zone_count);
    return index;
}

static inline void take(StagedFight *staged, int zone) {
    staged->own.taken.words[zone / 64] |= UINT64_C(1) << zone % 64;
}

/* Starts the first action that `suits`, by an enemy that stands at `origin`, faces right and aims at `aim`. */
static inline Record *start_action(StagedFight *staged, bool (*suits)(const Action *), Vec origin, Vec aim) {
    const Content *content = staged->frame.content;
    int index = 0;
    while (index < content->action_count && !suits(&content->actions[index])) { index++; }
    assert_true(index < content->action_count);
    Record record = {.kind = RECORD_ENEMY,
                     .enemy = {content->actions[index].enemy, 1, point_of(origin), .aim = point_of(aim)}};
    record.subject = add(staged, record, -1, TICK_NEVER)->id;
    record.kind = RECORD_ACTION;
    record.enemy.index = index;
    return add(staged, record, 0, content->actions[index].ticks);
}

static inline bool is_any(const Action *action __attribute__((unused))) { return true; }
