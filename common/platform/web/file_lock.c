/* Each tab works on its own copy of the player's files. A lock brings that copy up to date, and its end hands the
 * changes back. No frame passes between the two, so the change is one step for the other tabs. */
#include "platform/file_lock.h"

#include "core/basics.h"
#include "platform/web/js_calls.h"

#include <stdlib.h>

/* NOLINTNEXTLINE(readability-non-const-parameter): as in the header. */
FileLock *file_lock(const char *path, Micros patience, bool *is_taken, Error *error) {
    (void)path, (void)patience, (void)is_taken, (void)error;
    js_files_fetch();
    return allocate(1, 1);
}

void file_unlock(FileLock *lock) {
    if (lock) { js_files_keep(); }
    free(lock);
}
