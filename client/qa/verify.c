#include "qa/verify.h"

#include "protocol/summarise.h"
#include "sync/mirror.h"

#include <inttypes.h>
#include <stdlib.h>

enum { FORGET_INTERVAL = 64 };

typedef struct {
    const Replay *replay;
    Error *finding;
    World world;   /* Run again. */
    Mirror mirror; /* As recorded. */
    bool has_begun;
    PlayerSummary players[PLAYERS_MAX];
} Verifier;

typedef struct {
    const char *name;
    size_t offset;
} NamedField;

#define PLAYER_FIELD(name)                                                                                             \
    { #name, offsetof(PlayerSummary, name) }
#define BARS_FIELD(name)                                                                                               \
    { #name, offsetof(BarsSummary, name) }
static const NamedField PLAYER_FIELDS[] = {PLAYER_FIELD(lag),   PLAYER_FIELD(mover),  PLAYER_FIELD(x),
                                           PLAYER_FIELD(y),     PLAYER_FIELD(stance), PLAYER_FIELD(health),
                                           PLAYER_FIELD(energy)};
static const NamedField BARS_FIELDS[] = {BARS_FIELD(boss), BARS_FIELD(health), BARS_FIELD(posture), BARS_FIELD(phase)};

static bool agree(Verifier *verifier, const char *owner, const char *field, int64_t recorded, int64_t rerun) {
    return recorded == rerun ||
           error_set(verifier->finding,
                     "tick %" PRId64 ": %s %s was recorded as %" PRId64 ", but comes out as %" PRId64,
                     verifier->world.tick - verifier->replay->keys[0].tick, owner, field, recorded, rerun);
}

static bool fields_agree(Verifier *verifier, const char *owner, const void *recorded, const void *rerun,
                         const NamedField *fields, size_t count) {
    bool ok = true;
    for (const NamedField *field = fields; ok && field < fields + count; field++) {
        ok = agree(verifier, owner, field->name, *(const int32_t *)((const char *)recorded + field->offset),
                   *(const int32_t *)((const char *)rerun + field->offset));
    }
    return ok;
}

static bool records_agree(Verifier *verifier, const Record *rerun) {
    const Record *recorded = timeline_find(&verifier->mirror.timeline, rerun->id);
    bool ok = agree(verifier, "a record's", "id", recorded ? rerun->id : 0, rerun->id) && recorded &&
              agree(verifier, "a record's", "kind", recorded->kind, rerun->kind) &&
              agree(verifier, "a record's", "start", recorded->from, rerun->from) &&
              agree(verifier, "a record's", "end", recorded->until, rerun->until);
    for (int index = 0; ok && index < RECORD_VALUES; index++) {
        ok = agree(verifier, "a record's", "value", recorded->values[index], rerun->values[index]);
    }
    return ok;
}

static bool moments_agree(Verifier *verifier) {
    static const char *const OWNERS[PLAYERS_MAX] = {"player 1's", "player 2's", "player 3's", "player 4's"};
    const World *world = &verifier->world;
    const Summary *recorded = mirror_summary(&verifier->mirror);
    Summary rerun;
    summarise_world(world, verifier->players, &rerun);
    bool ok = agree(verifier, "the world's", "tick", recorded->tick, world->tick);
    for (int seat = 0; ok && seat < PLAYERS_MAX; seat++) {
        ok = fields_agree(verifier, OWNERS[seat], &recorded->players[seat], &rerun.players[seat], PLAYER_FIELDS,
                          COUNT_OF(PLAYER_FIELDS));
    }
    ok = ok &&
         fields_agree(verifier, "the boss bar's", &recorded->bars, &rerun.bars, BARS_FIELDS, COUNT_OF(BARS_FIELDS)) &&
         agree(verifier, "the Timeline's", "count of changes", verifier->mirror.journal_count, world->journal.count);
    for (int index = 0; ok && index < world->timeline.count; index++) {
        ok = records_agree(verifier, &world->timeline.records[index]);
    }
    if (world->tick % FORGET_INTERVAL < SNAPSHOT_INTERVAL) {
        timeline_forget(&verifier->mirror.timeline, world->content, world->tick - PAST_TICKS - FORGET_INTERVAL);
    }
    return ok;
}

static void open_world(Verifier *verifier, Wire *wire) {
    World *world = &verifier->world;
    world->tick = verifier->mirror.latest;
    world->timeline = verifier->mirror.timeline;
    wire_opening(wire, world);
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
    verifier->has_begun = true;
}

static bool take_seat(Verifier *verifier, Wire *wire) {
    Seat seat = {.taken = true};
    wire_seat(wire, &seat, verifier->world.tick);
    verifier->world.seats[seat.state.seat] = seat;
    return wire_finish(wire);
}

static bool take_inputs(Verifier *verifier, Wire *wire) {
    bool ok = true;
    while (ok && !wire->failed && wire_has_more(wire)) {
        int32_t packed = 0;
        wire_int(wire, &packed, 0, INT32_MAX);
        int times;
        WorldInput input = input_unpack(packed, &times);
        Deeds deeds;
        while (ok && times-- > 0) { ok = world_take_input(&verifier->world, input, &deeds); }
    }
    return ok && wire_finish(wire);
}

static bool results_agree(Verifier *verifier, Wire *wire) {
    RunNews news = {0};
    wire_run(wire, &news);
    const Run *run = &verifier->world.run;
    bool is_result = news.state == RUN_VICTORY || news.state == RUN_DEFEAT;
    return wire_finish(wire) && (!is_result || (agree(verifier, "the run's", "state", news.state, run->state) &&
                                                agree(verifier, "the run's", "time in milliseconds", news.result.millis,
                                                      run->result.millis)));
}

static bool take_entry(Verifier *verifier, EntryKind kind, Wire *wire) {
    switch (kind) {
    case ENTRY_RECORDS: return verifier->has_begun || mirror_read_records(&verifier->mirror, wire);
    case ENTRY_OPENING:
        if (!verifier->has_begun) { open_world(verifier, wire); }
        return wire_finish(wire);
    case ENTRY_SEAT: return verifier->world.journal.count == 0 && take_seat(verifier, wire);
    case ENTRY_INPUTS: return verifier->has_begun && take_inputs(verifier, wire);
    case ENTRY_CHANGE: return mirror_read_change(&verifier->mirror, wire);
    case ENTRY_RUN: return results_agree(verifier, wire);
    case ENTRY_SNAPSHOT:
        return mirror_read_snapshot(&verifier->mirror, wire) == SNAPSHOT_TAKEN && moments_agree(verifier);
    default: return true;
    }
}

Verification replay_verify(const Replay *replay, Error *finding) {
    if (replay->header.seat != NO_SEAT) {
        error_set(finding, "a client's copy holds no inputs, so it can only be watched");
        return VERIFY_ONLY_WATCHABLE;
    }
    if (replay->header.rules_version != RULES_VERSION) {
        error_set(finding, "the rules have changed since (version %d then, %d now), so it can only be watched",
                  replay->header.rules_version, RULES_VERSION);
        return VERIFY_RULES_CHANGED;
    }
    Verifier *verifier = allocate(1, sizeof *verifier);
    verifier->replay = replay;
    verifier->finding = finding;
    verifier->mirror.content = replay->content;
    verifier->mirror.seat = NO_SEAT;
    world_init(&verifier->world, replay->content, replay->header.difficulty, 0);
    finding->text[0] = '\0';
    Wire wire;
    EntryKind kind;
    bool ok = true;
    for (size_t offset = replay->keys[0].offset; ok && replay_next_entry(replay, &offset, &wire, &kind);) {
        ok = take_entry(verifier, kind, &wire);
    }
    Tick ticks = verifier->mirror.latest - replay->keys[0].tick;
    if (ok) {
        error_set(finding, "all %" PRId64 " ticks come out as recorded%s", ticks,
                  replay->is_whole ? "" : ", up to where the file is cut short");
    }
    if (!finding->text[0]) { error_set(finding, "tick %" PRId64 ": the file is damaged", ticks); }
    free(verifier);
    return ok ? VERIFIED : VERIFY_DIFFERS;
}
