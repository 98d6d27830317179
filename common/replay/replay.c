#include "replay/replay.h"

#include <fnmatch.h>
#include <string.h>

enum { SEAT_SHIFT = 3, REPEAT_SHIFT = 5, COMMAND_SHIFT = 8, REPEATS_MASK = 7 << REPEAT_SHIFT };

#define TWO_DIGITS "[0-9a-f][0-9a-f]"

bool replay_was_named_by_server(const char *file_name) {
    return fnmatch("[0-9]*Z-*-" TWO_DIGITS TWO_DIGITS TWO_DIGITS TWO_DIGITS REPLAY_EXTENSION, file_name, 0) == 0;
}

void wire_replay_header(Wire *wire, ReplayHeader *header) {
    wire_int(wire, &header->rules_version, 1, INT32_MAX);
    WIRE_ENUM(wire, &header->difficulty, DIFFICULTY_COUNT);
    wire_int(wire, &header->seat, NO_SEAT, PLAYERS_MAX - 1);
    wire_int(wire, &header->content_size, 1, BUNDLE_SIZE_MAX);
}

void wire_opening(Wire *wire, World *world) {
    uint32_t random[] = {(uint32_t)(world->random.state >> 32), (uint32_t)world->random.state};
    uint32_t *const words[] = {&random[0],   &random[1],         &world->last_id, &world->flip,
                               &world->lock, &world->checkpoint, &world->slain};
    for (size_t index = 0; index < COUNT_OF(words); index++) { wire_uint(wire, words[index]); }
    world->random.state = (uint64_t)random[0] << 32 | random[1];
    wire_tick(wire, &world->gravity_settles);
    wire_int(wire, &world->run.attempt, 0, INT32_MAX / 2);
}

void wire_seat(Wire *wire, Seat *seat, Tick tick) {
    wire_bool(wire, &seat->absent);
    wire_ticks_before(wire, &seat->cursor, tick, 0, PAST_TICKS + 1);
    wire_uint(wire, &seat->body);
    OwnState state = {seat->cursor, seat->state};
    wire_state(wire, &state);
    seat->state = state.player;
}

WorldInput input_unpack(int32_t packed, int *times) {
    *times = 1 + ((packed & REPEATS_MASK) >> REPEAT_SHIFT);
    return (WorldInput){(InputKind)(packed & ((1 << SEAT_SHIFT) - 1)), packed >> SEAT_SHIFT & (PLAYERS_MAX - 1),
                        (Command)(packed >> COMMAND_SHIFT)};
}

static Wire *begin_entry(Message *entry, EntryKind kind) {
    wire_begin_writing(&entry->wire, &entry->packet);
    WIRE_ENUM(&entry->wire, &kind, ENTRY_KIND_COUNT);
    return &entry->wire;
}

static void write_entry(ReplayWriter *writer, Message *entry) {
    if (!wire_finish(&entry->wire)) { return; }
    size_t size = entry->packet.size;
    uint8_t framed[2 + MESSAGE_SIZE_MAX];
    framed[0] = (uint8_t)size;
    framed[1] = (uint8_t)(size >> 8);
    memcpy(framed + 2, entry->packet.data, size);
    writer->output.write(writer->output.context, framed, 2 + size);
}

void replay_begin(ReplayWriter *writer, ReplayOutput output, const Content *content, Difficulty difficulty, int seat) {
    *writer = (ReplayWriter){.output = output};
    uint8_t preamble[REPLAY_PREAMBLE_SIZE] = REPLAY_MAGIC;
    preamble[REPLAY_PREAMBLE_SIZE - 1] = REPLAY_VERSION;
    output.write(output.context, preamble, sizeof preamble);
    Message entry;
    wire_replay_header(begin_entry(&entry, ENTRY_HEADER),
                       &(ReplayHeader){RULES_VERSION, difficulty, seat, (int32_t)content->bundle.size});
    write_entry(writer, &entry);
    for (size_t done = 0; done < content->bundle.size; done += CONTENT_CHUNK_SIZE) {
        const uint8_t *chunk = content->bundle.data + done;
        size_t size = MIN(content->bundle.size - done, (size_t)CONTENT_CHUNK_SIZE);
        wire_blob(begin_entry(&entry, ENTRY_CONTENT), &chunk, &size);
        write_entry(writer, &entry);
    }
}

static void write_roster(ReplayWriter *writer) {
    Message entry;
    wire_roster(begin_entry(&entry, ENTRY_ROSTER), &writer->roster);
    write_entry(writer, &entry);
}

static void write_run(ReplayWriter *writer) {
    Message entry;
    wire_run(begin_entry(&entry, ENTRY_RUN), &writer->run);
    write_entry(writer, &entry);
}

void replay_write_key(ReplayWriter *writer, const Timeline *timeline, Tick tick) {
    writer->tick = writer->keyed = tick;
    writer->has_base = false;
    Message entry;
    wire_tick(begin_entry(&entry, ENTRY_KEY), &tick);
    write_entry(writer, &entry);
    for (int first = 0; first == 0 || first < timeline->count; first += RECORDS_PER_MESSAGE) {
        RecordBatch batch = record_batch_of(timeline, first, tick, 0);
        wire_records(begin_entry(&entry, ENTRY_RECORDS), &batch);
        write_entry(writer, &entry);
    }
    write_roster(writer);
    write_run(writer);
}

void replay_write_opening(ReplayWriter *writer, World *world) {
    Message entry;
    wire_opening(begin_entry(&entry, ENTRY_OPENING), world);
    write_entry(writer, &entry);
    for (Seat *seat = world->seats; seat < world->seats + PLAYERS_MAX; seat++) {
        if (!seat->taken) { continue; }
        wire_seat(begin_entry(&entry, ENTRY_SEAT), seat, world->tick);
        write_entry(writer, &entry);
    }
}

static void write_inputs(ReplayWriter *writer) {
    if (writer->input_count == 0) { return; }
    Message entry;
    Wire *wire = begin_entry(&entry, ENTRY_INPUTS);
    for (int index = 0; index < writer->input_count; index++) { wire_int(wire, &writer->inputs[index], 0, INT32_MAX); }
    write_entry(writer, &entry);
    writer->input_count = 0;
}

void replay_write_input(ReplayWriter *writer, WorldInput input) {
    int32_t packed = (int32_t)input.kind | input.seat << SEAT_SHIFT | input.command << COMMAND_SHIFT;
    int32_t *last = &writer->inputs[MAX(writer->input_count - 1, 0)];
    if (writer->input_count > 0 && (*last & ~REPEATS_MASK) == packed && (*last & REPEATS_MASK) != REPEATS_MASK) {
        *last += 1 << REPEAT_SHIFT;
        return;
    }
    if (writer->input_count == INPUTS_BUFFERED) { write_inputs(writer); }
    writer->inputs[writer->input_count++] = packed;
}

void replay_write_change(ReplayWriter *writer, const Change *change) {
    Message entry;
    Change copy = *change;
    wire_change(begin_entry(&entry, ENTRY_CHANGE), &copy, writer->tick);
    write_entry(writer, &entry);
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
    bool has_base = writer->has_base && summary->tick - writer->tick < SUMMARIES_KEPT;
    Summary copy = *summary;
    Message entry;
    wire_snapshot_header(begin_entry(&entry, ENTRY_SNAPSHOT),
                         &(SnapshotHeader){copy.tick, has_base ? writer->tick : copy.tick, copy.tick, 0}, 0);
    wire_summary(&entry.wire, &copy, has_base ? &writer->base : &EMPTY_SUMMARY, NO_SEAT);
    write_entry(writer, &entry);
    writer->base = copy;
    writer->has_base = true;
    writer->tick = copy.tick;
    if (writer->tick - writer->keyed >= REPLAY_KEY_INTERVAL) { replay_write_key(writer, timeline, writer->tick); }
}

void replay_end(ReplayWriter *writer) {
    Message entry;
    begin_entry(&entry, ENTRY_END);
    write_entry(writer, &entry);
}
