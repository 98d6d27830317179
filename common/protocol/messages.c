#include "protocol/messages.h"

#include "protocol/player_table.h"

#include <assert.h>
#include <string.h>

#define TICK_LIMIT (INT64_C(1) << 48)

Wire *message_begin(Message *message, Tag tag) {
    wire_begin_writing(&message->wire, &message->packet);
    WIRE_ENUM(&message->wire, &tag, TAG_COUNT);
    return &message->wire;
}

void message_send(Message *message, Link *link, PeerId peer, Channel channel) {
    bool fits = wire_finish(&message->wire);
    assert(fits);
    if (fits) { link_send(link, peer, channel, message->packet.data, message->packet.size); }
}

void message_send_bare(Tag tag, Link *link, PeerId peer, Channel channel) {
    Message message;
    message_begin(&message, tag);
    message_send(&message, link, peer, channel);
}

void message_send_number(Tag tag, int32_t number, Link *link, PeerId peer) {
    Message message;
    wire_int(message_begin(&message, tag), &number, 0, INT32_MAX);
    message_send(&message, link, peer, CHANNEL_CONTROL);
}

Tag message_open(Wire *wire, const LinkEvent *event) {
    wire_begin_reading(wire, event->data, event->size);
    Tag tag = TAG_COMMANDS;
    WIRE_ENUM(wire, &tag, TAG_COUNT);
    return tag;
}

void wire_tick(Wire *wire, Tick *tick) { wire_int64(wire, tick, -TICK_LIMIT, TICK_LIMIT); }

void wire_low_bits(Wire *wire, int64_t *value, int64_t near) {
    int32_t low = wire->reading ? 0 : (uint16_t)*value;
    wire_int(wire, &low, 0, UINT16_MAX);
    if (wire->reading) { *value = counter_near((uint16_t)low, near); }
}

void wire_ticks_before(Wire *wire, Tick *tick, Tick base, int64_t least, int64_t most) {
    int64_t distance = wire->reading ? 0 : base - *tick;
    wire_int64(wire, &distance, least, most);
    *tick = base - distance;
}

void wire_record(Wire *wire, Record *record, Tick base) {
    if (wire->reading) { *record = (Record){0}; }
    WIRE_ENUM(wire, &record->kind, RECORD_KIND_COUNT);
    wire_uint(wire, &record->id);
    wire_uint(wire, &record->subject);
    wire_ticks_before(wire, &record->from, base, -TICK_LIMIT, TICK_LIMIT);
    int64_t length = record->until == TICK_NEVER ? -1 : record->until - record->from;
    wire_int64(wire, &length, -1, TICK_LIMIT);
    record->until = length < 0 ? TICK_NEVER : record->from + length;

    int32_t count = RECORD_VALUES;
    while (count > 0 && record->values[count - 1] == 0) { count--; }
    wire_int(wire, &count, 0, RECORD_VALUES);
    for (int index = 0; index < count; index++) { wire_int(wire, &record->values[index], INT32_MIN, INT32_MAX); }
}

void wire_records(Wire *wire, RecordBatch *batch) {
    wire_tick(wire, &batch->tick);
    wire_int64(wire, &batch->journal_count, 0, TICK_LIMIT);
    wire_int(wire, &batch->count, 0, RECORDS_PER_MESSAGE);
    for (int index = 0; index < batch->count; index++) { wire_record(wire, &batch->records[index], batch->tick); }
}

RecordBatch record_batch_of(const Timeline *timeline, int first, Tick tick, int64_t journal_count) {
    RecordBatch batch = {
        .tick = tick, .journal_count = journal_count, .count = MIN(timeline->count - first, RECORDS_PER_MESSAGE)};
    memcpy(batch.records, timeline->records + first, (size_t)batch.count * sizeof(Record));
    return batch;
}

void wire_state(Wire *wire, OwnState *state) {
    wire_tick(wire, &state->tick);
    wire_table(wire, &state->player, &PLAYER_STATE_TABLE);
}

void wire_readiness(Wire *wire, Readiness *readiness) {
    wire_bool(wire, &readiness->ready);
    wire_int(wire, &readiness->starts_in, 0, START_COUNT_MAX);
}

static const WireField ROSTER_SEAT_FIELDS[] = {
    WIRE_FIELD(RosterSeat, taken, FIELD_BOOL),
    WIRE_FIELD(RosterSeat, connected, FIELD_BOOL),
    WIRE_FIELD(RosterSeat, is_bot, FIELD_BOOL),
    WIRE_FIELD(RosterSeat, name, FIELD_TEXT),
    WIRE_FIELD(RosterSeat, colour, FIELD_INT, .max = WORN_COLOUR_MAX),
    WIRE_FIELD(RosterSeat, ready, FIELD_BOOL),
};
static const WireTable ROSTER_SEAT_TABLE = WIRE_TABLE(RosterSeat, ROSTER_SEAT_FIELDS);

static const WireField ROSTER_FIELDS[] = {
    WIRE_FIELD(Roster, leader, FIELD_INT, .max = PLAYERS_MAX - 1),
    WIRE_FIELD(Roster, spectators, FIELD_INT, .max = SPECTATORS_MAX),
    WIRE_FIELD(Roster, seats, FIELD_STRUCT, .table = &ROSTER_SEAT_TABLE),
    WIRE_FIELD(Roster, starts_in, FIELD_INT, .max = START_COUNT_MAX),
};
static const WireTable ROSTER_TABLE = WIRE_TABLE(Roster, ROSTER_FIELDS);

void wire_roster(Wire *wire, Roster *roster) { wire_table(wire, roster, &ROSTER_TABLE); }

static const WireField TALLY_FIELDS[] = {
    WIRE_FIELD(Tally, parries, FIELD_INT, .max = INT32_MAX),
    WIRE_FIELD(Tally, damage_dealt, FIELD_INT, .max = INT32_MAX),
    WIRE_FIELD(Tally, damage_taken, FIELD_INT, .max = INT32_MAX),
    WIRE_FIELD(Tally, revives, FIELD_INT, .max = INT32_MAX),
    WIRE_FIELD(Tally, downs, FIELD_INT, .max = INT32_MAX),
    WIRE_FIELD(Tally, feats, FIELD_INT, .max = INT32_MAX),
    WIRE_FIELD(Tally, downed_by, FIELD_INT, .max = CAUSE_COUNT - 1),
    WIRE_FIELD(Tally, downed_by_index, FIELD_INT, .max = UINT16_MAX),
    WIRE_FIELD(Tally, hits, FIELD_INT, .max = INT32_MAX),
    WIRE_FIELD(Tally, unparried, FIELD_INT, .max = INT32_MAX),
};
static const WireTable TALLY_TABLE = WIRE_TABLE(Tally, TALLY_FIELDS);

static const WireField RUN_FIELDS[] = {
    WIRE_FIELD(RunNews, state, FIELD_INT, .max = RUN_STATE_COUNT - 1),
    WIRE_FIELD(RunNews, attempt, FIELD_INT, .max = INT32_MAX),
    WIRE_FIELD(RunNews, began, FIELD_INT64, .min = -TICK_LIMIT, .max = TICK_LIMIT),
    WIRE_FIELD(RunNews, attempt_began, FIELD_INT64, .min = -TICK_LIMIT, .max = TICK_LIMIT),
    WIRE_FIELD(RunNews, result.millis, FIELD_INT, .max = INT32_MAX),
    WIRE_FIELD(RunNews, result.tallies, FIELD_STRUCT, .table = &TALLY_TABLE),
    WIRE_FIELD(RunNews, result.credit.present, FIELD_INT, .max = (1 << PLAYERS_MAX) - 1),
    WIRE_FIELD(RunNews, result.credit.aided, FIELD_INT, .max = 1),
    WIRE_FIELD(RunNews, result.checks_tried, FIELD_INT, .max = INT32_MAX),
    WIRE_FIELD(RunNews, result.checks_won, FIELD_INT, .max = INT32_MAX),
    WIRE_FIELD(RunNews, result.eased, FIELD_INT, .max = DIFFICULTY_COUNT - 1),
    WIRE_FIELD(RunNews, result.first_phase, FIELD_INT, .max = ENEMY_PHASES_MAX - 1),
};
static const WireTable RUN_TABLE = WIRE_TABLE(RunNews, RUN_FIELDS);

void wire_run(Wire *wire, RunNews *news) { wire_table(wire, news, &RUN_TABLE); }

void wire_verdicts(Wire *wire, Verdicts *verdicts) {
    wire_tick(wire, &verdicts->cursor);
    wire_int(wire, &verdicts->count, 0, VERDICTS_MAX);
    for (int index = 0; index < verdicts->count; index++) {
        HitId *hit = &verdicts->items[index].hit;
        uint32_t record = hit_record(*hit);
        uint32_t rest = (uint32_t)*hit;
        wire_uint(wire, &record);
        wire_uint(wire, &rest);
        *hit = (HitId)record << 32 | rest;
        WIRE_ENUM(wire, &verdicts->items[index].outcome, DEED_KIND_COUNT);
        wire->failed |= !DEED_TRAITS[verdicts->items[index].outcome].is_outcome;
    }
}
