/* A new field is a new row at the end of its table here. No row is ever moved or removed. */
#include "replay/entries.h"

#include "protocol/player_table.h"
#include "sim/rules_version.h"

#define TICK_MAX (INT64_C(1) << 48)

enum {
    POSITION_MAX = 4 * LEVEL_EXTENT_MAX * POSITION_STEPS,
    VELOCITY_MAX = 64 * VELOCITY_STEPS,
    AMOUNT_MAX = 1 << 28,
    PACKED_MAX = 1 << 30,
    FORMAT_1_PLAYER_ROWS = 45,
    BASE_AGE_MAX = 31, /* Ticks. */
};

static const WireField HEADER_FIELDS[] = {
    WIRE_FIELD(ReplayHeader, rules_version, FIELD_INT, .min = 1, .max = INT32_MAX),
    WIRE_FIELD(ReplayHeader, difficulty, FIELD_INT, .max = DIFFICULTY_COUNT - 1),
    WIRE_FIELD(ReplayHeader, seat, FIELD_INT, .min = NO_SEAT, .max = PLAYERS_MAX - 1),
    WIRE_FIELD(ReplayHeader, content_size, FIELD_INT, .min = 1, .max = BUNDLE_SIZE_MAX),
};
static const WireTable HEADER_TABLE = WIRE_TABLE(ReplayHeader, HEADER_FIELDS);

static const WireField ROSTER_FIELDS[] = {
    WIRE_FIELD(Roster, leader, FIELD_INT, .max = PLAYERS_MAX - 1),
    WIRE_FIELD(Roster, spectators, FIELD_INT, .max = UINT8_MAX),
};
static const WireTable ROSTER_TABLE = WIRE_TABLE(Roster, ROSTER_FIELDS);

static const WireField SEAT_FIELDS[] = {
    WIRE_FIELD(RosterSeat, taken, FIELD_BOOL),
    WIRE_FIELD(RosterSeat, connected, FIELD_BOOL),
    WIRE_FIELD(RosterSeat, is_bot, FIELD_BOOL),
    WIRE_FIELD(RosterSeat, name, FIELD_TEXT),
    WIRE_FIELD(RosterSeat, colour, FIELD_INT, .max = UINT8_MAX),
};
static const WireTable SEAT_TABLE = WIRE_TABLE(RosterSeat, SEAT_FIELDS);

static const WireField RUN_FIELDS[] = {
    WIRE_FIELD(RunNews, state, FIELD_INT, .max = RUN_STATE_COUNT - 1),
    WIRE_FIELD(RunNews, attempt, FIELD_INT, .max = INT32_MAX),
    WIRE_FIELD(RunNews, began, FIELD_INT64, .min = -TICK_MAX, .max = TICK_MAX),
    WIRE_FIELD(RunNews, attempt_began, FIELD_INT64, .min = -TICK_MAX, .max = TICK_MAX),
    WIRE_FIELD(RunNews, result.millis, FIELD_INT, .max = INT32_MAX),
    WIRE_FIELD(RunNews, result.credit.present, FIELD_INT, .max = (1 << PLAYERS_MAX) - 1),
    WIRE_FIELD(RunNews, result.credit.aided, FIELD_INT, .max = 1),
    WIRE_FIELD(RunNews, result.checks_tried, FIELD_INT, .max = INT32_MAX),
    WIRE_FIELD(RunNews, result.checks_won, FIELD_INT, .max = INT32_MAX),
    WIRE_FIELD(RunNews, result.eased, FIELD_INT, .max = DIFFICULTY_COUNT - 1),
    WIRE_FIELD(RunNews, result.first_phase, FIELD_INT, .max = ENEMY_PHASES_MAX - 1),
};
static const WireTable RUN_TABLE = WIRE_TABLE(RunNews, RUN_FIELDS);

static const WireField TALLY_FIELDS[] = {
    WIRE_FIELD(Tally, parries, FIELD_INT, .max = INT32_MAX),
    WIRE_FIELD(Tally, damage_dealt, FIELD_INT, .max = INT32_MAX),
    WIRE_FIELD(Tally, damage_taken, FIELD_INT, .max = INT32_MAX),
    WIRE_FIELD(Tally, revives, FIELD_INT, .max = INT32_MAX),
    WIRE_FIELD(Tally, downs, FIELD_INT, .max = INT32_MAX),
    WIRE_FIELD(Tally, feats, FIELD_INT, .max = INT32_MAX),
    WIRE_FIELD(Tally, downed_by, FIELD_INT, .max = CAUSE_COUNT - 1),
    WIRE_FIELD(Tally, downed_by_index, FIELD_INT, .max = UINT16_MAX),
    WIRE_FIELD(Tally, hits, FIELD_INT, .max = INT32_MAX),
    WIRE_FIELD(Tally, unparried, FIELD_INT, .max = INT32_MAX),
};
const WireTable STORED_TALLY_TABLE = WIRE_TABLE(Tally, TALLY_FIELDS);

static const WireField PLAYER_FIELDS[] = {
    WIRE_FIELD(PlayerSummary, lag, FIELD_INT, .max = INT16_MAX),
    WIRE_FIELD(PlayerSummary, x, FIELD_INT, .min = -POSITION_MAX, .max = POSITION_MAX),
    WIRE_FIELD(PlayerSummary, y, FIELD_INT, .min = -POSITION_MAX, .max = POSITION_MAX),
    WIRE_FIELD(PlayerSummary, stance, FIELD_INT, .max = PACKED_MAX),
    WIRE_FIELD(PlayerSummary, move_began, FIELD_INT, .max = UINT16_MAX),
    WIRE_FIELD(PlayerSummary, deed_count, FIELD_INT, .max = UINT16_MAX),
    WIRE_FIELD(PlayerSummary, last_deeds, FIELD_INT, .max = PACKED_MAX),
    WIRE_FIELD(PlayerSummary, energy, FIELD_INT, .max = AMOUNT_MAX),
    WIRE_FIELD(PlayerSummary, health, FIELD_INT, .max = AMOUNT_MAX),
    WIRE_FIELD(PlayerSummary, shot_x, FIELD_INT, .min = -VELOCITY_MAX, .max = VELOCITY_MAX),
    WIRE_FIELD(PlayerSummary, shot_y, FIELD_INT, .min = -VELOCITY_MAX, .max = VELOCITY_MAX),
    WIRE_FIELD(PlayerSummary, ping, FIELD_INT, .max = UINT16_MAX),
    WIRE_FIELD(PlayerSummary, mover, FIELD_INT, .max = UINT16_MAX),
    WIRE_FIELD(PlayerSummary, last_perks, FIELD_INT, .max = PACKED_MAX),
};
const WireTable STORED_PLAYER_TABLE = WIRE_TABLE(PlayerSummary, PLAYER_FIELDS);

static const WireField BARS_FIELDS[] = {
    WIRE_FIELD(BarsSummary, health, FIELD_INT, .max = HEALTH_STEPS),
    WIRE_FIELD(BarsSummary, posture, FIELD_INT, .max = SHARE_STEPS),
    WIRE_FIELD(BarsSummary, revived[0], FIELD_INT, .max = SHARE_STEPS),
    WIRE_FIELD(BarsSummary, revived[1], FIELD_INT, .max = SHARE_STEPS),
    WIRE_FIELD(BarsSummary, revived[2], FIELD_INT, .max = SHARE_STEPS),
    WIRE_FIELD(BarsSummary, revived[3], FIELD_INT, .max = SHARE_STEPS),
    WIRE_FIELD(BarsSummary, boss, FIELD_INT, .max = UINT16_MAX),
    WIRE_FIELD(BarsSummary, phase, FIELD_INT, .max = UINT8_MAX),
};
const WireTable STORED_BARS_TABLE = WIRE_TABLE(BarsSummary, BARS_FIELDS);

_Static_assert(COUNT_OF(PLAYER_FIELDS) * sizeof(int32_t) == sizeof(PlayerSummary), "each field needs a row");
_Static_assert(COUNT_OF(BARS_FIELDS) * sizeof(int32_t) == sizeof(BarsSummary), "each field needs a row");
_Static_assert(COUNT_OF(TALLY_FIELDS) * sizeof(int32_t) == sizeof(Tally), "each field needs a row");

static const WireField OPENING_FIELDS[] = {
    WIRE_FIELD(Opening, random_high, FIELD_BITS),
    WIRE_FIELD(Opening, random_low, FIELD_BITS),
    WIRE_FIELD(Opening, last_id, FIELD_BITS),
    WIRE_FIELD(Opening, flip, FIELD_BITS),
    WIRE_FIELD(Opening, lock, FIELD_BITS),
    WIRE_FIELD(Opening, checkpoint, FIELD_BITS),
    WIRE_FIELD(Opening, slain, FIELD_BITS),
    WIRE_FIELD(Opening, gravity_settles, FIELD_INT64, .min = -TICK_MAX, .max = TICK_MAX),
    WIRE_FIELD(Opening, attempt, FIELD_INT, .max = INT32_MAX / 2),
};
static const WireTable OPENING_TABLE = WIRE_TABLE(Opening, OPENING_FIELDS);

static const WireField STRENGTH_FIELDS[] = {
    WIRE_FIELD(Strength, toughness, FIELD_INT, .min = STRENGTH_MIN, .max = STRENGTH_MAX),
    WIRE_FIELD(Strength, damage, FIELD_INT, .min = STRENGTH_MIN, .max = STRENGTH_MAX),
    WIRE_FIELD(Strength, rest, FIELD_INT, .min = STRENGTH_MIN, .max = STRENGTH_MAX),
};
static const WireTable STRENGTH_TABLE = WIRE_TABLE(Strength, STRENGTH_FIELDS);

static const WireField TERMS_FIELDS[] = {
    WIRE_FIELD(FightTerms, by_party, FIELD_STRUCT, .table = &STRENGTH_TABLE),
    WIRE_FIELD(FightTerms, variant_chance, FIELD_INT, .max = 100),
    WIRE_FIELD(FightTerms, variant_count, FIELD_INT, .max = VARIANTS_MAX),
    WIRE_FIELD(FightTerms, variants, FIELD_STRUCT, .table = &STRENGTH_TABLE),
    WIRE_FIELD(FightTerms, brutal_moves, FIELD_BOOL),
    WIRE_FIELD(FightTerms, wounds, FIELD_INT, .max = UINT16_MAX),
};
static const WireTable TERMS_TABLE = WIRE_TABLE(FightTerms, TERMS_FIELDS);

static const WireField GAUNTLET_SEAT_FIELDS[] = {
    WIRE_FIELD(GauntletSeat, plays, FIELD_BOOL),
    WIRE_FIELD(GauntletSeat, boons, FIELD_BITS),
};
static const WireTable GAUNTLET_SEAT_TABLE = WIRE_TABLE(GauntletSeat, GAUNTLET_SEAT_FIELDS);

static const WireField VARIANT_FIELDS[] = {
    WIRE_FIELD(VariantLook, title, FIELD_TEXT),
    WIRE_FIELD(VariantLook, colour, FIELD_BITS),
};
static const WireTable VARIANT_TABLE = WIRE_TABLE(VariantLook, VARIANT_FIELDS);

/* What a screen shows during a fight. */
static const WireField GAUNTLET_FIELDS[] = {
    WIRE_FIELD(GauntletNews, seed, FIELD_BITS),
    WIRE_FIELD(GauntletNews, day, FIELD_INT, .max = INT32_MAX),
    WIRE_FIELD(GauntletNews, rank, FIELD_INT, .max = HANDICAPS_MAX * HANDICAP_RANK_MAX),
    WIRE_FIELD(GauntletNews, fights, FIELD_INT, .max = GAUNTLET_FIGHTS_MAX),
    WIRE_FIELD(GauntletNews, place, FIELD_INT, .max = GAUNTLET_FIGHTS_MAX - 1),
    WIRE_FIELD(GauntletNews, boss_places, FIELD_BITS),
    WIRE_FIELD(GauntletNews, millis, FIELD_INT, .max = INT32_MAX),
    WIRE_FIELD(GauntletNews, seats, FIELD_STRUCT, .table = &GAUNTLET_SEAT_TABLE),
    WIRE_FIELD(GauntletNews, variants, FIELD_STRUCT, .table = &VARIANT_TABLE),
};
static const WireTable GAUNTLET_TABLE = WIRE_TABLE(GauntletNews, GAUNTLET_FIELDS);

static const WireField LAYOUT_FIELDS[] = {
    WIRE_FIELD(ReplayLayout, roster_rows, FIELD_INT, .max = COUNT_OF(ROSTER_FIELDS)),
    WIRE_FIELD(ReplayLayout, seat_rows, FIELD_INT, .max = COUNT_OF(SEAT_FIELDS)),
    WIRE_FIELD(ReplayLayout, run_rows, FIELD_INT, .max = COUNT_OF(RUN_FIELDS)),
    WIRE_FIELD(ReplayLayout, tally_rows, FIELD_INT, .max = COUNT_OF(TALLY_FIELDS)),
    WIRE_FIELD(ReplayLayout, player_rows, FIELD_INT, .max = COUNT_OF(PLAYER_FIELDS)),
    WIRE_FIELD(ReplayLayout, bars_rows, FIELD_INT, .max = COUNT_OF(BARS_FIELDS)),
    WIRE_FIELD(ReplayLayout, move_bits, FIELD_INT, .min = 1, .max = MOVE_BITS),
    WIRE_FIELD(ReplayLayout, deed_kind_bits, FIELD_INT, .min = 1, .max = DEED_KIND_BITS),
};
static const WireTable LAYOUT_TABLE = WIRE_TABLE(ReplayLayout, LAYOUT_FIELDS);

const ReplayLayout REPLAY_LAYOUT = {.roster_rows = COUNT_OF(ROSTER_FIELDS),
                                    .seat_rows = COUNT_OF(SEAT_FIELDS),
                                    .run_rows = COUNT_OF(RUN_FIELDS),
                                    .tally_rows = COUNT_OF(TALLY_FIELDS),
                                    .player_rows = COUNT_OF(PLAYER_FIELDS),
                                    .bars_rows = COUNT_OF(BARS_FIELDS),
                                    .move_bits = MOVE_BITS,
                                    .deed_kind_bits = DEED_KIND_BITS};

/* Format 1 does not state its own. */
static const ReplayLayout FORMAT_1_LAYOUT = {.roster_rows = 2,
                                             .seat_rows = 4,
                                             .run_rows = 5,
                                             .tally_rows = 5,
                                             .player_rows = 13,
                                             .bars_rows = 8,
                                             .move_bits = 4,
                                             .deed_kind_bits = 5};

static void stored_rows(Wire *wire, void *object, const WireTable *table, int count) {
    WireTable head = table_head(table, count);
    wire_table(wire, object, &head);
}

/* A value that can be only one thing. */
static void stored_constant(Wire *wire, int64_t value) { wire_int64(wire, &value, value, value); }

static void stored_distance(Wire *wire, Tick *tick, Tick base, int64_t least, int64_t most) {
    int64_t distance = base - *tick;
    wire_int64(wire, &distance, least, most);
    *tick = base - distance;
}

static void stored_header(Wire *wire, ReplayHeader *header, EntryContext *context) {
    wire_table(wire, header, &HEADER_TABLE);
    if (context->version == 1) {
        header->layout = FORMAT_1_LAYOUT;
    } else {
        wire_table(wire, &header->layout, &LAYOUT_TABLE);
        if (wire->reading) { header->packs.count = 0; }
        if (header->packs.count > 0 || (wire->reading && wire_has_more(wire))) {
            wire_int(wire, &header->packs.count, 0, PACKS_MAX);
            for (int index = 0; index < header->packs.count; index++) {
                wire_bytes(wire, header->packs.hashes[index].bytes, sizeof(PackHash));
            }
        }
    }
    context->header = *header;
}

static void stored_record(Wire *wire, Record *record, Tick tick) {
    WIRE_ENUM(wire, &record->kind, RECORD_KIND_COUNT);
    wire_uint(wire, &record->id);
    wire_uint(wire, &record->subject);
    stored_distance(wire, &record->from, tick, -TICK_MAX, TICK_MAX);
    int64_t length = wire->reading || record->until == TICK_NEVER ? -1 : record->until - record->from;
    wire_int64(wire, &length, -1, TICK_MAX);
    record->until = length < 0 ? TICK_NEVER : record->from + length;
    int32_t count = RECORD_VALUES;
    while (count > 0 && record->values[count - 1] == 0) { count--; }
    wire_int(wire, &count, 0, RECORD_VALUES);
    for (int index = 0; index < count; index++) { wire_int(wire, &record->values[index], INT32_MIN, INT32_MAX); }
}

_Static_assert(32 + RECORDS_PER_ENTRY * (30 + 5 * RECORD_VALUES) <= MESSAGE_SIZE_MAX, "the records fit an entry");

static void stored_records(Wire *wire, ReplayEntry *entry, Tick tick) {
    stored_constant(wire, tick);
    stored_constant(wire, 0);
    wire_int(wire, &entry->records.count, 0, RECORDS_PER_ENTRY);
    for (int index = 0; index < entry->records.count; index++) {
        stored_record(wire, &entry->records.items[index], tick);
    }
}

static void stored_change(Wire *wire, Change *change, Tick tick) {
    wire_bool(wire, &change->ends);
    if (!change->ends) {
        stored_record(wire, &change->record, tick);
        return;
    }
    wire_uint(wire, &change->record.id);
    stored_distance(wire, &change->record.until, tick, -TICK_MAX, TICK_MAX);
}

static void stored_roster(Wire *wire, Roster *roster, const ReplayLayout *layout) {
    stored_rows(wire, roster, &ROSTER_TABLE, layout->roster_rows);
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        stored_rows(wire, &roster->seats[seat], &SEAT_TABLE, layout->seat_rows);
    }
}

static void stored_run(Wire *wire, RunNews *run, const ReplayLayout *layout) {
    stored_rows(wire, run, &RUN_TABLE, layout->run_rows);
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        stored_rows(wire, &run->result.tallies[seat], &STORED_TALLY_TABLE, layout->tally_rows);
    }
}

/* From a file's packing to this build's. */
static void repack(PlayerSummary *player, const ReplayLayout *layout) {
    uint32_t stance = (uint32_t)player->stance;
    uint32_t move = stance & ((1U << layout->move_bits) - 1);
    player->stance = (int32_t)((stance >> layout->move_bits << MOVE_BITS | move) & STANCE_BITS);
    int32_t deeds = 0;
    for (int back = 0; back < DEEDS_TOLD; back++) {
        int32_t kind = player->last_deeds >> (back * layout->deed_kind_bits) & ((1 << layout->deed_kind_bits) - 1);
        deeds |= kind << (back * DEED_KIND_BITS);
    }
    player->last_deeds = deeds;
}

/* The tick's low 16 bits, and how far back its base is: the snapshot before, or for 0 none. Returns that base. */
static const Summary *stored_snapshot_tick(Wire *wire, Tick *tick, const EntryContext *context) {
    int32_t low = (uint16_t)*tick;
    wire_int(wire, &low, 0, UINT16_MAX);
    if (wire->reading) { *tick = context->tick + (int16_t)(uint16_t)(low - context->tick); }
    int64_t age = context->has_base && *tick - context->tick <= BASE_AGE_MAX ? *tick - context->tick : 0;
    stored_constant(wire, age);
    wire->failed |= *tick <= context->tick;
    return age > 0 ? &context->base : &EMPTY_SUMMARY;
}

static void stored_snapshot(Wire *wire, ReplayEntry *entry, EntryContext *context) {
    const ReplayLayout *layout = &context->header.layout;
    Summary *summary = &entry->snapshot.summary;
    const Summary *base = stored_snapshot_tick(wire, &summary->tick, context);
    if (context->version == 1) {
        stored_constant(wire, 0);
        stored_constant(wire, 0);
    } else {
        wire_uint(wire, &entry->snapshot.hash);
    }
    WireTable bars = table_head(&STORED_BARS_TABLE, layout->bars_rows);
    WireTable player = table_head(&STORED_PLAYER_TABLE, layout->player_rows);
    wire_differences(wire, &summary->bars, &base->bars, &bars);
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        wire_differences(wire, &summary->players[seat], &base->players[seat], &player);
    }
    context->base = *summary;
    context->has_base = true;
    context->tick = summary->tick;
    for (int seat = 0; wire->reading && seat < PLAYERS_MAX; seat++) { repack(&summary->players[seat], layout); }
}

static void stored_seat(Wire *wire, Seat *seat, const EntryContext *context) {
    seat->taken = true;
    wire_bool(wire, &seat->absent);
    stored_distance(wire, &seat->cursor, context->tick, 0, PAST_TICKS + 1);
    wire_uint(wire, &seat->body);
    stored_constant(wire, seat->cursor);
    stored_rows(wire, &seat->state, &PLAYER_STATE_TABLE,
                context->version == 1 ? FORMAT_1_PLAYER_ROWS : PLAYER_STATE_TABLE.count);
    if (context->version > 1) { wire_int(wire, &seat->eased, 0, (int32_t)context->header.difficulty); }
}

static const WireField INPUT_FIELDS[] = {
    WIRE_FIELD(WorldInput, kind, FIELD_INT, .min = INPUT_FIRST_LONG, .max = INPUT_KIND_COUNT - 1),
    WIRE_FIELD(WorldInput, index, FIELD_INT, .min = INT32_MIN, .max = INT32_MAX),
    WIRE_FIELD(WorldInput, value, FIELD_INT, .min = INT32_MIN, .max = INT32_MAX),
    WIRE_FIELD(WorldInput, share, FIELD_FLOAT, .max = INT32_MAX),
    WIRE_FIELD(WorldInput, at, FIELD_FLOAT, .max = INT32_MAX),
    WIRE_FIELD(WorldInput, loadout, FIELD_BITS),
};
static const WireTable INPUT_TABLE = WIRE_TABLE(WorldInput, INPUT_FIELDS);

/* Each is one number: the kind in 3 bits, the seat in 2, the repeats in 3, and then the command. A long one has all
 * of the kind's bits set, and its other fields follow. */
static void stored_inputs(Wire *wire, InputBatch *batch) {
    _Static_assert(INPUT_FIRST_LONG == 7 && PLAYERS_MAX == 4, "an input's parts fit their bits");
    int count = 0;
    for (; wire->reading ? wire_has_more(wire) && count < INPUTS_PER_ENTRY : count < batch->count; count++) {
        RepeatedInput *item = &batch->items[count];
        WorldInput *input = &item->input;
        int32_t packed = MIN((int32_t)input->kind, INPUT_FIRST_LONG) | input->seat << 3 | MAX(item->times - 1, 0) << 5 |
                         input->command << 8;
        wire_int(wire, &packed, 0, COMMAND_BITS << 8 | UINT8_MAX);
        input->seat = packed >> 3 & 3;
        input->command = (Command)(packed >> 8);
        item->times = 1 + (packed >> 5 & 7);
        if ((packed & 7) == INPUT_FIRST_LONG) {
            wire_table(wire, input, &INPUT_TABLE);
        } else {
            input->kind = (InputKind)(packed & 7);
        }
    }
    batch->count = count;
}

static void stored_own_start(Wire *wire, OwnStart *start, Tick tick) {
    stored_distance(wire, &start->tick, tick, -TICK_MAX, TICK_MAX);
    wire_bool(wire, &start->corrects);
    wire_table(wire, &start->state, &PLAYER_STATE_TABLE);
}

static const WireField RESULT_FIELDS[] = {
    WIRE_FIELD(OwnResult, x, FIELD_INT, .min = INT32_MIN, .max = INT32_MAX),
    WIRE_FIELD(OwnResult, y, FIELD_INT, .min = INT32_MIN, .max = INT32_MAX),
    WIRE_FIELD(OwnResult, move, FIELD_INT, .max = MOVE_COUNT - 1),
    WIRE_FIELD(OwnResult, health, FIELD_INT, .max = AMOUNT_MAX),
    WIRE_FIELD(OwnResult, energy, FIELD_INT, .max = AMOUNT_MAX),
};
const WireTable STORED_RESULT_TABLE = WIRE_TABLE(OwnResult, RESULT_FIELDS);

/* Each tick is one number: the command in 16 bits, and then what was shown. */
static void stored_own_commands(Wire *wire, OwnCommands *batch) {
    wire_int(wire, &batch->seat, 0, PLAYERS_MAX - 1);
    wire_int(wire, &batch->count, 1, OWN_COMMANDS_MAX);
    for (int index = 0; index < batch->count; index++) {
        int32_t packed = batch->commands[index] | batch->shown[index] << 16;
        wire_int(wire, &packed, 0, COMMAND_BITS | OUTCOME_BITS << 16);
        batch->commands[index] = packed & COMMAND_BITS;
        batch->shown[index] = (uint8_t)(packed >> 16);
    }
    wire_uint(wire, &batch->result.hash);
    wire_table(wire, &batch->result, &STORED_RESULT_TABLE);
}

bool replay_can_be_run(int version, const ReplayHeader *header) {
    return header->rules_version == (version == 1 ? FORMAT_1_RULES : RULES_VERSION);
}

bool wire_entry(Wire *wire, ReplayEntry *entry, EntryContext *context) {
    WIRE_ENUM(wire, &entry->kind, ENTRY_KIND_COUNT);
    bool needs_rules = entry->kind == ENTRY_OPENING || entry->kind == ENTRY_SEAT || entry->kind == ENTRY_INPUTS ||
                       entry->kind == ENTRY_TERMS || entry->kind == ENTRY_OWN_START ||
                       entry->kind == ENTRY_OWN_COMMANDS;
    if (wire->reading && needs_rules && !replay_can_be_run(context->version, &context->header)) { return true; }
    switch (entry->kind) {
    case ENTRY_HEADER: stored_header(wire, &entry->header, context); break;
    case ENTRY_CONTENT: wire_blob(wire, &entry->content.data, &entry->content.size); break;
    case ENTRY_KEY:
        wire_int64(wire, &entry->key, -TICK_MAX, TICK_MAX);
        context->tick = entry->key;
        context->has_base = false;
        break;
    case ENTRY_RECORDS: stored_records(wire, entry, context->tick); break;
    case ENTRY_ROSTER: stored_roster(wire, &entry->roster, &context->header.layout); break;
    case ENTRY_RUN: stored_run(wire, &entry->run, &context->header.layout); break;
    case ENTRY_CHANGE: stored_change(wire, &entry->change, context->tick); break;
    case ENTRY_SNAPSHOT: stored_snapshot(wire, entry, context); break;
    case ENTRY_OPENING: wire_table(wire, &entry->opening, &OPENING_TABLE); break;
    case ENTRY_SEAT: stored_seat(wire, &entry->seat, context); break;
    case ENTRY_INPUTS: stored_inputs(wire, &entry->inputs); break;
    case ENTRY_GAUNTLET: wire_table(wire, &entry->gauntlet, &GAUNTLET_TABLE); break;
    case ENTRY_TERMS: wire_table(wire, &entry->terms, &TERMS_TABLE); break;
    case ENTRY_OWN_START: stored_own_start(wire, &entry->own_start, context->tick); break;
    case ENTRY_OWN_COMMANDS: stored_own_commands(wire, &entry->own_commands); break;
    case ENTRY_END:
    case ENTRY_KIND_COUNT: break;
    }
    return wire_finish(wire);
}
