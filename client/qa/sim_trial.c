#include "qa/sim_trial.h"

#include "local/local.h"
#include "qa/watcher.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { BATCH_RUNS = 256, THREADS_MAX = 64 };
static const Micros LOOK_INTERVAL = 100 * MICROS_PER_MILLI;
static const Micros START_PATIENCE = 120 * MICROS_PER_SECOND;
static const Micros LAST_WORDS = 2 * MICROS_PER_SECOND; /* For every client to hear its last verdicts. */

static bool any_is_closed(Client *const *clients, int count) {
    for (int index = 0; index < count; index++) {
        if (client_status(clients[index])->state == CLIENT_CLOSED) { return true; }
    }
    return false;
}

/* Plays one run, for at most `limit` of game time, and returns how long it took. */
static Micros play_run(const Trial *trial, uint64_t seed, Micros limit, Report *report) {
    Local *local =
        local_create(&(LocalConfig){trial->catalog, trial->level, trial->difficulty, trial->players, .seed = seed});
    Client *clients[PLAYERS_MAX] = {0};
    for (int index = 0; index < trial->players; index++) {
        LocalPlayer player = {
            .name = "Bot", .bot = trial_bot(trial, seed, index), .faults = trial->faults, .audits = true};
        clients[index] = local_add_player(local, &player);
    }
    Watcher watcher = {0};
    while (watcher.runs_ended == 0 && local_now(local) < limit && !any_is_closed(clients, trial->players)) {
        local_advance(local, LOOK_INTERVAL);
        const Frame *frame = client_frame(clients[0]);
        if (frame) { watcher_look(&watcher, frame, report); }
        if (watcher.attempt == 0 && watcher.runs_ended == 0 && local_now(local) > START_PATIENCE) {
            report->stalls++;
            break;
        }
    }
    Micros took = local_now(local);
    local_advance(local, LAST_WORDS);
    for (int index = 0; index < trial->players; index++) {
        report->bots_joined += client_frame(clients[index]) != NULL;
        report->disconnects += client_status(clients[index])->state == CLIENT_CLOSED;
        report_add_stats(report, client_stats(clients[index]));
    }
    report->has_state_hash = true;
    report->state_hash = local_world(local) ? world_hash(local_world(local)) : 0;
    local_destroy(local);
    return took;
}

typedef struct {
    const Trial *trial;
    int64_t first_run;
    int count;
    atomic_int next;
    Report parts[BATCH_RUNS];
} Batch;

static void *play_batch(void *context) {
    Batch *batch = context;
    for (int index; (index = atomic_fetch_add(&batch->next, 1)) < batch->count;) {
        play_run(batch->trial, batch->trial->seed + (uint64_t)(batch->first_run + index), INT64_MAX,
                 &batch->parts[index]);
    }
    return NULL;
}

static void play_runs(const Trial *trial, int threads, Report *report) {
    for (int64_t first = 0; first < trial->runs; first += BATCH_RUNS) {
        Batch batch = {.trial = trial, .first_run = first, .count = (int)MIN(trial->runs - first, BATCH_RUNS)};
        for (int index = 0; index < batch.count; index++) { batch.parts[index] = report_create(); }
        pthread_t workers[THREADS_MAX];
        int started = 0;
        while (started < MIN(MIN(threads, batch.count), THREADS_MAX) - 1 &&
               pthread_create(&workers[started], NULL, play_batch, &batch) == 0) {
            started++;
        }
        play_batch(&batch);
        while (started > 0) { pthread_join(workers[--started], NULL); }
        for (int index = 0; index < batch.count; index++) {
            report_merge(report, &batch.parts[index]);
            report_free(&batch.parts[index]);
        }
        if (first + batch.count < trial->runs) {
            fprintf(stderr, "%lld of %lld runs\n", (long long)first + batch.count, (long long)trial->runs);
        }
    }
}

void sim_trial(const Trial *trial, int threads, Report *report) {
    if (trial->seconds == 0) { play_runs(trial, threads, report); }
    uint64_t seed = trial->seed;
    for (Micros left = (Micros)(trial->seconds * MICROS_PER_SECOND); left > 0; seed++) {
        Report part = report_create();
        left -= play_run(trial, seed, left, &part);
        report_merge(report, &part);
        report_free(&part);
    }
}
