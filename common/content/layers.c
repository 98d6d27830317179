#include "content/layers.h"

#include <string.h>

static void add_path(Names *paths, Path path) {
    size_t size = strlen(path.text) + 1;
    paths->items = reallocate((void *)paths->items, paths->count + 1, sizeof *paths->items);
    paths->items[paths->count++] = memcpy(allocate(size, 1), path.text, size);
}

static void add_folder(Names *paths, const char *folder, const char *extension) {
    Names names;
    Error unused; /* content_folders_check reports a folder that cannot be listed. */
    folder_list(folder, &names, &unused);
    Path custom = path_format("custom%s", extension);
    for (int is_last = 0; is_last <= 1; is_last++) {
        for (size_t index = 0; index < names.count; index++) {
            const char *name = names.items[index];
            if (name[0] != '.' && path_has_extension(name, extension) && (strcmp(name, custom.text) == 0) == is_last) {
                add_path(paths, path_format("%s/%s", folder, name));
            }
        }
    }
    names_free(&names);
}

Names content_layers(ContentFolders folders, const char *folder, const char *extension) {
    Names paths = {0};
    add_folder(&paths, path_format("%s/%s", folders.built_in, folder).text, extension);
    for (const char *const *overlay = folders.overlays; *overlay; overlay++) {
        add_folder(&paths, path_format("%s/%s", *overlay, folder).text, extension);
    }
    return paths;
}
