#include "qa/watcher.h"

enum { STALL_TICKS = 120 * TICKS_PER_SECOND };

static bool is_damage(const Cue *cue) {
    DeedKind kind = cue->deed.kind;
    return cue->kind == CUE_DEED && kind >= DEED_GUARD && kind <= DEED_FINISHER;
}

static void read_cues(Watcher *watcher, const Frame *frame, Report *report) {
    for (const Cue *cue; (cue = frame_next_cue(frame, &watcher->cue_cursor));) {
        if (is_damage(cue)) { watcher->progressed_at = frame->tick; }
        if (cue->kind != CUE_ACTION) { continue; }
        char name[2 * sizeof(Name)];
        snprintf(name, sizeof name, "%s/%s", cue->enemy->name.text, cue->action->name.text);
        report_count_action(report, name, 1);
    }
}

static void note_new_ground(Watcher *watcher, const Frame *frame) {
    Box *ground = &watcher->ground;
    for (const Avatar *avatar = frame->avatars; avatar < frame->avatars + PLAYERS_MAX; avatar++) {
        if (!avatar->seated || avatar->move == MOVE_ABSENT) { continue; }
        Vec beyond = vec_sub(avatar->position, box_nearest_point(*ground, avatar->position));
        if (vec_dot(beyond, beyond) < 1) { continue; }
        ground->centre = vec_add(ground->centre, vec_scale(beyond, 0.5F));
        ground->half = vec_add(ground->half, vec(fabsf(beyond.x) / 2, fabsf(beyond.y) / 2));
        watcher->progressed_at = frame->tick;
    }
}

static void enter_result(Watcher *watcher, const Frame *frame, Report *report) {
    int64_t damage = 0;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { damage += frame->result.tallies[seat].damage_taken; }
    bool won = frame->run == RUN_VICTORY;
    report->victories += won;
    report->defeats += !won;
    report->damage_taken += MAX(0, damage - watcher->damage_before);
    report->hitless_victories += won && damage == watcher->damage_before;
    json_array_append_new(report->run_seconds, json_real((frame->result.millis - watcher->millis_before) / 1000.0));
    watcher->damage_before = won ? 0 : damage;
    watcher->millis_before = won ? 0 : frame->result.millis;
}

void watcher_look(Watcher *watcher, const Frame *frame, Report *report) {
    if (watcher->stalled) { return; }
    read_cues(watcher, frame, report);
    if (frame->run == RUN_FIGHTING && frame->attempt != watcher->attempt) {
        watcher->attempt = frame->attempt;
        watcher->progressed_at = frame->tick;
        watcher->ground = (Box){.centre = frame->content->level.starts[0]};
    }
    if (watcher->attempt == 0) { return; }
    note_new_ground(watcher, frame);
    watcher->stalled = frame->run == RUN_FIGHTING && frame->tick - watcher->progressed_at > STALL_TICKS;
    if (frame->run == RUN_FIGHTING && !watcher->stalled) { return; }

    if (!watcher->stalled) { enter_result(watcher, frame, report); }
    report->stalls += watcher->stalled;
    report->runs++;
    watcher->runs_ended++;
    watcher->attempt = 0;
}
