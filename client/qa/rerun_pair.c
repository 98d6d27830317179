#include "qa/rerun_pair.h"

#include "core/text.h"
#include "qa/event_json.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Rerun rerun;
    RerunOutcome *outcome;
    Deeds deeds;          /* Of the latest input. */
    int64_t changes_read; /* Before it. */
} RerunSide;

typedef struct {
    const Replay *part;
    Error *difference;
    RerunSide before, after;
} PartPair;

static void note_difference(PartPair *pair, Tick tick, const char *what, const json_t *before, const json_t *after) {
    char *was = event_text(before), *is = event_text(after);
    const GauntletNews *gauntlet = &pair->part->gauntlet;
    error_set(pair->difference, "%stick %" PRId64 ": %s was %s, and is now %s",
              gauntlet->stage == GAUNTLET_NONE ? "" : line_of("fight %d, ", gauntlet->place + 1).text,
              MAX(tick - pair->part->keys[0].tick, 0), what, was ? was : "none", is ? is : "none");
    free(was);
    free(is);
}

static bool has_parted(const PartPair *pair) { return pair->difference->text[0] != '\0'; }

/* Takes over the two objects, and names the first member in which they differ. */
static void compare_figures(PartPair *pair, Tick tick, const char *owner, json_t *before, json_t *after) {
    const char *key;
    const json_t *value;
    json_object_foreach(before, key, value) {
        if (has_parted(pair) || json_equal(value, json_object_get(after, key))) { continue; }
        note_difference(pair, tick, line_of("%s %s", owner, key).text, value, json_object_get(after, key));
    }
    json_decref(before);
    json_decref(after);
}

static json_t *latest_events(const RerunSide *side, int seat) {
    const Rerun *rerun = &side->rerun;
    json_t *events = json_array();
    for (const Deed *deed = side->deeds.items; deed < side->deeds.items + side->deeds.count; deed++) {
        json_array_append_new(events,
                              event_of_deed(rerun->content.to, rerun_timeline(rerun), rerun_player(rerun, seat), deed));
    }
    const Journal *journal = &rerun->world.journal;
    for (int64_t at = MAX(side->changes_read, journal->count - JOURNAL_CAPACITY); at < journal->count; at++) {
        const Change *change = &journal->changes[at % JOURNAL_CAPACITY];
        if (!change->ends) { json_array_append_new(events, event_of_record(rerun->content.to, &change->record)); }
    }
    return events;
}

static void compare_events(PartPair *pair, Tick tick, int seat) {
    json_t *before = latest_events(&pair->before, seat), *after = latest_events(&pair->after, seat);
    for (size_t index = 0; !has_parted(pair) && index < MAX(json_array_size(before), json_array_size(after)); index++) {
        const json_t *was = json_array_get(before, index), *is = json_array_get(after, index);
        if (!json_equal(was, is)) { note_difference(pair, tick, "the event", was, is); }
    }
    json_decref(before);
    json_decref(after);
}

static json_t *boss_figures(const EnemyState *boss) {
    return json_pack("{so so si}", "health", rounded_to_json(boss->health), "posture", rounded_to_json(boss->posture),
                     "phase", boss->phase + 1);
}

/* JSON is slow to make, so the bits are looked at first. */
static void compare_states(PartPair *pair, Tick tick, WorldInput input) {
    const Rerun *before = &pair->before.rerun, *after = &pair->after.rerun;
    const PlayerState *was = rerun_player(before, input.seat), *is = rerun_player(after, input.seat);
    if (input.kind == INPUT_COMMAND && player_hash(was) != player_hash(is)) {
        compare_figures(pair, tick, line_of("player %d's", input.seat + 1).text, player_figures(was),
                        player_figures(is));
    }
    const EnemyState *old = world_boss(&before->world), *new = world_boss(&after->world);
    if (old && new && (old->health != new->health || old->posture != new->posture || old->phase != new->phase)) {
        compare_figures(pair, tick, "the boss's", boss_figures(old), boss_figures(new));
    }
}

/* An input that no longer makes sense is dropped. So is all that follows a victory, as in a replay. */
static void step_side(RerunSide *side, WorldInput input) {
    side->deeds.count = 0;
    side->changes_read = side->rerun.world.journal.count;
    if (side->rerun.world.run.state != RUN_VICTORY && rerun_take_input(&side->rerun, input, &side->deeds)) {
        outcome_note_input(side->outcome, &side->rerun, input, &side->deeds);
    }
}

static bool take_entry(PartPair *pair, const ReplayEntry *entry, Error *error) {
    const Rerun *before = &pair->before.rerun;
    if (!rerun_take_entry(&pair->before.rerun, entry, error) || !rerun_take_entry(&pair->after.rerun, entry, error)) {
        return false;
    }
    pair->after.outcome->corrections += entry->kind == ENTRY_OWN_START && entry->own_start.corrects;
    EntryInputs inputs;
    entry_inputs(entry, &inputs);
    for (const WorldInput *input = inputs.items; input < inputs.items + inputs.count; input++) {
        WorldInput translated = *input;
        if (!translate_input(pair->after.rerun.content, &translated, error)) { return false; }
        step_side(&pair->before, *input);
        step_side(&pair->after, translated);
        if (has_parted(pair)) { continue; }
        Tick tick = input->kind == INPUT_COMMAND ? rerun_cursor(before, input->seat) : before->tick;
        compare_events(pair, tick, input->seat);
        compare_states(pair, tick, *input);
    }
    return true;
}

bool rerun_pair_take_part(RerunPair *pair, const Replay *part, const Content *changed, Error *error) {
    PartPair *sides = allocate(1, sizeof *sides);
    sides->part = part;
    sides->difference = &pair->first_difference;
    sides->before.outcome = &pair->before;
    sides->after.outcome = &pair->after;
    rerun_begin(&sides->before.rerun, part, part->content);
    rerun_begin(&sides->after.rerun, part, changed);
    ReplayReader reader = replay_reader(part, part->keys);
    bool ok = true;
    for (ReplayEntry entry; ok && replay_read(&reader, &entry);) { ok = take_entry(sides, &entry, error); }
    outcome_note_end(&pair->before, &sides->before.rerun, part);
    outcome_note_end(&pair->after, &sides->after.rerun, part);
    free(sides);
    return ok;
}
