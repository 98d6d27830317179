#include "protocol/text_file.h"

#include "core/text.h"
#include "platform/files.h"

#include <stdlib.h>
#include <string.h>

char *text_file_read(const char *path, size_t size_max, Error *error) {
    Bytes file;
    if (!file_read(path, size_max, &file, error)) { return NULL; }
    char *converted = text_from_utf16(file.data, file.size);
    if (!converted && !memchr(file.data, 0, file.size)) { return (char *)file.data; }
    if (!converted) { error_set(error, "%s: it holds zero bytes; save it as UTF-8", path); }
    free(file.data);
    return converted;
}
