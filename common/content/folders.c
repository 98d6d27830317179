#include "content/folders.h"

#include "core/text.h"
#include "platform/log.h"

#include <stdlib.h>
#include <string.h>

void skipped_add(SkippedFiles *skipped, Name level, const Error *cause) {
    skipped->items = reallocate(skipped->items, (size_t)skipped->count + 1, sizeof(SkippedFile));
    SkippedFile *file = &skipped->items[skipped->count++];
    file->level = level;
    text_copy(file->cause.text, sizeof file->cause.text, cause->text);
}

const SkippedFile *skipped_find(const SkippedFiles *skipped, const char *level) {
    for (int index = 0; level[0] && index < skipped->count; index++) {
        if (strcmp(skipped->items[index].level.text, level) == 0) { return &skipped->items[index]; }
    }
    return NULL;
}

bool file_name_is_hidden(const char *name) { return name[0] == '.' || strcmp(name, "__MACOSX") == 0; }

static bool open_pack(OpenPacks *open, int overlay, const char *path, Error *error) {
    PackSet *set = &open->set;
    if (set->count == PACKS_MAX) { return error_set(error, "%s: is over the limit of %d packs", path, PACKS_MAX); }
    set->packs[set->count] = pack_read(path, PACK_WHOLE, error);
    if (!set->packs[set->count]) { return false; }
    open->overlays[set->count++] = overlay;
    return true;
}

static void open_packs_in(OpenPacks *open, int overlay, const char *folder, SkippedFiles *skipped) {
    Names names;
    Error cause;
    folder_list(folder, &names, &cause); /* content_folders_check reports a failure. */
    for (size_t index = 0; index < names.count; index++) {
        const char *name = names.items[index];
        Path path = path_format("%s/%s", folder, name);
        if (file_name_is_hidden(name)) { continue; }
        if (path_has_extension_in_any_case(name, ".zip")) {
            log_line(LOG_WARNING, "%s: is not read; if it is a pack, rename it to end in " PACK_ENDING, path.text);
        }
        if (path_has_extension_in_any_case(name, PACK_ENDING) && !open_pack(open, overlay, path.text, &cause)) {
            skipped_add(skipped, (Name){0}, &cause);
        }
    }
    names_free(&names);
}

bool content_folders_open(ContentFolders *folders, SkippedFiles *skipped, Error *error) {
    OpenPacks *open = folders->packs = allocate(1, sizeof *open);
    for (int overlay = 0; folders->overlays[overlay]; overlay++) {
        const char *path = folders->overlays[overlay];
        open->is_pack[overlay] = path_status(path).kind == PATH_FILE;
        if (!open->is_pack[overlay]) {
            open_packs_in(open, overlay, path, skipped);
        } else if (!open_pack(open, overlay, path, error)) {
            content_folders_close(folders);
            return false;
        }
    }
    return true;
}

void content_folders_close(ContentFolders *folders) {
    for (int index = 0; folders->packs && index < folders->packs->set.count; index++) {
        pack_destroy(folders->packs->set.packs[index]);
    }
    if (folders->packs) { names_free(&folders->packs->unlisted); }
    free(folders->packs);
    folders->packs = NULL;
}

static bool holds_art(const char *overlay, const char *folder, int depth) {
    Names names;
    folder_list(path_format("%s/%s", overlay, folder).text, &names, &(Error){0});
    bool holds = false;
    for (size_t index = 0; !holds && index < names.count; index++) {
        if (file_name_is_hidden(names.items[index])) { continue; }
        Path name = path_format("%s%s", folder, names.items[index]);
        holds = pack_part_holds(PACK_ART, name.text) || path_has_extension(name.text, ".svg") ||
                (depth > 0 && holds_art(overlay, path_format("%s/", name.text).text, depth - 1));
    }
    names_free(&names);
    return holds;
}

Error content_folders_unsent_art(ContentFolders folders) {
    enum { DEPTH = 3 };
    Line commands = {""};
    for (const char **overlay = folders.overlays; *overlay; overlay++) {
        if (!holds_art(*overlay, "assets/", DEPTH) && !holds_art(*overlay, "levels/", DEPTH)) { continue; }
        commands = line_of("%s%s\"riposte pack %s\"", commands.text, commands.text[0] ? " and " : "", *overlay);
    }
    Error advice = {""};
    if (commands.text[0]) {
        error_set(&advice,
                  "art and sound are sent only from packs, so players get stand-ins; run %s, and give "
                  "--content the pack in place of the folder",
                  commands.text);
    }
    return advice;
}
