/* Replays: recorded by server and client, played back, sought, cut short and run again. */
#include "local/local.h"
#include "qa/verify.h"
#include "support/drill.h"
#include "sync/playback.h"

#include <stdlib.h>
#include <string.h>

enum { TAPES_MAX = 4, TRACKED_TICKS = 4000, TAPE_SIZE_MAX = 1 << 20 };

typedef struct {
    Bytes bytes;
    bool ended;
    RunRecord record;
} Tape;

typedef struct {
    int count;
    Tape tapes[TAPES_MAX];
} Tapes;

static void *begin_client_tape(void *context, Name level) {
    (void)level;
    Tapes *store = context;
    assert_true(store->count < TAPES_MAX);
    store->tapes[store->count].bytes.data = allocate(TAPE_SIZE_MAX, 1);
    return &store->tapes[store->count++];
}

static void *begin_server_tape(void *store, bool *wants_replay) {
    *wants_replay = true;
    return begin_client_tape(store, (Name){0});
}

static void write_tape(void *context, const uint8_t *bytes, size_t size) {
    Bytes *tape = &((Tape *)context)->bytes;
    assert_true(tape->size + size <= TAPE_SIZE_MAX);
    memcpy(tape->data + tape->size, bytes, size);
    tape->size += size;
}

static void end_client_tape(void *tape) { ((Tape *)tape)->ended = true; }

static void end_server_tape(void *tape, const RunRecord *record) {
    end_client_tape(tape);
    ((Tape *)tape)->record = *record;
}

/* Two runs on a weak boss, over bad links, with a newcomer, a leaver and a hang; then part of a real stage. */
static struct {
    Catalog catalog;
    Tapes server, client;
    Vec track[TRACKED_TICKS]; /* The first player, by their own tick. */
    int32_t first_millis;
} session;

static void play_until(Local *local, RunState state) {
    for (int tick = 0; tick < 20000 && local_world(local)->run.state != state; tick++) {
        local_advance(local, micros_of(1));
        const Seat *seat = local_world(local)->seats;
        if (seat->cursor < TRACKED_TICKS) { session.track[seat->cursor] = seat->state.position; }
    }
    assert_int_equal(local_world(local)->run.state, state);
}

static int play_session(void **state) {
    (void)state;
    session.catalog =
        test_catalog(&(Drill){.shoots = true, .health = 900, .damage = 5, .posture = 30, .second_phase = true});
    Local *local =
        local_create(&(LocalConfig){&session.catalog,
                                    {"drill"},
                                    DIFFICULTY_NORMAL,
                                    2,
                                    7,
                                    .runs = {&session.server, begin_server_tape, write_tape, end_server_tape}});
    Faults bad = {200 * MICROS_PER_MILLI, 20 * MICROS_PER_MILLI, .loss = 0.05F};
    Client *first = local_add_player(
        local, &(LocalPlayer){"Ada", .bot = {SKILL_EXPERT},
                              .replays = {&session.client, begin_client_tape, write_tape, end_client_tape}});
    Client *second = local_add_player(local, &(LocalPlayer){"Bo", .bot = {SKILL_MASHER}, .faults = bad});
    local_advance(local, 4 * MICROS_PER_SECOND);
    Client *third = local_add_player(local, &(LocalPlayer){"Cy", .bot = {SKILL_AVERAGE}, .faults = bad});
    local_freeze(local, second, 4 * MICROS_PER_SECOND);
    local_advance(local, 6 * MICROS_PER_SECOND);
    local_remove_player(local, third);
    play_until(local, RUN_VICTORY);
    session.first_millis = local_world(local)->run.result.millis;
    local_advance(local, MICROS_PER_SECOND);
    client_start_run(first);
    play_until(local, RUN_FIGHTING);
    play_until(local, RUN_VICTORY);
    client_choose_level(first, (LevelChoice){{"stage-2"}, DIFFICULTY_BRUTAL, true});
    local_advance(local, 40 * MICROS_PER_SECOND);
    local_destroy(local);
    return 0;
}

static int free_session(void **state) {
    (void)state;
    for (int index = 0; index < TAPES_MAX; index++) {
        free(session.server.tapes[index].bytes.data);
        free(session.client.tapes[index].bytes.data);
    }
    catalog_free(&session.catalog);
    return 0;
}

static Replay *open_part(const Tape *tape, size_t size, Error *error) {
    Bytes copy = {allocate(size, 1), size};
    memcpy(copy.data, tape->bytes.data, size);
    return replay_parse(copy, "tape", error);
}

static Replay *open_tape(const Tape *tape) {
    Error error;
    Replay *replay = open_part(tape, tape->bytes.size, &error);
    if (!replay) { fail_msg("%s", error.text); }
    return replay;
}

TEST(each_run_is_one_replay_that_comes_out_the_same_when_run_again) {
    assert_int_equal(session.server.count, 3);
    for (const Tape *tape = session.server.tapes; tape < session.server.tapes + 3; tape++) {
        Replay *replay = open_tape(tape);
        Error finding;
        if (replay_verify(replay, &finding) != VERIFIED) { fail_msg("%s", finding.text); }
        assert_true(tape->ended && replay->is_whole);
        assert_int_equal(tape->record.won, tape < session.server.tapes + 2);
        assert_false(tape->record.counts); /* Bots played. */
        replay_close(replay);
    }
    assert_int_equal(session.server.tapes[0].record.millis, session.first_millis);
}

/* The replay with each entry put through `change`, and with sound checksums. */
static Replay *rewrite(const Tape *tape, void (*change)(ReplayEntry *entry, Tick tick)) {
    Replay *replay = open_tape(tape);
    Tape copy = {.bytes.data = allocate(TAPE_SIZE_MAX, 1)};
    ReplayWriter writer;
    replay_write_preamble(&writer, (ReplayOutput){write_tape, &copy});
    ReplayReader reader = replay_reader(replay, NULL);
    for (ReplayEntry entry; replay_read(&reader, &entry);) {
        change(&entry, reader.context.tick - replay->keys[0].tick);
        replay_write_entry(&writer, &entry);
    }
    replay_close(replay);
    replay = open_tape(&copy);
    free(copy.bytes.data);
    assert_true(replay->is_whole);
    return replay;
}

static void jump_instead(ReplayEntry *entry, Tick tick) {
    if (entry->kind != ENTRY_INPUTS || tick < REPLAY_KEY_INTERVAL) { return; }
    for (int index = 0; index < entry->inputs.count; index++) {
        WorldInput *input = &entry->inputs.items[index].input;
        if (input->command) { input->command = PRESS_JUMP; }
    }
}

TEST(a_changed_command_is_found_and_its_tick_and_field_are_named) {
    Replay *replay = rewrite(&session.server.tapes[0], jump_instead);
    Error finding;
    assert_int_equal(replay_verify(replay, &finding), VERIFY_DIFFERS);
    assert_contains(finding.text, "player ");
    assert_true(strtol(finding.text + strlen("tick "), NULL, 10) > REPLAY_KEY_INTERVAL);

    replay->header.rules_version++;
    assert_int_equal(replay_verify(replay, &finding), VERIFY_RULES_CHANGED);
    replay_close(replay);
}

static void change_the_last_bit_of_a_place(ReplayEntry *entry, Tick tick) {
    (void)tick;
    if (entry->kind == ENTRY_SEAT) { entry->seat.state.position.x = nextafterf(entry->seat.state.position.x, 1000); }
}

TEST(a_difference_of_one_bit_that_nobody_could_see_is_found) {
    Replay *replay = rewrite(&session.server.tapes[1], change_the_last_bit_of_a_place);
    Error finding;
    assert_int_equal(replay_verify(replay, &finding), VERIFY_DIFFERS);
    assert_contains(finding.text, "the exact state is not as recorded");
    replay_close(replay);
}

static void assert_shows_the_fight(const Tape *tape) {
    Replay *replay = open_tape(tape);
    Playback *playback = playback_create(replay);
    int compared = 0;
    while (playback_position(playback) < playback_length(playback)) {
        playback_advance(playback, micros_of(1));
        const Frame *frame = playback_frame(playback);
        Vec truth = frame->tick <= MIN(replay->last_tick, TRACKED_TICKS - 1) ? session.track[frame->tick] : vec(0, 0);
        if (truth.x == 0 || frame->avatars[0].move < MOVE_FREE) { continue; }
        assert_true(vec_length(vec_sub(frame->avatars[0].position, truth)) < 0.6F);
        compared++;
    }
    const Frame *frame = playback_frame(playback);
    assert_true(compared > 100);
    assert_true(frame->tick > replay->last_tick + 6 * TICKS_PER_SECOND);
    assert_string_equal(frame->avatars[1].name, "Bo");
    assert_int_equal(frame->run, RUN_VICTORY);
    assert_int_equal(frame->result.millis, session.first_millis);
    playback_destroy(playback);
    replay_close(replay);
}

TEST(playback_shows_the_fight_from_a_servers_copy_and_from_a_clients) {
    assert_shows_the_fight(&session.server.tapes[0]);
    assert_int_equal(session.client.count, 3);
    assert_shows_the_fight(&session.client.tapes[0]);
    Replay *replay = open_tape(&session.client.tapes[0]);
    Error finding;
    assert_int_equal(replay_verify(replay, &finding), VERIFIED);
    replay_close(replay);
}

TEST(seeking_shows_what_playing_through_does) {
    Replay *replay = open_tape(&session.server.tapes[2]);
    Playback *through = playback_create(replay);
    Playback *sought = playback_create(replay);
    for (Micros at = 3 * MICROS_PER_SECOND; at < 36 * MICROS_PER_SECOND; at += 3700 * MICROS_PER_MILLI) {
        playback_advance(through, at - playback_position(through));
        playback_seek(sought, playback_length(sought));
        playback_seek(sought, at);
        const Frame *expected = playback_frame(through);
        const Frame *frame = playback_frame(sought);
        assert_in_range(frame->tick, expected->tick - 2, expected->tick + 2);
        assert_true(vec_length(vec_sub(frame->avatars[0].position, expected->avatars[0].position)) < 1.2F);
        assert_int_equal(frame->run, expected->run);
    }
    playback_destroy(through);
    playback_destroy(sought);
    replay_close(replay);
}

TEST(a_file_cut_anywhere_plays_up_to_the_cut_or_says_why_not) {
    const Tape *tape = &session.server.tapes[1];
    Tick reached = 0;
    for (size_t size = 0; size < tape->bytes.size; size += 1 + tape->bytes.size / 23) {
        Error error;
        Replay *replay = open_part(tape, size, &error);
        if (!replay) {
            assert_int_equal(reached, 0);
            assert_contains(error.text, "tape: ");
            continue;
        }
        assert_false(replay->is_whole);
        assert_string_equal(replay_flaw(replay), "cut short");
        assert_true(replay->last_tick > reached);
        reached = replay->last_tick;
        assert_int_equal(replay_verify(replay, &error), VERIFIED);
        Playback *playback = playback_create(replay);
        playback_advance(playback, playback_length(playback));
        assert_in_range(playback_frame(playback)->tick, reached - PAST_TICKS, reached);
        playback_destroy(playback);
        replay_close(replay);
    }
    assert_true(reached > 0);
}

static Replay *open_sample(const char *name) {
    Error error;
    Replay *replay = replay_open(path_format("%s/client/qa/samples/%s", TESTS_DIR, name).text, &error);
    if (!replay) { fail_msg("%s", error.text); }
    return replay;
}

TEST(a_replay_of_each_format_still_plays_to_its_victory) {
    for (int version = 1; version <= REPLAY_VERSION; version++) {
        Replay *replay = open_sample(path_format("format-%d.riposte", version).text);
        Playback *playback = playback_create(replay);
        playback_advance(playback, playback_length(playback));
        assert_int_equal(replay->version, version);
        assert_true(replay->is_whole);
        assert_int_equal(playback_frame(playback)->run, RUN_VICTORY);
        Error finding;
        assert_int_equal(replay_verify(replay, &finding),
                         replay_can_be_run(version, &replay->header) ? VERIFIED : VERIFY_RULES_CHANGED);
        playback_destroy(playback);
        replay_close(replay);
    }
}

TEST(the_rules_do_not_change_without_their_version) {
    Replay *replay = open_sample("rules.riposte");
    Error finding;
    Verification outcome = replay_verify(replay, &finding);
    replay_close(replay);
    if (outcome == VERIFY_DIFFERS) {
        fail_msg(
            "the rules have changed (%s): raise RULES_VERSION in common/sim/rules_version.h, then remake the sample as "
            "docs/test-suite.md says",
            finding.text);
    }
    if (outcome != VERIFIED) { fail_msg("%s: remake the sample as docs/test-suite.md says", finding.text); }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_run_is_one_replay_that_comes_out_the_same_when_run_again),
        cmocka_unit_test(a_changed_command_is_found_and_its_tick_and_field_are_named),
        cmocka_unit_test(playback_shows_the_fight_from_a_servers_copy_and_from_a_clients),
        cmocka_unit_test(seeking_shows_what_playing_through_does),
        cmocka_unit_test(a_file_cut_anywhere_plays_up_to_the_cut_or_says_why_not),
        cmocka_unit_test(a_difference_of_one_bit_that_nobody_could_see_is_found),
        cmocka_unit_test(a_replay_of_each_format_still_plays_to_its_victory),
        cmocka_unit_test(the_rules_do_not_change_without_their_version),
    };
    return cmocka_run_group_tests(tests, play_session, free_session);
}
