#include "ops/records_sync.h"

#include "content/board_hash.h"
#include "ops/sanction_store.h"
#include "platform/clock.h"
#include "platform/log.h"
#include "server/server_admin.h"

#include <event2/event.h>
#include <stdlib.h>

enum { LOOK_SECONDS = 2 };

/* All in one reply, so that no player sees a board half filled. */
typedef struct {
    size_t count;
    BestTime items[];
} Times;

typedef struct {
    const RecordsSync *records_sync;
    Times *times;
    bool sound;
    Error *error;
} Gathering;

static void discard(Sanctions *sanctions) {
    if (sanctions) { sanctions_free(sanctions); }
    free(sanctions);
}

/* On the tick thread. */

static void replace_times(void *context, void *data, Server *server) {
    (void)context;
    const Times *times = data;
    server_forget_times(server);
    for (size_t index = 0; index < times->count; index++) { server_post_time(server, &times->items[index]); }
}

static void replace_sanctions(void *context, void *data, Server *server) {
    (void)data;
    RecordsSync *records_sync = context;
    Sanctions *sanctions = atomic_exchange(&records_sync->sent, NULL);
    if (sanctions) { server_set_sanctions(server, *sanctions, clock_now()); }
    free(sanctions);
}

static Job gather_visit;

static void post_visit(void *context, Identity identity, Origin origin, const char *name) {
    const RecordsSync *records_sync = context;
    Visit visit = {identity, origin, .first_seen = clock_wall_seconds()};
    visit.last_seen = visit.first_seen;
    text_copy(visit.name, sizeof visit.name, name);
    Worker *worker = records_sync->saver->worker;
    if (!worker_is_overloaded(worker)) { worker_post(worker, gather_visit, context, &visit, sizeof visit); }
}

VisitWatch records_sync_visit_watch(RecordsSync *records_sync) { return (VisitWatch){records_sync, post_visit}; }

/* On the worker. */

static void gather_visit(void *context, void *data) {
    RecordsSync *records_sync = context;
    if (records_sync->unsaved_visits.count < VISITS_KEPT) { visits_add(&records_sync->unsaved_visits, data); }
}

void records_sync_save_visits(RecordsSync *records_sync) {
    Error error;
    bool saved = visits_save(records_sync->saver->database, &records_sync->unsaved_visits, &error);
    if (!saved && !records_sync->fails_to_save) {
        log_line(LOG_WARNING, "cannot save who has joined; still trying: %s", error.text);
    }
    records_sync->fails_to_save = !saved;
}

static size_t size_of(size_t time_count) { return sizeof(Times) + time_count * sizeof(BestTime); }

static void gather_time(void *context, const StoredTime *time) {
    Gathering *gathering = context;
    Times *times = gathering->times = reallocate(gathering->times, 1, size_of(gathering->times->count + 1));
    times->items[times->count++] = time->best;
}

static void gather_board(void *context, const StoredBoard *board) {
    Gathering *gathering = context;
    const RecordsSync *records_sync = gathering->records_sync;
    if (!gathering->sound || !catalog_find_board(records_sync->catalog, board->newest.best.content)) { return; }
    gathering->sound = times_each_on_board(records_sync->saver->database, TIMES_BEST, &board->newest.best, 0,
                                           BOARD_SIZE, gather_time, gathering, gathering->error);
}

bool records_sync_send_times(RecordsSync *records_sync, Error *error) {
    const RunSaver *saver = records_sync->saver;
    Gathering gathering = {records_sync, allocate(1, size_of(0)), true, error};
    bool whole = times_each_board(saver->database, TIMES_BEST, gather_board, &gathering, error) && gathering.sound;
    if (whole) { worker_reply(saver->worker, replace_times, NULL, gathering.times, size_of(gathering.times->count)); }
    free(gathering.times);
    return whole;
}

bool records_sync_send_sanctions(RecordsSync *records_sync, Error *error) {
    Sanctions *sanctions = allocate(1, sizeof *sanctions);
    bool whole = sanction_store_load(records_sync->saver->database, sanctions, error);
    discard(whole ? atomic_exchange(&records_sync->sent, sanctions) : sanctions);
    if (whole) { worker_reply(records_sync->saver->worker, replace_sanctions, records_sync, NULL, 0); }
    return whole;
}

static bool send_all(RecordsSync *records_sync, Error *error) {
    return records_sync_send_sanctions(records_sync, error) && records_sync_send_times(records_sync, error);
}

static void note_reading(RecordsSync *records_sync, bool sound, const Error *error) {
    if (!sound && !records_sync->failing) {
        records_sync->saver->failures++;
        log_line(LOG_ERROR, "cannot read the best times and bans; still trying: %s", error->text);
    }
    records_sync->failing = !sound;
}

static void send_saved_times(void *records_sync) {
    Error error;
    if (!records_sync_send_times(records_sync, &error)) { note_reading(records_sync, false, &error); }
}

void records_sync_change_catalog(RecordsSync *records_sync, const Catalog *catalog) {
    records_sync->catalog = catalog;
    send_saved_times(records_sync);
}

static void look_for_changes(evutil_socket_t none, short what, void *context) {
    (void)none;
    (void)what;
    RecordsSync *records_sync = context;
    records_sync_save_visits(records_sync);
    int edition;
    Error error;
    bool sound = database_edition(records_sync->saver->database, &edition, &error) &&
                 ((edition == records_sync->edition && !records_sync->failing) || send_all(records_sync, &error));
    if (sound) { records_sync->edition = edition; }
    note_reading(records_sync, sound, &error);
}

bool records_sync_open(RecordsSync *records_sync, RunSaver *saver, const Catalog *catalog, Error *error) {
    *records_sync =
        (RecordsSync){.saver = saver,
                      .catalog = catalog,
                      .timer = event_new(worker_events(saver->worker), -1, EV_PERSIST, look_for_changes, records_sync)};
    saver->on_saved = send_saved_times;
    saver->on_saved_context = records_sync;
    event_add(records_sync->timer, &(struct timeval){.tv_sec = LOOK_SECONDS});
    return database_edition(saver->database, &records_sync->edition, error) && send_all(records_sync, error);
}

void records_sync_close(RecordsSync *records_sync) {
    if (!records_sync->timer) { return; }
    event_free(records_sync->timer);
    records_sync_save_visits(records_sync);
    free(records_sync->unsaved_visits.items);
    discard(records_sync->sent);
}
