/* Text that came from a user or a peer. */
#pragma once

#include "core/basics.h"

#include <stdarg.h>

/* Copies as many whole characters as fit, and always terminates. Bytes that are not UTF-8, control
 * characters and direction overrides become '?', so the result is one line that is safe to print. */
void text_copy(char *out, size_t size, const char *text);

/* The same, for `length` bytes that need not be terminated. */
void text_copy_bytes(char *out, size_t size, const char *bytes, size_t length);

typedef struct {
    char text[1024];
} Line;

/* Formats, and then makes the result printable as text_copy does. */
PRINTF_LIKE(1, 2) Line line_of(const char *format, ...);
PRINTF_LIKE(1, 0) Line line_of_list(const char *format, va_list arguments);

/* The same, into a buffer no larger than a Line. The arguments may point into it. */
PRINTF_LIKE(3, 0) void text_format_list(char *out, size_t size, const char *format, va_list arguments);

/* The index of `name` among `names`, or -1. */
int text_find(const char *name, const char *const *names, size_t count);

/* Copies as many whole characters as fit, in upper case. Stops at bytes that are not UTF-8. */
void text_copy_capitals(char *out, size_t size, const char *text);

typedef struct {
    char text[24];
} RunTime;

/* As "1:07.250". */
RunTime run_time_format(int32_t millis);

/* Of the byte order mark that some editors put first: 3, or 0 when there is none. */
size_t text_mark_size(const void *bytes, size_t size);

bool text_equals_ignoring_case(const char *a, const char *b); /* Of ASCII letters. */

/* Whether nothing of it would show: it is empty, or holds only spaces and invisible characters. */
bool text_is_blank(const char *text);

/* Copies as text_copy does, without the spaces and invisible characters at either end. For names. */
void text_copy_trimmed(char *out, size_t size, const char *text);

/* What was meant by text that is to be compared or parsed, however it was typed or pasted. Invisible characters and
 * the spaces at either end go, other spaces and full-width characters become ASCII, and accents are composed (NFC).
 * Text that is not UTF-8 is only trimmed. The result need not be printable. */
Line text_tidy(const char *text);

/* A decimal number, read after text_tidy. False for anything else, and for one that is out of the type's range. */
bool text_to_integer(const char *text, int64_t *integer);
bool text_to_number(const char *text, double *number);

/* Converts a text file with UTF-16's byte order mark, in either order, to terminated UTF-8, released with free().
 * NULL if it has no such mark, or is not valid. */
char *text_from_utf16(const uint8_t *bytes, size_t size);
