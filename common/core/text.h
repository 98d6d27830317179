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
