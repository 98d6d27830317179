#include "qa/scenario_judge.h"

#include <inttypes.h>

enum { ANCHOR_WAIT_TICKS = 600 * TICKS_PER_SECOND };
static const double TOLERANCE = 0.005;

/* Both ends count. */
typedef struct {
    Tick first, last;
    const Occurrence *anchor;
} ClaimWindow;

/* False while the event that it waits for has not come. */
static bool find_window(const Claim *claim, const ScenarioLog *log, ClaimWindow *out) {
    const Occurrence *anchor = claim->is_anchored ? scenario_log_find(log, &claim->anchor, 0, NULL) : NULL;
    Tick moment = (anchor ? anchor->tick : 0) + claim->tick;
    *out = (ClaimWindow){claim->timing == TIMING_BY ? 0 : moment, moment + claim->within, anchor};
    return anchor || !claim->is_anchored;
}

Tick scenario_last_tick(const Scenario *scenario, const ScenarioLog *log) {
    Tick last = 0;
    for (int index = 0; index < scenario->setup_count; index++) { last = MAX(last, scenario->setups[index].tick); }
    for (int index = 0; index < scenario->claim_count; index++) {
        ClaimWindow window;
        bool is_known = find_window(&scenario->claims[index], log, &window);
        last = MAX(last, is_known ? window.last : log->ended ? log->ended : ANCHOR_WAIT_TICKS);
    }
    return last;
}

static bool action_can_bring(const Topic *event, const Content *content, int index) {
    const Action *action = &content->actions[index];
    bool rallies = false;
    for (int shot = 0; shot < action->shot_count; shot++) { rallies |= action->shots[shot].rally.action != NO_ACTION; }
    const Enemy *enemy = &content->enemies[action->enemy];
    switch (event->subject) {
    case SUBJECT_ACTION: return topic_names_action(event, content, index);
    case SUBJECT_PHASE: return enemy->boss && event->phase <= enemy->phase_count;
    case SUBJECT_PART_BROKEN: return enemy->part_count > 0;
    case SUBJECT_RALLY_PASS:
    case SUBJECT_RALLY_HOME: return rallies;
    case SUBJECT_CAUGHT:
    case SUBJECT_ESCAPE: return action->hold.until > 0;
    default: return action->check.kind != CHECK_NONE;
    }
}

/* Catches a misspelt name, and a mechanic that is not there. */
static bool is_possible(const Topic *event, const Scenario *scenario, const Content *content, Error *instead) {
    switch (event->subject) {
    case SUBJECT_UNISON:
    case SUBJECT_TEAM_FINISHER:
    case SUBJECT_FLANK: return scenario->players > 1 || error_set(instead, "that takes two players");
    case SUBJECT_PLATES: return content->level.plate_count > 0 || error_set(instead, "the level has no plates");
    case SUBJECT_ACTION:
    case SUBJECT_PHASE:
    case SUBJECT_CHECK:
    case SUBJECT_CHECK_WON:
    case SUBJECT_CHECK_LOST:
    case SUBJECT_PART_BROKEN:
    case SUBJECT_RALLY_PASS:
    case SUBJECT_RALLY_HOME:
    case SUBJECT_CAUGHT:
    case SUBJECT_ESCAPE:
        for (int index = 0; index < content->action_count; index++) {
            if (action_can_bring(event, content, index)) { return true; }
        }
        return error_set(instead, "no enemy of the level has such a thing as '%s%s%s'", SUBJECT_NAMES[event->subject],
                         event->action.text[0] ? " " : "", event->action.text);
    default: return true;
    }
}

static bool measure_holds(const Claim *claim, double value, Error *instead) {
    ClaimSubject subject = claim->topic.subject;
    if (isnan(value)) {
        return error_set(instead, subject >= SUBJECT_BOSS_HEALTH ? "no boss was on the field then, or it has none"
                                                                 : "the player was off the field then");
    }
    double over = value - claim->value;
    bool met = claim->comparison == COMPARE_IS      ? fabs(over) < TOLERANCE
               : claim->comparison == COMPARE_ABOVE ? over > 0
                                                    : over < 0;
    return met || error_set(instead, "%s was %.5g", SUBJECT_NAMES[subject], value);
}

static bool had_occasion(const Topic *event, const ScenarioLog *log, ClaimWindow window, Error *instead) {
    if (event->subject == SUBJECT_CHECK_WON || event->subject == SUBJECT_CHECK_LOST) {
        Topic opposite = {.subject = event->subject == SUBJECT_CHECK_WON ? SUBJECT_CHECK_LOST : SUBJECT_CHECK_WON};
        const Occurrence *verdict = scenario_log_find(log, &opposite, window.first, NULL);
        return (verdict && verdict->tick <= window.last) || error_set(instead, "no check was decided in that time");
    }
    bool has_enemy = event->subject >= SUBJECT_PLATES;
    for (Tick tick = window.first; tick <= window.last; tick++) { has_enemy |= scenario_log_has_enemy(log, tick); }
    return has_enemy || error_set(instead, "no enemy was on the field by then");
}

/* That an event did not happen shows nothing, unless those it concerns were on the field throughout, or to the end. */
static bool could_have_happened(const Topic *event, int players, const ScenarioLog *log, ClaimWindow window,
                                Error *instead, Tick *when) {
    if (window.last < log->players_appear) {
        return error_set(instead, "players are off the field until tick %" PRId64, log->players_appear);
    }
    if (log->ended && log->ended < window.first) {
        return error_set(instead, "the run had ended at tick %" PRId64, log->ended);
    }
    if (!had_occasion(event, log, window, instead)) { return false; }
    Tick last = log->ended ? MIN(log->ended, window.last) : window.last;
    for (int seat = 0; seat < players; seat++) {
        if (event->subject >= SUBJECT_PARRY && seat != event->seat) { continue; }
        for (Tick tick = MAX(window.first, log->players_appear); tick <= last; tick++) {
            if (!isnan(scenario_log_measure(log, &(Topic){.subject = SUBJECT_HEALTH, .seat = seat}, tick))) {
                continue;
            }
            *when = tick;
            return error_set(instead, "player %d was off the field at tick %" PRId64, seat + 1, tick);
        }
    }
    return true;
}

bool claim_holds(const Claim *claim, const Scenario *scenario, const ScenarioLog *log, Error *instead, Tick *when) {
    const Topic *topic = &claim->topic;
    *when = claim->is_anchored ? log->tick : claim->tick;
    if (!is_possible(topic, scenario, log->content, instead) ||
        (claim->is_anchored && !is_possible(&claim->anchor, scenario, log->content, instead))) {
        return false;
    }
    ClaimWindow window;
    if (!find_window(claim, log, &window)) {
        return error_set(instead, "the %s that it waits for had not come by tick %" PRId64,
                         SUBJECT_NAMES[claim->anchor.subject], log->tick);
    }
    *when = window.last;
    if (topic->subject >= SUBJECT_HEALTH) {
        return measure_holds(claim, scenario_log_measure(log, topic, window.last), instead);
    }
    const Occurrence *next = scenario_log_find(log, topic, window.first, window.anchor);
    bool came = next && next->tick <= window.last;
    if (came != claim->never) {
        return came || could_have_happened(topic, scenario->players, log, window, instead, when);
    }
    if (!next) { next = scenario_log_find(log, topic, 0, window.anchor); }
    if (!next) { return error_set(instead, "it had not come by tick %" PRId64, log->tick); }
    *when = MIN(next->tick, window.last);
    error_set(instead, "it came at tick %" PRId64, next->tick);
    return window.anchor && error_set(instead, "%s, and the %s at tick %" PRId64, instead->text,
                                      SUBJECT_NAMES[claim->anchor.subject], window.anchor->tick);
}
