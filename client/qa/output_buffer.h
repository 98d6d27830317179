/* Bytes or text collected in memory. */
#pragma once

#include "core/basics.h"

/* Starts zeroed. `data` is released with free(), and once it is set a zero byte follows the last one. */
typedef struct {
    char *data;
    size_t size, capacity;
} OutputBuffer;

void output_add(OutputBuffer *out, const void *bytes, size_t size);
void output_text(OutputBuffer *out, const char *text);
PRINTF_LIKE(2, 3) void output_format(OutputBuffer *out, const char *format, ...);
