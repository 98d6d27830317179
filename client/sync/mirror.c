#include "sync/mirror.h"

#include "sim/threats.h"

/* Shots and solids each have a limit, but every shot among every solid would take minutes for one tick. */
enum { EFFORT_MAX = 1 << 21 };

/* The whole Timeline is weighed only after each quarter of the limit, since that too takes time. */
static bool stays_playable(Mirror *mirror, const Record *added) {
    mirror->unweighed_effort += threats_effort(mirror->content, added);
    if (mirror->unweighed_effort < EFFORT_MAX / 4) { return true; }
    mirror->unweighed_effort = 0;
    int64_t effort = 0;
    for (int index = 0; index < mirror->timeline.count; index++) {
        effort += threats_effort(mirror->content, &mirror->timeline.records[index]);
    }
    return effort <= EFFORT_MAX;
}

static bool add_record(Mirror *mirror, const Record *record) {
    if (!record_is_valid(record, mirror->content) || !timeline_add(&mirror->timeline, record)) { return false; }
    if (stays_playable(mirror, record)) { return true; }
    mirror->timeline.count--;
    return false;
}

static bool add_records(Mirror *mirror, const Record *records, int count) {
    bool ok = true;
    for (int index = 0; ok && index < count; index++) { ok = add_record(mirror, &records[index]); }
    return ok;
}

bool mirror_read_records(Mirror *mirror, Wire *wire) {
    RecordBatch batch = {0};
    wire_records(wire, &batch);
    bool ok = wire_finish(wire) && add_records(mirror, batch.records, batch.count);
    mirror->latest = mirror->complete = batch.tick;
    mirror->journal_count = batch.journal_count;
    return ok;
}

/* A screen keeps more of the past than the server does. When that no longer fits, it keeps what the server had at
 * `told`, which did. */
static void make_room(Mirror *mirror, Tick told) {
    if (mirror->timeline.count < TIMELINE_CAPACITY) { return; }
    timeline_forget(&mirror->timeline, mirror->content, told - PAST_TICKS - 1);
    mirror->fresh_records = MIN(mirror->fresh_records, mirror->timeline.count);
}

static bool apply_change(Mirror *mirror, const Change *change, Tick told) {
    const Record *record = &change->record;
    mirror->changed_from = MIN(mirror->changed_from, change->ends ? record->until : record->from);
    mirror->journal_count++;
    if (mirror->replay) { replay_write_change(mirror->replay, change); }
    if (change->ends) {
        timeline_end(&mirror->timeline, record->id, record->until);
        return true;
    }
    make_room(mirror, told);
    if (!add_record(mirror, record)) { return false; }
    mirror->fresh_records++;
    return true;
}

static bool summary_fits_content(const Summary *summary, const Content *content) {
    bool fits = summary->bars.boss <= content->enemy_count;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        fits = fits && (summary->players[seat].stance & STANCE_MOVE) < MOVE_COUNT &&
               summary->players[seat].mover <= content->level.mover_count;
    }
    return fits;
}

static void take_summary(Mirror *mirror, const Summary *summary, SnapshotHeader header, Tick complete) {
    mirror->header = header;
    mirror->latest = header.tick;
    mirror->complete = MAX(mirror->complete, complete);
    mirror->summaries[summary_slot(header.tick)] = *summary;
}

SnapshotFate mirror_read_snapshot(Mirror *mirror, Wire *wire) {
    SnapshotHeader header = {0};
    wire_snapshot_header(wire, &header, mirror->latest);
    if (wire->failed) { return SNAPSHOT_MALFORMED; }
    if (header.tick <= mirror->latest) { return SNAPSHOT_STALE; }
    bool has_base = header.baseline != header.tick;
    const Summary *base = has_base ? &mirror->summaries[summary_slot(header.baseline)] : &EMPTY_SUMMARY;
    if (has_base && base->tick != header.baseline) { return SNAPSHOT_STALE; }

    Summary summary = {.tick = header.tick};
    ChangeBatch changes;
    wire_summary(wire, &summary, base, mirror->seat);
    wire_changes(wire, &changes, header.tick, mirror->journal_count);
    if (!wire_finish(wire) || !summary_fits_content(&summary, mirror->content)) { return SNAPSHOT_MALFORMED; }
    /* It goes on from a snapshot that was lost. The server will start again from what we acknowledged. */
    if (changes.first > mirror->journal_count) { return SNAPSHOT_STALE; }
    for (int64_t index = mirror->journal_count - changes.first; index < changes.count; index++) {
        if (!apply_change(mirror, &changes.changes[index], header.tick)) { return SNAPSHOT_MALFORMED; }
    }
    take_summary(mirror, &summary, header, changes.complete);
    return SNAPSHOT_TAKEN;
}

bool mirror_take_entry(Mirror *mirror, const ReplayEntry *entry) {
    const Summary *summary = &entry->snapshot.summary;
    switch (entry->kind) {
    case ENTRY_KEY: mirror->latest = mirror->complete = entry->key; return true;
    case ENTRY_RECORDS: return add_records(mirror, entry->records.items, entry->records.count);
    case ENTRY_CHANGE: return apply_change(mirror, &entry->change, mirror->latest + SNAPSHOT_INTERVAL);
    case ENTRY_SNAPSHOT:
        if (!summary_fits_content(summary, mirror->content)) { return false; }
        take_summary(mirror, summary, (SnapshotHeader){.tick = summary->tick, .cursor = summary->tick}, summary->tick);
        return true;
    default: return false;
    }
}
