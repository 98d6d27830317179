#include "core/text.h"

#include <string.h>
#include <utf8proc.h>

static bool is_printable(utf8proc_int32_t character) {
    utf8proc_category_t category = utf8proc_category(character);
    bool reorders_text = (character >= 0x202A && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069);
    return !reorders_text && category != UTF8PROC_CATEGORY_CC && category != UTF8PROC_CATEGORY_ZL &&
           category != UTF8PROC_CATEGORY_ZP;
}

void text_copy_bytes(char *out, size_t size, const char *bytes, size_t length) {
    size_t written = 0;
    for (size_t at = 0; at < length;) {
        utf8proc_int32_t character;
        utf8proc_ssize_t read =
            utf8proc_iterate((const utf8proc_uint8_t *)bytes + at, (utf8proc_ssize_t)(length - at), &character);
        bool kept = read > 0 && is_printable(character);
        size_t width = kept ? (size_t)read : 1;
        if (written + width >= size) { break; }
        memcpy(out + written, kept ? bytes + at : "?", width);
        written += width;
        at += (size_t)MAX(read, 1);
    }
    out[written] = '\0';
}

void text_copy(char *out, size_t size, const char *text) { text_copy_bytes(out, size, text, strlen(text)); }

int text_find(const char *name, const char *const *names, size_t count) {
    for (size_t index = 0; index < count; index++) {
        if (strcmp(name, names[index]) == 0) { return (int)index; }
    }
    return -1;
}
