#include "scenes/mods/pack_command.h"

#include "core/text.h"
#include "scenes/mods/packer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEPTH_MAX = 8, NAMED_MAX = 20 };

static bool is_packed(const Pack *pack, const char *name) {
    if (!is_svg_art(name)) { return pack_find(pack, name); }
    return pack_find(pack, path_format("%.*s.png", (int)(strlen(name) - strlen(".svg")), name).text);
}

/* Returns `count` plus those in `folder`, which is empty or ends in a slash. */
static int name_unused(const Pack *pack, const char *root, const char *folder, int depth, int count) {
    Names names;
    folder_list(path_format("%s/%s", root, folder).text, &names, &(Error){0});
    for (size_t index = 0; index < names.count; index++) {
        Path name = path_format("%s%s", folder, names.items[index]), path = path_format("%s/%s", root, name.text);
        if (names.items[index][0] == '.' || is_packed(pack, name.text)) { continue; }
        if (path_status(path.text).kind == PATH_FOLDER && !path_is_link(path.text) && depth < DEPTH_MAX) {
            count = name_unused(pack, root, path_format("%s/", name.text).text, depth + 1, count);
        } else if (++count <= NAMED_MAX) {
            puts(line_of("Left out, as the game does not use it: %s", name.text).text);
        }
    }
    names_free(&names);
    return count;
}

static Path default_output(const char *folder) {
    Path real;
    if (!path_resolve(folder, &real)) { real = path_format("%s", folder); }
    const char *name = path_last_part(real.text);
    return path_format("%s%s", name[0] ? name : "mod", PACK_ENDING);
}

static bool write_pack(const Pack *pack, const char *path, Error *error) {
    Bytes archive = pack_archive(pack, PACK_WHOLE);
    /* What is written must also be read, and sent. */
    PackOffer offer = {0};
    bool ok = archive.size <= PACK_SIZE_MAX && pack->count < PACK_FILES_MAX;
    if (!ok) {
        error_set(error, "%s: is over the limit of %d files and %d MiB", pack->label, PACK_FILES_MAX,
                  PACK_SIZE_MAX >> 20);
    }
    ok = ok && pack_offer_add(&offer, pack, error) && file_write(path, archive.data, archive.size, FILE_SHARED, error);
    if (ok) { puts(line_of("Wrote %s: %d files, %zu kB", path, pack->count, (archive.size + 999) / 1000).text); }
    pack_offer_free(&offer);
    free(archive.data);
    return ok;
}

bool pack_command_run(ContentFolders folders, const char *output, Error *error) {
    const char *folder = NULL;
    for (const char **overlay = folders.overlays; *overlay; overlay++) { folder = *overlay; }
    if (path_status(folder).kind != PATH_FOLDER) {
        return error_set(error, "%s: is no folder; pack takes the one that holds levels/ and assets/", folder);
    }
    Pack *pack = packer_pack_last(folders, error);
    if (!pack) { return false; }
    int unused = name_unused(pack, folder, "", 0, 0);
    if (unused > NAMED_MAX) { printf("Left out %d more.\n", unused - NAMED_MAX); }
    bool ok = write_pack(pack, output ? output : default_output(folder).text, error);
    pack_destroy(pack);
    return ok;
}
