/* The server's lasting key, by which clients recognise it. */
#pragma once

#include "link/link.h"

/* Reads the key, or makes one that only this user can read if nothing is at `path`.
 * A file that cannot be read is an error, and is left as it is. No error repeats any of it. */
bool key_file_open(const char *path, ServerKey *key, Error *error);
