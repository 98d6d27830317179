#include "replay/replay.h"

#include <string.h>

_Static_assert((int)MESSAGE_SIZE_MAX == ENTRY_SIZE_MAX, "an entry is made in a Packet");

void replay_write_preamble(ReplayWriter *writer, ReplayOutput output) {
    *writer = (ReplayWriter){.output = output, .context.version = REPLAY_VERSION};
    uint8_t preamble[REPLAY_PREAMBLE_SIZE] = REPLAY_MAGIC;
    preamble[REPLAY_PREAMBLE_SIZE - 1] = REPLAY_VERSION;
    memcpy(writer->last_bytes, preamble + sizeof preamble - sizeof writer->last_bytes, sizeof writer->last_bytes);
    output.write(output.context, preamble, sizeof preamble);
}

void replay_write_entry(ReplayWriter *writer, ReplayEntry *entry) {
    Wire wire;
    Packet packet;
    wire_begin_writing(&wire, &packet);
    if (!wire_entry(&wire, entry, &writer->context)) { return; }
    uint8_t bytes[2 * FRAMING_CHECKSUM_SIZE + FRAMING_HEAD_SIZE + ENTRY_SIZE_MAX];
    uint8_t *framed = bytes + FRAMING_CHECKSUM_SIZE;
    memcpy(bytes, writer->last_bytes, FRAMING_CHECKSUM_SIZE);
    memcpy(framed + FRAMING_HEAD_SIZE, packet.data, packet.size);
    size_t size = framing_seal(framed, packet.size);
    memcpy(writer->last_bytes, framed + size - FRAMING_CHECKSUM_SIZE, FRAMING_CHECKSUM_SIZE);
    writer->output.write(writer->output.context, framed, size);
}

void replay_begin_part(ReplayWriter *writer, const Content *content, const PackNames *packs, Difficulty difficulty,
                       int seat, const GauntletNews *gauntlet) {
    const Bundle *bundle = &content->bundle;
    ReplayWriter fresh = {.output = writer->output, .context.version = REPLAY_VERSION};
    memcpy(fresh.last_bytes, writer->last_bytes, sizeof fresh.last_bytes);
    *writer = fresh;
    replay_write_entry(writer, &(ReplayEntry){.kind = ENTRY_HEADER,
                                              .header = {RULES_VERSION, difficulty, seat, (int32_t)bundle->size,
                                                         REPLAY_LAYOUT, *packs}});
    for (size_t done = 0; done < bundle->size; done += CONTENT_PER_ENTRY) {
        uint8_t bytes[CONTENT_PER_ENTRY];
        size_t size = bundle_read(bundle, done, bytes, sizeof bytes);
        replay_write_entry(writer, &(ReplayEntry){.kind = ENTRY_CONTENT, .content = {bytes, size}});
    }
    writer->is_gauntlet = gauntlet->stage != GAUNTLET_NONE;
    if (writer->is_gauntlet) {
        replay_write_entry(writer, &(ReplayEntry){.kind = ENTRY_GAUNTLET, .gauntlet = *gauntlet});
    }
}

static void write_roster(ReplayWriter *writer) {
    replay_write_entry(writer, &(ReplayEntry){.kind = ENTRY_ROSTER, .roster = writer->roster});
}

static void write_run(ReplayWriter *writer) {
    replay_write_entry(writer, &(ReplayEntry){.kind = ENTRY_RUN, .run = writer->run});
}

void replay_write_key(ReplayWriter *writer, const Timeline *timeline, Tick tick) {
    writer->keyed = tick;
    replay_write_entry(writer, &(ReplayEntry){.kind = ENTRY_KEY, .key = tick});
    for (int first = 0; first == 0 || first < timeline->count; first += RECORDS_PER_ENTRY) {
        ReplayEntry entry = {.kind = ENTRY_RECORDS, .records.count = MIN(timeline->count - first, RECORDS_PER_ENTRY)};
        memcpy(entry.records.items, timeline->records + first, (size_t)entry.records.count * sizeof(Record));
        replay_write_entry(writer, &entry);
    }
    write_roster(writer);
    write_run(writer);
}

void replay_write_opening(ReplayWriter *writer, const World *world) {
    Opening opening = {.random_high = (uint32_t)(world->random.state >> 32),
                       .random_low = (uint32_t)world->random.state,
                       .last_id = world->last_id,
                       .flip = world->flip,
                       .lock = world->lock,
                       .checkpoint = world->checkpoint,
                       .slain = world->slain,
                       .gravity_settles = world->gravity_settles,
                       .attempt = world->run.attempt};
    replay_write_entry(writer, &(ReplayEntry){.kind = ENTRY_OPENING, .opening = opening});
    if (writer->is_gauntlet) { replay_write_entry(writer, &(ReplayEntry){.kind = ENTRY_TERMS, .terms = world->terms}); }
    for (const Seat *seat = world->seats; seat < world->seats + PLAYERS_MAX; seat++) {
        if (seat->taken) { replay_write_entry(writer, &(ReplayEntry){.kind = ENTRY_SEAT, .seat = *seat}); }
    }
}

static void write_inputs(ReplayWriter *writer) {
    if (writer->inputs.count == 0) { return; }
    replay_write_entry(writer, &(ReplayEntry){.kind = ENTRY_INPUTS, .inputs = writer->inputs});
    writer->inputs.count = 0;
}

void replay_write_input(ReplayWriter *writer, const World *world, WorldInput input) {
    writer->hash = world_hash_input(writer->hash, world, input);
    InputBatch *batch = &writer->inputs;
    RepeatedInput *last = &batch->items[MAX(batch->count - 1, 0)];
    if (batch->count > 0 && last->times < INPUT_TIMES_MAX && last->input.kind == input.kind &&
        last->input.seat == input.seat && last->input.command == input.command) {
        last->times++;
        return;
    }
    if (batch->count == INPUTS_PER_ENTRY) { write_inputs(writer); }
    batch->items[batch->count++] = (RepeatedInput){input, 1};
    if ((int)input.kind >= INPUT_FIRST_LONG) { write_inputs(writer); } /* Many would not fit one entry. */
}

void replay_write_change(ReplayWriter *writer, const Change *change) {
    replay_write_entry(writer, &(ReplayEntry){.kind = ENTRY_CHANGE, .change = *change});
}

void replay_write_step(ReplayWriter *writer, const Summary *summary, const Roster *roster, const RunNews *run,
                       const Timeline *timeline) {
    write_inputs(writer);
    if (memcmp(roster, &writer->roster, sizeof *roster) != 0) {
        writer->roster = *roster;
        write_roster(writer);
    }
    if (run->state != writer->run.state || run->attempt != writer->run.attempt) {
        writer->run = *run;
        write_run(writer);
    }
    replay_write_entry(writer, &(ReplayEntry){.kind = ENTRY_SNAPSHOT, .snapshot = {*summary, (uint32_t)writer->hash}});
    if (summary->tick - writer->keyed >= REPLAY_KEY_INTERVAL) { replay_write_key(writer, timeline, summary->tick); }
}

void replay_end(ReplayWriter *writer) { replay_write_entry(writer, &(ReplayEntry){.kind = ENTRY_END}); }

static void add_to_copy(void *context, const uint8_t *bytes, size_t size) {
    Bytes *copy = context;
    copy->data = reallocate(copy->data, copy->size + size + 1, 1);
    memcpy(copy->data + copy->size, bytes, size);
    copy->size += size;
    copy->data[copy->size] = 0;
}

void replay_end_copy(Bytes *copy) {
    if (copy->size < REPLAY_PREAMBLE_SIZE) { return; }
    ReplayWriter writer = {.output = {add_to_copy, copy}, .context.version = REPLAY_VERSION};
    memcpy(writer.last_bytes, copy->data + copy->size - sizeof writer.last_bytes, sizeof writer.last_bytes);
    replay_end(&writer);
}
