#include "ops/records_sync.h"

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
    const Catalog *catalog;
    Times *times;
} Gathering;

typedef struct {
    Origin origin;
    bool banned;
} BanChange;

/* On the tick thread. */

static void replace_times(void *context, void *data, Server *server) {
    (void)context;
    const Times *times = data;
    server_forget_times(server);
    for (size_t index = 0; index < times->count; index++) { server_post_time(server, &times->items[index]); }
}

static void change_ban(void *context, void *data, Server *server) {
    (void)context;
    const BanChange *change = data;
    if (change->banned) {
        server_ban(server, change->origin, clock_now());
    } else {
        server_unban(server, change->origin);
    }
}

/* On the worker. */

static size_t size_of(size_t time_count) { return sizeof(Times) + time_count * sizeof(BestTime); }

static void gather_time(void *context, const StoredTime *time) {
    Gathering *gathering = context;
    if (!catalog_find_hash(gathering->catalog, time->best.content)) { return; }
    Times *times = gathering->times = reallocate(gathering->times, 1, size_of(gathering->times->count + 1));
    times->items[times->count++] = time->best;
}

static bool send_times(const RecordsSync *records_sync, Error *error) {
    Gathering gathering = {records_sync->catalog, allocate(1, size_of(0))};
    bool whole = database_each_time(records_sync->saver->database, gather_time, &gathering, error);
    if (whole) {
        worker_reply(records_sync->saver->worker, replace_times, NULL, gathering.times,
                     size_of(gathering.times->count));
    }
    free(gathering.times);
    return whole;
}

static void send_ban_change(void *worker, Origin origin, bool banned) {
    worker_reply(worker, change_ban, NULL, &(BanChange){origin, banned}, sizeof(BanChange));
}

static bool send_all(const RecordsSync *records_sync, Error *error) {
    const RunSaver *saver = records_sync->saver;
    return database_each_ban_change(saver->database, send_ban_change, saver->worker, error) &&
           send_times(records_sync, error);
}

static void look_for_changes(evutil_socket_t none, short what, void *context) {
    (void)none;
    (void)what;
    RecordsSync *records_sync = context;
    int edition;
    Error error;
    bool sound = database_edition(records_sync->saver->database, &edition, &error) &&
                 (edition == records_sync->edition || send_all(records_sync, &error));
    if (sound) {
        records_sync->edition = edition;
    } else if (!records_sync->failing) {
        records_sync->saver->failures++;
        log_line(LOG_ERROR, "cannot read the best times and bans; still trying: %s", error.text);
    }
    records_sync->failing = !sound;
}

bool records_sync_open(RecordsSync *records_sync, RunSaver *saver, const Catalog *catalog, Error *error) {
    *records_sync =
        (RecordsSync){.saver = saver,
                      .catalog = catalog,
                      .timer = event_new(worker_events(saver->worker), -1, EV_PERSIST, look_for_changes, records_sync)};
    event_add(records_sync->timer, &(struct timeval){.tv_sec = LOOK_SECONDS});
    return database_edition(saver->database, &records_sync->edition, error) && send_all(records_sync, error);
}

void records_sync_close(RecordsSync *records_sync) {
    if (records_sync->timer) { event_free(records_sync->timer); }
}
