#include "qa/sim_job.h"

#include "qa/progress.h"
#include "qa/sim_run.h"

#include <pthread.h>

enum { BATCH_RUNS = 256, THREADS_MAX = 64, SOAK_STREAM = 78 };

static int level_count(const TestPlan *plan) { return plan->all_levels ? plan->catalog->level_count : 1; }
static int skill_count(const TestPlan *plan) { return plan->all_skills ? SKILL_COUNT - SKILL_TURTLE : 1; }

/* The plan as it applies to its run `number`: one level, one skill and one seed. */
static TestPlan plan_for_run(const TestPlan *whole, int64_t number) {
    TestPlan plan = *whole;
    plan.seed += (uint64_t)number;
    if (plan.all_levels) { plan.level = plan.catalog->levels[number % level_count(whole)]->level.id; }
    if (plan.all_skills) { plan.skill = (Skill)(SKILL_TURTLE + number / level_count(whole) % skill_count(whole)); }
    if (plan.player_hours > 0) {
        Random random = random_stream(plan.seed, SOAK_STREAM);
        plan.players = random_chance(&random, 0.5F) ? PLAYERS_MAX : 1 + (int)random_below(&random, PLAYERS_MAX - 1);
        plan.difficulty = (Difficulty)random_below(&random, DIFFICULTY_COUNT);
        plan.skill = (Skill)(SKILL_NOVICE + random_below(&random, SKILL_COUNT - SKILL_NOVICE));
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
    pthread_mutex_t lock; /* Over all below but `parts`. */
    int64_t first, next, end, total;
    int64_t runs_done, ticks_played, failures;
    ProgressMeter progress;
    Report parts[BATCH_RUNS];
} RunBatch;

static bool has_played_enough(const RunBatch *batch) {
    const TestPlan *plan = batch->plan;
    return plan_is_interrupted(plan) ||
           (plan->player_hours > 0 && player_hours(batch->ticks_played) >= plan->player_hours);
}

static void *play_batch(void *context) {
    RunBatch *batch = context;
    pthread_mutex_lock(&batch->lock);
    while (batch->next < batch->end && !has_played_enough(batch)) {
        TestPlan plan = plan_for_run(batch->plan, batch->next);
        Report *part = &batch->parts[batch->next++ - batch->first];
        pthread_mutex_unlock(&batch->lock);
        *part = report_create();
        run_unless_pointless(&plan, INT64_MAX, part);
        pthread_mutex_lock(&batch->lock);
        batch->runs_done++;
        batch->ticks_played += part->stats.ticks_played;
        batch->failures += (int64_t)json_array_size(part->failures);
        double share = plan.player_hours > 0 ? player_hours(batch->ticks_played) / plan.player_hours
                                             : (double)batch->runs_done / (double)batch->total;
        progress_tell(&batch->progress, share, batch->runs_done, batch->ticks_played, batch->failures);
    }
    pthread_mutex_unlock(&batch->lock);
    return NULL;
}

static void play_runs(const TestPlan *plan, int threads, Report *report) {
    RunBatch batch = {.plan = plan, .lock = PTHREAD_MUTEX_INITIALIZER, .progress = progress_start()};
    batch.total = plan->player_hours > 0 ? INT64_MAX : plan->runs * level_count(plan) * skill_count(plan);
    while (batch.next < batch.total && !has_played_enough(&batch)) {
        batch.first = batch.next;
        batch.end = batch.first + MIN(batch.total - batch.first, BATCH_RUNS);
        pthread_t workers[THREADS_MAX];
        int started = 0;
        while (started < MIN(MIN(threads, batch.end - batch.first), THREADS_MAX) - 1 &&
               pthread_create(&workers[started], NULL, play_batch, &batch) == 0) {
            started++;
        }
        play_batch(&batch);
        while (started > 0) { pthread_join(workers[--started], NULL); }
        for (Report *part = batch.parts; part < batch.parts + (batch.next - batch.first); part++) {
            report_merge(report, part);
            report_free(part);
        }
    }
}

static void play_for_a_time(const TestPlan *whole, Report *report) {
    ProgressMeter progress = progress_start();
    Micros length = (Micros)(whole->seconds * MICROS_PER_SECOND);
    for (int64_t number = 0, played = 0; played < length && !plan_is_interrupted(whole); number++) {
        Report part = report_create();
        TestPlan plan = plan_for_run(whole, number);
        played += run_unless_pointless(&plan, length - played, &part);
        report_merge(report, &part);
        report_free(&part);
        progress_tell(&progress, (double)played / (double)length, report->runs, report->stats.ticks_played,
                      (int64_t)json_array_size(report->failures));
    }
}

void sim_job_run(const TestPlan *plan, int threads, Report *report) {
    if (plan->seconds > 0) {
        play_for_a_time(plan, report);
    } else {
        play_runs(plan, threads, report);
    }
}
