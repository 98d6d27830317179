#include "ops/check.h"

#include "content/catalog.h"
#include "content/map_files.h"
#include "content/tmx.h"
#include "core/text.h"
#include "ops/check_art.h"
#include "ops/check_kinds.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FOLDER_DEPTH_MAX = 16 };

typedef struct {
    ContentFolders folders;
    CheckReport *report;
    ArtCheck *art;
} ContentCheck;

/* What other files call it: its name without the folder and the ending. */
static Path stem_of(const char *name, const char *folder) {
    Path stem = path_format("%s", name + strlen(folder));
    *strrchr(stem.text, '.') = '\0';
    if (path_has_extension(name, ".png") && path_has_extension(stem.text, ".lit")) { *strrchr(stem.text, '.') = '\0'; }
    return stem;
}

/* Takes over `content`, which is NULL after `error`. */
static void check_loaded(const ContentCheck *check, Content *content, const Error *error) {
    if (!content) { report_fault(check->report, error->text); }
    if (content) { check_level_art(check->art, content); }
    content_destroy(content);
}

static void check_rules(const ContentCheck *check, const char *name) {
    Error error;
    Content *content = content_load_rules(check->folders, name, &error);
    if (!content) { report_fault(check->report, error.text); }
    content_destroy(content);
}

static void check_map_part(const ContentCheck *check, const char *name) {
    Error error;
    Source *source = source_of_folders(check->folders);
    if (!tmx_check_part(source, name, &error)) { report_fault(check->report, error.text); }
    source_destroy(source);
}

/* Of any kind but a map or a campaign, which are checked with all the levels or by their paths. */
static void check_named(const ContentCheck *check, const char *name, ContentKind kind) {
    Error error;
    ContentFile file = content_find(check->folders, name);
    switch (kind) {
    case KIND_MAP_PART: check_map_part(check, name); break;
    case KIND_MAP_IMAGE: check_map_image(check->art, &file.name); break;
    case KIND_FIGURE: check_loaded(check, content_load_rules(check->folders, name, &error), &error); break;
    case KIND_RULES: check_rules(check, name); break;
    case KIND_RIG: check_rig(check->art, stem_of(name, "assets/rigs/").text); break;
    case KIND_SCENERY: check_scenery(check->art, stem_of(name, "assets/scenery/").text); break;
    case KIND_COMMON_ART: check_level_art(check->art, NULL); break;
    case KIND_PICTURE: check_picture(check->art, stem_of(name, "assets/art/").text); break;
    case KIND_SOUNDS: check_sounds(check->art, &file); break;
    case KIND_MUSIC: check_music(check->art, stem_of(name, "assets/music/").text); break;
    case KIND_UNKNOWN:
    case KIND_MAP:
    case KIND_EDITOR_FILE:
    case KIND_CAMPAIGN: break;
    }
}

/* Adds the path of every file under `folder`, from there. Links to folders may lead in circles, and are passed over. */
static void list_files(const char *folder, const char *inner, int depth, Names *files, CheckReport *report) {
    Names names;
    Error error;
    if (!folder_list(path_format("%s/%s", folder, inner).text, &names, &error)) { report_fault(report, error.text); }
    for (size_t at = 0; at < names.count; at++) {
        Path name = path_format("%s%s", inner, names.items[at]);
        if (file_name_is_hidden(names.items[at])) { continue; }
        if (path_status(path_format("%s/%s", folder, name.text).text).kind != PATH_FOLDER) {
            names_add(files, name.text);
        } else if (depth < FOLDER_DEPTH_MAX && !path_is_link(path_format("%s/%s", folder, name.text).text)) {
            list_files(folder, path_format("%s/", name.text).text, depth + 1, files, report);
        }
    }
    names_free(&names);
}

/* The names of the files of one overlay, and of the packs in it. */
static Names list_overlay(ContentFolders folders, int overlay, CheckReport *report) {
    Names files = {0};
    for (int index = 0; index < folders.packs->set.count; index++) {
        const Pack *pack = folders.packs->set.packs[index];
        for (int at = 0; folders.packs->overlays[index] == overlay && at < pack->count; at++) {
            names_add(&files, pack->entries[at].name.text);
        }
    }
    static const char *const PARTS[] = {"assets/", "levels/"};
    for (size_t at = 0; at < COUNT_OF(PARTS); at++) {
        if (path_status(path_format("%s/%s", folders.overlays[overlay], PARTS[at]).text).kind != PATH_FOLDER) {
            continue;
        }
        list_files(folders.overlays[overlay], PARTS[at], 0, &files, report);
    }
    return files;
}

/* The game would show such a file here, but could give it to nobody. */
static void check_link(void *report, const ContentFile *file) {
    Error error;
    if (!content_stays_inside(file, &error)) { report_fault(report, error.text); }
}

/* Maps, and what they are made of, are checked as levels. But a .json map can be too damaged to be taken for one. */
static void check_level_file(const ContentCheck *check, const char *name) {
    bool may_be_map = kind_of_name(name) == KIND_MAP_PART && path_has_extension(name, ".json") &&
                      strcmp(path_parent(name).text, "levels") == 0;
    if (may_be_map && !holds_map(content_find(check->folders, name))) { check_map_part(check, name); }
}

static bool seems_meant_for_the_game(const char *name) {
    static const char *const ENDINGS[] = {".json", ".svg", ".png", ".jpg", ".jpeg", ".webp", ".wav", ".ogg", ".mp3"};
    bool seems = false;
    for (size_t at = 0; at < COUNT_OF(ENDINGS); at++) { seems |= path_has_extension_in_any_case(name, ENDINGS[at]); }
    return seems;
}

static void check_mod(ContentFolders folders, const char *path, CheckReport *report) {
    int overlay = 0;
    while (folders.overlays[overlay] && strcmp(folders.overlays[overlay], path) != 0) { overlay++; }
    Catalog catalog;
    Error error;
    error_set(&error, "%s: is one more than the limit of %d content folders", path, OVERLAYS_MAX);
    if (overlay < OVERLAYS_MAX) { folders.overlays[overlay] = path; }
    if (overlay == OVERLAYS_MAX || !catalog_load(&catalog, folders, &error)) {
        report_fault(report, error.text);
        return;
    }
    folders = catalog.folders;
    folders.watch = &(ContentWatch){check_link, report};
    ContentCheck check = {folders, report, art_check_create(folders, report)};
    Names files = list_overlay(catalog.folders, overlay, report);
    for (size_t at = 0; at < files.count; at++) {
        if (strncmp(files.items[at], "assets/", strlen("assets/")) != 0) {
            check_level_file(&check, files.items[at]);
            continue;
        }
        ContentKind kind = kind_of_name(files.items[at]);
        if (kind == KIND_UNKNOWN && seems_meant_for_the_game(files.items[at])) {
            report_warning(report, line_of("%s/%s: nothing reads a file of this name", path, files.items[at]).text);
        }
        check_named(&check, files.items[at], kind);
    }
    for (int at = 0; at < catalog.skipped.count; at++) { report_fault(report, catalog.skipped.items[at].cause.text); }
    /* The built-in ones too, since a mod may replace what they show. */
    for (int at = 0; at < catalog.level_count; at++) { check_level_art(check.art, catalog.levels[at]); }
    names_free(&files);
    art_check_destroy(check.art);
    catalog_free(&catalog);
}

static void check_campaign(ContentFolders folders, CheckReport *report) {
    Catalog catalog;
    Error error;
    if (!catalog_load(&catalog, folders, &error)) {
        report_fault(report, error.text);
        return;
    }
    for (int at = 0; at < catalog.skipped.count; at++) { report_fault(report, catalog.skipped.items[at].cause.text); }
    catalog_free(&catalog);
}

static ContentKind kind_of_file(const char *path) {
    if (is_map_file(path)) { return KIND_MAP; }
    return kind_of_name(path_format("%s/%s", folder_of_file(path).text, path_last_part(path)).text);
}

static void check_adopted(const ContentCheck *check, const char *path, ContentKind kind) {
    Error error;
    if (kind == KIND_MAP) {
        check_loaded(check, content_load(check->folders, path, &error), &error);
    } else if (kind == KIND_EDITOR_FILE) {
        report_warning(check->report, line_of("%s: only Tiled reads it", path).text);
    } else {
        check_named(check, path_format("%s/%s", check->folders.adopted_as, path_last_part(path)).text, kind);
    }
}

static bool can_be_checked(const char *path, ContentKind kind, Error *error) {
    static const char *const ENDINGS[] = {".tmx", ".tmj", ".json", ".svg", ".png"};
    Bytes bytes;
    if (path_status(path).kind != PATH_FILE && !file_read(path, 0, &bytes, error)) { return false; }
    for (size_t at = 0; kind == KIND_UNKNOWN && at < COUNT_OF(ENDINGS); at++) {
        if (!path_has_extension_in_any_case(path, ENDINGS[at])) { continue; }
        return error_set(error, "%s: rename it to end in %s, in small letters", path, ENDINGS[at]);
    }
    return kind != KIND_UNKNOWN ||
           error_set(error, "%s: not a content folder, a pack, a file of Tiled's, JSON, SVG or PNG", path);
}

static void check_file(ContentFolders folders, const char *path, CheckReport *report) {
    Path folder = folder_of_file(path);
    ContentKind kind = kind_of_file(path);
    SkippedFiles skipped = {0};
    Error error;
    folders.adopted = path;
    folders.adopted_as = folder.text;
    /* Those of a level are its maker's to put off; a rig or a piece of music is nothing but such names. */
    report->allows_stand_ins = kind == KIND_MAP || kind == KIND_FIGURE;
    if (kind == KIND_CAMPAIGN && can_be_checked(path, kind, &error)) {
        check_campaign(folders, report);
    } else if (can_be_checked(path, kind, &error) && content_folders_open(&folders, &skipped, &error) &&
               content_folders_check(folders, &skipped, &error)) {
        ContentCheck check = {folders, report, art_check_create(folders, report)};
        check_adopted(&check, path, kind);
        art_check_destroy(check.art);
    } else {
        report_fault(report, error.text);
    }
    content_folders_close(&folders);
    free(skipped.items);
}

/* Such as a mod's levels/ or assets/rigs/. */
static void check_files_in(ContentFolders folders, const char *folder, CheckReport *report) {
    Names files = {0};
    int checked = 0;
    list_files(folder, "", 0, &files, report);
    for (size_t at = 0; at < files.count; at++) {
        Path path = path_format("%s/%s", folder, files.items[at]);
        ContentKind kind = kind_of_file(path.text);
        if (kind == KIND_UNKNOWN || kind == KIND_EDITOR_FILE) { continue; }
        check_file(folders, path.text, report);
        checked++;
    }
    if (checked == 0) { report_fault(report, line_of("%s: holds no content to check", folder).text); }
    names_free(&files);
}

static bool is_mod(const char *path) {
    if (path_status(path).kind != PATH_FOLDER) {
        return path_has_extension_in_any_case(path, PACK_ENDING) || path_has_extension_in_any_case(path, ".zip");
    }
    Names names;
    folder_list(path, &names, &(Error){0});
    bool is = false;
    for (size_t at = 0; at < names.count; at++) {
        const char *name = names.items[at];
        is |= text_equals_ignoring_case(name, "levels") || text_equals_ignoring_case(name, "assets") ||
              path_has_extension_in_any_case(name, PACK_ENDING);
    }
    names_free(&names);
    return is;
}

bool command_check(ContentFolders folders, char *const *paths, int path_count) {
    bool all_valid = true;
    for (int at = 0; at < path_count; at++) {
        CheckReport report = {0};
        if (is_mod(paths[at])) {
            check_mod(folders, paths[at], &report);
        } else if (path_status(paths[at]).kind == PATH_FOLDER) {
            check_files_in(folders, paths[at], &report);
        } else {
            check_file(folders, paths[at], &report);
        }
        if (!report.failed) { printf("%s: ok\n", line_of("%s", paths[at]).text); }
        all_valid &= !report.failed;
        names_free(&report.said);
    }
    return all_valid;
}
