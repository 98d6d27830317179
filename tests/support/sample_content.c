#include "support/sample_content.h"

#include "content/content_files.h"
#include "ops/check_kinds.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

ContentFolders sample_folders(const Path *overlay) {
    return (ContentFolders){SAMPLE_FOLDER, {overlay ? overlay->text : NULL}};
}

Path sample_edit(const Path *overlay, const char *name, const char *old, const char *replacement) {
    Bytes bytes = bytes_of_file(content_find(sample_folders(overlay), name).path.text);
    const char *text = (const char *)bytes.data;
    assert_contains(text, old);
    const char *found = strstr(text, old);
    size_t size = bytes.size + strlen(replacement) + 1;
    char *edited = allocate(size, 1);
    snprintf(edited, size, "%.*s%s%s", (int)(found - text), text, replacement, found + strlen(old));
    Path path = scratch_file(overlay, name, edited);
    free(edited);
    free(bytes.data);
    return path;
}

Content *sample_load(const Path *overlay, const char *level) {
    Error error;
    Content *content = content_load(sample_folders(overlay), level, &error);
    if (!content) { fail_msg("%s", error.text); }
    return content;
}

void assert_level_refused(const Path *overlay, const char *level, const char *message) {
    Error error;
    if (content_load(sample_folders(overlay), level, &error)) { fail_msg("loaded, instead of: %s", message); }
    assert_contains(error.text, message);
}

bool content_check_file(ContentFolders folders, const char *path, Error *error) {
    SkippedFiles skipped = {0};
    bool usable = content_folders_check(folders, &skipped, error);
    free(skipped.items);
    if (!usable) { return false; }
    Path folder = folder_of_file(path);
    folders.adopted = path;
    folders.adopted_as = folder.text;
    Content *content =
        strcmp(folder.text, "levels") == 0
            ? content_load(folders, path, error)
            : content_load_rules(folders, path_format("%s/%s", folder.text, path_last_part(path)).text, error);
    bool ok = content != NULL;
    content_destroy(content);
    return ok;
}

Content *content_resent(const Content *content, Error *error) {
    Bytes bundle = bundle_join(&content->bundle);
    Content *received = content_from_bundle(bundle.data, bundle.size, error);
    free(bundle.data);
    return received;
}
