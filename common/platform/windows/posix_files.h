/* Compiled ahead of posix/files.c and posix/file_lock.c: their calls, with POSIX's meaning. Microsoft's calls of the
 * same names translate line ends, will not replace or remove an open file, and do not follow links. */
#pragma once

#include <dirent.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define O_CLOEXEC 0
#define O_NONBLOCK 0
#define S_IFLNK 0xA000
#define S_ISLNK(mode) (((mode)&S_IFMT) == S_IFLNK)

/* Modes are dropped: a file takes the rights of its folder, and %APPDATA% is its user's alone. */
int windows_open(const char *path, int flags, ...);
int windows_stat(const char *path, bool follows_links, struct stat *status);
int windows_fstat(int file, struct stat *status);
int windows_fsync(int file);
int windows_rename(const char *from, const char *to);
int windows_link(const char *from, const char *to);
int windows_lock(int file);
char *windows_realpath(const char *path, char *out);
char *windows_dirname(char *path);
int getentropy(void *bytes, size_t size);

#define open windows_open
#define stat(path, ...) windows_stat(path, true, __VA_ARGS__)
#define lstat(path, ...) windows_stat(path, false, __VA_ARGS__)
#define fstat windows_fstat
#define fsync windows_fsync
#define rename windows_rename
#define link windows_link
#define flock(file, exclusive_without_waiting) windows_lock(file)
#define realpath windows_realpath
#define dirname windows_dirname
#define mkdir(path, mode) mkdir(path)
#define read(file, data, size) read(file, data, (unsigned)(size))
#define write(file, data, size) write(file, data, (unsigned)(size))
