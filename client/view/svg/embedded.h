/* The images inside an SVG file, which are "data:" addresses. */
#pragma once

#include "platform/files.h"

/* False if the address is not one of these, or is damaged. The bytes are released with free(). */
bool embedded_decode(const char *address, Bytes *out);

/* Released with free(). */
char *embedded_encode(const char *type, Bytes bytes);

typedef struct {
    const char *type; /* Such as "image/png". NULL unless it is a PNG, JPEG, GIF or BMP. */
    double pixels;
} EmbeddedHeader;

/* Goes by the bytes, since editors write wrong types. Decodes no pixel. */
EmbeddedHeader embedded_read_header(Bytes bytes);
