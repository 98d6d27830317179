#include "scenes/reporter.h"

#include "platform/browser.h"
#include "platform/clock.h"
#include "platform/log.h"
#include "replay/player_report.h"
#include "replay/replay.h"

#include <stdlib.h>

static const char *const KIND_NAMES[] = {[SESSION_SOLO] = "solo", [SESSION_HOST] = "host", [SESSION_JOIN] = "join"};
static const char *const STATE_NAMES[] = {[CLIENT_CONNECTING] = "connecting",
                                          [CLIENT_LOADING] = "loading",
                                          [CLIENT_PLAYING] = "playing",
                                          [CLIENT_REJOINING] = "rejoining",
                                          [CLIENT_CLOSED] = "closed"};

void reporter_follow(Reporter *reporter, const Session *session, Micros now) {
    reporter->has_session = true;
    reporter->kind = session_setup(session)->kind;
    reporter->spectates = session_setup(session)->spectates;
    reporter->state = session_status(session)->state;
    reporter->reason = session_status(session)->reason;
    if (session_client(session)) { reporter->stats = *client_stats(session_client(session)); }
    const Frame *frame = session_frame(session);
    if (!frame || now < reporter->next_reading) { return; }
    reporter->next_reading = now + MICROS_PER_SECOND;
    reporter->readings[reporter->seconds++ % REPORTED_SECONDS] = frame->link;
}

static json_t *readings_to_json(const Reporter *reporter) {
    json_t *series = json_object();
    for (int64_t second = MAX(reporter->seconds - REPORTED_SECONDS, 0); second < reporter->seconds; second++) {
        const LinkQuality *link = &reporter->readings[second % REPORTED_SECONDS];
        const struct {
            const char *name;
            int value;
        } figures[] = {{"round_trip_ms", link->round_trip_millis},
                       {"jitter_ms", link->jitter_millis},
                       {"loss_percent", (int)lroundf(100 * link->loss)},
                       {"bytes_in", link->bytes_in},
                       {"bytes_out", link->bytes_out},
                       {"frozen", link->frozen}};
        for (size_t index = 0; index < COUNT_OF(figures); index++) {
            const char *name = figures[index].name;
            if (!json_object_get(series, name)) { json_object_set_new(series, name, json_array()); }
            json_array_append_new(json_object_get(series, name), json_integer(figures[index].value));
        }
    }
    return series;
}

/* The status has a sentence of its own, but that may name a server. */
static json_t *network_to_json(const Reporter *reporter) {
    if (!reporter->has_session) { return json_null(); }
    const ClientStats *stats = &reporter->stats;
    bool is_cut_off = reporter->state == CLIENT_CLOSED || reporter->state == CLIENT_REJOINING;
    return json_pack("{ss sb ss ss? sI sI sI sI sI sI sI so}", "session", KIND_NAMES[reporter->kind], "spectates",
                     reporter->spectates, "state", STATE_NAMES[reporter->state], "why",
                     is_cut_off ? disconnect_explain(reporter->reason, 0).text : NULL, "ticks_played",
                     (json_int_t)stats->ticks_played, "ticks_mispredicted", (json_int_t)stats->ticks_mispredicted,
                     "ticks_diverged", (json_int_t)stats->ticks_diverged, "corrections", (json_int_t)stats->corrections,
                     "reconnects", (json_int_t)stats->reconnects, "windups_shown", (json_int_t)stats->windups_shown,
                     "windups_cut", (json_int_t)stats->windups_cut, "last_seconds", readings_to_json(reporter));
}

static json_t *stored_to_json(const Store *store, const void *value) {
    json_t *root = json_object();
    store->write(root, value);
    return root;
}

static Bytes make_report(const Reporter *reporter, const Profile *profile, const char *screen) {
    ReplayName name;
    Bytes replay = recent_replays_copy_latest(&profile->recent, &name);
    /* A pad's name holds its serial number, which may be its Bluetooth address. */
    CouchSettings couch = profile->couch;
    for (int index = 0; index < COMPANIONS_MAX; index++) { couch.players[index].device[0] = '\0'; }
    json_t *note = json_pack("{ss si si ss ss ss so so so so}", "version", RIPOSTE_VERSION, "rules", RULES_VERSION,
                             "protocol", PROTOCOL_VERSION, "system", browser_in_use() ? "browser" : SDL_GetPlatform(),
                             "saved", date_format(clock_wall_seconds(), DATE_ISO).text, "screen", screen, "replay",
                             replay.data ? json_string(line_of("%s", name.text).text) : json_null(), "network",
                             network_to_json(reporter), "settings", stored_to_json(&SETTINGS_STORE, &profile->settings),
                             "couch", stored_to_json(&COUCH_SETTINGS_STORE, &couch));
    Bytes report = player_report_make(note, replay);
    json_decref(note);
    free(replay.data);
    return report;
}

Path reports_folder(void) { return path_format("%s/reports", path_of_user_folder(USER_DATA).text); }

static Path free_path(void) {
    Path stem = path_format("%s/report-%s", reports_folder().text, clock_stamp().text);
    Path path = path_format("%s" REPLAY_EXTENSION, stem.text);
    for (int number = 2; path_exists(path.text); number++) {
        path = path_format("%s-%d" REPLAY_EXTENSION, stem.text, number);
    }
    return path;
}

void reporter_save(const Reporter *reporter, const Profile *profile, const char *screen) {
    Bytes report = make_report(reporter, profile, screen);
    Path path = free_path();
    Error error;
    bool is_saved = folder_create(reports_folder().text, &error) &&
                    file_write(path.text, report.data, report.size, FILE_SHARED, &error);
    free(report.data);
    if (!is_saved) {
        error_set(&error, "The report was not saved: %s", error.text);
        notice_problem(profile->notice, &error);
        return;
    }
    Line news = line_of("Report saved as %s", path.text);
    if (browser_in_use()) {
        browser_download(path.text);
        file_remove(path.text);
        news = line_of("Report saved among your downloads as %s", path_last_part(path.text));
    }
    log_line(LOG_INFO, "%s", news.text);
    notice_news_to_note(profile->notice, news.text);
}
