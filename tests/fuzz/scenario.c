/* What testers give riposte-bot: scenarios, a controller's answers, and reports to compare. */
#include "fuzz/fuzz.h"

#include "qa/compare_job.h"
#include "qa/program_player.h"
#include "qa/scenario.h"

static void run_scenario(const uint8_t *data, size_t size) {
    static Scenario scenario;
    Error error;
    bool is_accepted = scenario_parse(data, size, "input", &scenario, &error);
    require_of_seed(is_accepted, &error);
    if (!is_accepted) { return; }
    for (int index = 0; index < scenario.gesture_count; index++) {
        require(scenario.gestures[index].seat < scenario.players, "a gesture is by a player");
    }
    for (int index = 0; index < scenario.claim_count; index++) {
        require(scenario.claims[index].topic.seat < scenario.players, "an expectation is of a player");
        require(scenario.claims[index].anchor.seat < scenario.players, "an expectation waits for a player");
    }
    for (int index = 0; index < scenario.setup_count; index++) {
        require(scenario.setups[index].seat < scenario.players, "a set-up is of a player");
    }
}

static void add_seeds(void) {
    static const char EVERY_STATEMENT[] =
        "scenario 1\nlevel janus # A comment.\ndifficulty brutal\nseed 7\nplayers 3\n"
        "bot 3 expert\nlink rtt 100 jitter 10 loss 2.5 outage 300\n"
        "at 10 player 2 slash for 60 every 5\nat 20 dash-left\n"
        "expect stunned by tick 400\nexpect player 2 no hurt by 90\n"
        "link player 2 rtt 350\nat 30 boss health 50\nat 30 enemy imp action bite\n"
        "at 40 player 2 place 3 4.5\nexpect action janus/roar after phase 2 plus 5 within 60\n"
        "expect health above 10 at 50\n";
    seed_add_text(EVERY_STATEMENT);
}

const FuzzTarget SCENARIO_TARGET = {"scenario", add_seeds, run_scenario, mutate_text, 40000, MILLION};

static void run_answer(const uint8_t *data, size_t size) {
    Command held, pressed;
    Error error;
    bool is_accepted = program_answer_parse((const char *)data, size, &held, &pressed, &error);
    require_of_seed(is_accepted, &error);
    require(!is_accepted || (!(held & pressed) && (held | pressed) <= COMMAND_BITS), "an answer gives only buttons");
}

static void sow_answer(void) { seed_add_text("{\"hold\": [\"left\", \"jump\"], \"press\": [\"dash-right\"]}\r"); }

const FuzzTarget ANSWER_TARGET = {"answer", sow_answer, run_answer, mutate_text, 300, MILLION};

static void run_comparison(const uint8_t *data, size_t size) {
    json_t *pair = json_loadb((const char *)data, size, 0, NULL);
    Report report = report_create();
    Error error = {"it is not a pair of reports"};
    require_of_seed(pair && compare_reports(json_array_get(pair, 0), json_array_get(pair, 1), &report, &error), &error);
    report_free(&report);
    json_decref(pair);
}

static void sow_comparison(void) {
    seed_add_text(
        "[{\"runs\": 9, \"victories\": 4, \"defeats\": 5, \"run_seconds_mean\": 80, \"run_seconds_deviation\": 3,"
        "\"results\": {\"a\": {}, \"b\": {}}}, {\"runs\": 9, \"victories\": 9, \"defeats\": 0,"
        "\"run_seconds_mean\": 70, \"run_seconds_deviation\": 0, \"results\": {}, \"cases\": [{\"outcome\": "
        "\"passed\"}]}]");
}

const FuzzTarget COMPARISON_TARGET = {"comparison", sow_comparison, run_comparison, mutate_text, 700, MILLION};
