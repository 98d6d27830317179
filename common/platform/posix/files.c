#include "platform/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_with_errno(const char *path, Error *error) {
    return error_set(error, "%s: %s", path, strerror(errno));
}

Path path_format(const char *format, ...) {
    Path path;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    return path;
}

Path path_parent(const char *path) {
    Path copy = path_format("%s", path);
    return path_format("%s", dirname(copy.text));
}

bool path_exists(const char *path) { return access(path, F_OK) == 0; }

bool path_is_free(const char *path) { return lstat(path, &(struct stat){0}) != 0 && errno == ENOENT; }

bool path_is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

static bool read_open_file(int file, const char *path, size_t size_max, Bytes *out, Error *error) {
    struct stat status;
    if (fstat(file, &status) != 0) { return fail_with_errno(path, error); }
    if (!S_ISREG(status.st_mode)) { return error_set(error, "%s: not a regular file", path); }
    size_t size = (size_t)status.st_size;
    if (size > size_max) { return error_set(error, "%s: %zu bytes is over the limit of %zu", path, size, size_max); }
    uint8_t *data = allocate(size + 1, 1);
    ssize_t count = read(file, data, size);
    if (count < 0) {
        free(data);
        return fail_with_errno(path, error);
    }
    *out = (Bytes){data, (size_t)count};
    return true;
}

Bytes bytes_copy(const void *data, size_t size) { return (Bytes){memcpy(allocate(size + 1, 1), data, size), size}; }

/* Without O_NONBLOCK, opening a pipe would wait for ever. */
int file_open(const char *path) { return open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC); }
void file_close(int file) { close(file); }

bool file_read(const char *path, size_t size_max, Bytes *out, Error *error) {
    int file = file_open(path);
    if (file < 0) { return fail_with_errno(path, error); }
    bool ok = read_open_file(file, path, size_max, out, error);
    close(file);
    return ok;
}

static bool write_all(int file, const uint8_t *data, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = write(file, data + done, size - done);
        if (count < 0) { return false; }
        done += (size_t)count;
    }
    return true;
}

static bool flush_to_disk(const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) { return false; }
    bool flushed = fsync(file) == 0;
    close(file);
    return flushed;
}

static bool give_up_draft(const char *draft, const char *path, Error *error) {
    fail_with_errno(path, error);
    unlink(draft);
    return false;
}

bool file_publish(const char *draft, const char *path, Error *error) {
    if (!flush_to_disk(draft) || rename(draft, path) != 0) { return give_up_draft(draft, path, error); }
    flush_to_disk(path_parent(path).text); /* Some file systems cannot, and the file is in place all the same. */
    return true;
}

static bool write_draft(const char *path, const void *data, size_t size, FileAccess access, Path *draft, Error *error) {
    uint32_t random = 0;
    if (getentropy(&random, sizeof random) != 0) { return fail_with_errno(path, error); }
    *draft = path_format("%s.%08x", path, random);
    int file = open(draft->text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, access == FILE_SECRET ? 0600 : 0644);
    if (file < 0) { return fail_with_errno(path, error); }
    bool written = write_all(file, data, size) || give_up_draft(draft->text, path, error);
    close(file);
    return written;
}

bool file_write(const char *path, const void *data, size_t size, FileAccess access, Error *error) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return error_set(error, "%s: not a regular file", path);
    }
    Path target;
    if (!realpath(path, target.text)) { target = path_format("%s", path); }
    Path draft;
    return write_draft(target.text, data, size, access, &draft, error) && file_publish(draft.text, target.text, error);
}

void file_make_secret(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0 && (status.st_mode & 0777) == 0644) { chmod(path, 0600); }
}

bool file_link(const char *from, const char *to) { return link(from, to) == 0; }

bool file_create(const char *path, const void *data, size_t size, FileAccess access, Error *error) {
    Path draft;
    if (!write_draft(path, data, size, access, &draft, error)) { return false; }
    if (!flush_to_disk(draft.text)) { return give_up_draft(draft.text, path, error); }
    /* A link never replaces a file, as a new name does; but some file systems have no links. */
    if (!file_link(draft.text, path) && path_is_free(path)) { return file_publish(draft.text, path, error); }
    unlink(draft.text);
    flush_to_disk(path_parent(path).text);
    return true;
}

bool file_append(const char *path, const void *data, size_t size, Error *error) {
    int file = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0644);
    if (file < 0) { return fail_with_errno(path, error); }
    bool written = write_all(file, data, size) || fail_with_errno(path, error);
    return close(file) == 0 ? written : fail_with_errno(path, error);
}

bool file_copy(const char *from, const char *to, size_t size_max, FileAccess access, Error *error) {
    Bytes bytes = {0};
    if (!file_read(from, size_max, &bytes, error)) { return false; }
    bool copied = file_write(to, bytes.data, bytes.size, access, error);
    free(bytes.data);
    return copied;
}

bool folder_create(const char *path, Error *error) {
    if (path_exists(path)) { return true; }
    Path parent = path_parent(path);
    if (strcmp(parent.text, path) != 0 && !folder_create(parent.text, error)) { return false; }
    return mkdir(path, 0755) == 0 || errno == EEXIST || fail_with_errno(path, error);
}

bool folder_prepare(const char *path, Error *error) {
    return folder_create(path, error) &&
           (access(path_format("%s/.", path).text, R_OK | W_OK) == 0 || fail_with_errno(path, error));
}

bool folder_create_private(const char *path, Error *error) {
    return folder_create(path_parent(path).text, error) && (mkdir(path, 0700) == 0 || fail_with_errno(path, error));
}

bool file_remove(const char *path) { return unlink(path) == 0 || errno == ENOENT; }

PathStatus path_status(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) { return (PathStatus){.kind = PATH_MISSING}; }
    PathKind kind = S_ISREG(status.st_mode) ? PATH_FILE : S_ISDIR(status.st_mode) ? PATH_FOLDER : PATH_OTHER;
    return (PathStatus){kind, (uint64_t)status.st_size, status.st_mtime};
}

bool path_resolve(const char *path, Path *out) { return realpath(path, out->text) != NULL; }

static int by_bytes(const void *a, const void *b) { return strcmp(*(char *const *)a, *(char *const *)b); }

bool folder_list(const char *path, Names *out, Error *error) {
    *out = (Names){0};
    DIR *folder = opendir(path);
    if (!folder) { return fail_with_errno(path, error); }
    size_t capacity = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0) { continue; }
        if (out->count == capacity) {
            capacity = 2 * capacity + 16;
            out->items = reallocate(out->items, capacity, sizeof *out->items);
        }
        size_t size = strlen(entry->d_name) + 1;
        out->items[out->count++] = memcpy(allocate(size, 1), entry->d_name, size);
    }
    closedir(folder);
    if (out->count > 0) { qsort(out->items, out->count, sizeof *out->items, by_bytes); }
    return true;
}

void names_free(Names *names) {
    for (size_t index = 0; index < names->count; index++) { free(names->items[index]); }
    free(names->items);
}
