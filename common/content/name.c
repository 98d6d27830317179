#include "content/name.h"

#include "core/text.h"
#include "platform/files.h"

#include <stdio.h>
#include <string.h>

bool name_set(Name *name, const char *text) {
    *name = (Name){0}; /* Equal names are equal bytes. */
    text_copy(name->text, sizeof name->text, text);
    return strcmp(name->text, text) == 0 && text[0] && text[0] != '.' && !strpbrk(text, "/\\");
}

bool path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcmp(dot, extension) == 0;
}

bool path_has_extension_in_any_case(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && text_equals_ignoring_case(dot, extension);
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

bool file_name_resolve(const char *from, const char *reference, FileName *out) {
    bool absolute = reference[0] == '/' || reference[0] == '\\' || strchr(reference, ':');
    if (absolute || strlen(reference) >= FILE_NAME_SIZE) { return false; }
    Path joined = path_format("%s/../%s", from, reference);
    size_t length = 0;
    for (char *rest = joined.text; *rest;) {
        const char *part = rest;
        rest += strcspn(rest, "/\\");
        if (*rest) { *rest++ = '\0'; }
        if (strcmp(part, "..") == 0) {
            if (length == 0) { return false; }
            while (length > 0 && out->text[--length] != '/') {}
        } else if (part[0] && strcmp(part, ".") != 0) {
            length += (size_t)snprintf(out->text + length, sizeof out->text - length, "%s%s", length ? "/" : "", part);
            if (length >= sizeof out->text) { return false; }
        }
    }
    out->text[length] = '\0';
    return length > 0;
}
