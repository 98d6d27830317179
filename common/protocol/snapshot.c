#include "protocol/snapshot.h"

void wire_snapshot_header(Wire *wire, SnapshotHeader *header, Tick near) {
    /* The tick's low 16 bits and the hash are one number, which is a byte shorter than two. */
    uint32_t pair = wire->reading ? 0 : (uint32_t)header->tick << 16 | (uint32_t)header->hash;
    wire_uint(wire, &pair);
    if (wire->reading) {
        header->tick = counter_near((uint16_t)(pair >> 16), near);
        header->hash = (uint16_t)pair;
    }
    wire_ticks_before(wire, &header->baseline, header->tick, 0, SUMMARIES_KEPT * SNAPSHOT_INTERVAL - 1);
    wire_ticks_before(wire, &header->cursor, header->tick, 0, PAST_TICKS + 1);
}

static void wire_change(Wire *wire, Change *change, Tick tick) {
    wire_bool(wire, &change->ends);
    if (!change->ends) {
        wire_record(wire, &change->record, tick);
        return;
    }
    wire_uint(wire, &change->record.id);
    wire_ticks_before(wire, &change->record.until, tick, INT16_MIN, INT16_MAX);
}

int32_t changes_that_fit(const Wire *wire, ChangeBatch *batch, Tick tick) {
    enum { BATCH_HEADER_SIZE_MAX = 8 };
    size_t room = wire_room(wire) - BATCH_HEADER_SIZE_MAX;
    if ((size_t)batch->count * (RECORD_WIRE_SIZE_MAX + 1) <= room) { return batch->count; }
    Message trial;
    wire_begin_writing(&trial.wire, &trial.packet);
    size_t empty = wire_room(&trial.wire);
    int32_t count = 0;
    for (; count < batch->count; count++) {
        wire_change(&trial.wire, &batch->changes[count], tick);
        if (trial.wire.failed || empty - wire_room(&trial.wire) > room) { break; }
    }
    return count;
}

void wire_changes(Wire *wire, ChangeBatch *batch, Tick tick, int64_t near) {
    if (wire->reading ? !wire_has_more(wire) : batch->count == 0) {
        batch->first = near;
        batch->complete = tick;
        batch->count = 0;
        return;
    }
    wire_low_bits(wire, &batch->first, near);
    wire_ticks_before(wire, &batch->complete, tick, 0, INT16_MAX);
    wire_int(wire, &batch->count, 1, CHANGES_PER_SNAPSHOT);
    for (int index = 0; index < batch->count; index++) { wire_change(wire, &batch->changes[index], tick); }
}
