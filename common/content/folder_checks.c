/* Finds what in a content folder or a pack would be passed over, for its name or its place. */
#include "content/folders.h"

#include "core/text.h"

#include <string.h>

static bool is_folder(const char *path) { return path_status(path).kind == PATH_FOLDER; }

static const char *find_in_any_case(const Names *names, const char *name) {
    for (size_t index = 0; index < names->count; index++) {
        if (text_equals_ignoring_case(names->items[index], name)) { return names->items[index]; }
    }
    return NULL;
}

static bool is_content_part(const char *name) {
    return text_equals_ignoring_case(name, "levels") || text_equals_ignoring_case(name, "assets");
}

static bool holds_content(const Names *names) {
    bool holds = false;
    for (size_t index = 0; index < names->count; index++) { holds |= is_content_part(names->items[index]); }
    return holds;
}

static bool list_openable(const char *path, Names *names, Error *error) {
    /* A folder may allow listing but not opening what it holds; going through "." needs both. */
    if (folder_list(path_format("%s/.", path).text, names, error)) { return true; }
    if (folder_list(path, names, error)) { error_set(error, "%s: no permission to open what it holds", path); }
    names_free(names);
    *names = (Names){0};
    return false;
}

static bool is_named_as_map(const char *path) {
    return path_has_extension_in_any_case(path, ".tmx") || path_has_extension_in_any_case(path, ".tmj");
}

/* For a file or folder that nothing looks for: false if it seems meant to be read. */
static bool check_unread(const char *path, Error *cause) {
    if (is_named_as_map(path)) {
        return error_set(cause, "%s: a map is read only from the content folder's levels/", path);
    }
    if (!is_folder(path)) { return true; }
    Names names;
    bool ok = list_openable(path, &names, cause);
    if (holds_content(&names)) {
        ok = error_set(cause, "%s: is a content folder inside another; give --content this one", path);
    }
    for (size_t index = 0; ok && index < names.count; index++) {
        const char *name = names.items[index];
        if (file_name_is_hidden(name) || !is_named_as_map(name)) { continue; }
        ok = error_set(cause, "%s: holds maps, which are read only from the content folder's levels/", path);
    }
    names_free(&names);
    return ok;
}

/* Maps in levels/ whose ending has capitals. */
static void check_map_ending(const char *path, SkippedFiles *skipped) {
    if (!is_named_as_map(path)) { return; }
    const char *ending = path_has_extension_in_any_case(path, ".tmx") ? ".tmx" : ".tmj";
    Path wanted = path_format("%.*s%s", (int)(strlen(path) - strlen(ending)), path, ending);
    if (!path_is_free(wanted.text)) { return; }
    Name level;
    Error cause;
    if (!name_of_file(&level, wanted.text, ending)) { level = (Name){0}; }
    error_set(&cause, "%s: rename it to end in %s, in small letters", path, ending);
    skipped_add(skipped, level, &cause);
}

typedef struct {
    const char *built_in, *overlay;
    bool is_open; /* So any pack has been checked. */
    SkippedFiles *skipped;
    Error *error;
} OverlayCheck;

/* Goes through one of the overlay's folders, such as "assets/enemies", beside the built-in one of that name. */
static bool check_folder(const OverlayCheck *check, const char *folder) {
    Names names;
    Names built_in;
    Error cause;
    bool ok = list_openable(path_format("%s/%s", check->overlay, folder).text, &names, check->error);
    folder_list(path_format("%s/%s", check->built_in, folder).text, &built_in, &cause);
    bool holds_levels = strcmp(folder, "levels") == 0;
    for (size_t index = 0; ok && index < names.count; index++) {
        const char *name = names.items[index];
        Path inner = path_format("%s/%s", folder, name);
        Path path = path_format("%s/%s", check->overlay, inner.text);
        const char *twin = find_in_any_case(&built_in, name);
        int skipped_before = check->skipped->count;
        if (file_name_is_hidden(name)) { continue; }
        if (holds_levels) { check_map_ending(path.text, check->skipped); }
        if (check->skipped->count > skipped_before) { continue; }
        if (is_folder(path_format("%s/%s", check->built_in, inner.text).text)) {
            ok = check_folder(check, inner.text);
        } else if (twin && path_is_free(path_format("%s/%s/%s", check->overlay, folder, twin).text)) {
            error_set(&cause, "%s: does not replace the built-in %s; names must match in case", path.text, twin);
            skipped_add(check->skipped, (Name){0}, &cause);
        } else if (!(holds_levels && is_named_as_map(name)) && !check_unread(path.text, &cause)) {
            skipped_add(check->skipped, (Name){0}, &cause);
        }
    }
    names_free(&names);
    names_free(&built_in);
    return ok;
}

/* Whether `name` belongs directly in the built-in assets/, as "enemies" and "player.json" do. */
static bool belongs_in_assets(const OverlayCheck *check, const char *name) {
    return path_exists(path_format("%s/assets/%s", check->built_in, name).text);
}

static bool check_top(const OverlayCheck *check, const char *name) {
    Path path = path_format("%s/%s", check->overlay, name);
    Error cause;
    const char *part = text_equals_ignoring_case(name, "levels")   ? "levels"
                       : text_equals_ignoring_case(name, "assets") ? "assets"
                                                                   : NULL;
    if (part && strcmp(name, part) == 0) { return check_folder(check, part); }
    /* Also where the system ignores case, so that a folder works wherever it is copied. */
    if (part) { return error_set(check->error, "%s: rename it to %s, in small letters", path.text, part); }
    if (belongs_in_assets(check, name)) {
        error_set(&cause, "%s: is read only from the content folder's assets/", path.text);
    } else if (check_unread(path.text, &cause)) {
        return true;
    }
    skipped_add(check->skipped, (Name){0}, &cause);
    return true;
}

static bool check_overlay(const OverlayCheck *check) {
    const char *overlay = check->overlay;
    if (path_status(overlay).kind == PATH_FILE) {
        Pack *pack = check->is_open ? NULL : pack_read(overlay, PACK_WHOLE, check->error);
        bool is_pack = check->is_open || pack;
        pack_destroy(pack);
        return is_pack;
    }
    Names names;
    bool ok = list_openable(overlay, &names, check->error);
    if (!ok && !path_exists(overlay) && is_folder(path_format("%s/.", path_parent(overlay).text).text)) {
        error_set(check->error, "%s: no such folder", overlay);
    }
    int skipped_before = check->skipped->count;
    bool is_empty = true, has_packs = false;
    for (size_t index = 0; ok && index < names.count; index++) {
        /* A new disk has lost+found. */
        if (file_name_is_hidden(names.items[index]) || strcmp(names.items[index], "lost+found") == 0) { continue; }
        has_packs |= path_has_extension_in_any_case(names.items[index], PACK_ENDING);
        is_empty = false;
        ok = check_top(check, names.items[index]);
    }
    bool has_content = has_packs || holds_content(&names);
    names_free(&names);
    if (!ok || has_content || is_empty) { return ok; }
    if (check->skipped->count > skipped_before) {
        return error_set(check->error, "%s: holds neither levels/ nor assets/. %s", overlay,
                         check->skipped->items[skipped_before].cause.text);
    }
    Error cause;
    error_set(&cause, "%s: holds neither levels/ nor assets/, so it adds nothing", overlay);
    skipped_add(check->skipped, (Name){0}, &cause);
    return true;
}

/* A pack that was zipped by hand may have a folder's mistakes. */
static void check_pack(const Pack *pack, SkippedFiles *skipped) {
    for (const PackEntry *entry = pack->entries; entry < pack->entries + pack->count; entry++) {
        const char *name = entry->name.text, *fault = NULL;
        Path top = path_format("%.*s", (int)strcspn(name, "/"), name);
        if (is_content_part(top.text) && strcmp(top.text, "levels") != 0 && strcmp(top.text, "assets") != 0) {
            fault = "only levels/ and assets/ are read, in small letters";
        } else if (is_named_as_map(name) && strcmp(path_parent(name).text, "levels") != 0) {
            fault = "a map is read only from the pack's levels/";
        } else if (is_named_as_map(name) && !path_has_extension(name, ".tmx") && !path_has_extension(name, ".tmj")) {
            fault = "a map's ending must be in small letters";
        }
        if (!fault) { continue; }
        Error cause;
        error_set(&cause, "%s/%s: %s", pack->label, name, fault);
        skipped_add(skipped, (Name){0}, &cause);
        return;
    }
}

bool content_folders_check(ContentFolders folders, SkippedFiles *skipped, Error *error) {
    for (int index = 0; folders.packs && index < folders.packs->set.count; index++) {
        check_pack(folders.packs->set.packs[index], skipped);
    }
    for (const char **overlay = folders.overlays; *overlay; overlay++) {
        if (!check_overlay(&(OverlayCheck){folders.built_in, *overlay, folders.packs != NULL, skipped, error})) {
            return false;
        }
    }
    return true;
}
