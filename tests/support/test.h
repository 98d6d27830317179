/* What every test includes: cmocka, and scratch files. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "platform/files.h"

/* Cases take cmocka's state argument even when they have no fixture. */
#define TEST(name) static void name(void **state __attribute__((unused)))

/* cmocka 1.1.5's own takes NaN and infinity to equal anything. */
#undef assert_float_equal
#define assert_float_equal(value, expected, tolerance)                                                                 \
    check_float_equal((float)(value), (float)(expected), (float)(tolerance), __FILE__, __LINE__)
void check_float_equal(float value, float expected, float tolerance, const char *file, int line);

/* cmocka 1.1.5's own reports success when the group's teardown fails or crashes. */
#undef cmocka_run_group_tests
#define cmocka_run_group_tests(tests, set_up, tear_down) run_group(#tests, tests, COUNT_OF(tests), set_up, tear_down)
int run_group(const char *name, const struct CMUnitTest *tests, size_t count, CMFixtureFunction set_up,
              CMFixtureFunction tear_down);

/* Fails the test unless `text` holds `part`, and prints both. */
void assert_contains(const char *text, const char *part);

/* A new empty folder, removed when the test program exits. */
Path scratch_folder(void);

/* Writes `text` to `folder`/`name`, making folders on the way, and returns the path. */
Path scratch_file(const Path *folder, const char *name, const char *text);

/* The same for JSON, in which single quotes stand for double ones. */
Path scratch_json(const Path *folder, const char *name, const char *text);

/* The whole file, terminated; or the test fails. Released with free(). */
Bytes bytes_of_file(const char *path);
