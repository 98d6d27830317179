#include "platform/file_lock.h"

#include "platform/clock.h"
#include "platform/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

struct FileLock {
    int file;
};

static bool wait_for_lock(int file, Micros patience) {
    for (Micros deadline = clock_now() + patience; flock(file, LOCK_EX | LOCK_NB) != 0;) {
        if (errno != EWOULDBLOCK || clock_now() >= deadline) { return false; }
        clock_sleep_until(clock_now() + MICROS_PER_MILLI);
    }
    return true;
}

FileLock *file_lock(const char *path, Micros patience, bool *is_taken, Error *error) {
    FileLock *lock = allocate(1, sizeof *lock);
    /* NFS locks only a file that is open for writing. */
    int mode = path_status(path).kind == PATH_FOLDER ? O_RDONLY : O_RDWR | O_CREAT;
    lock->file = open(path, mode | O_CLOEXEC, 0644);
    if (lock->file >= 0 && wait_for_lock(lock->file, patience)) { return lock; }
    if (is_taken) { *is_taken = errno == EWOULDBLOCK; }
    error_set(error, "%s: %s", path, errno == EWOULDBLOCK ? "another program is using it" : strerror(errno));
    file_unlock(lock);
    return NULL;
}

void file_unlock(FileLock *lock) {
    if (lock && lock->file >= 0) { close(lock->file); }
    free(lock);
}
