/* What the level itself does, told from the Timeline's records. */
#include "sim/movers.h"
#include "sync/cues.h"

/* The server makes some of these records at its own present, so they arrive late; later than this they are history. */
enum { LATE_TICKS_MAX = 45 };

static void cue_event(Frame *frame, const char *event, Vec at, Tick tick, Tick first) {
    if (tick >= first && tick <= frame->tick && frame->tick - tick <= LATE_TICKS_MAX) {
        cue_add(frame, (Cue){.kind = CUE_STAGE, .at = at, .facing = 1, .seat = NO_SEAT, .event = event});
    }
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
        Vec at = mover_box(&level->movers[record->subject], frame->tick, 0).centre;
        Tick falls = record->from + MOVER_SHAKE_TICKS;
        cue_event(frame, "mover_shake", at, record->from, first);
        if (falls < record->until) { cue_event(frame, "mover_fall", at, falls, first); }
    }
}
