#include "qa/rerun.h"

/* A client writes a command within this of its tick. */
enum { OWN_LAG_MAX = PAST_TICKS + 2 * OWN_COMMANDS_MAX };

void rerun_begin(Rerun *rerun, const Replay *part, const Content *content) {
    rerun->content = (Translation){part->content, content};
    rerun->is_whole = part->header.seat == NO_SEAT;
    rerun->recorded.content = content;
    world_init(&rerun->world, content, part->header.difficulty, 0);
    if (part->header.rules_version == FORMAT_1_RULES) { rerun->world.past_ticks = FORMAT_1_PAST_TICKS; }
    rerun->tick = rerun->world.tick = rerun->recorded.latest = part->keys[0].tick;
}

const Timeline *rerun_timeline(const Rerun *rerun) {
    return rerun->is_whole ? &rerun->world.timeline : &rerun->recorded.timeline;
}

static bool is_damaged(Error *error) { return error_set(error, "the file is damaged"); }

static bool take_change(Rerun *rerun, Change change, Error *error) {
    if (!change.ends && !record_is_valid(&change.record, rerun->content.from)) { return is_damaged(error); }
    if (!change.ends && !translate_record(rerun->content, &change.record, error)) { return false; }
    return mirror_take_entry(&rerun->recorded, &(ReplayEntry){.kind = ENTRY_CHANGE, .change = change}) ||
           is_damaged(error);
}

static bool take_first_records(Rerun *rerun, const ReplayEntry *entry, Error *error) {
    bool ok = true;
    for (int index = 0; ok && index < entry->records.count; index++) {
        ok = take_change(rerun, (Change){.record = entry->records.items[index]}, error);
    }
    return ok;
}

static void open_world(Rerun *rerun, const Opening *opening) {
    World *world = &rerun->world;
    world->timeline = rerun->recorded.timeline;
    world->random.state = (uint64_t)opening->random_high << 32 | opening->random_low;
    world->last_id = opening->last_id;
    world->flip = opening->flip;
    world->lock = opening->lock;
    world->checkpoint = opening->checkpoint;
    world->slain = opening->slain;
    world->gravity_settles = opening->gravity_settles;
    world->run.attempt = opening->attempt;
    /* Enemies left from the run before are only ever removed, so their lives are all that matters of them. */
    for (const Record *record = world->timeline.records; record < world->timeline.records + world->timeline.count;
         record++) {
        if (record->kind != RECORD_ENEMY || record->until != TICK_NEVER || world->enemy_count == ENEMIES_MAX) {
            continue;
        }
        world->enemies[world->enemy_count++] = (EnemyState){.life = record->id,
                                                            .enemy = &world->content->enemies[record->enemy.index],
                                                            .arena = NO_ARENA,
                                                            .latest = *record};
    }
    rerun->has_opened = true;
}

static bool take_seat(Rerun *rerun, const Seat *recorded, Error *error) {
    Seat *seat = &rerun->world.seats[recorded->state.seat];
    *seat = *recorded;
    return translate_player(rerun->content, &seat->state, error);
}

static bool take_servers_entry(Rerun *rerun, const ReplayEntry *entry, Error *error) {
    switch (entry->kind) {
    case ENTRY_OPENING: open_world(rerun, &entry->opening); return true;
    case ENTRY_TERMS: rerun->world.terms = entry->terms; return true;
    case ENTRY_SEAT:
        return rerun->world.seats[entry->seat.state.seat].taken ? is_damaged(error)
                                                                : take_seat(rerun, &entry->seat, error);
    case ENTRY_INPUTS: return rerun->has_opened || is_damaged(error);
    default: return true;
    }
}

static bool take_clients_entry(Rerun *rerun, const ReplayEntry *entry, Error *error) {
    Mirror *recorded = &rerun->recorded;
    const OwnStart *start = &entry->own_start;
    switch (entry->kind) {
    case ENTRY_RUN: rerun->has_opened = true; return true;
    case ENTRY_CHANGE: return take_change(rerun, entry->change, error);
    case ENTRY_SNAPSHOT:
        recorded->latest = entry->snapshot.summary.tick;
        timeline_forget(&recorded->timeline, recorded->content, recorded->latest - OWN_LAG_MAX);
        return true;
    case ENTRY_OWN_START:
        if (start->tick > recorded->latest || start->tick < recorded->latest - OWN_LAG_MAX) {
            return is_damaged(error);
        }
        return take_seat(rerun, &(Seat){.taken = true, .cursor = start->tick, .state = start->state}, error);
    case ENTRY_INPUTS: return is_damaged(error);
    default: return true;
    }
}

bool rerun_take_entry(Rerun *rerun, const ReplayEntry *entry, Error *error) {
    if (entry->kind == ENTRY_RECORDS) { return rerun->has_opened || take_first_records(rerun, entry, error); }
    return (rerun->is_whole ? take_servers_entry : take_clients_entry)(rerun, entry, error);
}

bool rerun_take_input(Rerun *rerun, WorldInput input, Deeds *deeds) {
    deeds->count = 0;
    if (rerun->is_whole) {
        bool is_taken = world_take_input(&rerun->world, input, deeds);
        rerun->tick = rerun->world.tick;
        return is_taken;
    }
    Seat *seat = &rerun->world.seats[input.seat];
    if (!seat->taken) { return false; }
    rerun->tick = ++seat->cursor;
    step_player(&seat->state, input.command, rerun->content.to, &rerun->recorded.timeline, seat->cursor, deeds);
    return true;
}

void entry_inputs(const ReplayEntry *entry, EntryInputs *out) {
    out->count = 0;
    for (int index = 0; entry->kind == ENTRY_OWN_COMMANDS && index < entry->own_commands.count; index++) {
        out->items[out->count++] = own_input(&entry->own_commands, index);
    }
    for (int index = 0; entry->kind == ENTRY_INPUTS && index < entry->inputs.count; index++) {
        const RepeatedInput *item = &entry->inputs.items[index];
        for (int time = 0; time < item->times; time++) { out->items[out->count++] = item->input; }
    }
}
