/* A player's own part in team play: standing in a ring, carrying a mark, and being held. */
#include "sim/player_step.h"
#include "sim/team.h"

bool find_hold(const Step *step, Vec *position) {
    const Record *record = timeline_find(step->timeline, step->player->held_by);
    if (!record || record->kind != RECORD_ACTION || !record_holds(record, step->tick)) { return false; }
    const Action *action = &step->content->actions[record->enemy.index];
    if (step->tick - record->from >= action->hold.until) { return false; }
    int age = (int)(step->tick - record->from);
    *position = action_point(action, record, ANCHOR_SELF, action_stage_at(action, age)->carry, (float)age);
    if (record_up(record) < 0) { position->y -= step->rules->size.y; }
    return true;
}

void struggle(Step *step, const Threat *squeeze) {
    PlayerState *player = step->player;
    if (++player->hold_parries < step->content->actions[squeeze->record->enemy.index].hold.parries) { return; }
    deeds_add(
        step->deeds,
        (Deed){.kind = DEED_ESCAPE, .enemy = squeeze->life, .record = player->held_by, .at = step_body(step).centre});
    begin_move(step, MOVE_FREE);
}

static void stand_in_rings(Step *step) {
    CheckViews checks;
    checks_at(step->content, step->timeline, step->tick, &checks);
    for (const CheckView *view = checks.items; view < checks.items + checks.count; view++) {
        int ring =
            view->last == step->tick && check_is_of_standing(view->check) ? check_ring_at(view, step_body(step)) : -1;
        if (ring < 0) { continue; }
        deeds_add(step->deeds, (Deed){.kind = DEED_STAND,
                                      .enemy = view->record->subject,
                                      .record = view->record->id,
                                      .index = ring,
                                      .at = player_feet(step->player, step->rules)});
    }
}

static void carry_mark(Step *step, const Record *mark) {
    const Record *action = action_record_of(step->timeline, mark);
    if (!action || step->tick - action->from != step->content->actions[action->enemy.index].locking_marks.lock) {
        return;
    }
    deeds_add(step->deeds, (Deed){.kind = DEED_LOCK,
                                  .enemy = action->subject,
                                  .record = action->id,
                                  .at = player_feet(step->player, step->rules)});
}

void answer_team_calls(Step *step) {
    bool has_checks = false;
    const Record *end = step->timeline->records + step->timeline->count;
    for (const Record *record = step->timeline->records; record < end; record++) {
        has_checks |= record->kind == RECORD_CHECK;
        if (record->kind == RECORD_AID) { receive_aid(step, record); }
        if (record->kind == RECORD_MARK && record->mark.seat == step->player->seat &&
            record_holds(record, step->tick)) {
            carry_mark(step, record);
        }
    }
    if (has_checks) { stand_in_rings(step); }
}
