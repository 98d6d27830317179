/* Each of the game's messages survives the wire at its largest, and survives damage. */
#include "protocol/commands.h"
#include "protocol/join_messages.h"
#include "protocol/player_table.h"
#include "protocol/snapshot.h"
#include "support/test.h"

#include <string.h>

#define FAR_TICK (INT64_C(1) << 40)

typedef union {
    JoinRequest join;
    Welcome welcome;
    RecordBatch records;
    OwnState state;
    Roster roster;
    RunNews run;
    Verdicts verdicts;
    CommandBatch commands;
    struct {
        SnapshotHeader header;
        Summary summary;
        ChangeBatch changes;
    } snapshot;
} Body;

static Body body;

static bool transfer(Wire *wire, Tag tag, Body *part) {
    static const Summary EMPTY;
    switch (tag) {
    case TAG_JOIN: wire_join(wire, &part->join); break;
    case TAG_WELCOME: wire_welcome(wire, &part->welcome); break;
    case TAG_RECORDS: wire_records(wire, &part->records); break;
    case TAG_STATE: wire_state(wire, &part->state); break;
    case TAG_ROSTER: wire_roster(wire, &part->roster); break;
    case TAG_RUN: wire_run(wire, &part->run); break;
    case TAG_VERDICTS: wire_verdicts(wire, &part->verdicts); break;
    case TAG_COMMANDS: wire_commands(wire, &part->commands, FAR_TICK - 100); break;
    default:
        wire_snapshot_header(wire, &part->snapshot.header, FAR_TICK - 100);
        wire_summary(wire, &part->snapshot.summary, &EMPTY, 0);
        wire_changes(wire, &part->snapshot.changes, part->snapshot.header.tick, 100);
    }
    return wire_finish(wire);
}

static bool read_back(const Packet *packet, Tag tag, Body *out) {
    Wire wire;
    memset(out, 0, sizeof *out);
    message_open(&wire, &(LinkEvent){.data = packet->data, .size = packet->size});
    return transfer(&wire, tag, out);
}

/* Sends `body`, and clears it for the next test. The sanitizers judge the damaged copies. */
static void assert_travels(Tag tag) {
    Message message;
    Body read;
    assert_true(transfer(message_begin(&message, tag), tag, &body));
    assert_true(read_back(&message.packet, tag, &read));
    assert_memory_equal(&read, &body, sizeof body);
    Random random = random_stream(1, tag);
    for (int trial = 0; trial < 2000; trial++) {
        Packet damaged = message.packet;
        damaged.data[random_below(&random, (uint32_t)damaged.size)] = (uint8_t)random_bits(&random);
        read_back(&damaged, tag, &read);
    }
    while (--message.packet.size > 0) { assert_false(read_back(&message.packet, tag, &read)); }
    memset(&body, 0, sizeof body);
}

static void enlarge(Record *record) {
    record->id = record->subject = UINT32_MAX;
    record->until = FAR_TICK;
    for (int index = 0; index < RECORD_VALUES; index++) { record->values[index] = INT32_MIN; }
}

TEST(the_largest_join_and_welcome_travel) {
    memset(body.join.name, 'n', sizeof body.join.name - 1);
    body.join.party = PLAYERS_MAX;
    body.join.token.bytes[15] = 1;
    assert_travels(TAG_JOIN);
    body.welcome.seat = PLAYERS_MAX - 1;
    body.welcome.content_size = BUNDLE_SIZE_MAX;
    assert_travels(TAG_WELCOME);
}

TEST(the_largest_roster_and_run_travel) {
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { memset(body.roster.seats[seat].name, 'n', PLAYER_NAME_SIZE - 1); }
    assert_travels(TAG_ROSTER);
    memset(&body.run.result, 0x7F, sizeof body.run.result);
    body.run.result.credit = (Credit){.present = (1 << PLAYERS_MAX) - 1, .aided = 1};
    body.run.result.eased = DIFFICULTY_COUNT - 1;
    body.run.result.first_phase = ENEMY_PHASES_MAX - 1;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        body.run.result.tallies[seat].downed_by = CAUSE_COUNT - 1;
        body.run.result.tallies[seat].downed_by_index = UINT16_MAX;
    }
    body.run.began = body.run.attempt_began = FAR_TICK;
    assert_travels(TAG_RUN);
}

TEST(the_largest_records_travel) {
    body.records.tick = body.records.journal_count = FAR_TICK;
    body.records.count = RECORDS_PER_MESSAGE;
    for (int index = 0; index < RECORDS_PER_MESSAGE; index++) { enlarge(&body.records.records[index]); }
    assert_travels(TAG_RECORDS);
}

TEST(the_largest_verdicts_travel) {
    body.verdicts.count = VERDICTS_MAX;
    for (int index = 0; index < VERDICTS_MAX; index++) { body.verdicts.items[index].hit = UINT64_MAX; }
    assert_travels(TAG_VERDICTS);
}

TEST(the_most_varied_commands_travel) {
    body.commands.last = body.commands.snapshot = FAR_TICK;
    body.commands.count = COMMANDS_MAX;
    for (int index = 0; index < COMMANDS_MAX; index++) { body.commands.commands[index] = COMMAND_BITS - index; }
    assert_travels(TAG_COMMANDS);
}

TEST(an_own_state_travels_and_fits_with_every_word_at_its_widest) {
    body.state.player = player_create(2);
    body.state.player.position = vec(1.0F / 3, -7);
    memset(body.state.player.resolved, 0xFF, sizeof body.state.player.resolved);
    assert_travels(TAG_STATE);
    OwnState widest = {.tick = FAR_TICK};
    memset(&widest.player, 0x4B, sizeof widest.player);
    Message message;
    wire_state(message_begin(&message, TAG_STATE), &widest);
    assert_true(wire_finish(&message.wire));
}

static void count_rows(const WireTable *table, int *rows) { /* NOLINT(misc-no-recursion) */
    for (const WireField *field = table->fields; field < table->fields + table->count; field++) {
        for (size_t at = 0; at < field->size; at += field->table ? field->table->size : 1) {
            if (field->table) {
                count_rows(field->table, rows + field->offset + at);
            } else {
                rows[field->offset + at]++;
            }
        }
    }
}

TEST(every_member_of_a_players_state_has_its_row) {
    int rows[sizeof(PlayerState)] = {0};
    count_rows(&PLAYER_STATE_TABLE, rows);
    for (size_t byte = 0; byte < sizeof(PlayerState); byte++) {
        if (rows[byte] != 1) { fail_msg("the member at byte %zu has %d rows", byte, rows[byte]); }
    }
}

TEST(a_full_snapshot_travels_and_fits_with_every_field_at_its_widest) {
    static SnapshotHeader header = {FAR_TICK, FAR_TICK - 60, FAR_TICK - PAST_TICKS, UINT16_MAX};
    ChangeBatch *changes = &body.snapshot.changes;
    memcpy(&body.snapshot.header, &header, sizeof header); /* With its padding, which is compared too. */
    body.snapshot.summary.players[3].x = -1000;
    changes->complete = FAR_TICK - INT16_MAX;
    changes->count = CHANGES_PER_SNAPSHOT;
    for (int index = 0; index < CHANGES_PER_SNAPSHOT; index++) { enlarge(&changes->changes[index].record); }
    Summary widest;
    memset(&widest, 0x4B, sizeof widest);
    Message message;
    Wire *wire = message_begin(&message, TAG_SNAPSHOT);
    wire_snapshot_header(wire, &header, 0);
    wire_summary(wire, &widest, &(Summary){0}, 0);
    changes->count = changes_that_fit(wire, changes, FAR_TICK);
    assert_in_range(changes->count, 1, CHANGES_PER_SNAPSHOT - 1);
    wire_changes(wire, changes, FAR_TICK, 0);
    assert_true(wire_finish(wire));
    memset(changes->changes + changes->count, 0, (size_t)(CHANGES_PER_SNAPSHOT - changes->count) * sizeof(Change));
    assert_travels(TAG_SNAPSHOT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_largest_join_and_welcome_travel),
        cmocka_unit_test(the_largest_roster_and_run_travel),
        cmocka_unit_test(the_largest_records_travel),
        cmocka_unit_test(the_largest_verdicts_travel),
        cmocka_unit_test(the_most_varied_commands_travel),
        cmocka_unit_test(an_own_state_travels_and_fits_with_every_word_at_its_widest),
        cmocka_unit_test(every_member_of_a_players_state_has_its_row),
        cmocka_unit_test(a_full_snapshot_travels_and_fits_with_every_field_at_its_widest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
