#include "core/text.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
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
        step = utf8proc_iterate((const uint8_t *)text, -1, &character);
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

bool text_equals_ignoring_case(const char *a, const char *b) {
    for (; *a && tolower((unsigned char)*a) == tolower((unsigned char)*b); a++) { b++; }
    return *a == *b;
}

static bool is_space(utf8proc_int32_t character) {
    enum { BLANK_BRAILLE = 0x2800 };
    return utf8proc_category(character) == UTF8PROC_CATEGORY_ZS || character == BLANK_BRAILLE;
}

static bool shows_nothing(utf8proc_int32_t character) {
    return is_space(character) || !is_printable(character) || utf8proc_get_property(character)->ignorable;
}

/* Returns the length of the part that shows, and moves `text` to its start. */
static size_t find_visible_part(const char **text) {
    const char *start = NULL, *end = NULL;
    for (const char *at = *text, *next; *at; at = next) {
        utf8proc_int32_t character;
        utf8proc_ssize_t read = utf8proc_iterate((const utf8proc_uint8_t *)at, -1, &character);
        next = at + MAX(read, 1);
        /* A variation selector belongs to the character before it. */
        bool is_attached = at == end && read > 0 && utf8proc_category(character) == UTF8PROC_CATEGORY_MN;
        if (read > 0 && shows_nothing(character) && !is_attached) { continue; }
        if (!start) { start = at; }
        end = next;
    }
    if (!start) { return 0; }
    *text = start;
    return (size_t)(end - start);
}

bool text_is_blank(const char *text) { return find_visible_part(&text) == 0; }

void text_copy_trimmed(char *out, size_t size, const char *text) {
    size_t length = find_visible_part(&text);
    text_copy_bytes(out, size, text, length);
}

static utf8proc_int32_t plain_form(utf8proc_int32_t character, void *unused) {
    enum { WIDE_FIRST = 0xFF01, WIDE_LAST = 0xFF5E, MINUS_SIGN = 0x2212 };
    (void)unused;
    if (character >= WIDE_FIRST && character <= WIDE_LAST) { return character - WIDE_FIRST + '!'; }
    if (character == MINUS_SIGN) { return '-'; }
    return is_space(character) ? ' ' : character;
}

Line text_tidy(const char *text) {
    utf8proc_uint8_t *mapped = NULL;
    utf8proc_map_custom((const utf8proc_uint8_t *)text, 0, &mapped,
                        UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_IGNORE, plain_form, NULL);
    const char *part = mapped ? (const char *)mapped : text;
    size_t length = find_visible_part(&part);
    Line line = {0};
    memcpy(line.text, part, MIN(length, sizeof line.text - 1));
    free(mapped);
    return line;
}

bool text_to_integer(const char *text, int64_t *integer) {
    Line digits = text_tidy(text);
    char *end;
    errno = 0;
    *integer = strtoll(digits.text, &end, 10);
    return end != digits.text && *end == '\0' && errno == 0;
}

bool text_to_number(const char *text, double *number) {
    Line digits = text_tidy(text);
    char *end;
    *number = strtod(digits.text, &end);
    return end != digits.text && *end == '\0' && isfinite(*number);
}

static int32_t utf16_unit(const uint8_t *bytes, size_t at) {
    bool low_first = bytes[0] == 0xFF;
    return bytes[at + low_first] << 8 | bytes[at + !low_first];
}

char *text_from_utf16(const uint8_t *bytes, size_t size) {
    enum { MARK = 0xFEFF, HIGH = 0xD800, LOW = 0xDC00, HALF_MASK = 0xFC00 };
    if (size < 2 || size % 2 != 0 || utf16_unit(bytes, 0) != MARK) { return NULL; }
    uint8_t *text = allocate(size, 2);
    for (size_t at = 2, length = 0; at < size; at += 2) {
        int32_t character = utf16_unit(bytes, at);
        if ((character & HALF_MASK) == HIGH && at + 2 < size && (utf16_unit(bytes, at + 2) & HALF_MASK) == LOW) {
            at += 2;
            character = 0x10000 + ((character - HIGH) << 10) + (utf16_unit(bytes, at) - LOW);
        }
        if (character == 0 || !utf8proc_codepoint_valid(character)) {
            free(text);
            return NULL;
        }
        length += (size_t)utf8proc_encode_char(character, text + length);
    }
    return (char *)text;
}
