/* Windows' own headers, and text between its form and ours. Private to the windows folders. */
#pragma once

#include "platform/files.h"

#define WIN32_LEAN_AND_MEAN
#define NOMINMAX
#include <windows.h>

/* Lets others write, rename and remove a file that is open, as POSIX does. */
enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

typedef struct {
    wchar_t text[sizeof(Path)];
} WideText;

/* Empty if it does not fit. */
WideText wide_text(const char *utf8);

/* In UTF-8 and with forward slashes, like every path in the game. A `length` of -1 reads up to a zero. */
Path path_of_wide(const wchar_t *path, int length);

void path_use_slashes(char *path);

/* The system's words for one of its error codes. Valid until this thread's next call. */
const char *win32_error_text(int code);
