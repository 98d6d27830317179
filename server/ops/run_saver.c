#include "ops/run_saver.h"

#include "core/text.h"
#include "platform/log.h"
#include "protocol/gauntlet_score.h"
#include "server/publishing.h"
#include "server/server_admin.h"

#include <stdlib.h>
#include <string.h>

enum { ARCHIVE_SIZE_MAX = 1000 * 1000 * 1000, RECORDED_SIZE_MAX = 16 << 20, PIECE_SIZE = 8 << 10 };

typedef struct {
    uint64_t draft;
    size_t offset, size;
    uint8_t bytes[PIECE_SIZE];
} Piece;

typedef struct {
    RunSaver *saver;
    bool overflowed; /* The replay grew too long, or faster than the disk took it, and stops there. */
    Piece piece;
} OpenRun;

typedef struct {
    RunRecord record;
    uint64_t draft;
    bool overflowed;
} EndedRun;

typedef struct {
    RoomCode room;
    char text[CHAT_TEXT_SIZE];
    int64_t publishable; /* The id of a private time, or 0. */
} Announcement;

bool run_saver_open(RunSaver *saver, Worker *worker, const char *records_dir, const char *data_dir, RecordMode mode,
                    Error *error) {
    saver->worker = worker;
    saver->mode = mode;
    saver->database = database_open(path_format("%s/" DATABASE_FILE, records_dir).text, error);
    return saver->database &&
           replay_archive_open(&saver->replays, path_format("%s/" REPLAY_FOLDER, records_dir).text,
                               path_format("%s/" REPLAY_FOLDER, data_dir).text, ARCHIVE_SIZE_MAX, error);
}

void run_saver_close(RunSaver *saver) { database_close(saver->database); }

/* On the worker. */

static void report_failure(RunSaver *saver, const char *what, const char *cause) {
    saver->failures++;
    log_line(LOG_ERROR, "cannot save %s: %s", what, cause);
}

static void write_piece(void *context, void *data) {
    RunSaver *saver = context;
    const Piece *piece = data;
    Error error;
    if (!replay_archive_add_to_draft(&saver->replays, piece->draft, piece->offset == 0, piece->bytes, piece->size,
                                     &error)) {
        report_failure(saver, "a replay", error.text);
    }
}

static ReplayName settle_replay(RunSaver *saver, const EndedRun *run, bool wanted) {
    ReplayName name = {0};
    Error error;
    if (wanted && run->overflowed) {
        report_failure(saver, "the end of a replay", "it is too long, or the disk is too slow");
    }
    if (!wanted) {
        replay_archive_discard_draft(&saver->replays, run->draft);
    } else if (!replay_archive_keep_draft(&saver->replays, run->draft, run->record.level.text, &name, &error)) {
        report_failure(saver, "a replay", error.text);
    }
    return name;
}

static Reply announce;

static void tell_room(RunSaver *saver, RoomCode room, const char *text, int64_t publishable) {
    Announcement announcement = {.room = room, .publishable = publishable};
    text_copy(announcement.text, sizeof announcement.text, text);
    worker_reply(saver->worker, announce, NULL, &announcement, sizeof announcement);
}

static StoredTime time_of(const RunSaver *saver, const RunRecord *record) {
    StoredTime time = {.best = {.content = record->board,
                                .difficulty = record->difficulty,
                                .party = record->party,
                                .entry = {.millis = record->millis, .reached = record->reached},
                                .day = record->day},
                       .level = record->level,
                       .is_public = record->is_public,
                       .had_password = saver->has_password};
    memcpy(time.best.entry.names, record->names, sizeof record->names);
    memcpy(time.identities, record->identities, sizeof record->identities);
    return time;
}

static void report_best(RunSaver *saver, const RunRecord *record, const StoredTime *time, int place) {
    Line shown = line_of("%s", run_time_format(record->millis).text);
    if (record->reached > 0) { shown = line_of("%s (%s)", shown.text, gauntlet_score_text(record->reached).text); }
    saver->times_saved++;
    log_line(LOG_INFO, "best time saved: %s, %s, party of %d, %s, place %d", time->level.text,
             DIFFICULTY_NAMES[record->difficulty], record->party, shown.text, place);
    if (saver->on_saved) { saver->on_saved(saver->on_saved_context); }
    tell_room(saver, record->room, line_of("Best time saved: %s is number %d on this server.", shown.text, place).text,
              time->is_public ? 0 : time->id);
}

static void save_run(void *context, void *data) {
    RunSaver *saver = context;
    const EndedRun *run = data;
    const RunRecord *record = &run->record;
    StoredTime time = time_of(saver, record);
    Error error;
    bool keeps = false;
    int place = 0;
    bool sound = !record->counts || times_would_keep(saver->database, &time, &keeps, &error);
    time.replay = settle_replay(saver, run, keeps || saver->mode == RECORD_ALL);
    if (!sound || (keeps && !times_add(saver->database, &time, &place, &error))) {
        report_failure(saver, "a best time", error.text);
        tell_room(saver, record->room, "The server could not save your time.", 0);
    } else if (place > 0) {
        report_best(saver, record, &time, place);
    }
    replay_archive_trim(&saver->replays, saver->database);
}

static void publish_time(void *context, void *data) {
    RunSaver *saver = context;
    const Announcement *offer = data;
    StoredTime time;
    Error error;
    bool sound = times_publish(saver->database, offer->publishable, &time, &error);
    if (!sound) { report_failure(saver, "a published time", error.text); }
    tell_room(saver, offer->room,
              sound && time.id ? "This run is now on the server's web page." : "The server could not publish this run.",
              0);
}

/* On the tick thread. */

static void announce(void *context, void *data, Server *server) {
    (void)context;
    const Announcement *announcement = data;
    server_tell(server, announcement->room, announcement->text);
    if (announcement->publishable) { server_offer_publishing(server, announcement->room, announcement->publishable); }
}

static void publish(void *context, RoomCode room, int64_t time) {
    RunSaver *saver = context;
    worker_post(saver->worker, publish_time, saver, &(Announcement){.room = room, .publishable = time},
                sizeof(Announcement));
}

static void *begin_run(void *context, bool *wants_replay) {
    RunSaver *saver = context;
    *wants_replay = saver->mode != RECORD_OFF;
    OpenRun *run = allocate(1, sizeof *run);
    run->saver = saver;
    run->piece.draft = saver->runs_begun++;
    return run;
}

static void hand_over_piece(OpenRun *run) {
    Piece *piece = &run->piece;
    if (piece->size == 0) { return; }
    run->overflowed |= piece->offset >= RECORDED_SIZE_MAX || worker_is_overloaded(run->saver->worker);
    if (!run->overflowed) { worker_post(run->saver->worker, write_piece, run->saver, piece, sizeof *piece); }
    piece->offset += piece->size;
    piece->size = 0;
}

static void add_to_run(void *context, const uint8_t *bytes, size_t size) {
    OpenRun *run = context;
    for (size_t done = 0, part; done < size; done += part) {
        part = MIN(size - done, PIECE_SIZE - run->piece.size);
        memcpy(run->piece.bytes + run->piece.size, bytes + done, part);
        run->piece.size += part;
        if (run->piece.size == PIECE_SIZE) { hand_over_piece(run); }
    }
}

static void end_run(void *context, const RunRecord *record) {
    OpenRun *run = context;
    RunSaver *saver = run->saver;
    ++*(record->won ? &saver->runs_won : &saver->runs_given_up);
    if (record->counts || saver->mode == RECORD_ALL) { hand_over_piece(run); }
    EndedRun ended = {*record, run->piece.draft, run->overflowed};
    worker_post(saver->worker, save_run, saver, &ended, sizeof ended);
    free(run);
}

RunSink run_saver_sink(RunSaver *saver) {
    return (RunSink){.context = saver, .begin = begin_run, .write = add_to_run, .end = end_run, .publish = publish};
}
