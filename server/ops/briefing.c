#include "ops/briefing.h"

#include "core/clock.h"
#include "core/log.h"
#include "server/steering.h"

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
    uint32_t host;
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
        server_ban(server, change->host, clock_now());
    } else {
        server_unban(server, change->host);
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

static bool send_times(const Briefing *briefing, Error *error) {
    Gathering gathering = {briefing->catalog, allocate(1, size_of(0))};
    bool whole = database_each_time(briefing->keeper->database, gather_time, &gathering, error);
    if (whole) {
        worker_reply(briefing->keeper->worker, replace_times, NULL, gathering.times, size_of(gathering.times->count));
    }
    free(gathering.times);
    return whole;
}

static void send_ban_change(void *worker, uint32_t host, bool banned) {
    worker_reply(worker, change_ban, NULL, &(BanChange){host, banned}, sizeof(BanChange));
}

static bool send_all(const Briefing *briefing, Error *error) {
    const Keeper *keeper = briefing->keeper;
    return database_each_ban_change(keeper->database, send_ban_change, keeper->worker, error) &&
           send_times(briefing, error);
}

static void look_for_changes(evutil_socket_t none, short what, void *context) {
    (void)none;
    (void)what;
    Briefing *briefing = context;
    int edition;
    Error error;
    bool sound = database_edition(briefing->keeper->database, &edition, &error) &&
                 (edition == briefing->edition || send_all(briefing, &error));
    if (sound) {
        briefing->edition = edition;
    } else if (!briefing->failing) {
        briefing->keeper->failures++;
        log_line(LOG_ERROR, "cannot read the best times and bans; still trying: %s", error.text);
    }
    briefing->failing = !sound;
}

bool briefing_open(Briefing *briefing, Keeper *keeper, const Catalog *catalog, Error *error) {
    *briefing =
        (Briefing){.keeper = keeper,
                   .catalog = catalog,
                   .timer = event_new(worker_events(keeper->worker), -1, EV_PERSIST, look_for_changes, briefing)};
    event_add(briefing->timer, &(struct timeval){.tv_sec = LOOK_SECONDS});
    return database_edition(keeper->database, &briefing->edition, error) && send_all(briefing, error);
}

void briefing_close(Briefing *briefing) {
    if (briefing->timer) { event_free(briefing->timer); }
}
