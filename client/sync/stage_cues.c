/* What the level itself does, and the turns of team play, told from the Timeline's records. */
#include "sim/movers.h"
#include "sim/team.h"
#include "sync/cues.h"

/* The server makes some of these records at its own present, so they arrive late; later than this they are history. */
enum { LATE_TICKS_MAX = 45 };

static bool is_due(const Frame *frame, Tick tick, Tick first) {
    return tick >= first && tick <= frame->tick && frame->tick - tick <= LATE_TICKS_MAX;
}

static Cue stage_cue(const char *event, Vec at) {
    return (Cue){.kind = CUE_STAGE, .at = at, .facing = 1, .seat = NO_SEAT, .event = event};
}

static void cue_event(Frame *frame, const char *event, Vec at, Tick tick, Tick first) {
    if (is_due(frame, tick, first)) { cue_add(frame, stage_cue(event, at)); }
}

static const char *group_event(const Record *record) {
    if (record->group.present == record->group.was_present) { return "group_moved"; }
    return record->group.present ? "group_added" : "group_removed";
}

/* What has no place of its own is told where the player is. Its event is NULL for a record that tells nothing. */
static Cue team_cue(const Frame *frame, const Record *record) {
    static const char *const SETTINGS[SETTING_KIND_COUNT] = {
        [SETTING_SCENERY] = "scenery", [SETTING_LIGHT] = "light", [SETTING_GRAVITY] = "gravity"};
    Cue cue = stage_cue(NULL, frame->own->position);
    const Record *action = record->kind == RECORD_CHECK ? action_record_of(frame->timeline, record) : NULL;
    switch (record->kind) {
    case RECORD_FEAT:
        cue = stage_cue(FEAT_NAMES[record->feat.kind], vec_of(record->feat.at));
        cue.life = record->subject;
        cue.seats = record->feat.seats;
        cue.amount = record->feat.amount;
        return cue;
    case RECORD_MARK: return stage_cue(record->mark.locked ? NULL : "mark", vec_of(record->mark.at));
    case RECORD_PLATE: return stage_cue("plate", frame->content->level.plates[record->subject].box.centre);
    case RECORD_CHECK: cue.event = action && action->from == record->from ? "check_open" : NULL; break;
    case RECORD_OPENING:
        cue.event = "opening";
        cue.life = record->subject;
        break;
    case RECORD_COUNTDOWN: cue.event = "countdown"; break;
    case RECORD_GROUP: cue.event = group_event(record); break;
    case RECORD_SETTING: cue.event = SETTINGS[record->subject]; break;
    default: break;
    }
    return cue;
}

void cue_stage_record(Frame *frame, const Record *record, Tick first) {
    const Level *level = &frame->content->level;
    if (record->kind == RECORD_ARENA) {
        const LevelArena *arena = &level->arenas[record->subject];
        for (int side = -1; side <= 1; side += 2) {
            Vec foot = vec(arena->box.centre.x + (float)side * arena->box.half.x, arena->starts[0].y);
            cue_event(frame, "gate_shut", foot, record->from, first);
            cue_event(frame, "gate_open", foot, record->until, first);
        }
    } else if (record->kind == RECORD_CHECKPOINT) {
        Box box = level->zones[level->checkpoints[record->subject].zone].box;
        cue_event(frame, "checkpoint", vec(box.centre.x, box_bottom(box)), record->from, first);
    } else if (record->kind == RECORD_FALL) {
        Vec at = mover_place(level, frame->timeline, (int)record->subject, frame->tick, 0).centre;
        Tick falls = record->from + MOVER_SHAKE_TICKS;
        cue_event(frame, "mover_shake", at, record->from, first);
        if (falls < record->until) { cue_event(frame, "mover_fall", at, falls, first); }
    } else if (record->until > record->from && is_due(frame, record->from, first)) {
        Cue cue = team_cue(frame, record);
        if (cue.event) { cue_add(frame, cue); }
    }
}
