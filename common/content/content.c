#include "content/content.h"

const char *const DIFFICULTY_NAMES[DIFFICULTY_COUNT] = {"story", "normal", "brutal"};

Path content_path(ContentFolders folders, const char *name) {
    if (folders.overlay) {
        Path path = path_format("%s/%s", folders.overlay, name);
        if (path_exists(path.text)) { return path; }
    }
    return path_format("%s/%s", folders.built_in, name);
}
