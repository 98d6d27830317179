#include "ops/metrics.h"

#include "platform/system.h"

#include <event2/buffer.h>
#include <inttypes.h>

static const char *const REFUSAL_LABELS[DISCONNECT_REASON_COUNT] = {
    [DISCONNECT_BAD_MESSAGE] = "bad_message",
    [DISCONNECT_SERVER_FULL] = "server_full",
    [DISCONNECT_SERVER_STOPPING] = "stopping",
    [DISCONNECT_ROOM_FULL] = "room_full",
    [DISCONNECT_NO_SUCH_ROOM] = "no_such_room",
    [DISCONNECT_NO_SUCH_LEVEL] = "no_such_level",
    [DISCONNECT_WRONG_PASSWORD] = "wrong_password",
    [DISCONNECT_TOO_MANY] = "too_many",
    [DISCONNECT_KICKED] = "kicked",
    [DISCONNECT_BANNED] = "banned",
    [DISCONNECT_GAME_HAS_OLD_RULES] = "game_has_old_rules",
    [DISCONNECT_SERVER_HAS_OLD_RULES] = "server_has_old_rules",
};

static double seconds_in(Micros span) { return (double)span / (double)MICROS_PER_SECOND; }

static void describe(struct evbuffer *out, const char *name, const char *type, const char *help) {
    evbuffer_add_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void write_one(struct evbuffer *out, const char *name, const char *type, const char *help, int64_t value) {
    describe(out, name, type, help);
    evbuffer_add_printf(out, "%s %" PRId64 "\n", name, value);
}

static void write_labelled(struct evbuffer *out, const char *name, const char *label, const char *text, int64_t value) {
    evbuffer_add_printf(out, "%s{%s=\"%s\"} %" PRId64 "\n", name, label, text, value);
}

static void write_histogram(struct evbuffer *out, const char *name, const char *help, const Histogram *histogram) {
    describe(out, name, "histogram", help);
    int64_t count = 0;
    for (int bucket = 0; bucket < HISTOGRAM_BOUNDS; bucket++) {
        count += histogram->counts[bucket];
        evbuffer_add_printf(out, "%s_bucket{le=\"%g\"} %" PRId64 "\n", name,
                            seconds_in(histogram_bound(histogram, bucket)), count);
    }
    count += histogram->counts[HISTOGRAM_BOUNDS];
    evbuffer_add_printf(out, "%s_bucket{le=\"+Inf\"} %" PRId64 "\n%s_sum %.6f\n%s_count %" PRId64 "\n", name, count,
                        name, seconds_in(histogram->sum), name, count);
}

static void write_load(const Metrics *metrics, struct evbuffer *out) {
    const ServerCounts *counts = &metrics->counts;
    write_one(out, "riposte_players", "gauge", "Players connected.", counts->players);
    write_one(out, "riposte_connections", "gauge", "Connections, with spectators and those yet to join.",
              counts->connections);
    write_one(out, "riposte_rooms", "gauge", "Rooms with a seat taken.", counts->rooms);
    write_one(out, "riposte_rooms_max", "gauge", "The most rooms allowed.", metrics->rooms_max);
    write_one(out, "riposte_draining", "gauge", "1 while the server waits for fights to end before it stops.",
              metrics->draining);
    write_histogram(out, "riposte_tick_seconds", "One tick of all rooms, with its receiving and sending.",
                    &metrics->tick_times);
    write_one(out, "riposte_ticks_late_total", "counter", "Ticks that had not run when the next fell due.",
              counts->ticks_late);
    write_one(out, "riposte_ticks_overrun_total", "counter", "Ticks that used more processor time than a tick lasts.",
              metrics->ticks_overrun);
    describe(out, "riposte_peak_tick_cpu_seconds", "gauge", "The most processor time that one tick has used.");
    evbuffer_add_printf(out, "riposte_peak_tick_cpu_seconds %.6f\n", seconds_in(metrics->longest_tick_work));
    ProcessUsage usage = system_process_usage();
    describe(out, "process_cpu_seconds_total", "counter", "User and system time.");
    evbuffer_add_printf(out, "process_cpu_seconds_total %.6f\n", seconds_in(usage.processor_time));
    write_one(out, "riposte_peak_resident_bytes", "gauge", "The most memory held so far.", usage.peak_resident_bytes);
}

static void write_network(const Metrics *metrics, struct evbuffer *out) {
    const LinkTraffic *traffic = &metrics->traffic;
    write_histogram(out, "riposte_round_trip_seconds", "Each player's round trip, four times a second.",
                    &metrics->counts.round_trips);
    write_one(out, "riposte_play_messages_expected_total", "counter",
              "Play messages that clients sent, by their numbering.", (int64_t)traffic->play_sent_here);
    write_one(out, "riposte_play_messages_received_total", "counter", "Those that arrived; the rest are loss.",
              (int64_t)traffic->play_received);
    write_one(out, "riposte_received_bytes_total", "counter", "UDP payload received.", (int64_t)traffic->bytes_in);
    write_one(out, "riposte_sent_bytes_total", "counter", "UDP payload sent.", (int64_t)traffic->bytes_out);
    describe(out, "riposte_refusals_total", "counter", "Clients that were told they could not join.");
    for (int why = 0; why < DISCONNECT_REASON_COUNT; why++) {
        int64_t count =
            metrics->counts.refusals[why] + (why == DISCONNECT_SERVER_FULL ? (int64_t)traffic->turned_away : 0);
        if (REFUSAL_LABELS[why]) {
            write_labelled(out, "riposte_refusals_total", "reason", REFUSAL_LABELS[why], count);
        }
    }
}

void metrics_write(const Metrics *metrics, struct evbuffer *out) {
    describe(out, "riposte_build_info", "gauge", "Always 1.");
    write_labelled(out, "riposte_build_info", "version", RIPOSTE_VERSION, 1);
    write_load(metrics, out);
    write_network(metrics, out);
    describe(out, "riposte_runs_total", "counter", "Runs that ended. A run lasts through its retries.");
    write_labelled(out, "riposte_runs_total", "result", "won", metrics->runs_won);
    write_labelled(out, "riposte_runs_total", "result", "given_up", metrics->runs_given_up);
    write_one(out, "riposte_best_times_saved_total", "counter", "Times written to a board.", metrics->times_saved);
    write_one(out, "riposte_storage_failures_total", "counter", "Best times and replays that could not be saved.",
              metrics->storage_failures);
}
