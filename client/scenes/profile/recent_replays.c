#include "scenes/profile/recent_replays.h"

#include "core/text.h"
#include "platform/clock.h"
#include "platform/log.h"
#include "replay/replay_file.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SERIALS = 100 };

Path recent_replays_folder(void) { return path_format("%s/replays", path_of_user_folder(USER_DATA).text); }

static int is_ours(const struct dirent *entry) {
    return strlen(entry->d_name) < sizeof(ShelvedName) && !replay_was_named_by_server(entry->d_name) &&
           fnmatch("[0-9]???????T??????Z-[0-9][0-9]-*" REPLAY_EXTENSION, entry->d_name, 0) == 0;
}

/* The level's id may come from a server, so only its letters, digits and dashes go into a file's name. */
static Path name_ending(const Content *content) {
    const char *id = content->level.id.text;
    size_t length = strspn(id, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");
    return path_format("%.*s" REPLAY_EXTENSION, (int)length, id);
}

/* Only the replay itself tells a word that the player added from its level's id. */
static bool has_new_ending(const char *path, const char *name) {
    Replay *replay = replay_open(path, &(Error){0});
    bool differs = replay && strcmp(name + sizeof "YYYYMMDDTHHMMSSZ-NN-" - 1, name_ending(replay->content).text) != 0;
    replay_close(replay);
    return differs;
}

/* Lists the newest `most`, and removes the rest if asked to. That stops at one which the player has renamed:
 * those older still were spared before. */
static int survey(ShelvedName *names, int most, bool removes_rest) {
    Path folder = recent_replays_folder();
    struct dirent **entries = NULL;
    int count = scandir(folder.text, &entries, is_ours, alphasort);
    for (int age = 0; age < count; age++) {
        struct dirent *entry = entries[count - 1 - age];
        if (age < most) {
            text_copy(names[age].text, sizeof names[age].text, entry->d_name);
        } else if (removes_rest) {
            Path path = path_format("%s/%s", folder.text, entry->d_name);
            removes_rest = !has_new_ending(path.text, entry->d_name);
            if (removes_rest) { remove(path.text); }
        }
        free(entry);
    }
    free(entries);
    return CLAMP(count, 0, most);
}

int recent_replays_list(ShelvedName names[REPLAYS_KEPT]) { return survey(names, REPLAYS_KEPT, false); }

static void *begin(void *context, const Content *content) {
    (void)context;
    Path folder = recent_replays_folder();
    Error error;
    if (!folder_create(folder.text, &error)) {
        log_line(LOG_WARNING, "this run gets no replay: %s", error.text);
        return NULL;
    }
    ShelvedName kept[REPLAYS_KEPT - 1];
    Stamp stamp = clock_stamp();
    size_t stamp_length = strlen(stamp.text);
    bool shares_second = survey(kept, COUNT_OF(kept), true) > 0 && strncmp(kept[0].text, stamp.text, stamp_length) == 0;
    long serial = shares_second ? (strtol(kept[0].text + stamp_length + 1, NULL, 10) + 1) % SERIALS : 0;
    Path path = path_format("%s/%s-%02ld-%s", folder.text, stamp.text, serial, name_ending(content).text);
    FILE *file = fopen(path.text, "wbxe");
    if (!file) { log_line(LOG_WARNING, "this run gets no replay: %s: %s", path.text, strerror(errno)); }
    return file;
}

static void add(void *file, const uint8_t *bytes, size_t size) {
    if (ferror(file)) { return; }
    if (fwrite(bytes, 1, size, file) != size || fflush(file) != 0) {
        log_line(LOG_WARNING, "this run's replay stops here: %s", strerror(errno));
    }
}

static void end(void *file) { fclose(file); }

ReplaySink recent_replays_sink(void) { return (ReplaySink){NULL, begin, add, end}; }
