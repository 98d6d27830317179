#include "scenes/profile/recent_replays.h"

#include "platform/log.h"
#include "replay/replay_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Path recent_replays_folder(void) { return path_format("%s/" REPLAY_FOLDER, path_of_user_folder(USER_DATA).text); }

int recent_replays_list(ReplayName names[REPLAYS_KEPT]) {
    ReplayList list = replay_store_list(recent_replays_folder().text, REPLAYS_OF_GAME);
    size_t count = MIN(list.count, REPLAYS_KEPT);
    for (size_t age = 0; age < count; age++) { names[age] = list.items[list.count - 1 - age].name; }
    free(list.items);
    return (int)count;
}

/* Only the replay itself tells a word that the player added from its level's id. */
static bool was_renamed(const ReplayList *list, size_t index) {
    const char *name = list->items[index].name.text;
    Replay *replay = replay_open(path_format("%s/%s", list->folder.text, name).text, &(Error){0});
    bool renamed = replay && !replay_store_name_is_unchanged(name, replay_level(replay).text);
    replay_close(replay);
    return renamed;
}

/* It looks no further back than the first renamed replay, since older ones were spared before. */
static ReplayName make_room_for(const char *folder, const char *level) {
    ReplayList list = replay_store_list(folder, REPLAYS_OF_GAME);
    size_t surplus = list.count - MIN(list.count, REPLAYS_KEPT - 1);
    Pruning pruning = {.from = surplus, .to = surplus, .size_max = -1};
    while (pruning.from > 0 && !was_renamed(&list, pruning.from - 1)) { pruning.from--; }
    replay_store_prune(&list, pruning);
    free(list.items);
    return replay_store_name(REPLAYS_OF_GAME, list.next_serial, level);
}

static void *begin(void *context, Name level) {
    RecentReplay *latest = context;
    Path folder = recent_replays_folder();
    Error error;
    if (!folder_create(folder.text, &error)) {
        log_line(LOG_WARNING, "this run gets no replay: %s", error.text);
        return NULL;
    }
    latest->name = make_room_for(folder.text, level.text);
    Path path = path_format("%s/%s", folder.text, latest->name.text);
    latest->file = fopen(path.text, "wbx");
    if (!latest->file) { log_line(LOG_WARNING, "this run gets no replay: %s: %s", path.text, strerror(errno)); }
    return latest->file ? latest : NULL;
}

static void add(void *replay, const uint8_t *bytes, size_t size) {
    FILE *file = ((RecentReplay *)replay)->file;
    if (ferror(file)) { return; }
    if (fwrite(bytes, 1, size, file) != size || fflush(file) != 0) {
        log_line(LOG_WARNING, "this run's replay stops here: %s", strerror(errno));
    }
}

static void end(void *replay) {
    RecentReplay *latest = replay;
    fclose(latest->file);
    latest->file = NULL;
}

ReplaySink recent_replays_sink(RecentReplay *latest) { return (ReplaySink){latest, begin, add, end}; }

Bytes recent_replays_copy_latest(const RecentReplay *latest, ReplayName *name) {
    ReplayName names[REPLAYS_KEPT] = {latest->name};
    if (!names[0].text[0] && recent_replays_list(names) == 0) { return (Bytes){0}; }
    *name = names[0];
    Bytes copy;
    Error error;
    if (!file_read(path_format("%s/%s", recent_replays_folder().text, name->text).text, REPLAY_SIZE_MAX, &copy,
                   &error)) {
        log_line(LOG_WARNING, "the report gets no replay: %s", error.text);
        return (Bytes){0};
    }
    if (latest->file && !ferror(latest->file)) { replay_end_copy(&copy); }
    return copy;
}
