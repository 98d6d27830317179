/* The server's lasting key, by which clients recognise it. */
#pragma once

#include "link/link.h"

/* A file that cannot be read is an error, and is left as it is. No error repeats any of it. */
bool key_file_read(const char *path, ServerKey *key, Error *error);

/* The same, but if nothing is at `path` it first makes a key there that only this user can read. */
bool key_file_open(const char *path, ServerKey *key, Error *error);
