#include "core/text.h"

#include <stdio.h>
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

void text_format_list(char *out, size_t size, const char *format, va_list arguments) {
    Line raw;
    vsnprintf(raw.text, sizeof raw.text, format, arguments);
    text_copy(out, size, raw.text);
}

Line line_of_list(const char *format, va_list arguments) {
    Line line = {0};
    text_format_list(line.text, sizeof line.text, format, arguments);
    return line;
}

Line line_of(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Line line = line_of_list(format, arguments);
    va_end(arguments);
    return line;
}

int text_find(const char *name, const char *const *names, size_t count) {
    for (size_t index = 0; index < count; index++) {
        if (strcmp(name, names[index]) == 0) { return (int)index; }
    }
    return -1;
}

void text_copy_capitals(char *out, size_t size, const char *text) {
    size_t length = 0;
    int32_t character = 0;
    for (utf8proc_ssize_t step = 0; *text != '\0' && length + 4 < size; text += step) {
        step = utf8proc_iterate((const uint8_t *)text, (utf8proc_ssize_t)strnlen(text, 4), &character);
        if (step <= 0) { break; }
        length += (size_t)utf8proc_encode_char(utf8proc_toupper(character), (uint8_t *)out + length);
    }
    out[length] = '\0';
}

RunTime run_time_format(int32_t millis) {
    RunTime time;
    snprintf(time.text, sizeof time.text, "%d:%02d.%03d", millis / 60000, millis / 1000 % 60, millis % 1000);
    return time;
}

size_t text_mark_size(const void *bytes, size_t size) {
    return size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}
