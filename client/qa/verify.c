#include "qa/verify.h"

#include "core/text.h"
#include "protocol/summarise.h"
#include "qa/rerun.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const Replay *replay;
    Error *finding;
    bool has_snapshot;
    /* As recorded. */
    Journal changes;
    Roster roster;
    RunNews run;
    bool is_in_key; /* One after the first, which only repeats what is known. */
    int key_records;
    /* Run again. */
    Rerun rerun;
    PlayerSummary players[PLAYERS_MAX];
    bool is_named[PLAYERS_MAX]; /* The roster has named whoever holds the seat now. */
    int64_t changes_compared;
    uint64_t hash;
    Tick *own_ticks; /* Of each seat in a client's copy, in all its parts. */
    Tick inexact_at; /* The first snapshot whose hash differs, or TICK_NEVER. */
} Verifier;

static const char *const OWNERS[PLAYERS_MAX] = {"player 1's", "player 2's", "player 3's", "player 4's"};

static Tick ticks_run(const Verifier *verifier) { return verifier->rerun.tick - verifier->replay->keys[0].tick; }

static bool agree(Verifier *verifier, const char *owner, const char *field, int64_t recorded, int64_t rerun) {
    return recorded == rerun ||
           error_set(verifier->finding,
                     "tick %" PRId64 ": %s %s was recorded as %" PRId64 ", but comes out as %" PRId64,
                     ticks_run(verifier), owner, field, recorded, rerun);
}

static bool fields_agree(Verifier *verifier, const char *owner, const void *recorded, const void *rerun,
                         WireTable table) {
    bool ok = true;
    for (const WireField *field = table.fields; ok && field < table.fields + table.count; field++) {
        ok = agree(verifier, owner, field->name, field_int(recorded, field), field_int(rerun, field));
    }
    return ok;
}

static bool records_agree(Verifier *verifier, const Record *recorded, const Record *rerun) {
    bool ok = agree(verifier, "a record's", "id", recorded->id, rerun->id) &&
              agree(verifier, "a record's", "kind", recorded->kind, rerun->kind) &&
              agree(verifier, "a record's", "subject", recorded->subject, rerun->subject) &&
              agree(verifier, "a record's", "start", recorded->from, rerun->from) &&
              agree(verifier, "a record's", "end", recorded->until, rerun->until);
    for (int index = 0; ok && index < RECORD_VALUES; index++) {
        ok = agree(verifier, RECORD_TRAITS[rerun->kind].name, "record's value", recorded->values[index],
                   rerun->values[index]);
    }
    return ok;
}

static bool changes_agree(Verifier *verifier) {
    const Journal *journal = &verifier->rerun.world.journal;
    bool ok = agree(verifier, "the Timeline's", "count of changes", verifier->changes.count, journal->count);
    for (int64_t at = MAX(verifier->changes_compared, journal->count - JOURNAL_CAPACITY); ok && at < journal->count;
         at++) {
        const Change *recorded = &verifier->changes.changes[at % JOURNAL_CAPACITY];
        const Change *rerun = &journal->changes[at % JOURNAL_CAPACITY];
        Record ended = {.id = rerun->record.id, .until = rerun->record.until};
        ok = agree(verifier, "a change's", "kind", recorded->ends, rerun->ends) &&
             records_agree(verifier, &recorded->record, rerun->ends ? &ended : &rerun->record);
    }
    verifier->changes_compared = journal->count;
    return ok;
}

static bool summaries_agree(Verifier *verifier, const Summary *recorded) {
    const ReplayLayout *layout = &verifier->replay->header.layout;
    /* Pings are no part of the world, and the first snapshot tells of deeds from before the run. */
    if (!verifier->has_snapshot) { memcpy(verifier->players, recorded->players, sizeof verifier->players); }
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { verifier->players[seat].ping = recorded->players[seat].ping; }
    verifier->has_snapshot = true;
    Summary rerun;
    summarise_world(&verifier->rerun.world, verifier->players, &rerun);
    bool ok = true;
    for (int seat = 0; ok && seat < PLAYERS_MAX; seat++) {
        ok = fields_agree(verifier, OWNERS[seat], &recorded->players[seat], &rerun.players[seat],
                          table_head(&STORED_PLAYER_TABLE, layout->player_rows));
    }
    return ok && fields_agree(verifier, "the boss bar's", &recorded->bars, &rerun.bars,
                              table_head(&STORED_BARS_TABLE, layout->bars_rows));
}

static bool states_agree(Verifier *verifier, const RunNews *recorded, const RunNews *rerun) {
    return agree(verifier, "the run's", "state", recorded->state, rerun->state) &&
           agree(verifier, "the run's", "attempt", recorded->attempt, rerun->attempt);
}

static bool take_snapshot(Verifier *verifier, const ReplayEntry *entry) {
    const World *world = &verifier->rerun.world;
    if (verifier->replay->version > 1 && entry->snapshot.hash != (uint32_t)verifier->hash) {
        verifier->inexact_at = MIN(verifier->inexact_at, ticks_run(verifier));
    }
    RunNews run = run_news_of(&world->run);
    bool ok = agree(verifier, "the world's", "tick", entry->snapshot.summary.tick, world->tick) &&
              summaries_agree(verifier, &entry->snapshot.summary) && changes_agree(verifier) &&
              states_agree(verifier, &verifier->run, &run);
    for (int seat = 0; ok && seat < PLAYERS_MAX; seat++) {
        verifier->is_named[seat] = world->seats[seat].taken;
        ok = !world->seats[seat].taken ||
             agree(verifier, OWNERS[seat], "place in the roster", verifier->roster.seats[seat].taken, true);
    }
    return ok;
}

static bool take_run(Verifier *verifier, const RunNews *recorded) {
    RunNews rerun =
        verifier->is_in_key || !verifier->rerun.has_opened ? verifier->run : run_news_of(&verifier->rerun.world.run);
    WireTable tally = table_head(&STORED_TALLY_TABLE, verifier->replay->header.layout.tally_rows);
    bool ok = states_agree(verifier, recorded, &rerun) &&
              agree(verifier, "the run's", "start", recorded->began, rerun.began) &&
              agree(verifier, "the attempt's", "start", recorded->attempt_began, rerun.attempt_began) &&
              agree(verifier, "the run's", "time in milliseconds", recorded->result.millis, rerun.result.millis);
    if (ok && verifier->replay->version > 1) {
        ok = agree(verifier, "the run's", "credited seats", recorded->result.credit.present,
                   rerun.result.credit.present) &&
             agree(verifier, "the run's", "outside help", recorded->result.credit.aided, rerun.result.credit.aided) &&
             agree(verifier, "the run's", "easier difficulty", recorded->result.eased, rerun.result.eased) &&
             agree(verifier, "the run's", "first phase", recorded->result.first_phase, rerun.result.first_phase) &&
             agree(verifier, "the run's", "checks tried", recorded->result.checks_tried, rerun.result.checks_tried) &&
             agree(verifier, "the run's", "checks won", recorded->result.checks_won, rerun.result.checks_won);
    }
    for (int seat = 0; ok && seat < PLAYERS_MAX; seat++) {
        ok = fields_agree(verifier, OWNERS[seat], &recorded->result.tallies[seat], &rerun.result.tallies[seat], tally);
    }
    verifier->run = *recorded;
    verifier->is_in_key = false;
    return ok;
}

/* A key repeats the roster, and a player keeps their name for as long as their seat. */
static bool take_roster(Verifier *verifier, const Roster *roster) {
    const Roster *before = &verifier->roster;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        const RosterSeat *was = &before->seats[seat], *is = &roster->seats[seat];
        if (verifier->is_named[seat] && (strcmp(was->name, is->name) != 0 || was->is_bot != is->is_bot)) {
            return error_set(verifier->finding, "tick %" PRId64 ": %s name changes from \"%s\" to \"%s\"",
                             ticks_run(verifier), OWNERS[seat], was->name, is->name);
        }
    }
    bool is_repeat = verifier->is_in_key || !verifier->rerun.has_opened;
    bool ok = (!is_repeat || memcmp(before, roster, sizeof *roster) == 0) &&
              (!verifier->is_in_key || agree(verifier, "a key's", "count of records", verifier->key_records,
                                             verifier->rerun.world.timeline.count));
    verifier->roster = *roster;
    return ok;
}

static bool take_key_records(Verifier *verifier, const ReplayEntry *entry) {
    const Timeline *timeline = &verifier->rerun.world.timeline;
    bool ok = verifier->key_records + entry->records.count <= timeline->count;
    for (int index = 0; ok && index < entry->records.count; index++) {
        ok = records_agree(verifier, &entry->records.items[index], &timeline->records[verifier->key_records++]);
    }
    return ok;
}

static bool take_input(Verifier *verifier, WorldInput input) {
    Deeds deeds;
    deeds.count = 0;
    if (!rerun_take_input(&verifier->rerun, input, &deeds)) { return false; }
    verifier->hash = world_hash_input(verifier->hash, &verifier->rerun.world, input);
    PlayerSummary *summary = &verifier->players[input.seat];
    for (int index = 0; index < deeds.count; index++) {
        summarise_deed(summary, &deeds.items[index], &verifier->rerun.world.seats[input.seat].state);
    }
    if (input.kind == INPUT_UNSEAT) {
        *summary = (PlayerSummary){0};
        verifier->is_named[input.seat] = false;
    }
    return true;
}

static bool take_inputs(Verifier *verifier, const InputBatch *batch) {
    bool ok = true;
    for (const RepeatedInput *item = batch->items; item < batch->items + batch->count; item++) {
        for (int time = 0; ok && time < item->times; time++) { ok = take_input(verifier, item->input); }
    }
    return ok;
}

static bool take_own_commands(Verifier *verifier, const OwnCommands *batch) {
    OwnResult result = {0};
    for (int index = 0; index < batch->count; index++) {
        Deeds deeds;
        if (!rerun_take_input(&verifier->rerun, own_input(batch, index), &deeds)) { return false; }
        own_result_take(&result, rerun_player(&verifier->rerun, batch->seat));
    }
    verifier->own_ticks[batch->seat] += batch->count;
    if (result.hash != batch->result.hash) { verifier->inexact_at = ticks_run(verifier); }
    return fields_agree(verifier, OWNERS[batch->seat], &batch->result, &result, STORED_RESULT_TABLE) &&
           result.hash == batch->result.hash;
}

static bool take_entry(Verifier *verifier, const ReplayEntry *entry) {
    if (!rerun_take_entry(&verifier->rerun, entry, &(Error){0})) { return false; }
    if (!verifier->rerun.is_whole) {
        return entry->kind != ENTRY_OWN_COMMANDS || take_own_commands(verifier, &entry->own_commands);
    }
    switch (entry->kind) {
    case ENTRY_KEY:
        verifier->is_in_key = verifier->rerun.has_opened;
        verifier->key_records = 0;
        return true;
    case ENTRY_RECORDS: return !verifier->rerun.has_opened || take_key_records(verifier, entry);
    case ENTRY_ROSTER: return take_roster(verifier, &entry->roster);
    case ENTRY_RUN: return take_run(verifier, &entry->run);
    case ENTRY_INPUTS: return verifier->rerun.has_opened && take_inputs(verifier, &entry->inputs);
    case ENTRY_CHANGE:
        verifier->changes.changes[verifier->changes.count++ % JOURNAL_CAPACITY] = entry->change;
        return true;
    case ENTRY_SNAPSHOT: return take_snapshot(verifier, entry);
    default: return true;
    }
}

/* Goes on past a wrong hash, to name the first difference that can be seen as well. */
static Verification run_again(Verifier *verifier) {
    const Replay *replay = verifier->replay;
    Error *finding = verifier->finding;
    finding->text[0] = '\0';
    ReplayReader reader = replay_reader(replay, replay->keys);
    ReplayEntry entry;
    bool ok = true;
    while (ok && replay_read(&reader, &entry)) { ok = take_entry(verifier, &entry); }
    if (verifier->inexact_at != TICK_NEVER) {
        error_set(finding, "tick %" PRId64 ": the exact state is not as recorded%s%s", verifier->inexact_at,
                  finding->text[0] ? "; at " : ", so this build may compute other bits than the one that recorded it",
                  finding->text);
        return VERIFY_DIFFERS;
    }
    if (!ok && finding->text[0]) { return VERIFY_DIFFERS; }
    if (!ok) {
        error_set(finding, "tick %" PRId64 ": the file is damaged", ticks_run(verifier));
        return VERIFY_DAMAGED;
    }
    return VERIFIED;
}

static Verification verify_part(const Replay *replay, Tick own_ticks[PLAYERS_MAX], Error *finding) {
    if (!replay_can_be_run(replay->version, &replay->header)) {
        error_set(finding, "the rules have changed since (version %d then, %d now), so it can only be watched",
                  replay->header.rules_version, RULES_VERSION);
        return VERIFY_RULES_CHANGED;
    }
    Verifier *verifier = allocate(1, sizeof *verifier);
    verifier->replay = replay;
    verifier->finding = finding;
    verifier->own_ticks = own_ticks;
    verifier->inexact_at = TICK_NEVER;
    rerun_begin(&verifier->rerun, replay, replay->content);
    Verification outcome = run_again(verifier);
    free(verifier);
    return outcome;
}

bool replay_part_verifies(const Replay *part) {
    return verify_part(part, (Tick[PLAYERS_MAX]){0}, &(Error){0}) == VERIFIED;
}

static Line name_what_ran(const Replay *replay, const Tick own_ticks[PLAYERS_MAX]) {
    if (replay->header.seat == NO_SEAT) { return line_of("all %" PRId64 " ticks", replay_ticks(replay)); }
    Line list = {""};
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (own_ticks[seat] == 0) { continue; }
        list =
            line_of("%s%s %s %" PRId64 " ticks", list.text, list.text[0] ? " and" : "", OWNERS[seat], own_ticks[seat]);
    }
    return line_of("in a client's copy only its own players can be run again:%s", list.text);
}

Verification replay_verify(const Replay *replay, Error *finding) {
    const Replay *last = replay;
    bool has_inputs = replay->header.seat == NO_SEAT;
    for (const Replay *part = replay; part; part = part->next) {
        last = part;
        has_inputs |= part->has_own_part;
    }
    if (replay->is_damaged) {
        error_set(finding, "tick %" PRId64 ": the file is damaged from byte %zu on", replay_ticks(replay), last->end);
        return VERIFY_DAMAGED;
    }
    if (!has_inputs) {
        error_set(finding, "this client's copy holds no inputs, so it can only be watched");
        return VERIFY_ONLY_WATCHABLE;
    }
    Tick own_ticks[PLAYERS_MAX] = {0};
    for (const Replay *part = replay; part; part = part->next) {
        Verification outcome = verify_part(part, own_ticks, finding);
        if (outcome == VERIFIED) { continue; }
        if (part->gauntlet.stage != GAUNTLET_NONE && (outcome == VERIFY_DIFFERS || outcome == VERIFY_DAMAGED)) {
            error_set(finding, "fight %d, %s", part->gauntlet.place + 1, finding->text);
        }
        return outcome;
    }
    error_set(finding, "%s come out as recorded%s%s", name_what_ran(replay, own_ticks).text,
              replay->is_whole ? "" : ", up to where the file is cut short",
              replay->version > 1 ? ""
                                  : " (format 1 has no checksums or exact state, so not every change to it shows)");
    return VERIFIED;
}
