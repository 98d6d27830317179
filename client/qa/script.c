#include "qa/script.h"

#include "local/local.h"
#include "qa/run_checker.h"
#include "qa/scenario.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const Micros START_PATIENCE = 120 * MICROS_PER_SECOND;
/* Play goes on past the last expectation, so that a failure can tell of what came late. */
enum { OVERTIME_TICKS = 10 * TICKS_PER_SECOND };
static const double TOLERANCE = 0.005;

typedef struct Performance Performance;

typedef struct {
    const Performance *performance;
    int seat;
} Actor;

struct Performance {
    Scenario scenario;
    RunChecker checker;
    Actor actors[PLAYERS_MAX];
    Tick first[PLAYERS_MAX][SUBJECT_HEALTH]; /* When each event first befell each seat, or 0. */
    double measured[SCENARIO_LINES_MAX];     /* For each claim; not a number until its tick. */
};

static Command act(void *context, const Frame *frame, Micros due) {
    (void)due;
    const Actor *actor = context;
    const Scenario *scenario = &actor->performance->scenario;
    const RunChecker *checker = &actor->performance->checker;
    Command command = 0;
    for (const Gesture *gesture = scenario->gestures; gesture < scenario->gestures + scenario->gesture_count;
         gesture++) {
        Tick age = frame->tick + 1 - checker->began - gesture->from;
        if (!checker->has_begun || gesture->seat != actor->seat || age < 0 || age >= gesture->ticks) { continue; }
        command |= gesture->held;
        if (gesture->every ? age % gesture->every == 0 : age == 0) { command |= gesture->pressed; }
    }
    return command;
}

static void note(Performance *performance, int seat, Subject event, Tick world_tick) {
    Tick *first = &performance->first[seat][event];
    if (*first == 0) { *first = world_tick - performance->checker.began; }
}

static void note_deeds(Performance *performance, int seat, Tick tick, const Deeds *deeds) {
    static const struct {
        DeedKind deed;
        Subject event;
    } EVENTS[] = {{DEED_PARRY, SUBJECT_PARRY},      {DEED_DEFLECT, SUBJECT_PARRY}, {DEED_GUARD, SUBJECT_GUARD},
                  {DEED_DODGE, SUBJECT_DODGE},      {DEED_HURT, SUBJECT_HURT},     {DEED_DOWNED, SUBJECT_DOWNED},
                  {DEED_STRIKE, SUBJECT_STRIKE},    {DEED_REVIVE, SUBJECT_REVIVE}, {DEED_SHOT_STRIKE, SUBJECT_STRIKE},
                  {DEED_FINISHER, SUBJECT_FINISHER}};
    for (const Deed *deed = deeds->items; deed < deeds->items + deeds->count; deed++) {
        for (size_t index = 0; index < COUNT_OF(EVENTS); index++) {
            if (EVENTS[index].deed == deed->kind) { note(performance, seat, EVENTS[index].event, tick); }
        }
    }
}

static void note_world(Performance *performance, const World *world) {
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (world->run.state == RUN_VICTORY) { note(performance, seat, SUBJECT_VICTORY, world->run.ended); }
        if (world->run.state == RUN_DEFEAT) { note(performance, seat, SUBJECT_DEFEAT, world->run.ended); }
        for (const EnemyState *foe = world->enemies; foe < world->enemies + world->enemy_count; foe++) {
            if (foe->life && foe->latest.kind == RECORD_STUN) {
                note(performance, seat, SUBJECT_STUNNED, foe->latest.from);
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
    Performance *performance = context;
    if (input.kind == INPUT_ADVANCE) { note_world(performance, world); }
    if (input.kind != INPUT_COMMAND) { return; }
    Tick tick = world->seats[input.seat].cursor;
    note_deeds(performance, input.seat, tick, deeds);
    for (int index = 0; index < performance->scenario.claim_count; index++) {
        const Claim *claim = &performance->scenario.claims[index];
        if (claim->seat == input.seat && claim->tick == tick - performance->checker.began) {
            performance->measured[index] = measure(world, claim);
        }
    }
}

/* Says what happened instead, and when, for a claim that does not hold. */
static bool holds(const Performance *performance, int index, Error *instead, Tick *when) {
    const Claim *claim = &performance->scenario.claims[index];
    *when = claim->tick;
    if (claim->subject >= SUBJECT_HEALTH) {
        double value = performance->measured[index], over = value - claim->value;
        bool met = claim->comparison == COMPARE_IS      ? fabs(over) < TOLERANCE
                   : claim->comparison == COMPARE_ABOVE ? over > 0
                                                        : over < 0;
        if (isnan(value)) { return error_set(instead, "the player was not in the room then"); }
        return met || error_set(instead, "%s was %.5g", SUBJECT_NAMES[claim->subject], value);
    }
    Tick first = performance->first[claim->seat][claim->subject];
    if ((first > 0 && first <= claim->tick) != claim->never) { return true; }
    if (first == 0) { return error_set(instead, "it had not come by tick %" PRId64, performance->checker.tick); }
    *when = MIN(first, claim->tick);
    return error_set(instead, "it came at tick %" PRId64, first);
}

static void judge(Performance *performance, const char *path) {
    for (int index = 0; index < performance->scenario.claim_count; index++) {
        const Claim *claim = &performance->scenario.claims[index];
        Error instead;
        Tick when;
        if (holds(performance, index, &instead, &when)) { continue; }
        error_set(&instead, "%s:%d: expected%s, but %s", path, claim->line, claim->text, instead.text);
        evidence_fail(&performance->checker.evidence, when, instead.text);
    }
}

static void perform(Performance *performance, const Catalog *catalog, Name level) {
    const Scenario *scenario = &performance->scenario;
    RunChecker *checker = &performance->checker;
    checker->observe = observe;
    checker->context = performance;
    Tick last = 0;
    for (int index = 0; index < scenario->claim_count; index++) {
        last = MAX(last, scenario->claims[index].tick);
        performance->measured[index] = NAN;
    }
    Local *local = local_create(&(LocalConfig){catalog, level, scenario->difficulty, scenario->players, scenario->seed,
                                               run_checker_sink(checker)});
    for (int seat = 0; seat < scenario->players; seat++) {
        performance->actors[seat] = (Actor){performance, seat};
        LocalPlayer player = {.bot = {.skill = scenario->skills[seat], .seed = trial_seed(scenario->seed, seat)},
                              .faults = scenario->faults};
        char name[PLAYER_NAME_SIZE];
        snprintf(name, sizeof name, "Player %c", '1' + seat);
        player.name = name;
        if (!scenario->is_bot[seat]) { player.controls = (Controls){act, &performance->actors[seat]}; }
        const Client *client = local_add_player(local, &player);
        /* One at a time, so that each gets the seat of their number. */
        while (!client_status(client)->code.text[0] && local_now(local) < START_PATIENCE) {
            local_advance(local, micros_of(1));
        }
    }
    Micros end = local_now(local) + START_PATIENCE + micros_of(last + OVERTIME_TICKS);
    while (checker->tick < last + OVERTIME_TICKS && local_now(local) < end) {
        local_advance(local, MICROS_PER_SECOND / 10);
    }
    if (!checker->has_begun) { evidence_fail(&checker->evidence, 0, "the run never started"); }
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
static void name_replay(Evidence *evidence, const char *path, const Report *report) {
    size_t index, number = 1;
    const json_t *earlier;
    json_array_foreach(report->cases, index, earlier) {
        number += strcmp(file_name_of(report_text(earlier, "name")), file_name_of(path)) == 0;
    }
    snprintf(evidence->name, sizeof evidence->name, "%.140s%s", file_name_of(path),
             number > 1 ? path_format("-%zu", number).text : "");
}

void script_run(const char *path, const Trial *trial, ContentFolders folders, Report *report) {
    Performance *performance = allocate(1, sizeof *performance);
    Evidence *evidence = &performance->checker.evidence;
    Catalog catalog = {0};
    Error error;
    const Content *content = read_scenario(path, &performance->scenario, &error)
                                 ? load_level(&catalog, folders, path, performance->scenario.level, &error)
                                 : NULL;
    if (content) {
        perform(performance, &catalog, content->level.id);
        judge(performance, path);
        name_replay(evidence, path, report);
        error_set(&evidence->command, "riposte-bot script %s%s%s", shell_word(path).text,
                  trial->content ? " --content " : "", trial->content ? shell_word(trial->content).text : "");
        report_file_run(report, trial, evidence, RUN_WAITING);
        error_set(&error, "expectations met: %d", performance->scenario.claim_count);
    }
    bool failed = evidence->failure.text[0];
    report_add_case(report, path, content && !failed, failed ? evidence->failure.text : error.text);
    catalog_free(&catalog);
    free(evidence->replay.data);
    free(performance);
}
