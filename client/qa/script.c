#include "qa/script.h"

#include "local/local.h"
#include "platform/system.h"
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
    Tick first[PLAYERS_MAX][SUBJECT_HEALTH]; /* When each event first happened to each seat, or 0. */
    double measured[SCENARIO_LINES_MAX];     /* For each claim; not a number if there was nothing to measure. */
    Tick players_appear, ended;              /* `ended` is 0 until victory or defeat. */
    Tick ticks_on_field[PLAYERS_MAX];        /* From `players_appear` on, with no break. */
    bool has_seen_boss;
    Tick first_enemy; /* When one was first awake, or 0. */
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
    if (*first == 0) { *first = MAX(world_tick - run->checker.began, 0); }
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
    Tick began = run->checker.began;
    run->has_seen_boss = run->has_seen_boss || world_boss(world);
    if (world->run.state != RUN_FIGHTING) { run->ended = world->run.ended - began; }
    for (const EnemyState *enemy = world->enemies; enemy < world->enemies + world->enemy_count; enemy++) {
        if (!run->first_enemy && enemy->life && enemy->awake) { run->first_enemy = world->tick - began; }
    }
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

static double measure_boss(const ScenarioRun *run, const World *world) {
    const EnemyState *boss = world_boss(world);
    if (boss) { return 100 * boss->health / boss->enemy->health; }
    bool is_slain = run->has_seen_boss && world->run.state != RUN_DEFEAT;
    return is_slain ? 0 : (double)NAN;
}

static double measure(const ScenarioRun *run, const World *world, const Claim *claim) {
    if (claim->subject == SUBJECT_BOSS_HEALTH) { return measure_boss(run, world); }
    const PlayerState *player = &world->seats[claim->seat].state;
    if (player->move == MOVE_ABSENT) { return (double)NAN; }
    switch (claim->subject) {
    case SUBJECT_HEALTH: return player->health;
    case SUBJECT_ENERGY: return player->energy;
    case SUBJECT_X: return (double)player->position.x;
    default: return (double)player->position.y;
    }
}

static void observe(void *context, const World *world, WorldInput input, const Deeds *deeds) {
    ScenarioRun *run = context;
    if (!run->players_appear) { run->players_appear = world->run.attempt_began - run->checker.began; }
    if (input.kind == INPUT_ADVANCE) { note_world(run, world); }
    if (input.kind != INPUT_COMMAND) { return; }
    const Seat *seat = &world->seats[input.seat];
    note_deeds(run, input.seat, seat->cursor, deeds);
    Tick tick = seat->cursor - run->checker.began;
    if (seat->state.move != MOVE_ABSENT && tick == run->players_appear + run->ticks_on_field[input.seat]) {
        run->ticks_on_field[input.seat]++;
    }
    for (int index = 0; index < run->scenario.claim_count; index++) {
        const Claim *claim = &run->scenario.claims[index];
        if (claim->seat == input.seat && claim->tick == tick) { run->measured[index] = measure(run, world, claim); }
    }
}

static bool measure_holds(const Claim *claim, double value, Error *instead) {
    if (isnan(value)) {
        return error_set(instead, claim->subject == SUBJECT_BOSS_HEALTH ? "no boss was on the field then"
                                                                        : "the player was off the field then");
    }
    double over = value - claim->value;
    bool met = claim->comparison == COMPARE_IS      ? fabs(over) < TOLERANCE
               : claim->comparison == COMPARE_ABOVE ? over > 0
                                                    : over < 0;
    return met || error_set(instead, "%s was %.5g", SUBJECT_NAMES[claim->subject], value);
}

/* That an event did not happen shows nothing, unless those it concerns were on the field until its tick or the end. */
static bool could_have_happened(const ScenarioRun *run, const Claim *claim, Error *instead, Tick *when) {
    if (claim->tick < run->players_appear) {
        return error_set(instead, "players are off the field until tick %" PRId64, run->players_appear);
    }
    if (claim->subject == SUBJECT_STUNNED && (!run->first_enemy || run->first_enemy > claim->tick)) {
        return error_set(instead, "no enemy was on the field by then");
    }
    bool concerns_all = claim->subject < SUBJECT_PARRY;
    for (int seat = 0; seat < run->scenario.players; seat++) {
        Tick left = run->players_appear + run->ticks_on_field[seat];
        if ((concerns_all || seat == claim->seat) &&
            left <= (run->ended ? MIN(run->ended, claim->tick) : claim->tick)) {
            *when = left;
            return error_set(instead, "player %d was off the field at tick %" PRId64, seat + 1, left);
        }
    }
    return true;
}

/* Says what happened instead, and when, for a claim that does not hold. */
static bool holds(const ScenarioRun *run, int index, Error *instead, Tick *when) {
    const Claim *claim = &run->scenario.claims[index];
    *when = claim->tick;
    if (claim->subject >= SUBJECT_HEALTH) { return measure_holds(claim, run->measured[index], instead); }
    Tick first = run->first[claim->seat][claim->subject];
    bool came = first > 0 && first <= claim->tick;
    if (came != claim->never) { return came || could_have_happened(run, claim, instead, when); }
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
        run->measured[index] = (double)NAN;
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
    while (checker->tick < last + OVERTIME_TICKS && local_now(local) < end && !system_stop_requests()) {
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

static void report_run(ScenarioRun *run, const char *path, const TestPlan *plan, Report *report) {
    RunTrace *trace = &run->checker.trace;
    judge(run, path);
    name_replay(trace, path, report);
    trace->command = path_format("riposte-bot script %s", shell_word(path).text);
    trace_add_content_options(trace, &plan->folders);
    report_file_run(report, plan, trace, RUN_WAITING);
    if (trace->failure.text[0]) {
        report_add_case(report, path, CASE_FAILED, trace->failure.text);
    } else {
        report_add_case(report, path, CASE_PASSED, path_format("expectations met: %d", run->scenario.claim_count).text);
    }
}

void script_run(const char *path, const TestPlan *plan, Report *report) {
    ScenarioRun *run = allocate(1, sizeof *run);
    Catalog catalog = {0};
    Error error;
    const Content *content = read_scenario(path, &run->scenario, &error)
                                 ? load_level(&catalog, plan->folders, path, run->scenario.level, &error)
                                 : NULL;
    if (content) { play(run, &catalog, content->level.id); }
    if (system_stop_requests()) {
        report_add_case(report, path, CASE_ERROR, "not finished");
    } else if (content) {
        report_run(run, path, plan, report);
    } else {
        report_add_case(report, path, CASE_FAILED, error.text);
    }
    catalog_free(&catalog);
    free(run->checker.trace.replay.data);
    free(run);
}
