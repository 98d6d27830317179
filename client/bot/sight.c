#include "bot/sight.h"

static bool is_nearest_to(const Frame *frame, Vec place) {
    float own = fabsf(frame->own->position.x - place.x);
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        const Avatar *mate = &frame->avatars[seat];
        bool helps = seat != frame->seat && mate->seated && mate->move != MOVE_ABSENT && mate->move != MOVE_DOWNED;
        /* The margin keeps two bots from each leaving it to the other. */
        if (helps && fabsf(mate->position.x - place.x) < own - 1) { return false; }
    }
    return true;
}

static void notice(Sight *sight, const Frame *frame, Record *record, Tick noticed) {
    if (record->kind == RECORD_ACTION) {
        const Action *action = &frame->content->actions[record->enemy.index];
        if (record->until > noticed) { record->until = record->from + action->ticks; }
        if (action->wind_up > 0) { sight->danger_until = MAX(sight->danger_until, record->from + action->reach); }
    } else if (record->kind == RECORD_ENEMY && record->until > noticed) {
        record->until = TICK_NEVER;
    } else if (record->kind == RECORD_BODY && record_holds(record, frame->tick) && record->id != frame->own->revived &&
               sight->revives == NO_SEAT && is_nearest_to(frame, vec_of(record->body.at))) {
        sight->revives = (int)record->subject;
        sight->body = vec_of(record->body.at);
    }
}

void sight_update(Sight *sight, const Frame *frame, int reaction_ticks) {
    Tick noticed = frame->tick - reaction_ticks;
    sight->content = frame->content;
    sight->tick = frame->tick;
    sight->danger_until = 0;
    sight->revives = NO_SEAT;
    sight->timeline.count = 0;
    const Record *end = frame->timeline->records + frame->timeline->count;
    for (const Record *record = frame->timeline->records; record < end; record++) {
        if (record->from > noticed || record_is_order(record)) { continue; }
        Record *seen = &sight->timeline.records[sight->timeline.count++];
        *seen = *record;
        notice(sight, frame, seen, noticed);
    }
}
