#include "sim/timeline.h"

static int index_of(const Timeline *timeline, RecordId id) {
    int index = timeline->count - 1;
    while (index >= 0 && timeline->records[index].id != id) { index--; }
    return index;
}

const Record *timeline_find(const Timeline *timeline, RecordId id) {
    int index = index_of(timeline, id);
    return index < 0 ? NULL : &timeline->records[index];
}

const Record *timeline_holding(const Timeline *timeline, RecordKind kind, uint32_t subject, Tick tick) {
    for (int index = timeline->count - 1; index >= 0; index--) {
        const Record *record = &timeline->records[index];
        if (record->kind == kind && record->subject == subject && record_holds(record, tick)) { return record; }
    }
    return NULL;
}

bool timeline_add(Timeline *timeline, const Record *record) {
    if (timeline->count == TIMELINE_CAPACITY) { return false; }
    timeline->records[timeline->count++] = *record;
    return true;
}

void timeline_end(Timeline *timeline, RecordId id, Tick until) {
    int index = index_of(timeline, id);
    if (index < 0) { return; }
    Record *record = &timeline->records[index];
    record->until = CLAMP(until, record->from, record->until);
}

/* Past its last record an enemy holds still, so that one is needed for as long as it lives. */
static bool still_poses_its_enemy(const Timeline *timeline, int index, Tick horizon) {
    const Record *record = &timeline->records[index];
    for (const Record *later = record + 1; later < timeline->records + timeline->count; later++) {
        if (record_is_of_enemy(later) && later->kind != RECORD_REMOTE && later->subject == record->subject &&
            later->from <= horizon) {
            return false;
        }
    }
    const Record *life = timeline_find(timeline, record->subject);
    return life && life->until > horizon;
}

static bool bears_on(const Timeline *timeline, int index, const Content *content, Tick horizon) {
    const Record *record = &timeline->records[index];
    if (record->until > horizon) { return true; }
    if (record_is_action(record) && record->from + content->actions[record->enemy.index].reach > horizon) {
        return true;
    }
    return (record->kind == RECORD_ACTION || record->kind == RECORD_STUN) &&
           still_poses_its_enemy(timeline, index, horizon);
}

void timeline_forget(Timeline *timeline, const Content *content, Tick horizon) {
    bool needed[TIMELINE_CAPACITY];
    int count = timeline->count;
    for (int index = 0; index < count; index++) { needed[index] = bears_on(timeline, index, content, horizon); }
    timeline->count = 0;
    for (int index = 0; index < count; index++) {
        if (needed[index]) { timeline->records[timeline->count++] = timeline->records[index]; }
    }
}
