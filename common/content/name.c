#include "content/name.h"

#include "content/spelling.h"
#include "core/text.h"
#include "platform/files.h"

#include <string.h>

bool name_set(Name *name, const char *text) {
    text_copy(name->text, sizeof name->text, text);
    return strcmp(name->text, text) == 0 && text[0] && text[0] != '.' && !strpbrk(text, "/\\");
}

bool path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcmp(dot, extension) == 0;
}

bool path_has_extension_in_any_case(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && spelling_is_same(dot, extension);
}

const char *path_last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool name_of_file(Name *name, const char *path, const char *extension) {
    const char *file = path_last_part(path);
    return path_has_extension(file, extension) &&
           name_set(name, path_format("%.*s", (int)(strlen(file) - strlen(extension)), file).text);
}
