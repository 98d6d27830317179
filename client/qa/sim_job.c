#include "qa/sim_job.h"

#include "content/gauntlet_levels.h"
#include "platform/system.h"
#include "platform/thread.h"
#include "qa/progress.h"
#include "qa/sim_run.h"

enum { BATCH_RUNS = 256, THREADS_MAX = 64, SOAK_STREAM = 78, SOAK_RUNS_PER_GAUNTLET = 12 };

/* A Gauntlet is as long as all the rest together, so it and its arenas are played only when named, or in a soak. */
static bool is_among_all(const Catalog *catalog, const Content *content) {
    return catalog_lists(catalog, content) && !catalog_is_gauntlet(catalog, content);
}

static int level_count(const TestPlan *plan) {
    int count = 0;
    for (int index = 0; index < plan->catalog->level_count; index++) {
        count += is_among_all(plan->catalog, plan->catalog->levels[index]);
    }
    return plan->all_levels ? MAX(count, 1) : 1;
}

static Name level_among_all(const Catalog *catalog, int64_t place) {
    int index = 0;
    while (index + 1 < catalog->level_count && (!is_among_all(catalog, catalog->levels[index]) || place-- > 0)) {
        index++;
    }
    return catalog->levels[index]->level.id;
}

static int skill_count(const TestPlan *plan) { return plan->all_skills ? SKILL_COUNT - SKILL_TURTLE : 1; }

static int fighter_count(const TestPlan *plan) { return plan->kits.all_fighters ? plan_kits(plan)->fighter_count : 1; }
static int64_t row_count(const TestPlan *plan) {
    return (int64_t)level_count(plan) * skill_count(plan) * fighter_count(plan);
}

/* The plan as it applies to its run `number`: one level, skill, fighter and seed. */
static TestPlan plan_for_run(const TestPlan *whole, int64_t number) {
    TestPlan plan = *whole;
    plan.seed += (uint64_t)number;
    if (plan.all_levels) { plan.level = level_among_all(plan.catalog, number % level_count(whole)); }
    if (plan.all_skills) { plan.skill = (Skill)(SKILL_TURTLE + number / level_count(whole) % skill_count(whole)); }
    if (plan.kits.all_fighters) {
        int64_t fighter = number / level_count(whole) / skill_count(whole) % fighter_count(whole);
        plan.kits = kit_plan_with_fighter(&whole->kits, &plan_kits(whole)->fighters[fighter]);
    }
    if (plan.player_hours > 0) {
        Random random = random_stream(plan.seed, SOAK_STREAM);
        plan.players = random_chance(&random, 0.5F) ? PLAYERS_MAX : 1 + (int)random_below(&random, PLAYERS_MAX - 1);
        plan.difficulty = (Difficulty)random_below(&random, DIFFICULTY_COUNT);
        plan.skill = (Skill)(SKILL_NOVICE + random_below(&random, SKILL_COUNT - SKILL_NOVICE));
        bool has_gauntlet = plan.all_levels && catalog_find(plan.catalog, GAUNTLET_LEVEL);
        if (has_gauntlet && random_below(&random, SOAK_RUNS_PER_GAUNTLET) == 0) { plan.level = (Name){GAUNTLET_LEVEL}; }
    }
    return plan;
}

/* A turtle cannot jump, so on a stage it could only stall. */
static Micros run_unless_pointless(const TestPlan *plan, Micros limit, Report *report) {
    const Level *level = &catalog_find(plan->catalog, plan->level.text)->level;
    bool travels = level->has_exit || level->arena_count > 0;
    return plan->all_skills && plan->skill == SKILL_TURTLE && travels ? 0 : sim_run(plan, limit, report);
}

typedef struct {
    const TestPlan *plan;
    Mutex *lock; /* Over all below but `parts`. */
    int64_t first, next, end, total;
    int64_t runs_done, ticks_played, failures;
    ProgressMeter progress;
    Report parts[BATCH_RUNS];
} RunBatch;

static bool has_played_enough(const RunBatch *batch) {
    const TestPlan *plan = batch->plan;
    return system_stop_requests() ||
           (plan->player_hours > 0 && player_hours(batch->ticks_played) >= plan->player_hours);
}

static void play_batch(void *context) {
    RunBatch *batch = context;
    mutex_lock(batch->lock);
    while (batch->next < batch->end && !has_played_enough(batch)) {
        TestPlan plan = plan_for_run(batch->plan, batch->next);
        Report *part = &batch->parts[batch->next++ - batch->first];
        mutex_unlock(batch->lock);
        *part = report_create();
        run_unless_pointless(&plan, INT64_MAX, part);
        mutex_lock(batch->lock);
        batch->runs_done++;
        batch->ticks_played += part->stats.ticks_played;
        batch->failures += (int64_t)json_array_size(part->failures);
        double share = plan.player_hours > 0 ? player_hours(batch->ticks_played) / plan.player_hours
                                             : (double)batch->runs_done / (double)batch->total;
        progress_tell(&batch->progress, share, batch->runs_done, batch->ticks_played, batch->failures);
    }
    mutex_unlock(batch->lock);
}

static void play_runs(const TestPlan *plan, int threads, Report *report) {
    RunBatch batch = {.plan = plan, .lock = mutex_create(), .progress = progress_start()};
    batch.total = plan->player_hours > 0 ? INT64_MAX : plan->runs * row_count(plan);
    while (batch.next < batch.total && !has_played_enough(&batch)) {
        batch.first = batch.next;
        batch.end = batch.first + MIN(batch.total - batch.first, BATCH_RUNS);
        Thread *workers[THREADS_MAX];
        int64_t count = MIN(MIN(threads, batch.end - batch.first), THREADS_MAX) - 1;
        for (int index = 0; index < count; index++) { workers[index] = thread_start(play_batch, &batch); }
        play_batch(&batch);
        for (int index = 0; index < count; index++) { thread_join(workers[index]); }
        for (Report *part = batch.parts; part < batch.parts + (batch.next - batch.first); part++) {
            report_merge(report, part);
            report_free(part);
        }
    }
    mutex_destroy(batch.lock);
}

/* One that dies at once would otherwise be started again and again. */
static bool has_failed_controller(const TestPlan *plan, const Report *report) {
    return plan->controller && json_array_size(report->failures) > 0;
}

/* Returns how many runs it began. */
static int64_t play_for_a_time(const TestPlan *whole, Report *report) {
    ProgressMeter progress = progress_start();
    Micros length = (Micros)(whole->seconds * MICROS_PER_SECOND);
    int64_t number = 0;
    for (Micros played = 0; played < length && !system_stop_requests() && !has_failed_controller(whole, report);
         number++) {
        Report part = report_create();
        TestPlan plan = plan_for_run(whole, number);
        played += run_unless_pointless(&plan, length - played, &part);
        report_merge(report, &part);
        report_free(&part);
        progress_tell(&progress, (double)played / (double)length, report->runs, report->stats.ticks_played,
                      (int64_t)json_array_size(report->failures));
    }
    return number;
}

bool sim_job_run(const TestPlan *plan, int threads, Report *report, Error *error) {
    if (plan->seconds == 0) {
        play_runs(plan, threads, report);
        return true;
    }
    return play_for_a_time(plan, report) >= row_count(plan) || system_stop_requests() ||
           has_failed_controller(plan, report) ||
           error_set(error,
                     "--seconds ran out before every level, skill and fighter was tried; give more, or use --runs");
}
