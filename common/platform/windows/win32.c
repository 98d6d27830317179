#include "platform/windows/win32.h"

#include <string.h>

WideText wide_text(const char *utf8) {
    WideText wide;
    if (!MultiByteToWideChar(CP_UTF8, 0, utf8, -1, wide.text, COUNT_OF(wide.text))) { wide.text[0] = 0; }
    return wide;
}

Path path_of_wide(const wchar_t *path, int length) {
    Path out;
    out.text[WideCharToMultiByte(CP_UTF8, 0, path, length, out.text, sizeof out.text - 1, NULL, NULL)] = '\0';
    path_use_slashes(out.text);
    return out;
}

void path_use_slashes(char *path) {
    while ((path = strchr(path, '\\'))) { *path = '/'; }
}

const char *win32_error_text(int code) {
    if (code == WSAEADDRINUSE) { return "Address already in use"; } /* Plainer than the system's. */
    static _Thread_local char text[512];
    DWORD flags = FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    DWORD size = FormatMessageA(flags, NULL, (DWORD)code, 0, text, sizeof text, NULL);
    while (size > 0 && strchr(". \r\n", text[size - 1])) { text[--size] = '\0'; }
    if (size == 0) { wsprintfA(text, "Windows error %d", code); }
    return text;
}
