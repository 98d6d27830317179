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

bool mirror_read_records(Mirror *mirror, Wire *wire) {
    RecordBatch batch = {0};
    wire_records(wire, &batch);
    bool ok = wire_finish(wire);
    for (int index = 0; ok && index < batch.count; index++) { ok = add_record(mirror, &batch.records[index]); }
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

bool mirror_read_change(Mirror *mirror, Wire *wire) {
    Change change = {0};
    wire_change(wire, &change, mirror->latest);
    return wire_finish(wire) && apply_change(mirror, &change, mirror->latest + SNAPSHOT_INTERVAL);
}

static bool summary_fits_content(const Summary *summary, const Content *content) {
    bool fits = summary->bars.boss <= content->enemy_count;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        fits = fits && (summary->players[seat].stance & STANCE_MOVE) < MOVE_COUNT &&
               summary->players[seat].mover <= content->level.mover_count;
    }
    return fits;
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
    if (!wire_finish(wire) || changes.first > mirror->journal_count ||
        !summary_fits_content(&summary, mirror->content)) {
        return SNAPSHOT_MALFORMED;
    }
    for (int64_t index = mirror->journal_count - changes.first; index < changes.count; index++) {
        if (!apply_change(mirror, &changes.changes[index], header.tick)) { return SNAPSHOT_MALFORMED; }
    }
    mirror->header = header;
    mirror->latest = header.tick;
    mirror->complete = MAX(mirror->complete, changes.complete);
    mirror->summaries[summary_slot(header.tick)] = summary;
    return SNAPSHOT_TAKEN;
}
