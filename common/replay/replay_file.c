#include "replay/replay_file.h"

#include "protocol/gauntlet_messages.h"
#include "replay/player_report.h"

#include <stdlib.h>
#include <string.h>

ReplayReader replay_reader(const Replay *replay, const ReplayKey *key) {
    return (ReplayReader){
        replay, key ? key->offset : replay->start, {.version = replay->version, .header = replay->header}};
}

static Framing read_entry(ReplayReader *reader, ReplayEntry *entry) {
    EntryBytes bytes;
    Framing framing = framing_find(reader->replay->version, reader->replay->bytes, reader->offset, &bytes);
    if (framing != FRAMING_SOUND) { return framing; }
    Wire wire;
    wire_begin_reading(&wire, bytes.data, bytes.size);
    memset(entry, 0, sizeof *entry);
    if (!wire_entry(&wire, entry, &reader->context)) { return FRAMING_DAMAGED; }
    reader->offset = bytes.next;
    return FRAMING_SOUND;
}

bool replay_read(ReplayReader *reader, ReplayEntry *entry) {
    return reader->offset < reader->replay->end && read_entry(reader, entry) == FRAMING_SOUND;
}

const char *replay_flaw(const Replay *replay) {
    if (replay->is_whole) { return NULL; }
    return replay->is_damaged ? "damaged" : "cut short";
}

Name replay_level(const Replay *replay) {
    return replay->gauntlet.stage == GAUNTLET_NONE ? replay->content->level.id : (Name){GAUNTLET_LEVEL};
}

Tick replay_ticks(const Replay *replay) {
    Tick ticks = 0;
    for (const Replay *part = replay; part; part = part->next) { ticks += part->last_tick - part->keys[0].tick; }
    return ticks;
}

/* Where a file is among its entries, which decides what may come next. */
typedef enum {
    SECTION_WRONG,
    SECTION_START,
    SECTION_IN_CONTENT,
    SECTION_AFTER_KEY,
    SECTION_IN_KEY_RECORDS,
    SECTION_AFTER_KEY_ROSTER,
    SECTION_AFTER_KEY_RUN,
    SECTION_IN_OPENING,
    SECTION_IN_STEP,
    SECTION_AFTER_ROSTER,
    SECTION_AFTER_RUN,
    SECTION_AFTER_SNAPSHOT,
    SECTION_END,
    SECTION_NEXT_PART,
    SECTION_COUNT
} FileSection;

#define STEP_ENTRIES                                                                                                   \
    [ENTRY_CHANGE] = SECTION_IN_STEP, [ENTRY_INPUTS] = SECTION_IN_STEP, [ENTRY_ROSTER] = SECTION_AFTER_ROSTER,         \
    [ENTRY_RUN] = SECTION_AFTER_RUN, [ENTRY_SNAPSHOT] = SECTION_AFTER_SNAPSHOT, [ENTRY_END] = SECTION_END,             \
    [ENTRY_HEADER] = SECTION_NEXT_PART, [ENTRY_OWN_START] = SECTION_IN_STEP, [ENTRY_OWN_COMMANDS] = SECTION_IN_STEP

static const FileSection NEXT_SECTION[SECTION_COUNT][ENTRY_KIND_COUNT] = {
    [SECTION_START] = {[ENTRY_HEADER] = SECTION_IN_CONTENT},
    [SECTION_IN_CONTENT] =
        {[ENTRY_CONTENT] = SECTION_IN_CONTENT, [ENTRY_GAUNTLET] = SECTION_IN_CONTENT, [ENTRY_KEY] = SECTION_AFTER_KEY},
    [SECTION_AFTER_KEY] = {[ENTRY_RECORDS] = SECTION_IN_KEY_RECORDS},
    [SECTION_IN_KEY_RECORDS] = {[ENTRY_RECORDS] = SECTION_IN_KEY_RECORDS, [ENTRY_ROSTER] = SECTION_AFTER_KEY_ROSTER},
    [SECTION_AFTER_KEY_ROSTER] = {[ENTRY_RUN] = SECTION_AFTER_KEY_RUN},
    [SECTION_AFTER_KEY_RUN] = {STEP_ENTRIES, [ENTRY_OPENING] = SECTION_IN_OPENING},
    [SECTION_IN_OPENING] = {STEP_ENTRIES, [ENTRY_TERMS] = SECTION_IN_OPENING, [ENTRY_SEAT] = SECTION_IN_OPENING},
    [SECTION_IN_STEP] = {STEP_ENTRIES},
    [SECTION_AFTER_ROSTER] = {[ENTRY_RUN] = SECTION_AFTER_RUN, [ENTRY_SNAPSHOT] = SECTION_AFTER_SNAPSHOT},
    [SECTION_AFTER_RUN] = {[ENTRY_SNAPSHOT] = SECTION_AFTER_SNAPSHOT},
    [SECTION_AFTER_SNAPSHOT] = {STEP_ENTRIES, [ENTRY_KEY] = SECTION_AFTER_KEY},
};

static void add_key(Replay *replay, Tick tick) {
    replay->keys = reallocate_for_one_more(replay->keys, replay->key_count, sizeof(ReplayKey));
    replay->keys[replay->key_count++] = (ReplayKey){tick, replay->end};
}

/* False when the entry contradicts those before it. */
static bool note_entry(Replay *replay, const ReplayEntry *entry, Bytes *bundle) {
    size_t missing = (size_t)replay->header.content_size - bundle->size;
    switch (entry->kind) {
    case ENTRY_HEADER:
        replay->header = entry->header;
        bundle->data = allocate(MIN((size_t)entry->header.content_size, replay->bytes.size), 1);
        return true;
    case ENTRY_CONTENT:
        if (!bundle->data || entry->content.size > missing) { return false; }
        memcpy(bundle->data + bundle->size, entry->content.data, entry->content.size);
        bundle->size += entry->content.size;
        return true;
    case ENTRY_KEY:
        if (missing > 0 || (replay->key_count > 0 && entry->key != replay->last_tick)) { return false; }
        add_key(replay, entry->key);
        replay->last_tick = entry->key;
        return true;
    case ENTRY_GAUNTLET:
        replay->gauntlet = entry->gauntlet;
        replay->gauntlet.stage = GAUNTLET_FIGHT;
        replay->gauntlet.reached = entry->gauntlet.place;
        return true;
    case ENTRY_SNAPSHOT: replay->last_tick = entry->snapshot.summary.tick; return true;
    case ENTRY_RUN: replay->outcome = entry->run.state; return true;
    case ENTRY_OPENING: return replay->key_count == 1 && replay->header.seat == NO_SEAT;
    case ENTRY_OWN_START:
    case ENTRY_OWN_COMMANDS:
        replay->has_own_part |= entry->kind == ENTRY_OWN_COMMANDS;
        return replay->header.seat != NO_SEAT && replay->version > 1;
    default: return true;
    }
}

/* Finds the content, the keys and the last tick, and where and how the file stops making sense. Returns whether another
 * part begins at its end. */
static bool survey(Replay *replay, Bytes *bundle) {
    ReplayReader reader = replay_reader(replay, NULL);
    replay->end = reader.offset;
    for (FileSection section = SECTION_START; section != SECTION_END; replay->end = reader.offset) {
        ReplayEntry entry;
        Framing framing = read_entry(&reader, &entry);
        section = framing == FRAMING_SOUND ? NEXT_SECTION[section][entry.kind] : SECTION_WRONG;
        if (section == SECTION_NEXT_PART && replay->gauntlet.stage != GAUNTLET_NONE) { return true; }
        if (section == SECTION_WRONG || section == SECTION_NEXT_PART || !note_entry(replay, &entry, bundle)) {
            replay->is_damaged = framing != FRAMING_CUT_SHORT;
            return false;
        }
    }
    replay->is_whole = replay->end == replay->bytes.size;
    replay->is_damaged = !replay->is_whole;
    return false;
}

/* The releases that wrote format 1 did not smooth a level's lips and cracks. */
static Content *read_content(const Replay *replay, Bytes bundle, Error *error) {
    return replay->version == 1 ? content_from_bundle_as_drawn(bundle.data, bundle.size, error)
                                : content_from_bundle(bundle.data, bundle.size, error);
}

static bool has_play(const Replay *part) { return part->key_count > 0 && part->last_tick > part->keys[0].tick; }

/* Leaves it without content if it has no play, or on failure. Returns whether another part follows. */
static bool read_part(Replay *part, Error *error) {
    Bytes bundle = {0};
    bool has_next = survey(part, &bundle);
    part->content = has_play(part) ? read_content(part, bundle, error) : NULL;
    if (part->content && !gauntlet_news_is_valid(&part->gauntlet, part->content->kits)) {
        error_set(error, "it lacks a boon that its run has");
        content_destroy(part->content);
        part->content = NULL;
    }
    free(bundle.data);
    return has_next;
}

static void free_part(Replay *part) {
    content_destroy(part->content);
    free(part->keys);
    free(part);
}

/* One that has no play is passed over. One whose level is damaged ends the file. */
static void read_later_parts(Replay *first) {
    Replay *last = first;
    Replay read = *first;
    bool has_next = true;
    for (int count = 1; has_next; count++) {
        Replay *part = allocate(1, sizeof *part);
        *part = (Replay){.bytes = first->bytes, .start = read.end, .version = first->version};
        has_next = read_part(part, &(Error){0});
        read = *part;
        if ((has_play(part) && !part->content) || (has_next && count + 1 == REPLAY_PARTS_MAX)) {
            read.is_damaged = true;
            read.is_whole = has_next = false;
        }
        if (part->content) {
            last = last->next = part;
        } else {
            free_part(part);
        }
    }
    for (Replay *part = first; part; part = part->next) {
        part->is_whole = read.is_whole;
        part->is_damaged = read.is_damaged;
    }
}

static bool read_replay(Replay *replay, Error *error) {
    ReportHead head;
    if (!player_report_read(replay->bytes, &head, error)) { return false; }
    json_decref(head.note);
    const uint8_t *data = replay->bytes.data + head.replay;
    size_t size = replay->bytes.size - head.replay;
    if (head.replay > 0 && size == 0) { return error_set(error, "the report holds no replay"); }
    if (size < REPLAY_PREAMBLE_SIZE || memcmp(data, REPLAY_MAGIC, strlen(REPLAY_MAGIC)) != 0) {
        return error_set(error, head.replay > 0 ? "the report's replay is damaged or cut short at its very start"
                                                : "not a Riposte replay");
    }
    uint32_t version = (uint32_t)data[4] << 24 | (uint32_t)data[5] << 16 | (uint32_t)data[6] << 8 | data[7];
    if (version > REPLAY_VERSION) {
        return error_set(error, "it is from a newer Riposte (format %u; this one reads %d)", version, REPLAY_VERSION);
    }
    if (version == 0) { return error_set(error, "it is damaged at its very start"); }
    replay->version = (int)version;
    replay->start = head.replay + REPLAY_PREAMBLE_SIZE;
    bool has_next = read_part(replay, error);
    for (int skipped = 1; has_next && !has_play(replay) && skipped < REPLAY_PARTS_MAX; skipped++) {
        free(replay->keys);
        *replay = (Replay){.bytes = replay->bytes, .start = replay->end, .version = replay->version};
        has_next = read_part(replay, error);
    }
    if (has_next && replay->content) { read_later_parts(replay); }
    if (!has_play(replay)) {
        return error_set(error, "it %s before its first moment of play", replay->is_damaged ? "is damaged" : "stops");
    }
    return replay->content || error_set(error, "its level is damaged: %s", error->text);
}

Replay *replay_parse(Bytes bytes, const char *name, Error *error) {
    Replay *replay = allocate(1, sizeof *replay);
    replay->bytes = bytes;
    if (read_replay(replay, error)) { return replay; }
    error_set(error, "%s: %s", name, error->text);
    replay_close(replay);
    return NULL;
}

Replay *replay_open(const char *path, Error *error) {
    Bytes bytes;
    return file_read(path, REPLAY_SIZE_MAX, &bytes, error) ? replay_parse(bytes, path, error) : NULL;
}

void replay_close(Replay *replay) {
    if (!replay) { return; }
    free(replay->bytes.data);
    for (Replay *next; replay; replay = next) {
        next = replay->next;
        free_part(replay);
    }
}
