/* riposte-bot: plays Riposte with bots, and reports how it went. */
#include "core/options.h"
#include "core/system.h"
#include "net/password_file.h"
#include "qa/expectation.h"
#include "qa/join_trial.h"
#include "qa/sim_trial.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *level, *content, *password_file, *expect;
    int64_t players, bots, seed, runs;
    int difficulty, skill;
    double seconds, round_trip, jitter, loss, outage;
    bool no_parry, json;
} Arguments;

static Arguments arguments = {
    .level = "forgemaster", .players = PLAYERS_MAX, .seed = 1, .difficulty = DIFFICULTY_NORMAL, .skill = SKILL_EXPERT};

static const Option OPTIONS[] = {
    {"level", "ID", "the level; for sim, also a .tmx path (default forgemaster)", .text = &arguments.level},
    {"players", "N", "bots to a room (default 4)", .integer = &arguments.players, .min = 1, .max = PLAYERS_MAX},
    {"bots", "N", "join only: bots in all (default: one room of them)", .integer = &arguments.bots, .min = 1,
     .max = 4000},
    {"difficulty", NULL, "default normal", .choice = &arguments.difficulty, .choices = DIFFICULTY_NAMES,
     .choice_count = DIFFICULTY_COUNT},
    {"skill", NULL, "default expert", .choice = &arguments.skill, .choices = SKILL_NAMES, .choice_count = SKILL_COUNT},
    {"no-parry", NULL, "the bots only dodge", .flag = &arguments.no_parry},
    {"seed", "N", "of the bots, the link and, in sim, the enemies (default 1)", .integer = &arguments.seed,
     .max = 1e15},
    {"runs", "N", "runs for each room; a run ends at victory or first defeat (default 1)", .integer = &arguments.runs,
     .min = 1, .max = 1e7},
    {"seconds", "S", "instead, play again and again for that long", .number = &arguments.seconds, .min = 0.1,
     .max = 1e9},
    {"rtt", "MS", "added round trip", .number = &arguments.round_trip, .max = 5000},
    {"jitter", "MS", "plus or minus, each way", .number = &arguments.jitter, .max = 1000},
    {"loss", "PERCENT", "of datagrams, each way", .number = &arguments.loss, .max = 100},
    {"outage", "MS", "a blackout every 10 s", .number = &arguments.outage, .max = 9999},
    {"expect", "victory|defeat[:PERCENT]", "fail unless at least that share of runs ends so (default 100)",
     .text = &arguments.expect},
    {"content", "DIR", "a folder of assets/ and levels/ to lay over the built-in ones", .text = &arguments.content},
    {"password-file", "FILE", "join only: holds the server's password", .text = &arguments.password_file},
    {"json", NULL, "print the report as one JSON object", .flag = &arguments.json},
};

static const Program PROGRAM = {
    .name = "riposte-bot",
    .usage =
        "Usage: riposte-bot sim [OPTIONS]                      server and bots in one process, on a simulated clock\n"
        "       riposte-bot join HOST[:PORT][/CODE] [OPTIONS]  bots on a real server, in real time\n",
    .examples = "  riposte-bot sim --runs 20 --players 1 --skill average\n"
                "  riposte-bot sim --rtt 300 --jitter 20 --loss 5 --json\n"
                "  riposte-bot join 127.0.0.1 --bots 8 --expect victory\n",
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
};

static Micros from_millis(double millis) { return (Micros)(millis * MICROS_PER_MILLI); }

static Trial trial_from_arguments(const Catalog *catalog) {
    return (Trial){.catalog = catalog,
                   .difficulty = (Difficulty)arguments.difficulty,
                   .players = (int)arguments.players,
                   .skill = (Skill)arguments.skill,
                   .never_parries = arguments.no_parry,
                   .seed = (uint64_t)arguments.seed,
                   .runs = MAX(arguments.runs, 1),
                   .seconds = arguments.seconds,
                   .faults = {.round_trip = from_millis(arguments.round_trip),
                              .jitter = from_millis(arguments.jitter),
                              .loss = (float)(arguments.loss / 100),
                              .outage = from_millis(arguments.outage)}};
}

static bool simulate(Catalog *catalog, ContentFolders folders, Report *report, Error *error) {
    const Content *content = catalog_require(catalog, folders, arguments.level, error);
    if (!content) { return false; }
    Trial trial = trial_from_arguments(catalog);
    trial.level = content->level.id;
    sim_trial(&trial, system_core_count(), report);
    return true;
}

static bool join(const Catalog *catalog, const Invite *invite, Report *report, Error *error) {
    char password[PASSWORD_SIZE] = "";
    if (arguments.password_file && !password_file_read(arguments.password_file, password, error)) { return false; }
    Trial trial = trial_from_arguments(catalog);
    snprintf(trial.level.text, sizeof trial.level.text, "%s", arguments.level);
    system_allow_many_files();
    JoinTarget target = {*invite, (int)(arguments.bots ? arguments.bots : arguments.players), password,
                         system_watch_for_stop()};
    return join_trial(&trial, &target, report, error);
}

static void print_report(const Report *report) {
    if (!arguments.json) {
        report_print_table(report, stdout);
        return;
    }
    json_t *object = report_to_json(report);
    json_dumpf(object, stdout, JSON_SORT_KEYS | JSON_REAL_PRECISION(12));
    putchar('\n');
    json_decref(object);
}

static bool judge(const Report *report, const Expectation *expectation, Error *error) {
    if (report->refusals > 0) {
        return error_set(error, "bots that could not join: %lld", (long long)report->refusals);
    }
    if (report->disconnects > 0) {
        return error_set(error, "connections lost for good: %lld", (long long)report->disconnects);
    }
    if (report->stalls > 0) { return error_set(error, "runs that stalled: %lld", (long long)report->stalls); }
    return !expectation || expectation_check(*expectation, report, error);
}

/* Returns whether the command is `join`. */
static bool read_command(Operands operands, Invite *invite) {
    if (operands.count == 0) { options_reject(&PROGRAM, "name a command: sim or join"); }
    bool joins = strcmp(operands.words[0], "join") == 0;
    if (!joins && strcmp(operands.words[0], "sim") != 0) {
        options_reject(&PROGRAM, "unknown command '%s'", operands.words[0]);
    }
    if (joins && operands.count < 2) { options_reject(&PROGRAM, "join needs the server's address"); }
    if (operands.count > 1 + joins) { options_reject(&PROGRAM, "unexpected '%s'", operands.words[1 + joins]); }
    if (arguments.runs && arguments.seconds > 0) { options_reject(&PROGRAM, "give --runs or --seconds, not both"); }
    if (!joins && (arguments.bots || arguments.password_file)) {
        options_reject(&PROGRAM, "--bots and --password-file are for join");
    }
    if (joins && (strchr(arguments.level, '.') || strlen(arguments.level) >= sizeof(Name))) {
        options_reject(&PROGRAM, "join takes the id of one of the server's levels, not '%s'", arguments.level);
    }
    Error error;
    if (joins && !invite_parse(operands.words[1], invite, &error)) { options_reject(&PROGRAM, "%s", error.text); }
    return joins;
}

int main(int argc, char **argv) {
    Invite invite;
    bool joins = read_command(options_parse(&PROGRAM, argc, argv), &invite);
    Expectation expectation;
    if (arguments.expect && !expectation_parse(arguments.expect, &expectation)) {
        options_reject(&PROGRAM, "--expect takes victory or defeat, then perhaps :PERCENT, not '%s'", arguments.expect);
    }

    Path built_in = path_of_built_in_content();
    ContentFolders folders = {built_in.text, arguments.content};
    Catalog catalog = {0};
    Report report = report_create();
    Error error;
    bool ok = catalog_load(&catalog, folders, &error) &&
              (joins ? join(&catalog, &invite, &report, &error) : simulate(&catalog, folders, &report, &error));
    if (ok) { print_report(&report); }
    ok = ok && judge(&report, arguments.expect ? &expectation : NULL, &error);
    if (!ok) { fprintf(stderr, "%s: %s\n", PROGRAM.name, error.text); }
    report_free(&report);
    catalog_free(&catalog);
    return ok ? EXIT_SUCCESS : EXIT_JOB_FAILED;
}
