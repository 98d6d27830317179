#include "qa/output_buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Returns where the new bytes go. */
static char *extend(OutputBuffer *out, size_t size) {
    if (out->size + size >= out->capacity) {
        out->capacity = 2 * (out->size + size + 1);
        out->data = reallocate(out->data, out->capacity, 1);
    }
    out->size += size;
    out->data[out->size] = '\0';
    return out->data + out->size - size;
}

void output_add(OutputBuffer *out, const void *bytes, size_t size) {
    if (size > 0) { memcpy(extend(out, size), bytes, size); }
}

void output_text(OutputBuffer *out, const char *text) { output_add(out, text, strlen(text)); }

void output_format(OutputBuffer *out, const char *format, ...) {
    va_list arguments, copy;
    va_start(arguments, format);
    va_copy(copy, arguments);
    int length = vsnprintf(NULL, 0, format, copy);
    if (length >= 0) { vsnprintf(extend(out, (size_t)length), (size_t)length + 1, format, arguments); }
    va_end(copy);
    va_end(arguments);
}
