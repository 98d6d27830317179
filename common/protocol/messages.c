#include "protocol/messages.h"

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
    if (wire->reading) { *value = near + (int16_t)(uint16_t)(low - near); }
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

void wire_roster(Wire *wire, Roster *roster) {
    wire_int(wire, &roster->leader, 0, PLAYERS_MAX - 1);
    wire_int(wire, &roster->spectators, 0, SPECTATORS_MAX);
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        wire_bool(wire, &roster->seats[seat].taken);
        wire_bool(wire, &roster->seats[seat].connected);
        wire_bool(wire, &roster->seats[seat].is_bot);
        wire_text(wire, roster->seats[seat].name, sizeof roster->seats[seat].name);
    }
}

void wire_run(Wire *wire, RunNews *news) {
    WIRE_ENUM(wire, &news->state, RUN_STATE_COUNT);
    wire_int(wire, &news->attempt, 0, INT32_MAX);
    wire_tick(wire, &news->began);
    wire_tick(wire, &news->attempt_began);
    wire_int(wire, &news->result.millis, 0, INT32_MAX);
    for (Tally *tally = news->result.tallies; tally < news->result.tallies + PLAYERS_MAX; tally++) {
        int32_t *const counts[] = {&tally->parries, &tally->damage_dealt, &tally->damage_taken, &tally->revives,
                                   &tally->downs};
        for (size_t index = 0; index < COUNT_OF(counts); index++) { wire_int(wire, counts[index], 0, INT32_MAX); }
    }
    if (wire->reading && !wire_has_more(wire)) { return; }
    wire_int(wire, &news->result.credit.present, 0, (1 << PLAYERS_MAX) - 1);
    wire_int(wire, &news->result.credit.aided, 0, 1);
}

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
