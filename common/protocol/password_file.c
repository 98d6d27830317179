#include "protocol/password_file.h"

#include "core/text.h"
#include "platform/system.h"
#include "protocol/text_file.h"

#include <stdlib.h>
#include <string.h>

enum { FILE_SIZE_MAX = 4096 };

bool password_normalise(const char *typed, char password[PASSWORD_SIZE], Error *error) {
    Line tidy = text_tidy(typed);
    if (!tidy.text[0]) { return error_set(error, "the password is empty, or only spaces"); }
    if (strlen(tidy.text) >= PASSWORD_SIZE) {
        return error_set(error, "the password is longer than %d bytes", PASSWORD_SIZE - 1);
    }
    /* Text that this would change could not be typed by a player. */
    text_copy(password, PASSWORD_SIZE, tidy.text);
    return strcmp(password, tidy.text) == 0 || error_set(error, "the password must be one line of printable UTF-8");
}

bool password_file_read(const char *path, char password[PASSWORD_SIZE], Error *error) {
    char *text = text_file_read(path, FILE_SIZE_MAX, error);
    if (!text) { return false; }
    bool valid = password_normalise(text, password, error);
    free(text);
    return valid || error_set(error, "%s: %s", path, error->text);
}

bool password_given(const char *path, char password[PASSWORD_SIZE], Error *error) {
    password[0] = '\0';
    if (path) { return password_file_read(path, password, error); }
    const char *typed = system_variable(PASSWORD_VARIABLE);
    return !typed || password_normalise(typed, password, error) ||
           error_set(error, PASSWORD_VARIABLE ": %s; unset it to use none", error->text);
}
