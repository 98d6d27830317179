#include "sim/setting.h"

static float share_done(const Record *record, Tick tick, float behind, int ticks) {
    return CLAMP(((float)MIN(tick - record->from, ticks + 1) - behind) / (float)ticks, 0, 1);
}

GroupState group_at(const Level *level, const Timeline *timeline, int group, Tick tick, float behind) {
    GroupState state = {.present = group == 0 || !level->groups[group - 1].hidden,
                        .since = tick - ACTION_REACH_MAX,
                        .toggles = TICK_NEVER};
    for (const Record *record = timeline->records; group && record < timeline->records + timeline->count; record++) {
        if (record->kind != RECORD_GROUP || record->subject != (uint32_t)group || record->from == record->until) {
            continue;
        }
        bool toggles = record->group.present != record->group.was_present;
        if (record->from > tick && toggles) { state.toggles = MIN(state.toggles, record->from); }
        if (!record_holds(record, tick)) { continue; }
        state.present = record->group.present;
        state.offset = vec_lerp(vec_of(record->group.start), vec_of(record->group.end),
                                share_done(record, tick, behind, record->group.ticks));
        if (toggles) { state.since = MAX(state.since, record->from); }
    }
    return state;
}

bool zone_box_at(const Level *level, const Timeline *timeline, const Zone *zone, Tick tick, Box *out) {
    *out = zone->box;
    if (zone->group == 0) { return true; }
    GroupState group = group_at(level, timeline, zone->group, tick, 0);
    out->centre = vec_add(out->centre, group.offset);
    return group.present;
}

const Name *scenery_at(const Content *content, const Timeline *timeline, Tick tick) {
    const Record *record = timeline_holding(timeline, RECORD_SETTING, SETTING_SCENERY, tick);
    return record ? &content->changes[record->setting.change].scenery : &content->level.scenery;
}

float light_at(const Content *content, const Timeline *timeline, Tick tick) {
    const Record *record = timeline_holding(timeline, RECORD_SETTING, SETTING_LIGHT, tick);
    if (!record) { return 1; }
    const SettingChange *change = &content->changes[record->setting.change];
    return lerp((float)record->setting.light / 100, change->light, share_done(record, tick, 0, change->ticks));
}
