/* Replays: parsed, played, sought through and verified. Each step of the input is one entry, and the first is the
 * preamble; a step that ends a connection stands for its bytes with no framing. */
#include "fuzz/fuzz.h"

#include "fuzz/script.h"
#include "local/local.h"
#include "qa/verify.h"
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
        Bytes script = {0};
        Local *local = local_create(
            &(LocalConfig){.catalog = &catalog,
                           .level = content->level.id,
                           .party = 1,
                           .runs = {.context = &script, .begin = begin_run, .write = take_entry, .end = end_run}});
        for (int guest = 0; guest < 2; guest++) {
            local_add_player(local, &(LocalPlayer){.bot = {.skill = guest ? SKILL_MASHER : SKILL_AVERAGE}});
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
