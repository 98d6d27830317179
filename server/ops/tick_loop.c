#include "ops/tick_loop.h"

#include "core/text.h"
#include "platform/clock.h"
#include "platform/log.h"
#include "platform/system.h"
#include "protocol/probe.h"
#include "server/server_admin.h"

/* A signal that comes just before a wait does not end it, so no wait is longer than this. */
static const Micros IDLE_WAIT_MAX = MICROS_PER_SECOND;
static const Micros DISCONNECT_PATIENCE = 1200 * MICROS_PER_MILLI;
static const Micros TICK_TIME_FIRST_BOUND = 125;

typedef struct {
    const TickLoop *loop;
    ServerStatus status;
    Metrics metrics;
    Micros stop_at; /* While draining. */
} Ticker;

static void publish_status(Ticker *ticker) {
    ticker->status.rooms = ticker->metrics.counts.rooms;
    ticker->status.players = ticker->metrics.counts.players;
    link_set_status(ticker->loop->link, &ticker->status);
    web_server_set_status(ticker->loop->web, &ticker->status);
}

static void publish(Ticker *ticker) {
    const RunSaver *saver = ticker->loop->saver;
    Metrics *metrics = &ticker->metrics;
    metrics->traffic = link_traffic(ticker->loop->link);
    metrics->runs_won = saver->runs_won;
    metrics->runs_given_up = saver->runs_given_up;
    metrics->times_saved = saver->times_saved;
    metrics->storage_failures = saver->failures;
    monitor_publish(ticker->loop->monitor, metrics);
    if (ticker->status.rooms != metrics->counts.rooms || ticker->status.players != metrics->counts.players) {
        publish_status(ticker);
    }
}

/* `work` leaves out the time for which the host ran something else. */
static void note_ticks(Metrics *metrics, int64_t ticks, Micros spent, Micros work) {
    for (int64_t tick = 0; tick < ticks; tick++) {
        histogram_add(&metrics->tick_times, spent / ticks);
        metrics->ticks_overrun += work / ticks > micros_of(1);
        metrics->longest_tick_work = MAX(metrics->longest_tick_work, work / ticks);
    }
}

/* Returns when the next tick is due. */
static Micros step(Ticker *ticker) {
    const TickLoop *loop = ticker->loop;
    Metrics *metrics = &ticker->metrics;
    Micros began = clock_now(), worked = clock_thread_time();
    worker_run_replies(loop->saver->worker, loop->server);
    worker_run_replies(loop->http_worker, loop->server);
    reloader_update(loop->admin->reloader, loop->server);
    Micros next_tick = server_update(loop->server, began);
    boards_site_follow(loop->boards, loop->server, began);
    int64_t ticks_before = metrics->counts.ticks;
    metrics->counts = server_counts(loop->server);
    int64_t ticks = metrics->counts.connections > 0 ? metrics->counts.ticks - ticks_before : 0;
    note_ticks(metrics, ticks, clock_now() - began, clock_thread_time() - worked);
    publish(ticker);
    monitor_promise(loop->monitor, next_tick);
    return next_tick;
}

static void drain_until(Ticker *ticker, Micros when, Micros now) {
    ticker->stop_at = MIN(ticker->stop_at, when);
    if (ticker->metrics.draining || when <= now) { return; }
    ticker->metrics.draining = true;
    log_line(LOG_INFO, "draining; players connected: %d", ticker->metrics.counts.players);
    if (ticker->loop->agones) { agones_start_draining(ticker->loop->agones); }
    server_drain(ticker->loop->server, now);
    server_tell(ticker->loop->server, (RoomCode){0},
                line_of("The server will shut down after this fight, in %d s at the latest.",
                        (int)((when - now + MICROS_PER_SECOND / 2) / MICROS_PER_SECOND))
                    .text);
}

static bool should_stop(Ticker *ticker) {
    const TickLoop *loop = ticker->loop;
    Micros now = clock_now();
    if (system_stop_requests()) { drain_until(ticker, now + loop->drain_seconds * MICROS_PER_SECOND, now); }
    if (loop->admin->drain_until) { drain_until(ticker, loop->admin->drain_until, now); }
    return system_stop_requests() > 1 || now >= ticker->stop_at ||
           (ticker->metrics.draining && ticker->metrics.counts.connections == 0);
}

static void rest(const TickLoop *loop, Micros next_tick) {
    /* Even an empty server waits out its tick, so that junk cannot wake it more often than players do. */
    clock_sleep_until(next_tick);
    bool has_replies = worker_has_replies(loop->saver->worker) || worker_has_replies(loop->http_worker);
    if (system_stop_requests() || has_replies || !link_is_idle(loop->link)) { return; }
    monitor_promise(loop->monitor, clock_now() + IDLE_WAIT_MAX);
    link_wait(loop->link, IDLE_WAIT_MAX);
}

void tick_loop_run(const TickLoop *loop) {
    Ticker ticker = {.loop = loop,
                     .status = {.protocol = PROTOCOL_VERSION, .version = RIPOSTE_VERSION},
                     .metrics = {.rooms_max = loop->rooms_max,
                                 .tick_times.first_bound = TICK_TIME_FIRST_BOUND,
                                 .counts = server_counts(loop->server)},
                     .stop_at = INT64_MAX};
    text_copy(ticker.status.name, sizeof ticker.status.name, loop->name);
    publish_status(&ticker);
    publish(&ticker);
    for (Micros next_tick = step(&ticker); !should_stop(&ticker); next_tick = step(&ticker)) { rest(loop, next_tick); }

    log_line(LOG_INFO, "stopping; players connected: %d", ticker.metrics.counts.players);
    server_close(loop->server, clock_now());
    for (Micros deadline = clock_now() + DISCONNECT_PATIENCE; !link_is_idle(loop->link) && clock_now() < deadline;) {
        clock_sleep_until(step(&ticker));
    }
}
