/* Keeps a file or folder for one program at a time. The lock ends with the program, however that ends. */
#pragma once

#include "core/error.h"
#include "core/tick.h"

typedef struct FileLock FileLock;

/* Makes an empty file if nothing is at `path`. Waits up to `patience` for another holder.
 * NULL on failure, and `is_taken`, unless it is NULL, then says whether another holder was the cause. */
FileLock *file_lock(const char *path, Micros patience, bool *is_taken, Error *error);

/* Takes NULL. */
void file_unlock(FileLock *lock);
