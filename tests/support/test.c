#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): asks for nftw
#include "support/test.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char scratch_root[] = "/tmp/riposte-test-XXXXXX";
static int scratch_count;

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part)) { fail_msg("\"%s\" is not in \"%s\"", part, text); }
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void remove_scratch_root(void) { nftw(scratch_root, remove_entry, 16, FTW_DEPTH | FTW_PHYS); }

Path scratch_folder(void) {
    if (scratch_count++ == 0) {
        assert_non_null(mkdtemp(scratch_root));
        atexit(remove_scratch_root);
    }
    Path folder = path_format("%s/%d", scratch_root, scratch_count);
    Error error;
    assert_true(folder_create(folder.text, &error));
    return folder;
}

Path scratch_file(const Path *folder, const char *name, const char *text) {
    Path file = path_format("%s/%s", folder->text, name);
    Error error;
    assert_true(folder_create(path_parent(file.text).text, &error));
    assert_true(file_write(file.text, text, strlen(text), FILE_SHARED, &error));
    return file;
}
