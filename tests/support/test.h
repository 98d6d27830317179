/* What every test includes: cmocka, and scratch folders. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "core/files.h"

/* Cases take cmocka's state argument even when they have no fixture. */
#define TEST(name) static void name(void **state __attribute__((unused)))

/* Fails the test unless `text` holds `part`, and prints both. */
void assert_contains(const char *text, const char *part);

/* A new empty folder, removed when the test program exits. */
Path scratch_folder(void);

/* Writes `text` to `folder`/`name`, making folders on the way, and returns the path. */
Path scratch_file(const Path *folder, const char *name, const char *text);
