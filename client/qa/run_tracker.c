#include "qa/run_tracker.h"

#include "bot/sight.h"
#include "core/text.h"

enum { STALL_TICKS = 120 * TICKS_PER_SECOND };
static const float CROWD_DISTANCE = 2;

typedef struct {
    char text[2 * sizeof(Name) + 2];
} ReportKey;

static ReportKey label_of(const char *owner, const char *part) {
    ReportKey label;
    snprintf(label.text, sizeof label.text, "%s/%s", owner, part);
    return label;
}

static ReportKey label_action(const Content *content, const Action *action) {
    return label_of(content->enemies[action->enemy].name.text, action->name.text);
}

static void read_cues(RunTracker *tracker, const Frame *frame, Report *report) {
    for (const Cue *cue; (cue = frame_next_cue(frame, &tracker->cue_cursor));) {
        if (cue->kind == CUE_DEED && DEED_TRAITS[cue->deed.kind].is_damage) { tracker->progressed_at = frame->tick; }
        if (cue->kind != CUE_ACTION) { continue; }
        ReportKey action = label_action(frame->content, cue->action);
        report_count(report->actions, action.text, 1);
        if (cue->action->wind_up > 0) { report_count(report->damage, action.text, 0); } /* It may never land. */
    }
}

static ReportKey label_harm(const Frame *frame, const Deed *deed) {
    const Content *content = frame->content;
    const Record *record = deed->record ? timeline_find(frame->timeline, deed->record) : NULL;
    if (record && record_is_action(record)) { return label_action(content, &content->actions[record->enemy.index]); }
    if (life_is_roamer(deed->enemy)) {
        return label_of(content->enemies[content->level.roamers[roamer_index(deed->enemy)].enemy].name.text, "touch");
    }
    return label_of(content->level.id.text, deed->hit == 0 ? "pit" : deed->enemy ? "other" : "spikes");
}

void tracker_note_harm(const Frame *frame, uint64_t *cursor, Report *report) {
    for (const Cue *cue; (cue = frame_next_cue(frame, cursor));) {
        if (cue->kind != CUE_DEED || cue->seat != frame->seat || frame->spectating) { continue; }
        const Deed *deed = &cue->deed;
        if (deed->kind == DEED_DOWNED) { report_add_down(report, frame->content->level.id.text, deed->at); }
        if (deed->kind == DEED_HURT || deed->kind == DEED_GUARD) {
            report_count(report->damage, label_harm(frame, deed).text, deed->amount);
        }
    }
}

static void note_new_ground(RunTracker *tracker, const Frame *frame) {
    Box *ground = &tracker->ground;
    for (const Avatar *avatar = frame->avatars; avatar < frame->avatars + PLAYERS_MAX; avatar++) {
        if (!avatar_is_present(avatar)) { continue; }
        Vec beyond = vec_sub(avatar->position, box_nearest_point(*ground, avatar->position));
        if (vec_dot(beyond, beyond) < 1) { continue; }
        ground->centre = vec_add(ground->centre, vec_scale(beyond, 0.5F));
        ground->half = vec_add(ground->half, vec(fabsf(beyond.x) / 2, fabsf(beyond.y) / 2));
        tracker->progressed_at = frame->tick;
    }
}

static bool stand_close(const Avatar *first, const Avatar *second) {
    return avatar_is_standing(first) && avatar_is_standing(second) &&
           vec_length(vec_sub(first->position, second->position)) <= CROWD_DISTANCE;
}

static bool has_crowd(const Frame *frame) {
    const Avatar *end = frame->avatars + PLAYERS_MAX;
    for (const Avatar *first = frame->avatars; first < end; first++) {
        for (const Avatar *second = first + 1; second < end; second++) {
            for (const Avatar *third = second + 1; third < end && stand_close(first, second); third++) {
                if (stand_close(first, third) && stand_close(second, third)) { return true; }
            }
        }
    }
    return false;
}

static bool calls_for_a_crowd(const Frame *frame) {
    const Timeline *timeline = frame->timeline;
    for (const Record *record = timeline->records; record < timeline->records + timeline->count; record++) {
        bool gathers =
            record_is_action(record) && frame->content->actions[record->enemy.index].check.kind == CHECK_GATHER;
        if ((gathers || record->kind == RECORD_STUN) && record_holds(record, frame->tick)) { return true; }
    }
    return false;
}

/* The Frame stands for every tick since the last one seen. */
static void note_crowding(RunTracker *tracker, const Frame *frame, Report *report) {
    Tick ticks = MAX(frame->tick - tracker->looked_at, 0);
    tracker->looked_at += ticks;
    if (frame->run != RUN_FIGHTING || calls_for_a_crowd(frame)) { return; }
    report->ticks_fought += ticks;
    report->ticks_crowded += has_crowd(frame) ? ticks : 0;
}

/* Within a Gauntlet each fight has a row too, named as in "gauntlet:cinder". */
static ResultRow row_for(const Frame *frame, const TestPlan *plan, bool is_whole_run) {
    ResultRow row = {.skill = plan_skill_name(plan), .skill_rank = (int)plan->skill};
    const char *level = frame->content->level.id.text;
    snprintf(row.level, sizeof row.level, "%s%s", is_whole_run ? "" : GAUNTLET_LEVEL ":",
             is_whole_run && frame->gauntlet.stage != GAUNTLET_NONE ? GAUNTLET_LEVEL : level);
    const Kits *kits = frame->content->kits;
    for (const Fighter *fighter = kits->fighters; fighter < kits->fighters + kits->fighter_count; fighter++) {
        bool plays = false;
        for (const Avatar *avatar = frame->avatars; avatar < frame->avatars + PLAYERS_MAX; avatar++) {
            plays |= avatar->seated && avatar_fighter(frame->content, avatar) == fighter;
        }
        if (!plays) { continue; }
        text_copy(row.fighter, sizeof row.fighter,
                  line_of("%s%s%s", row.fighter, row.fighter[0] ? "+" : "", fighter->label.id.text).text);
    }
    return row;
}

static void enter_row(ResultRow row, bool won, double seconds, int64_t damage, Report *report) {
    row.victories = won;
    row.defeats = !won;
    spread_add(&row.seconds, seconds);
    spread_add(&row.damage, (double)damage);
    results_add(&report->results, &row);
}

/* An attempt, or one fight of a Gauntlet. */
static void enter_fight(RunTracker *tracker, const Frame *frame, const TestPlan *plan, Report *report) {
    int64_t damage = 0;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { damage += frame->result.tallies[seat].damage_taken; }
    bool won = frame->run == RUN_VICTORY;
    bool carries_on = !won && frame->gauntlet.stage == GAUNTLET_NONE;
    int64_t taken = MAX(0, damage - tracker->damage_before);
    report->damage_taken += taken;
    tracker->damage += taken;
    tracker->seconds = (frame->result.millis - tracker->millis_before) / 1000.0;
    if (frame->gauntlet.stage != GAUNTLET_NONE) {
        enter_row(row_for(frame, plan, false), won, tracker->seconds, taken, report);
    }
    report->team_checks_tried += frame->result.checks_tried - tracker->checks_tried_before;
    report->team_checks_won += frame->result.checks_won - tracker->checks_won_before;
    tracker->checks_tried_before = carries_on ? frame->result.checks_tried : 0;
    tracker->checks_won_before = carries_on ? frame->result.checks_won : 0;
    tracker->damage_before = carries_on ? damage : 0;
    tracker->millis_before = carries_on ? frame->result.millis : 0;
    tracker->fight_is_entered = true;
}

static void enter_run(RunTracker *tracker, ResultRow row, bool won, double seconds, Report *report) {
    report->victories += won;
    report->defeats += !won;
    report->hitless_victories += won && tracker->damage == 0;
    spread_add(&report->seconds, seconds);
    spread_add(&report->run_damage, (double)tracker->damage);
    enter_row(row, won, seconds, tracker->damage, report);
    json_array_append_new(report->run_seconds, json_real(seconds));
    tracker->ending = won ? RUN_VICTORY : RUN_DEFEAT;
}

static void enter_gauntlet(RunTracker *tracker, const Frame *frame, const TestPlan *plan, Report *report) {
    const GauntletNews *gauntlet = &frame->gauntlet;
    enter_run(tracker, row_for(frame, plan, true), gauntlet->outcome == GAUNTLET_WON, gauntlet->millis / 1000.0,
              report);
    report->fights_won += gauntlet->reached;
    for (const GauntletSeat *seat = gauntlet->seats; seat < gauntlet->seats + PLAYERS_MAX; seat++) {
        for (int boon = 0; boon < frame->content->kits->boon_count; boon++) {
            if (!boon_set_has(&seat->boons, boon)) { continue; }
            report_count(report->boons, frame->content->kits->boons[boon].label.id.text, 1);
        }
    }
}

static void begin_fight(RunTracker *tracker, const Frame *frame) {
    if (tracker->attempt == 0 || frame->gauntlet.place == 0) { tracker->damage = 0; }
    tracker->ending = RUN_WAITING;
    tracker->attempt = frame->attempt;
    tracker->place = frame->gauntlet.place;
    tracker->fight_is_entered = false;
    tracker->progressed_at = tracker->looked_at = frame->tick;
    tracker->ground = (Box){.centre = frame->content->level.starts[0]};
}

void tracker_update(RunTracker *tracker, const Frame *frame, const TestPlan *plan, Report *report) {
    if (tracker->stalled) { return; }
    read_cues(tracker, frame, report);
    const GauntletNews *gauntlet = &frame->gauntlet;
    /* The room has gone back to its lobby, or the server is restarting: the run was neither won nor lost. */
    if ((frame->run == RUN_WAITING && gauntlet->stage <= GAUNTLET_SETUP) || gauntlet->outcome == GAUNTLET_CUT_SHORT) {
        tracker->attempt = 0;
    }
    if (frame->run == RUN_FIGHTING && (frame->attempt != tracker->attempt || gauntlet->place != tracker->place)) {
        begin_fight(tracker, frame);
    }
    if (tracker->attempt == 0) { return; }
    note_new_ground(tracker, frame);
    note_crowding(tracker, frame, report);
    if (!tracker->fight_is_entered && (frame->run == RUN_VICTORY || frame->run == RUN_DEFEAT)) {
        enter_fight(tracker, frame, plan, report);
    }
    tracker->stalled = frame_is_mid_run(frame) && frame->tick - tracker->progressed_at > STALL_TICKS;
    if (frame_is_mid_run(frame) && !tracker->stalled) { return; }

    if (tracker->stalled) {
        report->stalls++;
        ResultRow row = row_for(frame, plan, true);
        row.stalls = 1;
        results_add(&report->results, &row);
    } else if (gauntlet->stage == GAUNTLET_OVER) {
        enter_gauntlet(tracker, frame, plan, report);
    } else {
        enter_run(tracker, row_for(frame, plan, true), frame->run == RUN_VICTORY, tracker->seconds, report);
    }
    report->runs++;
    tracker->runs_ended++;
    tracker->attempt = 0;
}
