#include "content/content_files.h"

#include "core/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A pack, or a folder that stands in for the names that start with `prefix`. */
typedef struct {
    const Pack *pack;
    const char *folder, *prefix;
    int overlay;
    bool trusted; /* Its links may lead anywhere. */
} ContentLayer;

typedef struct {
    ContentLayer items[OVERLAYS_MAX + 2 * PACKS_MAX + 4];
    int count;
    Path beside, above, assets; /* Around an adopted file. */
    FileName adopted_prefix;
} ContentLayers;

static ContentLayer *add_folder(ContentLayers *layers, const char *prefix, const char *folder) {
    layers->items[layers->count] = (ContentLayer){.folder = folder, .prefix = prefix, .overlay = NO_OVERLAY};
    return &layers->items[layers->count++];
}

static void add_pack(ContentLayers *layers, const Pack *pack) { add_folder(layers, "", pack->label)->pack = pack; }

static void add_overlay(ContentLayers *layers, const ContentFolders *folders, int overlay) {
    const OpenPacks *open = folders->packs;
    for (int index = 0; open && index < open->set.count; index++) {
        if (open->overlays[index] == overlay) { add_pack(layers, open->set.packs[index]); }
    }
    if (!open || !open->is_pack[overlay]) { add_folder(layers, "", folders->overlays[overlay])->overlay = overlay; }
}

/* Whether the adopted file lies where a content folder would have it. `above` is then that content folder. */
static bool place_adopted(ContentLayers *layers, const ContentFolders *folders) {
    Path real;
    layers->beside = path_parent(folders->adopted);
    snprintf(layers->adopted_prefix.text, sizeof(FileName), "%s/", folders->adopted_as);
    if (!path_resolve(layers->beside.text, &real)) { real = layers->beside; }
    Path tail = path_format("/%s", folders->adopted_as);
    size_t length = strlen(real.text), tail_length = strlen(tail.text);
    bool is_in_place = length > tail_length && strcmp(real.text + length - tail_length, tail.text) == 0;
    layers->above = is_in_place ? path_format("%.*s", (int)(length - tail_length), real.text) : path_parent(real.text);
    layers->assets = path_format("%s/assets", layers->beside.text);
    return is_in_place;
}

/* The layers point into themselves, so they are never copied. */
static void find_layers(ContentLayers *layers, const ContentFolders *folders) {
    layers->count = 0;
    bool is_in_place = folders->adopted && place_adopted(layers, folders), is_stray = folders->adopted && !is_in_place;
    /* Any folder may be above a stray map, so it hides nothing. */
    if (is_stray) { add_folder(layers, "", layers->above.text); }
    if (folders->built_in) { add_folder(layers, "", folders->built_in)->trusted = true; }
    for (int overlay = 0; folders->overlays[overlay]; overlay++) { add_overlay(layers, folders, overlay); }
    if (is_in_place) { add_folder(layers, "", layers->above.text); }
    if (is_stray) { add_folder(layers, "assets/", layers->assets.text); }
    if (folders->adopted) { add_folder(layers, layers->adopted_prefix.text, layers->beside.text); }
    for (int index = 0; folders->visiting && index < folders->visiting->count; index++) {
        add_pack(layers, folders->visiting->packs[index]);
    }
}

static bool path_in(const ContentLayer *layer, const char *name, Path *path) {
    size_t length = strlen(layer->prefix);
    if (strncmp(name, layer->prefix, length) != 0) { return false; }
    *path = path_format("%s/%s", layer->folder, name + length);
    return true;
}

static bool look_in(const ContentLayers *layers, int index, const char *name, const ContentWatch *watch,
                    ContentFile *out) {
    const ContentLayer *layer = &layers->items[index];
    const Bytes *packed = layer->pack ? pack_find(layer->pack, name) : NULL;
    Path path;
    if ((layer->pack && !packed) || !path_in(layer, name, &path) || (!packed && path_is_free(path.text))) {
        return false;
    }
    *out = (ContentFile){.exists = true,
                         .path = path,
                         .packed = packed,
                         .layer = index + 1,
                         .overlay = layer->overlay,
                         .root_length = layer->trusted || packed ? 0 : strlen(layer->folder),
                         .watch = watch};
    snprintf(out->name.text, sizeof out->name.text, "%s", name);
    return true;
}

/* A server's rig or map may name anything, and must not reach the player's other files. */
static bool is_plain_name(const char *name) {
    FileName resolved;
    return !strstr(path_format("/%s/", name).text, "/../") && !strstr(name, "..\\") &&
           file_name_resolve("top", name, &resolved);
}

static ContentFile find_between(const ContentFolders *folders, const char *name, int lowest, int highest) {
    ContentLayers layers;
    find_layers(&layers, folders);
    ContentFile file = {.overlay = NO_OVERLAY};
    for (int layer = MIN(highest, layers.count); layer >= lowest && is_plain_name(name); layer--) {
        if (look_in(&layers, layer - 1, name, folders->watch, &file)) { return file; }
    }
    file.path = path_format("%s/%s", folders->built_in ? folders->built_in : ".", name);
    return file;
}

ContentFile content_find(ContentFolders folders, const char *name) {
    return find_between(&folders, name, 1, INT32_MAX);
}

ContentFile content_file_at(const char *path) {
    return (ContentFile){.exists = true, .path = path_format("%s", path), .overlay = NO_OVERLAY};
}

ContentFile content_find_beside(ContentFolders folders, const ContentFile *neighbour, const char *name) {
    return find_between(&folders, name, MAX(neighbour->layer, 1), neighbour->layer);
}

bool content_next(ContentFolders folders, const char *name, ContentFile *file) {
    ContentLayers layers;
    find_layers(&layers, &folders);
    for (int index = file->layer; index < layers.count; index++) {
        if (look_in(&layers, index, name, folders.watch, file)) { return true; }
    }
    return false;
}

void names_add(Names *names, const char *name) {
    size_t at = names->count;
    while (at > 0 && strcmp(names->items[at - 1], name) > 0) { at--; }
    if (at > 0 && strcmp(names->items[at - 1], name) == 0) { return; }
    names->items = reallocate(names->items, names->count + 1, sizeof(char *));
    memmove(names->items + at + 1, names->items + at, (names->count++ - at) * sizeof(char *));
    names->items[at] = (char *)bytes_copy(name, strlen(name)).data;
}

bool content_name_is_in(const char *name, const char *folder, const char *extension) {
    size_t length = strlen(folder);
    if (strncmp(name, folder, length) != 0 || name[length] != '/') { return false; }
    const char *last = name + length + 1;
    return last[0] != '.' && !strchr(last, '/') && path_has_extension(last, extension);
}

void names_add_if_in(Names *names, const char *name, const char *folder, const char *extension) {
    if (!content_name_is_in(name, folder, extension)) { return; }
    const char *last = name + strlen(folder) + 1;
    names_add(names, path_format("%.*s", (int)(strlen(last) - strlen(extension)), last).text);
}

static void list_layer(const ContentLayer *layer, const char *folder, const char *extension, Names *names) {
    Path path;
    for (int index = 0; layer->pack && index < layer->pack->count; index++) {
        names_add_if_in(names, layer->pack->entries[index].name.text, folder, extension);
    }
    if (layer->pack || !path_in(layer, path_format("%s/", folder).text, &path)) { return; }
    Names listed;
    folder_list(path.text, &listed, &(Error){0}); /* content_folders_check reports a folder that cannot be listed. */
    for (size_t index = 0; index < listed.count; index++) {
        names_add_if_in(names, path_format("%s/%s", folder, listed.items[index]).text, folder, extension);
    }
    names_free(&listed);
}

/* The folder above a stray map is searched only for what the map names. */
static int first_listed(const ContentLayers *layers) { return layers->items[0].folder == layers->above.text; }

static void drop_unlisted(Names *names, const Names *unlisted, const char *folder, const char *extension) {
    size_t kept = 0;
    for (size_t at = 0; at < names->count; at++) {
        Path name = path_format("%s/%s%s", folder, names->items[at], extension);
        if (text_find(name.text, (const char *const *)unlisted->items, unlisted->count) < 0) {
            names->items[kept++] = names->items[at];
        } else {
            free(names->items[at]);
        }
    }
    names->count = kept;
}

Names content_list(ContentFolders folders, const char *folder, const char *extension) {
    ContentLayers layers;
    find_layers(&layers, &folders);
    Names names = {0};
    for (int index = layers.count ? first_listed(&layers) : 0; index < layers.count; index++) {
        list_layer(&layers.items[index], folder, extension, &names);
    }
    if (folders.packs) { drop_unlisted(&names, &folders.packs->unlisted, folder, extension); }
    return names;
}

ContentFiles content_every(ContentFolders folders, const char *folder, const char *extension) {
    ContentLayers layers;
    find_layers(&layers, &folders);
    ContentFiles files = {0};
    for (int index = layers.count ? first_listed(&layers) : 0; index < layers.count; index++) {
        Names names = {0};
        list_layer(&layers.items[index], folder, extension, &names);
        files.items = reallocate(files.items, files.count + names.count + 1, sizeof(ContentFile));
        for (size_t at = 0; at <= names.count; at++) {
            if (at < names.count && strcmp(names.items[at], "custom") == 0) { continue; }
            Path name = path_format("%s/%s%s", folder, at < names.count ? names.items[at] : "custom", extension);
            files.count += look_in(&layers, index, name.text, folders.watch, &files.items[files.count]);
        }
        names_free(&names);
    }
    return files;
}

void content_note_use(const ContentFile *file) {
    if (file->watch) { file->watch->note(file->watch->context, file); }
}

bool content_read(const ContentFile *file, size_t size_max, Bytes *out, Error *error) {
    if (!file->exists) { return error_set(error, "%s: No such file or directory", file->path.text); }
    content_note_use(file);
    if (!file->packed) { return file_read(file->path.text, size_max, out, error); }
    size_t size = file->packed->size;
    if (size > size_max) {
        return error_set(error, "%s: %zu bytes is over the limit of %zu", file->path.text, size, size_max);
    }
    *out = bytes_copy(file->packed->data, size);
    return true;
}

Json json_open_content(JsonFile *json, const ContentFile *file, int newest_version, Error *error) {
    Bytes bytes = {0};
    if (!content_read(file, JSON_SIZE_MAX, &bytes, error)) {
        *json = (JsonFile){.error = error, .failed = true};
        return (Json){.file = json};
    }
    Json root = json_parse(json, file->path.text, bytes, newest_version, error);
    free(bytes.data);
    return root;
}

bool content_stays_inside(const ContentFile *file, Error *error) {
    const char *path = file->path.text;
    if (file->root_length == 0) { return true; }
    if (!path_exists(path)) {
        /* If it is only out of reach, reading says why. */
        return !path_is_link(path) || error_set(error, "%s: is a link to a file that is not there", path);
    }
    Path folder;
    Path real;
    if (path_resolve(path_format("%.*s", (int)file->root_length, path).text, &folder) && path_resolve(path, &real)) {
        size_t length = strcmp(folder.text, "/") == 0 ? 0 : strlen(folder.text);
        if (strncmp(real.text, folder.text, length) == 0 && real.text[length] == '/') { return true; }
    }
    return error_set(error, "%s: is a link that leaves the content folder; put a copy there", path);
}
