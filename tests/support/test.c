#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): asks for nftw
#include "support/test.h"

#include "platform/system.h"

#include <ftw.h>
#include <math.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static Path scratch_root;
static int scratch_count;

static CMFixtureFunction group_tear_down;
static bool is_torn_down;

void check_float_equal(float value, float expected, float tolerance, const char *file, int line) {
    if (fabsf(value - expected) <= tolerance) { return; }
    print_error("%.9g is not within %g of %.9g\n", value, tolerance, expected);
    _fail(file, line);
}

static int tear_down_group(void **state) {
    is_torn_down = !group_tear_down || group_tear_down(state) == 0;
    return !is_torn_down;
}

int run_group(const char *name, const struct CMUnitTest *tests, size_t count, CMFixtureFunction set_up,
              CMFixtureFunction tear_down) {
    group_tear_down = tear_down;
    is_torn_down = false;
    int failures = _cmocka_run_group_tests(name, tests, count, set_up, tear_down_group);
    return failures + !is_torn_down;
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part)) { fail_msg("\"%s\" is not in \"%s\"", part, text); }
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void remove_scratch_root(void) { nftw(scratch_root.text, remove_entry, 16, FTW_DEPTH | FTW_PHYS); }

Path scratch_folder(void) {
    Error error;
    if (scratch_count++ == 0) {
        const char *chosen = system_variable("TEST_SCRATCH");
        scratch_root =
            path_absolute(path_format("%s/riposte-test-%08x", chosen ? chosen : "/tmp", randombytes_random()).text);
        assert_true(folder_create_private(scratch_root.text, &error));
        atexit(remove_scratch_root);
    }
    Path folder = path_format("%s/%d", scratch_root.text, scratch_count);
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

Path scratch_json(const Path *folder, const char *name, const char *text) {
    char *json = strdup(text);
    for (char *quote = strchr(json, '\''); quote; quote = strchr(quote, '\'')) { *quote = '"'; }
    Path file = scratch_file(folder, name, json);
    free(json);
    return file;
}

Bytes bytes_of_file(const char *path) {
    enum { SIZE_LIMIT = 64 << 20 };
    Bytes bytes = {0};
    Error error;
    if (!file_read(path, SIZE_LIMIT, &bytes, &error)) { fail_msg("%s", error.text); }
    return bytes;
}
