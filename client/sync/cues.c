#include "sync/cues.h"

enum {
    WIND_UP_LOSS_MAX = 4,
    STALE_TICKS = 20, /* A bang later than this would only mislead. */
};

void cue_add(Frame *frame, Cue cue) { frame->cues[frame->cue_count++ % CUES_KEPT] = cue; }

static bool is_first_telling(Cues *cues, DeedKind kind, uint64_t key) {
    for (int index = 0; index < TOLD_KEPT; index++) {
        if (cues->told[index].kind == kind && cues->told[index].key == key) { return false; }
    }
    cues->told[cues->next_told].kind = kind;
    cues->told[cues->next_told].key = key;
    cues->next_told = (cues->next_told + 1) % TOLD_KEPT;
    return true;
}

void cue_own_deed(Cues *cues, Frame *frame, const Deed *deed, Tick tick, bool again) {
    bool may_come_late = DEED_TRAITS[deed->kind].may_come_late;
    bool tells = !again;
    if (deed_is_outcome(deed) || may_come_late) {
        tells = is_first_telling(cues, deed->kind, may_come_late ? (uint64_t)tick : deed->hit);
    }
    if (!tells) { return; }
    const PlayerState *own = frame->own;
    cue_add(frame, (Cue){.kind = CUE_DEED, .at = deed->at, .facing = own->facing, .seat = own->seat, .deed = *deed});
}

/* Tells what an action does from its age `first` to its age `last`. */
static void cue_action_parts(Frame *frame, const Record *record, Cue cue, int first, int last) {
    const Action *action = cue.action;
    cue.kind = CUE_HIT;
    for (const HitWindow *hit = action->hits; hit < action->hits + action->hit_count; hit++) {
        if (hit->first < first || hit->first > last) { continue; }
        cue.at = hit_shape(action, record, hit, (float)hit->first).bounds.centre;
        cue.harm = &hit->harm;
        cue_add(frame, cue);
    }
    cue.kind = CUE_SHOT;
    for (const Shot *shot = action->shots; shot < action->shots + action->shot_count; shot++) {
        if (shot->tick < first || shot->tick > last) { continue; }
        cue.at = shot_position(frame->content, record, shot, 0);
        cue.harm = &shot->harm;
        cue_add(frame, cue);
    }
    cue.kind = CUE_EFFECT;
    cue.harm = action_first_harm(action);
    for (const Effect *effect = action->effects; effect < action->effects + action->effect_count; effect++) {
        if (effect->tick < first || effect->tick > last) { continue; }
        cue.at = action_point(action, record, effect->anchor, effect->offset, (float)effect->tick);
        cue.effect = effect;
        cue.inverted = anchor_up(record, effect->anchor) < 0;
        cue_add(frame, cue);
    }
}

static Tick *loss_of(Cues *cues, RecordId action) {
    for (int index = 0; index < LOSSES_KEPT; index++) {
        if (cues->losses[index].action == action) { return &cues->losses[index].ticks; }
    }
    int index = cues->next_loss;
    cues->next_loss = (index + 1) % LOSSES_KEPT;
    cues->losses[index].action = action;
    cues->losses[index].ticks = 0;
    return &cues->losses[index].ticks;
}

/* `first` is the earliest tick of the action not yet told. Ticks are lost when its record comes late, and when
 * the screen skips more of them than a slow display would. */
static void count_wind_up(Cues *cues, const Frame *frame, const Record *record, Tick first, ClientStats *stats) {
    int wind_up = frame->content->actions[record->enemy.index].wind_up;
    stats->windups_shown += wind_up > 0 && record->from >= first;
    Tick resumed = frame->tick - cues->world_told - 1 > WIND_UP_LOSS_MAX ? frame->tick : cues->world_told + 1;
    Tick missed = MIN(resumed, MIN(record->from + wind_up, record->until)) - MAX(first, record->from);
    if (missed <= 0) { return; }
    Tick *lost = loss_of(cues, record->id);
    stats->windups_cut += *lost <= WIND_UP_LOSS_MAX && *lost + missed > WIND_UP_LOSS_MAX;
    *lost += missed;
}

static void cue_record(Frame *frame, const Record *record, Tick first) {
    const Content *content = frame->content;
    bool begins = record->from >= first;
    Cue cue = {.at = vec_of(record->enemy.origin),
               .facing = record->enemy.facing,
               .seat = record->enemy.target_seat,
               .life = record->subject};
    if (!record_is_action(record)) {
        cue.kind = record->kind == RECORD_STUN ? CUE_STUN : CUE_DEATH;
        cue.enemy = &content->enemies[record->enemy.index];
        if (begins && frame->tick < record->until) { cue_add(frame, cue); }
        return;
    }
    cue.kind = CUE_ACTION;
    cue.action = &content->actions[record->enemy.index];
    cue.enemy = &content->enemies[cue.action->enemy];
    cue.harm = action_first_harm(cue.action);
    if (begins && record->kind == RECORD_ACTION && frame->tick < record->until) { cue_add(frame, cue); }
    Tick youngest = MAX(0, MAX(first, frame->tick - STALE_TICKS) - record->from);
    Tick oldest = MIN(MIN(frame->tick, record->until - 1) - record->from, cue.action->ticks);
    if (youngest <= oldest) { cue_action_parts(frame, record, cue, (int)youngest, (int)oldest); }
}

void cue_world(Cues *cues, Frame *frame, int fresh_records, ClientStats *stats) {
    const Timeline *timeline = frame->timeline;
    for (int index = 0; index < timeline->count; index++) {
        const Record *record = &timeline->records[index];
        Tick first = index >= timeline->count - fresh_records ? record->from : cues->world_told + 1;
        cue_stage_record(frame, record, first);
        if (!record_is_of_enemy(record) || record->kind == RECORD_ENEMY || record->from > frame->tick ||
            record->until == record->from) {
            continue;
        }
        if (first >= record->until) { continue; }
        if (record_is_action(record)) { count_wind_up(cues, frame, record, first, stats); }
        cue_record(frame, record, first);
    }
    cues->world_told = frame->tick;
}
