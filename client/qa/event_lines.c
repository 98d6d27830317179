#include "qa/event_lines.h"

#include "platform/log.h"
#include "qa/event_json.h"
#include "qa/output_buffer.h"
#include "qa/rerun.h"
#include "qa/test_plan.h"
#include "qa/verify.h"
#include "replay/player_report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Tick tick;
    size_t order;
    char *text;
} EventLine;

/* Of one part. The world's events are as recorded. A player's come from running their commands again where that gives
 * what was recorded, and otherwise from the snapshots, which tell less. */
typedef struct {
    const Replay *part;
    OutputBuffer lines; /* Players lag, so these are sorted at the end. */
    Tick tick;          /* Of the latest snapshot. */
    bool has_snapshot, reruns;
    Summary summary;
    Roster roster;
    RunNews run;
    bool is_rerun[PLAYERS_MAX];
    HitId dodged[PLAYERS_MAX]; /* A dodge is told on every tick, and printed once. */
    Rerun rerun;
} EventReader;

static void print_line(FILE *out, json_t *event) {
    char *text = event_text(event);
    fprintf(out, "%s\n", text);
    free(text);
    json_decref(event);
}

static void add_fight(json_t *line, const Replay *part) {
    if (part->gauntlet.stage != GAUNTLET_NONE) {
        json_object_set_new(line, "fight", json_integer(part->gauntlet.place + 1));
    }
}

/* Takes over `event`. */
static void add(EventReader *reader, Tick tick, json_t *event) {
    tick = MAX(tick - reader->part->keys[0].tick, 0);
    json_t *line = json_object();
    add_fight(line, reader->part);
    json_object_set_new(line, "tick", json_integer(tick));
    json_object_update_new(line, event);
    output_add(&reader->lines, &(EventLine){tick, reader->lines.size, event_text(line)}, sizeof(EventLine));
    json_decref(line);
}

static void add_with(EventReader *reader, Tick tick, const char *name, int seat, json_t *members) {
    json_t *event = event_create(name, seat);
    json_object_update_new(event, members);
    add(reader, tick, event);
}

static void take_record(EventReader *reader, const Record *record) {
    if (record->until > reader->part->keys[0].tick && record_is_valid(record, reader->part->content)) {
        add(reader, record->from, event_of_record(reader->part->content, record));
    }
}

static void take_roster(EventReader *reader, const Roster *roster) {
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        const RosterSeat *was = &reader->roster.seats[seat], *is = &roster->seats[seat];
        if (is->taken && !was->taken) {
            add_with(reader, reader->tick, "join", seat, json_pack("{ss sb}", "name", is->name, "bot", is->is_bot));
        } else if (was->taken && !is->taken) {
            add(reader, reader->tick, event_create("leave", seat));
            reader->is_rerun[seat] &= reader->rerun.is_whole;
        } else if (is->taken && is->connected != was->connected) {
            add(reader, reader->tick, event_create(is->connected ? "reconnect" : "disconnect", seat));
        }
    }
    reader->roster = *roster;
}

static void take_run(EventReader *reader, const RunNews *run) {
    if (run->state == reader->run.state && run->attempt == reader->run.attempt) { return; }
    reader->run = *run;
    if (run->state == RUN_FIGHTING) {
        add(reader, reader->tick, event_create("attempt", NO_SEAT));
    } else if (run->state != RUN_WAITING) {
        add_with(reader, reader->tick + SNAPSHOT_INTERVAL, ending_name(run->state), NO_SEAT,
                 json_pack("{so}", "seconds", rounded_to_json(run->result.millis / 1000.0)));
    }
}

static void take_told_deeds(EventReader *reader, int seat, const PlayerSummary *player) {
    int fresh = (uint16_t)(player->deed_count - reader->summary.players[seat].deed_count);
    for (int back = MIN(fresh, DEEDS_TOLD) - 1; back >= 0 && player->deed_count > 0; back--) {
        int kind = player->last_deeds >> back * DEED_KIND_BITS & ((1 << DEED_KIND_BITS) - 1);
        if (kind >= DEED_KIND_COUNT || !DEED_TRAITS[kind].reaches_teammates) { continue; }
        add_with(reader, reader->tick - player->lag, DEED_TRAITS[kind].name, seat,
                 json_pack("{si sb}", "health", player->health, "approximate", true));
    }
}

static void take_snapshot(EventReader *reader, const Summary *summary) {
    reader->tick = summary->tick;
    for (int seat = 0; reader->has_snapshot && seat < PLAYERS_MAX; seat++) {
        if (!reader->is_rerun[seat]) { take_told_deeds(reader, seat, &summary->players[seat]); }
    }
    const BarsSummary *was = &reader->summary.bars, *is = &summary->bars;
    const Content *content = reader->part->content;
    if (is->boss > 0 && is->boss <= content->enemy_count && (is->boss != was->boss || is->phase != was->phase)) {
        add_with(reader, reader->tick, "phase", NO_SEAT,
                 json_pack("{ss si}", "enemy", content->enemies[is->boss - 1].name.text, "phase", is->phase + 1));
    }
    reader->summary = *summary;
    reader->has_snapshot = true;
}

static void take_recorded(EventReader *reader, const ReplayEntry *entry) {
    for (int index = 0; entry->kind == ENTRY_RECORDS && !reader->has_snapshot && index < entry->records.count;
         index++) {
        take_record(reader, &entry->records.items[index]);
    }
    if (entry->kind == ENTRY_CHANGE && !entry->change.ends) { take_record(reader, &entry->change.record); }
    if (entry->kind == ENTRY_ROSTER) { take_roster(reader, &entry->roster); }
    if (entry->kind == ENTRY_RUN) { take_run(reader, &entry->run); }
    if (entry->kind == ENTRY_SNAPSHOT) { take_snapshot(reader, &entry->snapshot.summary); }
}

static void take_own_start(EventReader *reader, const OwnStart *start) {
    int seat = start->state.seat;
    reader->is_rerun[seat] = true;
    if (start->corrects) {
        add_with(reader, start->tick, "correction", seat,
                 json_pack("{so so}", "from", player_figures(rerun_player(&reader->rerun, seat)), "to",
                           player_figures(&start->state)));
    } else if (reader->rerun.world.seats[seat].taken) {
        add_with(reader, start->tick, "gap", seat,
                 json_pack("{sI}", "ticks", (json_int_t)(start->tick - rerun_cursor(&reader->rerun, seat))));
    }
}

static json_t *outcomes_to_json(int outcomes) {
    json_t *names = json_array();
    for (int kind = 0; kind <= DEED_HURT; kind++) {
        if (outcomes >> kind & 1) { json_array_append_new(names, json_string(DEED_TRAITS[kind].name)); }
    }
    return names;
}

/* `shown` is NULL where the file does not say what a screen showed. */
static void take_input(EventReader *reader, WorldInput input, const uint8_t *shown) {
    Rerun *rerun = &reader->rerun;
    Deeds deeds;
    rerun_take_input(rerun, input, &deeds);
    Tick tick = rerun_cursor(rerun, input.seat);
    int outcomes = 0;
    for (const Deed *deed = deeds.items; deed < deeds.items + deeds.count; deed++) {
        outcomes |= outcome_bit(deed);
        if (deed->kind == DEED_DODGE && deed->hit == reader->dodged[input.seat]) { continue; }
        if (deed->kind == DEED_DODGE) { reader->dodged[input.seat] = deed->hit; }
        add(reader, tick,
            event_of_deed(rerun->content.to, rerun_timeline(rerun), rerun_player(rerun, input.seat), deed));
    }
    if (shown && *shown != outcomes) {
        add_with(reader, tick, "shown otherwise", input.seat,
                 json_pack("{so so}", "shown", outcomes_to_json(*shown), "settled", outcomes_to_json(outcomes)));
    }
}

static void run_again(EventReader *reader, const ReplayEntry *entry) {
    if (entry->kind == ENTRY_OWN_START) { take_own_start(reader, &entry->own_start); }
    rerun_take_entry(&reader->rerun, entry, &(Error){0});
    EntryInputs inputs;
    entry_inputs(entry, &inputs);
    for (int index = 0; index < inputs.count; index++) {
        take_input(reader, inputs.items[index],
                   entry->kind == ENTRY_OWN_COMMANDS ? &entry->own_commands.shown[index] : NULL);
    }
}

static int by_tick(const void *first, const void *second) {
    const EventLine *a = first, *b = second;
    return a->tick != b->tick ? (a->tick > b->tick) - (a->tick < b->tick)
                              : (a->order > b->order) - (a->order < b->order);
}

static void print_head(const Replay *part, bool reruns, FILE *out) {
    json_t *line = json_object();
    add_fight(line, part);
    bool is_servers = part->header.seat == NO_SEAT;
    json_object_update_new(line, json_pack("{ss ss ss si si ss sb}", "event", "replay", "level",
                                           part->content->level.id.text, "difficulty",
                                           DIFFICULTY_NAMES[part->header.difficulty], "format", part->version, "rules",
                                           part->header.rules_version, "recorded_by", is_servers ? "server" : "client",
                                           "run_again", reruns && (is_servers || part->has_own_part)));
    if (!is_servers) { json_object_set_new(line, "player", json_integer(part->header.seat + 1)); }
    print_line(out, line);
}

static void print_part(const Replay *part, FILE *out) {
    EventReader *reader = allocate(1, sizeof *reader);
    reader->part = part;
    reader->tick = part->keys[0].tick;
    reader->reruns = replay_part_verifies(part);
    rerun_begin(&reader->rerun, part, part->content);
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        reader->is_rerun[seat] = reader->reruns && reader->rerun.is_whole;
    }
    ReplayReader entries = replay_reader(part, part->keys);
    for (ReplayEntry entry; replay_read(&entries, &entry);) {
        take_recorded(reader, &entry);
        if (reader->reruns) { run_again(reader, &entry); }
    }
    print_head(part, reader->reruns, out);
    EventLine *lines = (void *)reader->lines.data;
    size_t count = reader->lines.size / sizeof *lines;
    if (count > 0) { qsort(lines, count, sizeof *lines, by_tick); }
    for (size_t index = 0; index < count; index++) {
        fprintf(out, "%s\n", lines[index].text);
        free(lines[index].text);
    }
    free(lines);
    free(reader);
}

static bool print_replay(Bytes file, const char *name, FILE *out, Error *error) {
    Replay *replay = replay_parse(file, name, error);
    if (!replay) { return false; }
    for (const Replay *part = replay; part; part = part->next) { print_part(part, out); }
    const char *flaw = replay_flaw(replay);
    print_line(out, json_pack("{ss sI ss}", "event", "end", "ticks", (json_int_t)replay_ticks(replay), "file",
                              flaw ? flaw : "whole"));
    bool is_damaged = replay->is_damaged;
    if (is_damaged) {
        replay_verify(replay, error);
        error_set(error, "%s: %s", name, error->text);
    } else if (flaw) {
        log_line(LOG_WARNING, "%s: the file is cut short, so its events stop early", name);
    }
    replay_close(replay);
    return !is_damaged;
}

bool event_lines_print(Bytes file, const char *name, FILE *out, Error *error) {
    ReportHead head;
    bool has_only_note = player_report_read(file, &head, error) && head.note && head.replay == file.size;
    if (head.note) { print_line(out, json_pack("{ss so}", "event", "report", "report", head.note)); }
    if (has_only_note) { free(file.data); }
    if (!has_only_note && !print_replay(file, name, out, error)) { return false; }
    return (fflush(out) == 0 && !ferror(out)) || error_set(error, "stdout: %s", strerror(errno));
}
