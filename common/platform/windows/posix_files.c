#include "platform/windows/win32.h"

#include "platform/windows/posix_files.h"

#include <errno.h>
#include <ntsecapi.h>
#include <string.h>

enum { RENAME_TRIES = 50, RENAME_PAUSE_MILLIS = 10 };

static int errno_of(DWORD code) {
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_NETPATH: return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION: return EACCES;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_DISK_FULL: return ENOSPC;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_LOCK_VIOLATION: return EWOULDBLOCK;
    default: return EIO;
    }
}

static int result_of(BOOL done) {
    if (!done) { errno = errno_of(GetLastError()); }
    return done ? 0 : -1;
}

static HANDLE handle_of(int file) { return (HANDLE)_get_osfhandle(file); }

/* Takes a folder too. Others may still write, rename and remove it. */
static HANDLE open_handle(const char *path, DWORD access, DWORD creation, DWORD flags) {
    HANDLE handle =
        CreateFileW(wide_text(path).text, access, SHARE_ALL, NULL, creation, flags | FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return result_of(handle != INVALID_HANDLE_VALUE) == 0 ? handle : NULL;
}

int windows_open(const char *path, int flags, ...) {
    DWORD access = (flags & O_WRONLY ? 0 : GENERIC_READ) | (flags & (O_WRONLY | O_RDWR) ? GENERIC_WRITE : 0);
    DWORD creation = flags & O_EXCL ? CREATE_NEW : flags & O_CREAT ? OPEN_ALWAYS : OPEN_EXISTING;
    HANDLE handle = open_handle(path, access, creation, 0);
    if (!handle) { return -1; }
    int file = _open_osfhandle((intptr_t)handle, (flags & O_APPEND) | O_BINARY);
    if (file < 0) { CloseHandle(handle); }
    return file;
}

/* The linker sends every fopen here, since Microsoft's knows no "x". */
FILE *__real_fopen(const char *path, const char *mode);
FILE *__wrap_fopen(const char *path, const char *mode);
FILE *__wrap_fopen(const char *path, const char *mode) {
    if (!strchr(mode, 'x')) { return __real_fopen(path, mode); }
    int file = windows_open(path, O_RDWR | O_CREAT | O_EXCL);
    return file < 0 ? NULL : fdopen(file, "w+b");
}

static int stat_of_handle(HANDLE handle, struct stat *status) {
    const int64_t units_per_second = 10000000, seconds_before_1970 = 11644473600;
    *status = (struct stat){.st_mode = S_IFCHR};
    if (GetFileType(handle) != FILE_TYPE_DISK) { return 0; }
    BY_HANDLE_FILE_INFORMATION facts;
    if (!GetFileInformationByHandle(handle, &facts)) { return result_of(FALSE); }
    status->st_mode = facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? S_IFDIR : S_IFREG;
    status->st_size = (off_t)(facts.nFileSizeHigh ? MAXLONG : MIN(facts.nFileSizeLow, MAXLONG)); /* Past every limit. */
    FILETIME written = facts.ftLastWriteTime;
    status->st_mtime =
        ((int64_t)written.dwHighDateTime << 32 | written.dwLowDateTime) / units_per_second - seconds_before_1970;
    return 0;
}

int windows_fstat(int file, struct stat *status) { return stat_of_handle(handle_of(file), status); }

int windows_stat(const char *path, bool follows_links, struct stat *status) {
    HANDLE handle =
        open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, follows_links ? 0 : FILE_FLAG_OPEN_REPARSE_POINT);
    if (!handle) { return -1; }
    int result = stat_of_handle(handle, status);
    /* OneDrive's files are reparse points too, but name no other file. */
    FILE_ATTRIBUTE_TAG_INFO tag;
    if (!follows_links && GetFileInformationByHandleEx(handle, FileAttributeTagInfo, &tag, sizeof tag) &&
        tag.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT && IsReparseTagNameSurrogate(tag.ReparseTag)) {
        status->st_mode = S_IFLNK;
    }
    CloseHandle(handle);
    return result;
}

/* Only a handle that may write can flush. */
int windows_fsync(int file) {
    HANDLE writer = ReOpenFile(handle_of(file), GENERIC_WRITE, SHARE_ALL, 0);
    if (writer == INVALID_HANDLE_VALUE) { return result_of(FALSE); }
    int result = result_of(FlushFileBuffers(writer));
    CloseHandle(writer);
    return result;
}

/* A virus scanner or another game may hold either file for a moment. */
int windows_rename(const char *from, const char *to) {
    DWORD flags = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
    for (int tries = 1; result_of(MoveFileExW(wide_text(from).text, wide_text(to).text, flags)) != 0; tries++) {
        if (errno != EACCES || tries == RENAME_TRIES) { return -1; }
        Sleep(RENAME_PAUSE_MILLIS);
    }
    return 0;
}

int windows_link(const char *from, const char *to) {
    return result_of(CreateHardLinkW(wide_text(to).text, wide_text(from).text, NULL));
}

/* A lock bars reading too, so it covers a byte far past the file's end. */
int windows_lock(int file) {
    OVERLAPPED place = {.OffsetHigh = MAXLONG};
    return result_of(LockFileEx(handle_of(file), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place));
}

char *windows_realpath(const char *path, char *out) {
    static const char SHARE_PREFIX[] = "//?/UNC/", DRIVE_PREFIX[] = "//?/";
    HANDLE handle = open_handle(path, 0, OPEN_EXISTING, 0);
    if (!handle) { return NULL; }
    WideText wide;
    DWORD length = GetFinalPathNameByHandleW(handle, wide.text, COUNT_OF(wide.text), 0);
    CloseHandle(handle);
    if (length == 0 || length >= COUNT_OF(wide.text)) { return NULL; }
    Path whole = path_of_wide(wide.text, -1);
    bool is_share = strncmp(whole.text, SHARE_PREFIX, strlen(SHARE_PREFIX)) == 0;
    snprintf(out, sizeof whole.text, "%s%s", is_share ? "//" : "",
             whole.text + strlen(is_share ? SHARE_PREFIX : DRIVE_PREFIX));
    return out;
}

/* mingw-w64's garbles UTF-8. */
char *windows_dirname(char *path) {
    path_use_slashes(path);
    size_t drive = path[0] && path[1] == ':' ? 2 : 0, root = drive + (path[drive] == '/'), end = strlen(path);
    while (end > root && path[end - 1] == '/') { end--; }
    while (end > root && path[end - 1] != '/') { end--; }
    while (end > root && path[end - 1] == '/') { end--; }
    path[end] = '\0';
    return end > 0 ? path : strcpy(path, ".");
}

int getentropy(void *bytes, size_t size) { return result_of(RtlGenRandom(bytes, (ULONG)size)); }
