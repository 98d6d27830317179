/* Replays: parsed, played, sought through and verified; and reports, printed and run on changed content.
 * Each step of the input is one entry, and the first is the
 * preamble; a step that ends a connection stands for its bytes with no framing. */
#include "fuzz/fuzz.h"

#include "content/content_files.h"
#include "fuzz/script.h"
#include "local/local.h"
#include "qa/event_lines.h"
#include "qa/rerun_job.h"
#include "qa/verify.h"
#include "replay/player_report.h"
#include "sync/playback.h"

#include <stdlib.h>
#include <string.h>

static void *begin_run(void *context, bool *wants_replay) {
    *wants_replay = true;
    return context;
}

/* The writer gives the preamble, then one entry at a time. */
static void take_entry(void *context, const uint8_t *bytes, size_t size) {
    Bytes *script = context;
    script_append(script, script->size == 0 ? (Step){.channel = CHANNEL_COUNT, .data = bytes, .size = size}
                                            : (Step){.data = bytes + FRAMING_HEAD_SIZE,
                                                     .size = size - FRAMING_HEAD_SIZE - FRAMING_CHECKSUM_SIZE});
}

static void end_run(void *context, const RunRecord *record) {
    (void)record;
    script_sow(context);
}

static void *begin_own_run(void *context, Name level) {
    (void)level;
    return context;
}

static void end_own_run(void *context) { script_sow(context); }

static void sow_format_1(void) {
    Bytes file, script = {0};
    if (!file_read(PROJECT_DIR "/tests/client/qa/samples/format-1.riposte", REPLAY_SIZE_MAX, &file, &(Error){0})) {
        abort();
    }
    script_append(&script, (Step){.channel = CHANNEL_COUNT, .data = file.data, .size = REPLAY_PREAMBLE_SIZE});
    EntryBytes entry = {.next = REPLAY_PREAMBLE_SIZE};
    while (framing_find(1, file, entry.next, &entry) == FRAMING_SOUND) {
        script_append(&script, (Step){.data = entry.data, .size = entry.size});
    }
    script_sow(&script);
    free(file.data);
}

static void sow_replay(void) {
    static const int LENGTHS[] = {20, 60, 200};
    Content *content = fuzz_small_level();
    Catalog catalog = {&content, 1, 0};
    for (size_t index = 0; index < COUNT_OF(LENGTHS); index++) {
        Bytes script = {0}, own = {0};
        Local *local = local_create(
            &(LocalConfig){.catalog = &catalog,
                           .level = content->level.id,
                           .party = 1,
                           .runs = {.context = &script, .begin = begin_run, .write = take_entry, .end = end_run}});
        for (int guest = 0; guest < 2; guest++) {
            ReplaySink replays = {&own, guest ? NULL : begin_own_run, take_entry, end_own_run};
            local_add_player(
                local, &(LocalPlayer){.bot = {.skill = guest ? SKILL_MASHER : SKILL_AVERAGE}, .replays = replays});
            local_advance(local, micros_of(LENGTHS[index]) / 2);
        }
        local_destroy(local);
    }
    content_destroy(content);
    sow_format_1();
}

/* The checksums are made sound, or no changed entry would ever be read. */
static Bytes file_of(Script script) {
    Bytes file = {allocate(3 * script.size + 1, 1), 0};
    for (Step step; script_next(&script, &step);) {
        uint8_t *at = file.data + file.size;
        bool is_framed = step.channel != CHANNEL_COUNT && file.size >= REPLAY_PREAMBLE_SIZE;
        if (is_framed && file.data[REPLAY_PREAMBLE_SIZE - 1] != 1) {
            memcpy(at + FRAMING_HEAD_SIZE, step.data, step.size);
            file.size += framing_seal(at, step.size);
            continue;
        }
        if (is_framed) {
            file.data[file.size++] = (uint8_t)step.size;
            file.data[file.size++] = (uint8_t)(step.size >> 8);
        }
        memcpy(file.data + file.size, step.data, step.size);
        file.size += step.size;
    }
    file.data = reallocate(file.data, file.size + 1, 1);
    return file;
}

static void run_replay(const uint8_t *data, size_t size) {
    Error error;
    Replay *replay = replay_parse(file_of((Script){data, size}), "input", &error);
    require_of_seed(replay, &error);
    if (!replay) { return; }
    Playback *playback = playback_create(replay);
    playback_advance(playback, MICROS_PER_SECOND);
    playback_follow_next(playback, 1);
    playback_seek(playback, MIN(playback_length(playback), 4 * MICROS_PER_SECOND));
    playback_destroy(playback);
    replay_verify(replay, &error);
    replay_close(replay);
}

const FuzzTarget REPLAY_TARGET = {"replay", sow_replay, run_replay, mutate_script, 16000, MILLION};

#define CHANGED "changed"

static void sow_report(void) {
    sow_replay();
    seed_add_text("{\"riposte_report\":1,\"network\":{\"round_trip_ms\":[80,1.5]},\"screen\":\"\\u00e9\"}\n");
}

/* The shipped player moves otherwise than the small level's, and a fighter moves its default along. */
static void write_changed_content(void) {
    static const char *const NAMES[] = {"assets/player.json", "assets/fighters/dancer.json"};
    for (size_t index = 0; index < COUNT_OF(NAMES); index++) {
        Bytes file;
        Error error;
        ContentFile shipped = content_find(fuzz_folders(NULL), NAMES[index]);
        require(content_read(&shipped, BUNDLE_SIZE_MAX, &file, &error), error.text);
        scratch_write(path_format(CHANGED "/%s", NAMES[index]).text, file.data, file.size);
        free(file.data);
    }
}

/* An input that begins as JSON is the file itself. Any other is a replay's steps, and is given a note. */
static Bytes report_of(const uint8_t *data, size_t size) {
    if (size > 0 && data[0] == '{') { return (Bytes){memcpy(allocate(size + 1, 1), data, size), size}; }
    Bytes replay = file_of((Script){data, size});
    json_t *note = json_object();
    Bytes report = player_report_make(note, replay);
    json_decref(note);
    free(replay.data);
    return report;
}

static void run_report(const uint8_t *data, size_t size) {
    static FILE *nowhere;
    if (!nowhere) {
        nowhere = fopen("/dev/null", "w");
        write_changed_content();
    }
    Error error;
    require_of_seed(event_lines_print(report_of(data, size), "input", nowhere, &error), &error);
    Replay *replay = replay_parse(report_of(data, size), "input", &error);
    if (!replay) { return; }
    Report report = report_create();
    rerun_job_run(replay, "input", &(RerunPlan){.folders = fuzz_folders(CHANGED)}, &report);
    const json_t *test = json_array_get(report.cases, 0);
    error_set(&error, "%s", report_text(test, "finding"));
    require_of_seed(case_outcome(test) != CASE_ERROR || replay->header.seat != NO_SEAT, &error);
    report_free(&report);
    replay_close(replay);
}

static size_t mutate_report(uint8_t *data, size_t size, size_t size_max, unsigned seed) {
    return (size > 0 && data[0] == '{' ? mutate_text : mutate_script)(data, size, size_max, seed);
}

const FuzzTarget REPORT_TARGET = {"report", sow_report, run_report, mutate_report, 16000, MILLION};
