#include "qa/sim_trial.h"

#include "qa/progress.h"
#include "qa/sim_run.h"

#include <pthread.h>

enum { BATCH_RUNS = 256, THREADS_MAX = 64, SOAK_STREAM = 78 };

static int level_count(const Trial *trial) { return trial->all_levels ? trial->catalog->level_count : 1; }
static int skill_count(const Trial *trial) { return trial->all_skills ? SKILL_COUNT - SKILL_TURTLE : 1; }

/* The trial as it applies to its run `number`: one level, one skill and one seed. */
static Trial trial_for_run(const Trial *whole, int64_t number) {
    Trial trial = *whole;
    trial.seed += (uint64_t)number;
    if (trial.all_levels) { trial.level = trial.catalog->levels[number % level_count(whole)]->level.id; }
    if (trial.all_skills) { trial.skill = (Skill)(SKILL_TURTLE + number / level_count(whole) % skill_count(whole)); }
    if (trial.player_hours > 0) {
        Random random = random_stream(trial.seed, SOAK_STREAM);
        trial.players = random_chance(&random, 0.5F) ? PLAYERS_MAX : 1 + (int)random_below(&random, PLAYERS_MAX - 1);
        trial.difficulty = (Difficulty)random_below(&random, DIFFICULTY_COUNT);
        trial.skill = (Skill)(SKILL_NOVICE + random_below(&random, SKILL_COUNT - SKILL_NOVICE));
    }
    return trial;
}

/* A turtle cannot jump, so on a stage it could only stall. */
static Micros run_unless_pointless(const Trial *trial, Micros limit, Report *report) {
    const Level *level = &catalog_find(trial->catalog, trial->level.text)->level;
    bool travels = level->has_exit || level->arena_count > 0;
    return trial->all_skills && trial->skill == SKILL_TURTLE && travels ? 0 : sim_run(trial, limit, report);
}

typedef struct {
    const Trial *trial;
    pthread_mutex_t lock; /* Over all below but `parts`. */
    int64_t first, next, end, total;
    int64_t runs_done, ticks_played, failures;
    Ticker progress;
    Report parts[BATCH_RUNS];
} Batch;

static bool has_played_enough(const Batch *batch) {
    const Trial *trial = batch->trial;
    return trial_is_interrupted(trial) ||
           (trial->player_hours > 0 && player_hours(batch->ticks_played) >= trial->player_hours);
}

static void *play_batch(void *context) {
    Batch *batch = context;
    pthread_mutex_lock(&batch->lock);
    while (batch->next < batch->end && !has_played_enough(batch)) {
        Trial trial = trial_for_run(batch->trial, batch->next);
        Report *part = &batch->parts[batch->next++ - batch->first];
        pthread_mutex_unlock(&batch->lock);
        *part = report_create();
        run_unless_pointless(&trial, INT64_MAX, part);
        pthread_mutex_lock(&batch->lock);
        batch->runs_done++;
        batch->ticks_played += part->stats.ticks_played;
        batch->failures += (int64_t)json_array_size(part->failures);
        double share = trial.player_hours > 0 ? player_hours(batch->ticks_played) / trial.player_hours
                                              : (double)batch->runs_done / (double)batch->total;
        progress_tell(&batch->progress, share, batch->runs_done, batch->ticks_played, batch->failures);
    }
    pthread_mutex_unlock(&batch->lock);
    return NULL;
}

static void play_runs(const Trial *trial, int threads, Report *report) {
    Batch batch = {.trial = trial, .lock = PTHREAD_MUTEX_INITIALIZER, .progress = progress_start()};
    batch.total = trial->player_hours > 0 ? INT64_MAX : trial->runs * level_count(trial) * skill_count(trial);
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

static void play_for_a_time(const Trial *whole, Report *report) {
    Ticker progress = progress_start();
    Micros length = (Micros)(whole->seconds * MICROS_PER_SECOND);
    for (int64_t number = 0, played = 0; played < length && !trial_is_interrupted(whole); number++) {
        Report part = report_create();
        Trial trial = trial_for_run(whole, number);
        played += run_unless_pointless(&trial, length - played, &part);
        report_merge(report, &part);
        report_free(&part);
        progress_tell(&progress, (double)played / (double)length, report->runs, report->stats.ticks_played,
                      (int64_t)json_array_size(report->failures));
    }
}

void sim_trial(const Trial *trial, int threads, Report *report) {
    if (trial->seconds > 0) {
        play_for_a_time(trial, report);
    } else {
        play_runs(trial, threads, report);
    }
}
