#include "qa/scenario_log.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    double measures[SUBJECT_COUNT - SUBJECT_HEALTH];
} Reading;

#define NOTHING ((double)NAN)

static void note(ScenarioLog *log, ClaimSubject subject, int detail, Tick world_tick) {
    output_add(&log->occurrences, &(Occurrence){subject, detail, world_tick - log->began}, sizeof(Occurrence));
}

static void note_deeds(ScenarioLog *log, int seat, Tick tick, const Deeds *deeds) {
    static const ClaimSubject EVENTS[DEED_KIND_COUNT] = {
        [DEED_PARRY] = SUBJECT_PARRY,       [DEED_DEFLECT] = SUBJECT_PARRY, [DEED_GUARD] = SUBJECT_GUARD,
        [DEED_DODGE] = SUBJECT_DODGE,       [DEED_HURT] = SUBJECT_HURT,     [DEED_DOWNED] = SUBJECT_DOWNED,
        [DEED_STRIKE] = SUBJECT_STRIKE,     [DEED_REVIVE] = SUBJECT_REVIVE, [DEED_SHOT_STRIKE] = SUBJECT_STRIKE,
        [DEED_FINISHER] = SUBJECT_FINISHER, [DEED_FLANK] = SUBJECT_FLANK,   [DEED_CAUGHT] = SUBJECT_CAUGHT,
        [DEED_ESCAPE] = SUBJECT_ESCAPE,     [DEED_SKILL] = SUBJECT_SKILL,   [DEED_SHOOT] = SUBJECT_SKILL,
        [DEED_COUNTER] = SUBJECT_COUNTER};
    for (const Deed *deed = deeds->items; deed < deeds->items + deeds->count; deed++) {
        if (EVENTS[deed->kind]) { note(log, EVENTS[deed->kind], seat, tick); }
    }
}

static void note_record(ScenarioLog *log, const Record *record) {
    static const ClaimSubject FEATS[FEAT_COUNT] = {
        [FEAT_UNISON] = SUBJECT_UNISON,           [FEAT_TEAM_FINISHER] = SUBJECT_TEAM_FINISHER,
        [FEAT_CHECK_WON] = SUBJECT_CHECK_WON,     [FEAT_CHECK_LOST] = SUBJECT_CHECK_LOST,
        [FEAT_PART_BROKEN] = SUBJECT_PART_BROKEN, [FEAT_RALLY_PASS] = SUBJECT_RALLY_PASS,
        [FEAT_RALLY_HOME] = SUBJECT_RALLY_HOME,   [FEAT_PLATES] = SUBJECT_PLATES};
    if (record->kind == RECORD_STUN) { note(log, SUBJECT_STUNNED, 0, record->from); }
    if (record->kind == RECORD_FEAT && FEATS[record->feat.kind]) {
        note(log, FEATS[record->feat.kind], 0, record->from);
    }
    if (!record_is_action(record)) { return; }
    note(log, SUBJECT_ACTION, record->enemy.index, record->from);
    if (log->content->actions[record->enemy.index].check.kind) { note(log, SUBJECT_CHECK, 0, record->from); }
}

static double measure(const ScenarioLog *log, const World *world, const PlayerState *player, ClaimSubject subject) {
    const EnemyState *boss = world_boss(world);
    if (subject == SUBJECT_BOSS_HEALTH && !boss && log->boss_phase && world->run.state != RUN_DEFEAT) { return 0; }
    if (subject >= SUBJECT_BOSS_HEALTH ? !boss : player->move == MOVE_ABSENT) { return NOTHING; }
    switch (subject) {
    case SUBJECT_HEALTH: return player->health;
    case SUBJECT_ENERGY: return player->energy;
    case SUBJECT_X: return (double)player->position.x;
    case SUBJECT_Y: return (double)player->position.y;
    case SUBJECT_BOSS_HEALTH: return 100 * boss->health / boss->enemy->health;
    case SUBJECT_BOSS_POSTURE: return boss->enemy->posture ? 100 * boss->posture / boss->enemy->posture : NOTHING;
    default: return boss->phase + 1;
    }
}

/* The boss is read with the player's command too, so that it has felt that tick's strike at any latency. */
static void take_reading(ScenarioLog *log, const World *world, int seat) {
    Tick now = world->seats[seat].cursor - log->began;
    for (Tick tick = (Tick)(log->readings[seat].size / sizeof(Reading)); tick <= now; tick++) {
        Reading reading;
        for (int subject = SUBJECT_HEALTH; subject < SUBJECT_COUNT; subject++) {
            reading.measures[subject - SUBJECT_HEALTH] =
                tick == now ? measure(log, world, &world->seats[seat].state, (ClaimSubject)subject) : NOTHING;
        }
        output_add(&log->readings[seat], &reading, sizeof reading);
    }
}

static void note_world(ScenarioLog *log, const World *world) {
    log->tick = world->tick - log->began;
    if (!log->ended && world->run.state != RUN_FIGHTING) {
        log->ended = world->run.ended - log->began;
        note(log, world->run.state == RUN_VICTORY ? SUBJECT_VICTORY : SUBJECT_DEFEAT, 0, world->run.ended);
    }
    const EnemyState *boss = world_boss(world);
    if (boss && boss->phase + 1 != log->boss_phase) {
        log->boss_phase = boss->phase + 1;
        note(log, SUBJECT_PHASE, log->boss_phase, world->tick);
    }
    bool any_awake = false;
    for (const EnemyState *enemy = world->enemies; enemy < world->enemies + world->enemy_count; enemy++) {
        any_awake |= enemy->life && enemy->awake;
    }
    output_add(&log->enemies_awake, &any_awake, 1);
}

static void begin(ScenarioLog *log, const World *world) {
    log->content = world->content;
    log->began = world->tick;
    log->players_appear = world->run.attempt_began - log->began;
    const Journal *journal = &world->journal;
    log->changes_read = journal->count;
    while (log->changes_read > MAX(0, journal->count - JOURNAL_CAPACITY) &&
           journal->changes[(log->changes_read - 1) % JOURNAL_CAPACITY].made > world->tick) {
        log->changes_read--;
    }
    note_world(log, world);
}

void scenario_log_input(ScenarioLog *log, const World *world, WorldInput input, const Deeds *deeds) {
    if (!log->content) { begin(log, world); }
    for (; log->changes_read < world->journal.count; log->changes_read++) {
        const Change *change = &world->journal.changes[log->changes_read % JOURNAL_CAPACITY];
        if (!change->ends) { note_record(log, &change->record); }
    }
    if (input.kind == INPUT_ADVANCE) { note_world(log, world); }
    if (input.kind != INPUT_COMMAND) { return; }
    note_deeds(log, input.seat, world->seats[input.seat].cursor, deeds);
    take_reading(log, world, input.seat);
}

void scenario_log_free(ScenarioLog *log) {
    free(log->occurrences.data);
    free(log->enemies_awake.data);
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { free(log->readings[seat].data); }
}

bool topic_names_action(const Topic *topic, const Content *content, int action) {
    const Action *named = &content->actions[action];
    return strcmp(named->name.text, topic->action.text) == 0 &&
           (!topic->enemy.text[0] || strcmp(content->enemies[named->enemy].name.text, topic->enemy.text) == 0);
}

static bool is_of(const ScenarioLog *log, const Occurrence *occurrence, const Topic *event) {
    if (occurrence->subject != event->subject) { return false; }
    if (event->subject == SUBJECT_ACTION) { return topic_names_action(event, log->content, occurrence->detail); }
    return occurrence->detail == (event->subject >= SUBJECT_PARRY ? event->seat : event->phase);
}

const Occurrence *scenario_log_find(const ScenarioLog *log, const Topic *event, Tick from, const Occurrence *except) {
    const Occurrence *all = (const void *)log->occurrences.data, *earliest = NULL;
    for (size_t index = 0; index < log->occurrences.size / sizeof *all; index++) {
        const Occurrence *one = &all[index];
        if (one != except && one->tick >= from && (!earliest || one->tick < earliest->tick) && is_of(log, one, event)) {
            earliest = one;
        }
    }
    return earliest;
}

double scenario_log_measure(const ScenarioLog *log, const Topic *topic, Tick tick) {
    const OutputBuffer *buffer = &log->readings[topic->seat];
    const Reading *readings = (const void *)buffer->data;
    return (size_t)tick < buffer->size / sizeof *readings ? readings[tick].measures[topic->subject - SUBJECT_HEALTH]
                                                          : NOTHING;
}

bool scenario_log_has_enemy(const ScenarioLog *log, Tick tick) {
    return (size_t)tick < log->enemies_awake.size && log->enemies_awake.data[tick];
}
