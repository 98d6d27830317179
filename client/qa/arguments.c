#include "qa/arguments.h"

#include "core/text.h"
#include "qa/outcome.h"

#include <string.h>

#define FAILURE_FOLDER "riposte-failures"
#define SOAK_BOONS "4"

enum { ALL_SKILLS = SKILL_COUNT, SOAK_HOURS = 1000, SOAK_CHURN_SECONDS = 10, ROUND_TRIP_MILLIS_MAX = 5000 };

const char *const JOB_NAMES[JOB_COUNT] = {"sim",     "join",    "soak",   "script", "verify",
                                          "rhythms", "compare", "events", "rerun"};
const char *const TEAMMATE_NAMES[TEAMMATE_COUNT] = {"playing", "idle", "silent"};

static const char *skill_choices[SKILL_COUNT + 1] = {[ALL_SKILLS] = "all"};

/* What is not given stays 0, or -1 where 0 has a meaning. */
static BotArguments given = {.seed = -1, .difficulty = -1, .skill = -1};
static const char *expectation_texts[EXPECTATIONS_MAX + 1];
static const char *seat_rtt_text, *sweep_rtt_text, *fighter_text, *boon_text;

static const Option OPTIONS[] = {
    {"level", "ID", "the level; for sim, also a .tmx path or all (default forgemaster)", .text = &given.level},
    {"players", "N", "bots to a room (default 4)", .integer = &given.players, .min = 1, .max = PLAYERS_MAX},
    {"bots", "N", "join only: bots in all (default: one room of them)", .integer = &given.bots, .min = 1, .max = 4000},
    {"difficulty", NULL, "default normal", .choice = &given.difficulty, .choices = DIFFICULTY_NAMES,
     .choice_count = DIFFICULTY_COUNT},
    {"skill", NULL, "default expert; all is turtle to expert in turn", .choice = &given.skill, .choices = skill_choices,
     .choice_count = COUNT_OF(skill_choices)},
    {"fighter", "ID[,ID...]|random|all",
     "dealt to the seats in turn; all is each in its own runs (default: the first fighter)", .text = &fighter_text},
    {"boons", "ID[,ID...]|N", "not for join: each bot has those, or N drawn by the seed", .text = &boon_text},
    {"controller", "COMMAND", "for sim and join: a program plays each bot, by JSON lines", .text = &given.controller},
    {"no-parry", NULL, "the bots never parry; turtles still guard", .flag = &given.no_parry},
    {"selfish", NULL, "the bots fight and revive, but ignore all team play", .flag = &given.selfish},
    {"teammate", NULL, "sim only: the last bot presses nothing, or sends nothing", .choice = &given.teammate,
     .choices = TEAMMATE_NAMES, .choice_count = TEAMMATE_COUNT},
    {"handicaps", "ID,ID...", "with --level gauntlet: those of the run", .text = &given.handicaps},
    {"daily", NULL, "with --level gauntlet: play today's seed", .flag = &given.daily},
    {"seed", "N", "of the bots, the link, a Gauntlet and, in sim, the enemies (default 1)", .integer = &given.seed,
     .max = 1e15},
    {"runs", "N", "runs for each room, seeds for each scenario, or times the search of rhythms (default 1)",
     .integer = &given.runs, .min = 1, .max = 1e7},
    {"seconds", "S", "instead, play again and again for that long", .number = &given.seconds, .min = 0.1, .max = 1e9},
    {"rtt", "MS", "added round trip", .number = &given.round_trip, .max = ROUND_TRIP_MILLIS_MAX},
    {"seat-rtt", "MS,MS...", "sim only: instead, round trips dealt to the seats in turn", .text = &seat_rtt_text},
    {"sweep-rtt", "MS,MS...", "script only: play each scenario with each round trip", .text = &sweep_rtt_text},
    {"jitter", "MS", "plus or minus, each way", .number = &given.jitter, .max = 1000},
    {"loss", "PERCENT", "of datagrams, each way", .number = &given.loss, .max = 100},
    {"outage", "MS", "a blackout every 10 s", .number = &given.outage, .max = 9999},
    {"churn", "S", "about every S seconds, a bot in each room leaves, joins, hangs or gets a bad link",
     .number = &given.churn, .min = 0.1, .max = 1e6},
    {"mixed", NULL, "all but each room's first bot are idle, mashers or turtles", .flag = &given.mixed},
    {"hours", "H", "soak only: player-hours to play (default 1000)", .number = &given.hours, .min = 0.001, .max = 1e6},
    {"threads", "N", "for sim and soak (default: one for each core)", .integer = &given.threads, .min = 1, .max = 64},
    {"expect", "victory|defeat[:PERCENT]|'KEY<N'|'KEY>N'",
     "a share of runs (default 100), or a number of --json; repeat it, and all must hold", .texts = expectation_texts,
     .max = EXPECTATIONS_MAX},
    {"content", "DIR", "a folder of assets/ and levels/ to lay over the built-in ones; may be repeated",
     .texts = given.folders.overlays, .max = OVERLAYS_MAX},
    {"password-file", "FILE", "join only: holds the server's password (or set RIPOSTE_PASSWORD)",
     .text = &given.password_file},
    {"metrics", "HOST:PORT", "join only: the server's HTTP address, for its tick time and memory",
     .text = &given.metrics},
    {"identity", "PHRASE", "join only: a secret that gives the bots the same identities each time (new ones)",
     .text = &given.identity},
    {"record", "DIR", "save every run's replay there (failures go to " FAILURE_FOLDER "/ otherwise)",
     .text = &given.record},
    {"junit", "FILE", "write a JUnit report", .text = &given.junit},
    {"html", "FILE", "write a page of plots", .text = &given.html},
    {"json", NULL, "print the report as one JSON object", .flag = &given.json},
};

static const Program PROGRAM = {
    .name = "riposte-bot",
    .usage =
        "Usage: riposte-bot sim [OPTIONS]                      server and bots in one process, on a simulated clock\n"
        "       riposte-bot join HOST[:PORT][/CODE] [OPTIONS]  bots on a real server, in real time\n"
        "       riposte-bot soak [OPTIONS]                     sim on every level, with mixed parties and churn\n"
        "       riposte-bot script FILE...                     run scenarios\n"
        "       riposte-bot verify FILE...                     run replays again; name the first tick that differs\n"
        "       riposte-bot events FILE                        print a replay or a player's report as JSON lines\n"
        "       riposte-bot rerun FILE... [--content DIR]      run its inputs on changed content; say what differs\n"
        "       riposte-bot rhythms [OPTIONS]                  search for a loop of buttons that beats intended play\n"
        "       riposte-bot compare OLD.json NEW.json          what differs between two reports, beyond chance\n",
    .examples = "  riposte-bot sim --runs 20 --players 1 --skill average\n"
                "  riposte-bot sim --rtt 300 --jitter 20 --loss 5 --json\n"
                "  riposte-bot sim --level all --skill all --runs 5 --html balance.html\n"
                "  riposte-bot sim --level tutorial --players 1 --controller 'python3 examples/controller.py'\n"
                "  riposte-bot join 127.0.0.1 --bots 8 --expect victory --expect 'reconnects<1'\n"
                "  riposte-bot join ws://127.0.0.1:7460 --bots 8\n"
                "  riposte-bot script tests/scenarios/*.scenario --junit scenarios.xml\n"
                "  riposte-bot script half.scenario --runs 10 --sweep-rtt 0,150,350\n"
                "  riposte-bot events report.riposte | grep '\"event\":\"hurt\"'\n"
                "  riposte-bot rerun report.riposte --content my-fix\n"
                "  riposte-bot rerun report.riposte --content my-fix --expect 'downs<1' --junit reports.xml\n"
                "  riposte-bot rhythms --level cinder --runs 20\n",
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .refuses_repeats = true,
};

static Micros from_millis(double millis) { return (Micros)(millis * MICROS_PER_MILLI); }

static void refuse_if(bool is_wrong, const char *why) {
    if (is_wrong) { options_reject(&PROGRAM, "%s", why); }
}

static void read_operands(Operands operands) {
    refuse_if(operands.count == 0,
              "name a command: sim, join, soak, script, verify, events, rerun, rhythms or compare");
    int job = text_find(operands.words[0], JOB_NAMES, JOB_COUNT);
    if (job < 0) { options_reject(&PROGRAM, "unknown command '%s'", operands.words[0]); }
    given.job = (JobKind)job;
    given.files = (Operands){operands.words + 1, operands.count - 1};
    if (job_takes_files(given.job)) {
        refuse_if(given.files.count == 0, "name at least one file");
        refuse_if(given.job == JOB_COMPARE && given.files.count != 2,
                  "compare takes two --json reports: the old and the new");
        refuse_if(given.job == JOB_EVENTS && given.files.count != 1, "events takes one file");
        return;
    }
    bool joins = given.job == JOB_JOIN;
    refuse_if(joins && operands.count < 2, "join needs the server's address");
    if (operands.count > 1 + joins) { options_reject(&PROGRAM, "unexpected '%s'", operands.words[1 + joins]); }
    Error error;
    if (joins && !invite_parse(operands.words[1], &given.invite, &error)) {
        options_reject(&PROGRAM, "%s", error.text);
    }
}

static RoundTrips read_round_trips(const char *option, const char *text) {
    RoundTrips trips = {0};
    for (const char *at = text; at; at = strchr(at, ',') ? strchr(at, ',') + 1 : NULL) {
        double millis;
        if (trips.count == ROUND_TRIPS_MAX ||
            !text_to_number(line_of("%.*s", (int)strcspn(at, ","), at).text, &millis) ||
            !(millis >= 0 && millis <= ROUND_TRIP_MILLIS_MAX)) {
            options_reject(&PROGRAM, "%s takes up to %d numbers from 0 to %d, with commas between; not '%s'", option,
                           ROUND_TRIPS_MAX, ROUND_TRIP_MILLIS_MAX, text);
        }
        trips.items[trips.count++] = from_millis(millis);
    }
    return trips;
}

/* For the jobs that make their own players. */
static void check_no_bots_are_shaped(void) {
    bool shapes_bots = given.players || given.skill >= 0 || given.seconds > 0 || given.no_parry || given.selfish ||
                       given.mixed || given.round_trip + given.jitter + given.loss + given.outage + given.churn > 0 ||
                       (expectation_texts[0] && given.job != JOB_RERUN) || given.html || given.threads;
    refuse_if(given.job == JOB_RHYTHMS && (shapes_bots || given.record),
              "rhythms takes --level, --difficulty, --fighter, --boons, --seed, --runs, --content, --json and --junit");
    bool sweeps = given.runs || given.seed >= 0;
    bool shapes_runs =
        shapes_bots || sweeps || fighter_text || boon_text || given.level || given.difficulty >= 0 || given.record;
    refuse_if(given.job == JOB_COMPARE && (shapes_runs || given.folders.overlays[0]),
              "compare takes only --json and --junit");
    refuse_if(given.job == JOB_RERUN && shapes_runs, "rerun takes only --content, --expect, --json and --junit");
    refuse_if(given.job == JOB_EVENTS && (shapes_runs || given.folders.overlays[0] || given.json || given.junit),
              "events takes no options, and always prints JSON lines");
    refuse_if(job_takes_files(given.job) && (shapes_bots || fighter_text || boon_text || given.level ||
                                             given.difficulty >= 0 || (given.job == JOB_VERIFY && sweeps)),
              "script and verify play what their files say; they take --json and --junit, and script takes "
              "--content, --record, --seed, --runs and --sweep-rtt");
}

/* An option that would do nothing is refused. */
static void check_options(void) {
    refuse_if((given.handicaps || given.daily) && (!given.level || strcmp(given.level, GAUNTLET_LEVEL) != 0),
              "--handicaps and --daily need --level " GAUNTLET_LEVEL);
    bool joins = given.job == JOB_JOIN;
    bool shapes_party = given.players || given.skill >= 0 || given.difficulty >= 0 || given.runs || given.seconds > 0;
    refuse_if(invite_names_web_socket(&given.invite) && given.round_trip + given.jitter + given.loss + given.outage > 0,
              "--rtt, --jitter, --loss and --outage act on UDP, not on ws:// or wss://");
    refuse_if(given.runs && given.seconds > 0, "give --runs or --seconds, not both");
    refuse_if(!joins && (given.bots || given.password_file), "--bots and --password-file are for join");
    refuse_if(!joins && given.identity, "--identity is for join");
    refuse_if(joins && boon_text, "--boons is not for join: a server grants boons only in the Gauntlet");
    refuse_if(given.job == JOB_RHYTHMS && fighter_text && strchr(fighter_text, ','), "rhythms takes one fighter");
    refuse_if(given.controller && !joins && given.job != JOB_SIM, "--controller is for sim and join");
    refuse_if(given.controller && text_is_blank(given.controller), "--controller needs a command");
    refuse_if(given.controller && (given.skill >= 0 || given.no_parry || given.selfish),
              "--skill, --no-parry and --selfish are for the built-in bots, which --controller replaces");
    refuse_if(!joins && given.metrics, "--metrics is for join");
    refuse_if(given.job != JOB_SOAK && given.hours > 0, "--hours is for soak");
    refuse_if(given.job == JOB_SOAK && shapes_party, "soak chooses its own parties, and runs for --hours");
    refuse_if(given.job != JOB_SIM && (given.teammate || seat_rtt_text), "--teammate and --seat-rtt are for sim");
    refuse_if(given.job != JOB_SCRIPT && sweep_rtt_text, "--sweep-rtt is for script");
    refuse_if(given.teammate && given.players == 1, "--teammate needs two players or more");
    refuse_if(given.teammate && given.churn > 0, "give --teammate or --churn, not both");
    refuse_if(seat_rtt_text && given.round_trip > 0, "give --rtt or --seat-rtt, not both");
    refuse_if(given.seat_round_trips.count > (given.players ? given.players : PLAYERS_MAX),
              "--seat-rtt names more round trips than there are players");
    refuse_if(given.job == JOB_VERIFY && (given.folders.overlays[0] || given.record),
              "a replay carries its own content, and verify records nothing; rerun takes --content");
    refuse_if(joins && given.skill == ALL_SKILLS, "--skill all is for sim");
    refuse_if(joins && given.threads, "--threads is for sim and soak");
    if (joins && given.level &&
        (strchr(given.level, '.') || strlen(given.level) >= sizeof(Name) || strcmp(given.level, "all") == 0)) {
        options_reject(&PROGRAM, "join takes the id of one of the server's levels, not '%s'", given.level);
    }
}

/* `--junit *.scenario` would write over the first scenario, and leave it out. */
static void check_report_path(const char *option, const char *path) {
    const char *extension = path ? strrchr(path, '.') : NULL;
    if (extension && (strcmp(extension, ".scenario") == 0 || strcmp(extension, REPLAY_EXTENSION) == 0)) {
        options_reject(&PROGRAM, "%s would write over '%s'; name a file for the report", option, path);
    }
}

static void check_report_paths(void) {
    check_report_path("--junit", given.junit);
    check_report_path("--html", given.html);
    for (int index = 0; given.junit && job_takes_files(given.job) && index < given.files.count; index++) {
        refuse_if(strcmp(given.junit, given.files.words[index]) == 0,
                  "--junit would write over a file that is to be read");
    }
    refuse_if(given.junit && given.html && strcmp(given.junit, given.html) == 0,
              "--junit and --html name the same file");
}

static void read_expectations(void) {
    Report empty = report_create();
    json_t *blank = given.job == JOB_RERUN ? outcome_to_json(&(RerunOutcome){0}) : report_to_json(&empty);
    report_free(&empty);
    Error error;
    bool ok = true;
    for (const char **text = expectation_texts; ok && *text; text++) {
        ok = expectation_parse(*text, blank, &given.expectations[given.expectation_count++], &error);
    }
    json_decref(blank);
    refuse_if(!ok, error.text);
    for (int index = 0; given.job == JOB_RERUN && index < given.expectation_count; index++) {
        refuse_if(given.expectations[index].ending != RUN_WAITING && given.expectations[index].limit < 100,
                  "rerun judges each file by itself, so --expect takes no share");
    }
}

static void fill_defaults(void) {
    bool soaks = given.job == JOB_SOAK;
    given.names_level = given.level != NULL;
    given.names_difficulty = given.difficulty >= 0;
    given.names_seed = given.seed >= 0;
    if (!given.level) { given.level = soaks || given.job == JOB_RHYTHMS ? "all" : "forgemaster"; }
    if (!given.players) { given.players = PLAYERS_MAX; }
    if (given.seed < 0) { given.seed = 1; }
    if (given.difficulty < 0) { given.difficulty = DIFFICULTY_NORMAL; }
    if (given.skill < 0) { given.skill = SKILL_EXPERT; }
    if (soaks && given.hours == 0) { given.hours = SOAK_HOURS; }
    if (soaks && given.churn == 0) { given.churn = SOAK_CHURN_SECONDS; }
    given.mixed |= soaks;
    Error error;
    refuse_if(!kit_plan_parse(fighter_text || !soaks ? fighter_text : "random",
                              boon_text || !soaks ? boon_text : SOAK_BOONS, &given.kits, &error),
              error.text);
}

BotArguments arguments_parse(int argc, char **argv) {
    given.command = (Path){"riposte-bot"};
    for (int index = 1; index < argc; index++) {
        given.command = path_format("%s %s", given.command.text, shell_word(argv[index]).text);
    }
    memcpy(skill_choices, SKILL_NAMES, sizeof SKILL_NAMES);
    read_operands(options_parse(&PROGRAM, argc, argv));
    given.seat_round_trips = read_round_trips("--seat-rtt", seat_rtt_text);
    given.swept_round_trips = read_round_trips("--sweep-rtt", sweep_rtt_text);
    check_options();
    check_no_bots_are_shaped();
    check_report_paths();
    read_expectations();
    fill_defaults();
    refuse_if(given.kits.all_fighters && given.job != JOB_SIM, "--fighter all is for sim");
    refuse_if(given.kits.fighters.count > given.players, "--fighter names more fighters than there are players");
    return given;
}

static bool expects(const BotArguments *arguments, RunState ending) {
    for (int index = 0; index < arguments->expectation_count; index++) {
        if (arguments->expectations[index].ending == ending) { return true; }
    }
    return false;
}

TestPlan arguments_plan(const BotArguments *arguments, const Catalog *catalog) {
    return (TestPlan){.catalog = catalog,
                      .all_levels = strcmp(arguments->level, "all") == 0,
                      .difficulty = (Difficulty)arguments->difficulty,
                      .players = (int)arguments->players,
                      .all_skills = arguments->skill == ALL_SKILLS,
                      .skill = (Skill)MIN(arguments->skill, SKILL_EXPERT),
                      .never_parries = arguments->no_parry,
                      .selfish = arguments->selfish,
                      .controller = arguments->controller,
                      .teammate = (TeammateKind)arguments->teammate,
                      .seat_round_trips = arguments->seat_round_trips,
                      .swept_round_trips = arguments->swept_round_trips,
                      .overrides_seed = arguments->names_seed,
                      .mixed = arguments->mixed,
                      .seed = (uint64_t)arguments->seed,
                      .runs = MAX(arguments->runs, 1),
                      .seconds = arguments->seconds,
                      .player_hours = arguments->hours,
                      .faults = {.round_trip = from_millis(arguments->round_trip),
                                 .jitter = from_millis(arguments->jitter),
                                 .loss = (float)(arguments->loss / 100),
                                 .outage = from_millis(arguments->outage)},
                      .churn = arguments->churn,
                      .keeps_unexpected = {expects(arguments, RUN_VICTORY), expects(arguments, RUN_DEFEAT)},
                      .requires_level = arguments->names_level,
                      .requires_difficulty = arguments->names_difficulty,
                      .kits = arguments->kits,
                      .handicap_list = arguments->handicaps,
                      .is_daily = arguments->daily,
                      .names_seed = arguments->names_seed || arguments->job != JOB_JOIN,
                      .folders = arguments->folders,
                      .record = arguments->record,
                      .failure_folder = FAILURE_FOLDER};
}
