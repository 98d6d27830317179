#include "protocol/password_file.h"

#include "core/text.h"
#include "platform/files.h"

#include <stdlib.h>
#include <string.h>

enum { FILE_SIZE_MAX = 4096 };

/* Returns what is wrong, or NULL. */
static const char *take_line(const char *text, size_t length, char password[PASSWORD_SIZE]) {
    size_t mark = text_mark_size(text, length);
    text += mark;
    length -= mark;
    while (length > 0 && (text[length - 1] == '\n' || text[length - 1] == '\r')) { length--; }
    if (length == 0) { return "the password is empty"; }
    if (length >= PASSWORD_SIZE) { return "the password is longer than 127 bytes"; }
    /* Text that this would change could never arrive intact from a player. */
    text_copy_bytes(password, PASSWORD_SIZE, text, length);
    bool intact = strlen(password) == length && memcmp(password, text, length) == 0;
    return intact ? NULL : "the password must be one line of printable UTF-8";
}

bool password_file_read(const char *path, char password[PASSWORD_SIZE], Error *error) {
    Bytes file;
    if (!file_read(path, FILE_SIZE_MAX, &file, error)) { return false; }
    const char *problem = take_line((const char *)file.data, file.size, password);
    free(file.data);
    return !problem || error_set(error, "%s: %s", path, problem);
}
