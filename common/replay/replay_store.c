#include "replay/replay_store.h"

#include "core/text.h"
#include "platform/clock.h"
#include "replay/replay.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

enum { SERIAL_DIGITS_MAX = 15, RANDOM_DIGITS = 8, OLD_COUNT_DIGITS = 2 };

typedef struct {
    ReplayOwner owner;
    int64_t serial;
    const char *level; /* And all that follows it. */
} NameParts;

static bool ends_with(const char *text, const char *ending) {
    return strlen(text) >= strlen(ending) && strcmp(text + strlen(text) - strlen(ending), ending) == 0;
}

static bool has_random_ending(const char *name) {
    const char *dash = strrchr(name, '-');
    return dash && strspn(dash + 1, DIGITS "abcdef") == RANDOM_DIGITS &&
           strcmp(dash + 1 + RANDOM_DIGITS, REPLAY_EXTENSION) == 0;
}

/* `rest` follows the date: "-LEVEL-RANDOM" from a server, or "-NN-LEVEL" from the game. */
static bool read_old_name(const char *rest, NameParts *parts) {
    if (has_random_ending(rest + 1)) {
        *parts = (NameParts){.owner = REPLAYS_OF_SERVER, .level = rest + 1};
        return true;
    }
    if (strspn(rest + 1, DIGITS) != OLD_COUNT_DIGITS || rest[1 + OLD_COUNT_DIGITS] != '-') { return false; }
    *parts = (NameParts){.owner = REPLAYS_OF_GAME, .level = rest + OLD_COUNT_DIGITS + 2};
    return true;
}

static bool read_name(const char *name, NameParts *parts) {
    const char *rest = stamp_read(name, &(int64_t){0});
    if (!rest || strlen(name) >= sizeof(ReplayName) || !ends_with(rest, REPLAY_EXTENSION)) { return false; }
    if (*rest == '-') { return read_old_name(rest, parts); }
    if (*rest != '_') { return false; }
    bool is_servers = rest[1] == 's';
    const char *serial = rest + 1 + is_servers;
    size_t digits = strspn(serial, DIGITS);
    if (digits == 0 || digits > SERIAL_DIGITS_MAX || serial[digits] != '-') { return false; }
    *parts =
        (NameParts){is_servers ? REPLAYS_OF_SERVER : REPLAYS_OF_GAME, strtoll(serial, NULL, 10), serial + digits + 1};
    return !is_servers || has_random_ending(parts->level);
}

static int by_age(const void *first, const void *second) {
    const StoredReplay *a = first, *b = second;
    return a->serial == b->serial ? strcmp(a->name.text, b->name.text) : a->serial < b->serial ? -1 : 1;
}

ReplayList replay_store_list(const char *folder, ReplayOwner owner) {
    Names names;
    folder_list(folder, &names, &(Error){0});
    ReplayList list = {
        .folder = path_format("%s", folder), .items = allocate(names.count + 1, sizeof *list.items), .next_serial = 1};
    for (size_t index = 0; index < names.count; index++) {
        NameParts parts;
        if (!read_name(names.items[index], &parts) || parts.owner != owner) { continue; }
        PathStatus status = path_status(path_format("%s/%s", folder, names.items[index]).text);
        if (status.kind != PATH_FILE) { continue; }
        StoredReplay *replay = &list.items[list.count++];
        *replay = (StoredReplay){.serial = parts.serial, .size = (int64_t)status.size};
        snprintf(replay->name.text, sizeof replay->name.text, "%s", names.items[index]);
        list.size += replay->size;
        list.next_serial = MAX(list.next_serial, parts.serial + 1);
    }
    names_free(&names);
    qsort(list.items, list.count, sizeof *list.items, by_age);
    return list;
}

/* A level's id may come from a server, so only its letters, digits and dashes go into a file's name. */
static int safe_length(const char *level) {
    return (int)strspn(level, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ" DIGITS "-_");
}

ReplayName replay_store_name(ReplayOwner owner, int64_t serial, const char *level) {
    bool is_servers = owner == REPLAYS_OF_SERVER;
    /* Servers that share a folder may choose one serial number. */
    Line random = is_servers ? line_of("-%08" PRIx32, randombytes_random()) : (Line){0};
    ReplayName name;
    snprintf(name.text, sizeof name.text, "%s_%s%" PRId64 "-%.*s%s" REPLAY_EXTENSION, clock_stamp().text,
             is_servers ? "s" : "", serial, safe_length(level), level, random.text);
    return name;
}

bool replay_store_name_is_unchanged(const char *name, const char *level) {
    NameParts parts;
    return read_name(name, &parts) &&
           strcmp(parts.level, line_of("%.*s" REPLAY_EXTENSION, safe_length(level), level).text) == 0;
}

void replay_store_prune(ReplayList *list, Pruning pruning) {
    for (size_t index = pruning.from; index < pruning.to && list->size > pruning.size_max; index++) {
        StoredReplay *replay = &list->items[index];
        if (pruning.spares && pruning.spares(pruning.context, replay->name.text)) { continue; }
        if (!file_remove(path_format("%s/%s", list->folder.text, replay->name.text).text)) { continue; }
        list->size -= replay->size;
        replay->size = 0;
    }
}
