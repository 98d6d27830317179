/* Checks that the order of an object's members means nothing in the built-in JSON files. */
#pragma once

#include "content/content.h"

/* Of what is seen, heard or played of the file `name`, which has no folder or extension. */
typedef uint64_t (*Digester)(ContentFolders folders, const char *name);

/* Fails the test unless each file that matches `pattern`, such as "assets/effects.json", has one digest: with the files
 * as they are, with every object of every file sorted, and with them shuffled by several seeds. */
void assert_order_means_nothing(const char *pattern, Digester digest);

/* Add these up where the order of the parts is not to count. */
uint64_t digest_of(uint64_t seed, const void *bytes, size_t size);
uint64_t digest_named(const char *name, uint64_t digest);
