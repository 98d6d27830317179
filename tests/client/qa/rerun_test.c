/* From a player's replay or report to a test: their own part run again, its events, and changed content. */
#include "local/local.h"
#include "qa/event_lines.h"
#include "qa/outcome.h"
#include "qa/rerun_job.h"
#include "qa/verify.h"
#include "replay/player_report.h"
#include "support/drill.h"
#include "support/process.h"

#include <stdlib.h>
#include <string.h>

static const Drill FIGHT = {.health = 700, .damage = 5, .posture = 30};

static void *begin_tape(void *tape, Name level) {
    (void)level;
    return ((OutputBuffer *)tape)->size == 0 ? tape : NULL;
}

static void write_tape(void *tape, const uint8_t *bytes, size_t size) { output_add(tape, bytes, size); }
static void end_tape(void *tape) { (void)tape; }
static ReplaySink sink_of(OutputBuffer *tape) { return (ReplaySink){tape, begin_tape, write_tape, end_tape}; }

/* One won fight. Ada parries nothing, and Bo shares her screen. Cy parries, on a bad link that fails for a while. */
static struct {
    Catalog catalog;
    OutputBuffer server, ada, cy;
    RunResult result;
} fight;

static int play_fight(void **state) {
    (void)state;
    fight.catalog = test_catalog(&FIGHT);
    Local *local = local_create(
        &(LocalConfig){&fight.catalog, {"drill"}, DIFFICULTY_NORMAL, 3, 7, .replays = sink_of(&fight.server)});
    BotConfig careless = {.skill = SKILL_AVERAGE, .never_parries = true};
    Faults bad = {200 * MICROS_PER_MILLI, 20 * MICROS_PER_MILLI, .loss = 0.05F};
    Client *ada =
        local_add_player(local, &(LocalPlayer){"Ada", {"dancer"}, .bot = careless, .replays = sink_of(&fight.ada)});
    local_advance(local, micros_of(10));
    local_add_player(local, &(LocalPlayer){"Bo", .bot = careless, .first_player = ada});
    local_advance(local, micros_of(10));
    Client *cy = local_add_player(
        local, &(LocalPlayer){"Cy", .bot = {SKILL_EXPERT}, .faults = bad, .replays = sink_of(&fight.cy)});
    local_advance(local, 6 * MICROS_PER_SECOND);
    local_set_faults(local, cy, (Faults){.loss = 1});
    local_advance(local, 2 * MICROS_PER_SECOND);
    local_set_faults(local, cy, bad);
    for (int tick = 0; local_world(local)->run.state != RUN_VICTORY; tick++) {
        assert_true(tick < 120 * TICKS_PER_SECOND);
        local_advance(local, micros_of(1));
    }
    fight.result = local_world(local)->run.result;
    local_advance(local, MICROS_PER_SECOND);
    local_destroy(local);
    return 0;
}

static int free_fight(void **state) {
    (void)state;
    free(fight.server.data);
    free(fight.ada.data);
    free(fight.cy.data);
    catalog_free(&fight.catalog);
    return 0;
}

static Bytes copy_of(const OutputBuffer *tape) {
    return (Bytes){memcpy(allocate(tape->size + 1, 1), tape->data, tape->size), tape->size};
}

static Replay *open_tape(const OutputBuffer *tape) {
    Error error;
    Replay *replay = replay_parse(copy_of(tape), "tape", &error);
    if (!replay) { fail_msg("%s", error.text); }
    return replay;
}

static json_t *events_of(Bytes file) {
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    Error error;
    if (!event_lines_print(file, "tape", out, &error)) { fail_msg("%s", error.text); }
    fclose(out);
    json_t *events = json_array();
    for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n")) {
        assert_int_equal(json_array_append_new(events, json_loads(line, 0, NULL)), 0);
    }
    free(text);
    return events;
}

static int number_of(const json_t *object, const char *key) {
    return (int)json_number_value(json_object_get(object, key));
}

/* Of `key`, or for NULL of 1, in the events of that name and player. */
static int sum_of(const json_t *events, const char *name, int player, const char *key) {
    size_t index;
    const json_t *event;
    int sum = 0;
    json_array_foreach(events, index, event) {
        if (strcmp(report_text(event, "event"), name) != 0 || number_of(event, "player") != player) { continue; }
        sum += key ? number_of(event, key) : 1;
    }
    return sum;
}

TEST(the_events_of_a_servers_copy_add_up_to_its_result_and_are_in_order) {
    json_t *events = events_of(copy_of(&fight.server));
    for (int seat = 0; seat < 3; seat++) {
        assert_int_equal(sum_of(events, "hurt", seat + 1, NULL), fight.result.tallies[seat].hits);
        assert_int_equal(sum_of(events, "parry", seat + 1, NULL), fight.result.tallies[seat].parries);
    }
    assert_true(fight.result.tallies[0].hits > 0 && fight.result.tallies[2].parries > 0);
    assert_int_equal(sum_of(events, "victory", 0, "seconds"), fight.result.millis / 1000);
    for (size_t index = 2; index + 1 < json_array_size(events); index++) {
        const json_t *event = json_array_get(events, index);
        assert_true(number_of(event, "tick") >= number_of(json_array_get(events, index - 1), "tick"));
        if (strcmp(report_text(event, "event"), "hurt") == 0) {
            assert_string_equal(report_text(event, "action"), "attack");
        }
    }
    json_decref(events);
}

TEST(a_clients_copy_gives_each_at_its_screen_the_deeds_that_the_server_gave_them) {
    json_t *truth = events_of(copy_of(&fight.server)), *events = events_of(copy_of(&fight.ada));
    for (int player = 1; player <= 2; player++) {
        assert_true(sum_of(truth, "hurt", player, "amount") > 0);
        assert_int_equal(sum_of(events, "hurt", player, "amount"), sum_of(truth, "hurt", player, "amount"));
        assert_int_equal(sum_of(events, "strike", player, "x"), sum_of(truth, "strike", player, "x"));
        assert_int_equal(sum_of(events, "correction", player, NULL) + sum_of(events, "gap", player, NULL), 0);
    }
    assert_int_equal(sum_of(events, "parry", 3, NULL), sum_of(truth, "parry", 3, NULL)); /* From the snapshots. */
    json_decref(truth);
    json_decref(events);
}

TEST(a_copy_made_on_a_failing_link_verifies_and_shows_where_the_server_stepped_in) {
    Replay *replay = open_tape(&fight.cy);
    Error finding;
    assert_int_equal(replay_verify(replay, &finding), VERIFIED);
    assert_contains(finding.text, "only its own players can be run again: player 3's");
    replay_close(replay);
    json_t *events = events_of(copy_of(&fight.cy));
    assert_true(sum_of(events, "correction", 3, NULL) + sum_of(events, "gap", 3, NULL) > 0);
    json_decref(events);
}

/* The tape with each batch of own commands put through `change`. Released with free(). */
static OutputBuffer rewrite(const OutputBuffer *tape, void (*change)(OwnCommands *batch)) {
    Replay *replay = open_tape(tape);
    OutputBuffer copy = {0};
    ReplayWriter writer;
    replay_write_preamble(&writer, (ReplayOutput){write_tape, &copy});
    ReplayReader reader = replay_reader(replay, NULL);
    for (ReplayEntry entry; replay_read(&reader, &entry);) {
        if (entry.kind == ENTRY_OWN_COMMANDS) { change(&entry.own_commands); }
        replay_write_entry(&writer, &entry);
    }
    replay_close(replay);
    return copy;
}

static void hold_bo_still(OwnCommands *batch) {
    if (batch->seat == 1) { memset(batch->commands, 0, sizeof batch->commands); }
}

TEST(a_changed_command_in_a_clients_copy_is_found_and_its_player_is_named) {
    OutputBuffer tape = rewrite(&fight.ada, hold_bo_still);
    Replay *replay = open_tape(&tape);
    Error finding;
    assert_int_equal(replay_verify(replay, &finding), VERIFY_DIFFERS);
    assert_contains(finding.text, "player 2's x was recorded as");
    replay_close(replay);
    free(tape.data);
}

static void show_parries_for_hits(OwnCommands *batch) {
    for (int index = 0; index < batch->count; index++) {
        if (batch->shown[index] == 1 << DEED_HURT) { batch->shown[index] = 1 << DEED_PARRY; }
    }
}

TEST(what_the_screen_showed_is_recorded_and_printed_where_it_was_wrong) {
    OutputBuffer tape = rewrite(&fight.ada, show_parries_for_hits);
    json_t *true_events = events_of(copy_of(&fight.ada)), *events = events_of(copy_of(&tape));
    assert_int_equal(sum_of(true_events, "shown_otherwise", 1, NULL), 0);
    assert_int_equal(sum_of(events, "shown_otherwise", 1, NULL), fight.result.tallies[0].hits);
    json_decref(true_events);
    json_decref(events);
    free(tape.data);
}

/* The one case. Released with json_decref. */
static json_t *rerun(const OutputBuffer *tape, const char *overlay) {
    Replay *replay = open_tape(tape);
    Report report = report_create();
    rerun_job_run(replay, "tape", &(RerunPlan){{TESTS_DIR "/..", {overlay}}}, &report);
    json_t *test = json_incref(json_array_get(report.cases, 0));
    report_free(&report);
    replay_close(replay);
    return test;
}

static Path drill_with(int health, int damage) {
    return drill_folder((Drill){.health = health, .damage = damage, .posture = FIGHT.posture});
}

TEST(a_harder_blow_first_differs_at_the_first_hit_in_either_copy) {
    Path harder = drill_with(FIGHT.health, 2 * FIGHT.damage);
    const OutputBuffer *tapes[] = {&fight.server, &fight.ada};
    for (size_t index = 0; index < COUNT_OF(tapes); index++) {
        json_t *test = rerun(tapes[index], harder.text);
        assert_int_equal(case_outcome(test), CASE_FAILED);
        assert_contains(report_text(test, "first_difference"), "\"action\":\"attack\",\"amount\":5,\"health\":95");
        assert_contains(report_text(test, "first_difference"), "\"action\":\"attack\",\"amount\":10,\"health\":90");
        const json_t *before = json_object_get(json_object_get(json_object_get(test, "before"), "players"), "1");
        const json_t *after = json_object_get(json_object_get(json_object_get(test, "after"), "players"), "1");
        assert_int_equal(number_of(before, "damage_taken"), fight.result.tallies[0].damage_taken);
        assert_int_equal(number_of(after, "damage_taken"), 2 * fight.result.tallies[0].damage_taken);
        json_decref(test);
    }
}

TEST(a_tougher_boss_outlasts_the_inputs_and_a_weaker_one_falls_sooner) {
    json_t *test = rerun(&fight.server, drill_with(2 * FIGHT.health, FIGHT.damage).text);
    assert_contains(report_text(test, "finding"), "tick 0: the boss's health was 700.0, and is now 1400.0");
    assert_contains(report_text(test, "finding"), "ending victory -> unfinished");
    json_decref(test);
    test = rerun(&fight.server, drill_with(FIGHT.health / 2, FIGHT.damage).text);
    assert_string_equal(report_text(json_object_get(test, "after"), "ending"), "victory");
    assert_true(number_of(json_object_get(test, "after"), "seconds") < fight.result.millis / 1000);
    json_decref(test);
}

static Path overlay_with_edit(const Path *from, const char *name, const char *old, const char *new) {
    Bytes file = bytes_of_file(path_format("%s/%s", from->text, name).text);
    const char *text = (const char *)file.data, *at = strstr(text, old);
    assert_non_null(at);
    OutputBuffer edited = {0};
    output_format(&edited, "%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
    Path overlay = scratch_folder();
    scratch_file(&overlay, name, edited.data);
    free(edited.data);
    free(file.data);
    return overlay;
}

TEST(a_new_action_and_a_new_fighter_that_move_the_others_along_change_nothing) {
    Path drill = drill_folder(FIGHT);
    Path overlay = overlay_with_edit(&drill, "assets/enemies/drill.json", "\"idle\": {",
                                     "\"bow\": {\"stages\": [{\"ticks\": 9, \"pose\": \"idle\"}]}, \"idle\": {");
    Bytes duellist = bytes_of_file(TESTS_DIR "/../assets/fighters/duellist.json");
    scratch_file(&overlay, "assets/fighters/another.json", (const char *)duellist.data);
    free(duellist.data);
    const OutputBuffer *tapes[] = {&fight.server, &fight.ada};
    for (size_t index = 0; index < COUNT_OF(tapes); index++) {
        json_t *test = rerun(tapes[index], overlay.text);
        assert_contains(report_text(test, "finding"), "nothing differs");
        assert_null(strstr(report_text(test, "finding"), "changes no file"));
        assert_int_equal(case_outcome(test), CASE_PASSED);
        json_decref(test);
    }
}

TEST(a_recorded_action_that_is_gone_is_named) {
    Path drill = drill_folder(FIGHT);
    Path half = overlay_with_edit(&drill, "assets/enemies/drill.json", "\"attack\": {", "\"blow\": {");
    json_t *test =
        rerun(&fight.ada, overlay_with_edit(&half, "assets/enemies/drill.json", "[\"attack\"]", "[\"blow\"]").text);
    assert_int_equal(case_outcome(test), CASE_ERROR);
    assert_contains(report_text(test, "finding"), "lacks the action \"attack\"");
    json_decref(test);
}

static Bytes report_of(const OutputBuffer *tape) {
    json_t *note = json_pack("{ss}", "screen", "a\nb");
    Bytes report = player_report_make(note, (Bytes){(uint8_t *)tape->data, tape->size});
    json_decref(note);
    return report;
}

static Path saved(Bytes file, size_t size) {
    Path path = path_format("%s/r.riposte", scratch_folder().text);
    assert_true(file_write(path.text, file.data, size, FILE_SHARED, &(Error){0}));
    return path;
}

TEST(the_commands_take_a_report_and_exit_as_a_pipeline_needs) {
    Bytes report = report_of(&fight.server);
    Path file = saved(report, report.size), harder = drill_with(FIGHT.health, 100);
    free(report.data);
    assert_exits(WORDS("riposte-bot", "verify", file.text), 0, "");
    assert_exits(WORDS("riposte-bot", "rerun", file.text), 0, "");
    assert_exits(WORDS("riposte-bot", "rerun", file.text, "--content", harder.text), 1, "1 of 1 files failed");
    assert_exits(WORDS("riposte-bot", "rerun", file.text, "--content", harder.text, "--expect", "players.1.downs>0"), 0,
                 "");
    assert_exits(WORDS("riposte-bot", "rerun", file.text, "--content", harder.text, "--expect", "victory"), 1, "");
    assert_exits(WORDS("riposte-bot", "rerun", file.text, "--content", "nowhere"), 1, "nowhere: no such folder");
    assert_exits(WORDS("riposte-bot", "rerun", file.text, "--expect", "stalls<1"), 2, "no number 'stalls'");
    assert_exits(WORDS("riposte-bot", "events", file.text, file.text), 2, "one file");
}

TEST(a_cut_or_damaged_report_says_so) {
    Bytes report = report_of(&fight.server);
    size_t note = report.size - fight.server.size;
    assert_exits(WORDS("riposte-bot", "events", saved(report, note - 3).text), 1, "cut short in its first line");
    assert_exits(WORDS("riposte-bot", "verify", saved(report, note).text), 1, "");
    assert_exits(WORDS("riposte-bot", "events", saved(report, note).text), 0, "");
    assert_exits(WORDS("riposte-bot", "events", saved(report, note + 3).text), 1, "cut short at its very start");
    assert_exits(WORDS("riposte-bot", "events", saved(report, report.size - 999).text), 0, "cut short");
    report.data[report.size - 999] ^= 1;
    assert_exits(WORDS("riposte-bot", "events", saved(report, report.size).text), 1, "damaged from byte");
    report.data[note - 2] = '!';
    assert_exits(WORDS("riposte-bot", "events", saved(report, report.size).text), 1, "first line is damaged");
    free(report.data);
}

TEST(a_replay_of_format_1_gives_its_events) {
    json_t *events = events_of(bytes_of_file(TESTS_DIR "/client/qa/samples/format-1.riposte"));
    assert_int_equal(sum_of(events, "victory", 0, NULL), 1);
    assert_true(sum_of(events, "strike", 1, "amount") > 0);
    json_decref(events);
}

TEST(fights_after_a_gauntlet_is_lost_are_not_counted_as_won) {
    static const RunState ENDINGS[] = {RUN_VICTORY, RUN_DEFEAT, RUN_VICTORY};
    static Rerun ended = {.is_whole = true};
    RerunOutcome outcome = {0};
    for (int place = 0; place < (int)COUNT_OF(ENDINGS); place++) {
        ended.world.run.state = ENDINGS[place];
        outcome_note_end(&outcome, &ended,
                         &(Replay){.gauntlet = {.stage = GAUNTLET_FIGHT, .place = place, .fights = 3}});
    }
    assert_true(outcome.fights_won == 1 && outcome.ending == RUN_DEFEAT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_events_of_a_servers_copy_add_up_to_its_result_and_are_in_order),
        cmocka_unit_test(a_clients_copy_gives_each_at_its_screen_the_deeds_that_the_server_gave_them),
        cmocka_unit_test(a_copy_made_on_a_failing_link_verifies_and_shows_where_the_server_stepped_in),
        cmocka_unit_test(a_changed_command_in_a_clients_copy_is_found_and_its_player_is_named),
        cmocka_unit_test(what_the_screen_showed_is_recorded_and_printed_where_it_was_wrong),
        cmocka_unit_test(a_harder_blow_first_differs_at_the_first_hit_in_either_copy),
        cmocka_unit_test(a_tougher_boss_outlasts_the_inputs_and_a_weaker_one_falls_sooner),
        cmocka_unit_test(a_new_action_and_a_new_fighter_that_move_the_others_along_change_nothing),
        cmocka_unit_test(a_recorded_action_that_is_gone_is_named),
        cmocka_unit_test(the_commands_take_a_report_and_exit_as_a_pipeline_needs),
        cmocka_unit_test(a_cut_or_damaged_report_says_so),
        cmocka_unit_test(a_replay_of_format_1_gives_its_events),
        cmocka_unit_test(fights_after_a_gauntlet_is_lost_are_not_counted_as_won),
    };
    return cmocka_run_group_tests(tests, play_fight, free_fight);
}
