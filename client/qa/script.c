#include "qa/script.h"

#include "local/local.h"
#include "qa/run_checker.h"
#include "qa/scenario.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const Micros START_TIMEOUT = 120 * MICROS_PER_SECOND;
/* Play goes on past the last expectation, so that a failure can tell of what came late. */
enum { OVERTIME_TICKS = 10 * TICKS_PER_SECOND };
static const double TOLERANCE = 0.005;

typedef struct ScenarioRun ScenarioRun;

typedef struct {
    const ScenarioRun *run;
    int seat;
} ScriptedPlayer;

struct ScenarioRun {
    Scenario scenario;
    RunChecker checker;
    ScriptedPlayer players[PLAYERS_MAX];
    Tick first[PLAYERS_MAX][SUBJECT_HEALTH]; /* When each event first befell each seat, or 0. */
    double measured[SCENARIO_LINES_MAX];     /* For each claim; not a number until its tick. */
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

static void note(ScenarioRun *run, int seat, ClaimSubject event, Tick world_tick) {
    Tick *first = &run->first[seat][event];
    if (*first == 0) { *first = world_tick - run->checker.began; }
}

static void note_deeds(ScenarioRun *run, int seat, Tick tick, const Deeds *deeds) {
    static const struct {
        DeedKind deed;
        ClaimSubject event;
    } EVENTS[] = {{DEED_PARRY, SUBJECT_PARRY},      {DEED_DEFLECT, SUBJECT_PARRY}, {DEED_GUARD, SUBJECT_GUARD},
                  {DEED_DODGE, SUBJECT_DODGE},      {DEED_HURT, SUBJECT_HURT},     {DEED_DOWNED, SUBJECT_DOWNED},
                  {DEED_STRIKE, SUBJECT_STRIKE},    {DEED_REVIVE, SUBJECT_REVIVE}, {DEED_SHOT_STRIKE, SUBJECT_STRIKE},
                  {DEED_FINISHER, SUBJECT_FINISHER}};
    for (const Deed *deed = deeds->items; deed < deeds->items + deeds->count; deed++) {
        for (size_t index = 0; index < COUNT_OF(EVENTS); index++) {
            if (EVENTS[index].deed == deed->kind) { note(run, seat, EVENTS[index].event, tick); }
        }
    }
}

static void note_world(ScenarioRun *run, const World *world) {
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (world->run.state == RUN_VICTORY) { note(run, seat, SUBJECT_VICTORY, world->run.ended); }
        if (world->run.state == RUN_DEFEAT) { note(run, seat, SUBJECT_DEFEAT, world->run.ended); }
        for (const EnemyState *enemy = world->enemies; enemy < world->enemies + world->enemy_count; enemy++) {
            if (enemy->life && enemy->latest.kind == RECORD_STUN) {
                note(run, seat, SUBJECT_STUNNED, enemy->latest.from);
            }
        }
    }
}

static double measure(const World *world, const Claim *claim) {
    const PlayerState *player = &world->seats[claim->seat].state;
    const EnemyState *boss = world_boss(world);
    switch (claim->subject) {
    case SUBJECT_HEALTH: return player->health;
    case SUBJECT_ENERGY: return player->energy;
    case SUBJECT_X: return (double)player->position.x;
    case SUBJECT_Y: return (double)player->position.y;
    default: return boss ? 100 * boss->health / boss->enemy->health : 0;
    }
}

static void observe(void *context, const World *world, WorldInput input, const Deeds *deeds) {
    ScenarioRun *run = context;
    if (input.kind == INPUT_ADVANCE) { note_world(run, world); }
    if (input.kind != INPUT_COMMAND) { return; }
    Tick tick = world->seats[input.seat].cursor;
    note_deeds(run, input.seat, tick, deeds);
    for (int index = 0; index < run->scenario.claim_count; index++) {
        const Claim *claim = &run->scenario.claims[index];
        if (claim->seat == input.seat && claim->tick == tick - run->checker.began) {
            run->measured[index] = measure(world, claim);
        }
    }
}

/* Says what happened instead, and when, for a claim that does not hold. */
static bool holds(const ScenarioRun *run, int index, Error *instead, Tick *when) {
    const Claim *claim = &run->scenario.claims[index];
    *when = claim->tick;
    if (claim->subject >= SUBJECT_HEALTH) {
        double value = run->measured[index], over = value - claim->value;
        bool met = claim->comparison == COMPARE_IS      ? fabs(over) < TOLERANCE
                   : claim->comparison == COMPARE_ABOVE ? over > 0
                                                        : over < 0;
        if (isnan(value)) { return error_set(instead, "the player was not in the room then"); }
        return met || error_set(instead, "%s was %.5g", SUBJECT_NAMES[claim->subject], value);
    }
    Tick first = run->first[claim->seat][claim->subject];
    if ((first > 0 && first <= claim->tick) != claim->never) { return true; }
    if (first == 0) { return error_set(instead, "it had not come by tick %" PRId64, run->checker.tick); }
    *when = MIN(first, claim->tick);
    return error_set(instead, "it came at tick %" PRId64, first);
}

static void judge(ScenarioRun *run, const char *path) {
    for (int index = 0; index < run->scenario.claim_count; index++) {
        const Claim *claim = &run->scenario.claims[index];
        Error instead;
        Tick when;
        if (holds(run, index, &instead, &when)) { continue; }
        error_set(&instead, "%s:%d: expected%s, but %s", path, claim->line, claim->text, instead.text);
        trace_fail(&run->checker.trace, when, instead.text);
    }
}

static void play(ScenarioRun *run, const Catalog *catalog, Name level) {
    const Scenario *scenario = &run->scenario;
    RunChecker *checker = &run->checker;
    checker->observe = observe;
    checker->context = run;
    Tick last = 0;
    for (int index = 0; index < scenario->claim_count; index++) {
        last = MAX(last, scenario->claims[index].tick);
        run->measured[index] = NAN;
    }
    Local *local = local_create(&(LocalConfig){catalog, level, scenario->difficulty, scenario->players, scenario->seed,
                                               run_checker_sink(checker)});
    for (int seat = 0; seat < scenario->players; seat++) {
        run->players[seat] = (ScriptedPlayer){run, seat};
        LocalPlayer player = {.bot = {.skill = scenario->skills[seat], .seed = plan_seed(scenario->seed, seat)},
                              .faults = scenario->faults};
        char name[PLAYER_NAME_SIZE];
        snprintf(name, sizeof name, "Player %c", '1' + seat);
        player.name = name;
        if (!scenario->is_bot[seat]) { player.controls = (Controls){scripted_command, &run->players[seat]}; }
        const Client *client = local_add_player(local, &player);
        /* One at a time, so that each gets the seat of their number. */
        while (!client_status(client)->code.text[0] && local_now(local) < START_TIMEOUT) {
            local_advance(local, micros_of(1));
        }
    }
    Micros end = local_now(local) + START_TIMEOUT + micros_of(last + OVERTIME_TICKS);
    while (checker->tick < last + OVERTIME_TICKS && local_now(local) < end) {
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

static const char *file_name_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* Scenarios of one name in several folders must not overwrite each other's replays. */
static void name_replay(RunTrace *trace, const char *path, const Report *report) {
    size_t index, number = 1;
    const json_t *earlier;
    json_array_foreach(report->cases, index, earlier) {
        number += strcmp(file_name_of(report_text(earlier, "name")), file_name_of(path)) == 0;
    }
    snprintf(trace->name, sizeof trace->name, "%.140s%s", file_name_of(path),
             number > 1 ? path_format("-%zu", number).text : "");
}

void script_run(const char *path, const TestPlan *plan, ContentFolders folders, Report *report) {
    ScenarioRun *run = allocate(1, sizeof *run);
    RunTrace *trace = &run->checker.trace;
    Catalog catalog = {0};
    Error error;
    const Content *content = read_scenario(path, &run->scenario, &error)
                                 ? load_level(&catalog, folders, path, run->scenario.level, &error)
                                 : NULL;
    if (content) {
        play(run, &catalog, content->level.id);
        judge(run, path);
        name_replay(trace, path, report);
        error_set(&trace->command, "riposte-bot script %s%s%s", shell_word(path).text,
                  plan->content ? " --content " : "", plan->content ? shell_word(plan->content).text : "");
        report_file_run(report, plan, trace, RUN_WAITING);
        error_set(&error, "expectations met: %d", run->scenario.claim_count);
    }
    bool failed = trace->failure.text[0];
    report_add_case(report, path, content && !failed, failed ? trace->failure.text : error.text);
    catalog_free(&catalog);
    free(trace->replay.data);
    free(run);
}
