#include "ops/run_saver.h"

#include "core/text.h"
#include "platform/log.h"
#include "server/server_admin.h"

#include <stdio.h>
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
    BestTime time;
    int place; /* 0 if it could not be saved. */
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
    } else if (!replay_archive_keep_draft(&saver->replays, run->draft, run->record.content->level.id.text, &name,
                                          &error)) {
        report_failure(saver, "a replay", error.text);
    }
    return name;
}

static Reply announce;

static void save_run(void *context, void *data) {
    RunSaver *saver = context;
    const EndedRun *run = data;
    const RunRecord *record = &run->record;
    StoredTime time = {.best = {record->content->hash, record->difficulty, record->party, {.millis = record->millis}},
                       .level = record->content->level.id};
    memcpy(time.best.entry.names, record->names, sizeof record->names);
    Error error;
    int place = BOARD_SIZE + 1;
    bool sound = !record->counts || database_place_of(saver->database, &time.best, &place, &error);
    bool stands = sound && place <= BOARD_SIZE;
    time.replay = settle_replay(saver, run, stands || saver->mode == RECORD_ALL);
    if (stands) {
        sound = database_add_time(saver->database, &time, &place, &error);
        stands = place <= BOARD_SIZE; /* Another server may have saved a faster one meanwhile. */
    }
    if (!sound) {
        report_failure(saver, "a best time", error.text);
    } else if (stands) {
        saver->times_saved++;
        log_line(LOG_INFO, "best time saved: %s, %s, party of %d, %s, place %d", time.level.text,
                 DIFFICULTY_NAMES[record->difficulty], record->party, run_time_format(record->millis).text, place);
    }
    if (stands || !sound) {
        Announcement announcement = {record->room, time.best, sound ? place : 0};
        worker_reply(saver->worker, announce, NULL, &announcement, sizeof announcement);
    }
    replay_archive_trim(&saver->replays, saver->database);
}

/* On the tick thread. */

static void announce(void *context, void *data, Server *server) {
    (void)context;
    const Announcement *announcement = data;
    if (announcement->place == 0) {
        server_tell(server, announcement->room, "The server could not save your time.");
        return;
    }
    char text[CHAT_TEXT_SIZE];
    snprintf(text, sizeof text, "Best time saved: %s is number %d on this server.",
             run_time_format(announcement->time.entry.millis).text, announcement->place);
    server_post_time(server, &announcement->time);
    server_tell(server, announcement->room, text);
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
    return (RunSink){.context = saver, .begin = begin_run, .write = add_to_run, .end = end_run};
}
