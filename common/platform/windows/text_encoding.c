#include "platform/text_encoding.h"

#include "platform/windows/win32.h"

#include <stdlib.h>
#include <string.h>

/* Of a name such as "windows-1252" or "CP932"; 0 for any other. */
static UINT code_page_of(const char *encoding) {
    size_t prefix = _strnicmp(encoding, "windows-", 8) == 0 ? 8 : _strnicmp(encoding, "cp", 2) == 0 ? 2 : 0;
    return prefix ? (UINT)strtoul(encoding + prefix, NULL, 10) : 0;
}

Bytes text_from_encoding(Bytes text, const char *encoding) {
    UINT page = code_page_of(encoding);
    if (page == 0 || !IsValidCodePage(page)) { return (Bytes){0}; }
    wchar_t *wide = allocate(text.size + 1, sizeof *wide);
    int length = MultiByteToWideChar(page, 0, (const char *)text.data, (int)text.size, wide, (int)text.size);
    char *converted = allocate(3 * (size_t)length + 1, 1);
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, length, converted, 3 * length, NULL, NULL);
    free(wide);
    return (Bytes){(uint8_t *)converted, (size_t)size};
}
