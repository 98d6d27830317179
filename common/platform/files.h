/* Files and folders. Every error names the path and the cause. */
#pragma once

#include "core/error.h"

typedef struct {
    char text[4096];
} Path;

/* Owned bytes, released with free(). A zero byte follows the last one. */
typedef struct {
    uint8_t *data;
    size_t size;
} Bytes;

Bytes bytes_copy(const void *data, size_t size);

typedef enum { FILE_SHARED, FILE_SECRET } FileAccess;
typedef enum { USER_CONFIG, USER_DATA } UserFolder;

PRINTF_LIKE(1, 2) Path path_format(const char *format, ...);
Path path_parent(const char *path);
bool path_exists(const char *path);

/* Whether it is certain that nothing has this name, not even a link that leads nowhere. */
bool path_is_free(const char *path);

bool path_is_link(const char *path); /* Even one that leads nowhere. */

/* With the working folder in front, if it is relative. It need not exist. */
Path path_absolute(const char *path);

/* The folder that holds the built-in assets/ and levels/. */
Path path_of_built_in_content(void);

/* Riposte's XDG folder. It may not exist yet. */
Path path_of_user_folder(UserFolder which);

/* Reads a whole regular file. One above `size_max` bytes is refused unread. */
bool file_read(const char *path, size_t size_max, Bytes *out, Error *error);

/* A descriptor for reading, or -1. It goes on reading the same bytes when the file is replaced or removed. */
int file_open(const char *path);
void file_close(int file);

/* Replaces the file atomically and durably: a crash leaves the old bytes or the new. A symbolic link is followed,
 * and a device or pipe is refused. */
bool file_write(const char *path, const void *data, size_t size, FileAccess access, Error *error);

/* Turns a FILE_SHARED into a FILE_SECRET. Any other access is its owner's choice, and stays. */
void file_make_secret(const char *path);

/* Writes as file_write does, but only if the name is free. If it is taken, even meanwhile, that is no error. */
bool file_create(const char *path, const void *data, size_t size, FileAccess access, Error *error);

/* Adds to the file, and makes it if need be. */
bool file_append(const char *path, const void *data, size_t size, Error *error);

/* Gives a file a second name. False where that cannot be done, as between disks. */
bool file_link(const char *from, const char *to);

/* Reads as file_read does, and writes as file_write does. */
bool file_copy(const char *from, const char *to, size_t size_max, FileAccess access, Error *error);

/* Gives a finished draft its name, once all of it is on the disk. A failure removes the draft. */
bool file_publish(const char *draft, const char *path, Error *error);

/* False if it could not be removed; one that was not there counts as removed. */
bool file_remove(const char *path);

typedef enum { PATH_MISSING, PATH_FILE, PATH_FOLDER, PATH_OTHER } PathKind;

typedef struct {
    PathKind kind; /* Of what a symbolic link leads to. */
    uint64_t size;
    int64_t modified; /* Seconds since 1970. */
} PathStatus;

PathStatus path_status(const char *path);

/* The absolute path with every link followed. False if it does not exist. */
bool path_resolve(const char *path, Path *out);

typedef struct {
    char **items;
    size_t count;
} Names;

/* The names in a folder, sorted by their bytes, without "." and "..". Released with names_free; empty on failure. */
bool folder_list(const char *path, Names *out, Error *error);
void names_free(Names *names);

/* Makes the folder and its parents. One that exists is fine. */
bool folder_create(const char *path, Error *error);

/* The same, and it is an error unless this user can list it and write to it. */
bool folder_prepare(const char *path, Error *error);

/* Makes a folder that only this user can enter, and its parents. One that exists is an error. */
bool folder_create_private(const char *path, Error *error);
