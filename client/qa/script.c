#include "qa/script.h"

#include "content/name.h"
#include "local/local.h"
#include "platform/system.h"
#include "qa/run_checker.h"
#include "qa/scenario_judge.h"
#include "qa/scenario_setup.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const Micros START_TIMEOUT = 120 * MICROS_PER_SECOND;
/* Play goes on past the last expectation, so that a failure can tell of what came late. */
enum { OVERTIME_TICKS = 10 * TICKS_PER_SECOND };

typedef struct ScenarioRun ScenarioRun;

typedef struct {
    const ScenarioRun *run;
    int seat;
} ScriptedPlayer;

struct ScenarioRun {
    Scenario scenario;
    RunChecker checker;
    ScriptedPlayer players[PLAYERS_MAX];
    ScenarioLog log;
    SetupProgress setups;
};

static Command scripted_command(void *context, const Frame *frame, Micros due) {
    (void)due;
    const ScriptedPlayer *player = context;
    const Scenario *scenario = &player->run->scenario;
    const RunChecker *checker = &player->run->checker;
    Command command = 0;
    for (const TimedGesture *gesture = scenario->gestures; gesture < scenario->gestures + scenario->gesture_count;
         gesture++) {
        Tick age = frame->tick + 1 - checker->began - gesture->from;
        if (!checker->has_begun || gesture->seat != player->seat || age < 0 || age >= gesture->ticks) { continue; }
        command |= gesture->held;
        if (gesture->every ? age % gesture->every == 0 : age == 0) { command |= gesture->pressed; }
    }
    return command;
}

static void observe(void *context, const World *world, WorldInput input, const Deeds *deeds) {
    ScenarioRun *run = context;
    scenario_log_input(&run->log, world, input, deeds);
    setups_note_taken(&run->setups, input);
}

static bool inject(void *context, const World *world, WorldInput *out) {
    ScenarioRun *run = context;
    return setups_next(&run->setups, &run->scenario, world, run->checker.tick, out);
}

static bool find_kit(const ScenarioKit *kit, const Kits *kits, const char *path, BoonSet *boons, Error *error) {
    if (kit->fighter_line && kits_require_fighter(kits, kit->fighter.text, error) < 0) {
        return error_set(error, "%s:%d: %s", path, kit->fighter_line, error->text);
    }
    return !kit->boons_line || boon_list_parse(kit->boons, kits, boons, error) ||
           error_set(error, "%s:%d: %s", path, kit->boons_line, error->text);
}

static void play(ScenarioRun *run, const Catalog *catalog, Name level) {
    const Scenario *scenario = &run->scenario;
    RunChecker *checker = &run->checker;
    checker->observe = observe;
    checker->inject = inject;
    checker->context = run;
    Local *local = local_create(&(LocalConfig){.catalog = catalog,
                                               .level = level,
                                               .difficulty = scenario->difficulty,
                                               .party = scenario->players,
                                               .seed = scenario->seed,
                                               .runs = run_checker_sink(checker)});
    for (int seat = 0; seat < scenario->players; seat++) {
        run->players[seat] = (ScriptedPlayer){run, seat};
        LocalPlayer player = {.bot = {.skill = scenario->skills[seat], .seed = plan_seed(scenario->seed, seat)},
                              .faults = scenario->faults[seat]};
        char name[PLAYER_NAME_SIZE];
        snprintf(name, sizeof name, "Player %c", '1' + seat);
        player.name = name;
        player.fighter = scenario->kits[seat].fighter;
        find_kit(&scenario->kits[seat], catalog_find(catalog, level.text)->kits, "", &player.boons, &(Error){""});
        if (!scenario->is_bot[seat]) {
            player.controls = (Controls){.command = scripted_command, .context = &run->players[seat]};
        }
        const Client *client = local_add_player(local, &player);
        /* One at a time, so that each gets the seat of their number. */
        while (!client_status(client)->code.text[0] && local_now(local) < START_TIMEOUT) {
            local_advance(local, micros_of(1));
        }
    }
    Micros latest_start = local_now(local) + START_TIMEOUT;
    while (!system_stop_requests()) {
        Tick end = scenario_last_tick(scenario, &run->log) + OVERTIME_TICKS;
        if (checker->tick >= end || local_now(local) >= latest_start + micros_of(end)) { break; }
        local_advance(local, MICROS_PER_SECOND / 10);
    }
    if (!checker->has_begun) { trace_fail(&checker->trace, 0, "the run never started"); }
    local_destroy(local);
}

static bool read_scenario(const char *path, Scenario *scenario, Error *error) {
    Bytes bytes;
    if (!file_read(path, SCENARIO_SIZE_MAX, &bytes, error)) { return false; }
    bool ok = scenario_parse(bytes.data, bytes.size, path, scenario, error);
    free(bytes.data);
    return ok;
}

/* A map's path counts from the scenario's folder. */
static const Content *load_level(Catalog *catalog, ContentFolders folders, const char *path, const char *level,
                                 Error *error) {
    bool is_beside = strchr(level, '.') && level[0] != '/';
    Path map = is_beside ? path_format("%s/%s", path_parent(path).text, level) : path_format("%s", level);
    const Content *content =
        catalog_load(catalog, folders, error) ? catalog_require(catalog, folders, map.text, error) : NULL;
    if (!content) { error_set(error, "%s: %s", path, error->text); }
    return content;
}

/* Runs of one file, and files of one name in several folders, must not overwrite each other's replays. */
static void name_replay(RunTrace *trace, const char *path, const Report *report) {
    const char *name = path_last_part(path);
    size_t index, number = 1;
    const json_t *earlier;
    json_array_foreach(report->cases, index, earlier) {
        number += strncmp(path_last_part(report_text(earlier, "name")), name, strlen(name)) == 0;
    }
    snprintf(trace->name, sizeof trace->name, "%.140s%s", name, number > 1 ? path_format("-%zu", number).text : "");
}

/* The first failure makes the case, and each further one adds a line. */
static void add_failure(ScenarioRun *run, const char *name, Report *report, Tick tick, Path what) {
    RunTrace *trace = &run->checker.trace;
    what = path_format("%s:%s", name, what.text);
    if (trace->failure.text[0]) {
        report_extend_case(report, what.text);
    } else {
        trace_fail(trace, tick, what.text);
        report_add_case(report, name, CASE_FAILED, trace->failure.text);
    }
}

static void judge(ScenarioRun *run, const char *name, Report *report) {
    const Scenario *scenario = &run->scenario;
    const Error *failure = &run->checker.trace.failure;
    if (failure->text[0]) { report_add_case(report, name, CASE_FAILED, failure->text); }
    if (!run->checker.has_begun) { return; }
    for (int index = 0; index < scenario->setup_count; index++) {
        const Setup *setup = &scenario->setups[index];
        Error why;
        if (!setup_was_done(&run->setups, scenario, index, run->log.content, &why)) {
            add_failure(run, name, report, setup->tick, path_format("%d: %s", setup->line, why.text));
        }
    }
    for (const Claim *claim = scenario->claims; claim < scenario->claims + scenario->claim_count; claim++) {
        Error instead;
        Tick when;
        if (claim_holds(claim, scenario, &run->log, &instead, &when)) { continue; }
        add_failure(run, name, report, when,
                    path_format("%d: expected%s, but %s", claim->line, claim->text, instead.text));
    }
    if (!failure->text[0]) {
        report_add_case(report, name, CASE_PASSED, path_format("expectations met: %d", scenario->claim_count).text);
    }
}

/* The options that make this run differ from its file; empty if none does. */
static Path vary(Scenario *scenario, const TestPlan *plan, int64_t number, int trip) {
    Path words = {""};
    scenario->seed = (plan->overrides_seed ? plan->seed : scenario->seed) + (uint64_t)number;
    if (plan->overrides_seed || plan->runs > 1) { words = path_format(" --seed %" PRIu64, scenario->seed); }
    if (plan->swept_round_trips.count == 0) { return words; }
    Micros round_trip = plan->swept_round_trips.items[trip];
    for (int seat = 0; seat < PLAYERS_MAX; seat++) { scenario->faults[seat].round_trip = round_trip; }
    return path_format("%s --sweep-rtt %.7g", words.text, (double)round_trip / MICROS_PER_MILLI);
}

static void sweep(const Scenario *scenario, const char *path, const TestPlan *plan, Report *report) {
    int trips = MAX(plan->swept_round_trips.count, 1);
    for (int64_t number = 0; number < plan->runs * trips && !system_stop_requests(); number++) {
        ScenarioRun *run = allocate(1, sizeof *run);
        RunTrace *trace = &run->checker.trace;
        run->scenario = *scenario;
        Path words = vary(&run->scenario, plan, number / trips, (int)(number % trips));
        play(run, plan->catalog, plan->level);
        if (!system_stop_requests()) {
            name_replay(trace, path, report);
            judge(run, path_format("%s%s", path, words.text).text, report);
            trace->command = path_format("riposte-bot script %s%s", shell_word(path).text, words.text);
            trace_add_content_options(trace, &plan->folders);
            report_file_run(report, plan, trace, RUN_WAITING);
        }
        scenario_log_free(&run->log);
        free(trace->replay.data);
        free(run);
    }
}

void script_run(const char *path, const TestPlan *plan, Report *report) {
    Scenario *scenario = allocate(1, sizeof *scenario);
    Catalog catalog = {0};
    Error error;
    TestPlan own = *plan;
    bool is_read = read_scenario(path, scenario, &error);
    const Content *content = is_read && plan->catalog ? catalog_find(plan->catalog, scenario->level) : NULL;
    if (is_read && !content) {
        own.catalog = &catalog;
        content = load_level(&catalog, plan->folders, path, scenario->level, &error);
    }
    for (int seat = 0; content && seat < PLAYERS_MAX; seat++) {
        if (!find_kit(&scenario->kits[seat], content->kits, path, &(BoonSet){0}, &error)) { content = NULL; }
    }
    if (content) {
        own.level = content->level.id;
        sweep(scenario, path, &own, report);
    }
    if (system_stop_requests()) {
        report_add_case(report, path, CASE_ERROR, "not finished");
    } else if (!content) {
        report_add_case(report, path, CASE_FAILED, error.text);
    }
    catalog_free(&catalog);
    free(scenario);
}
