#include "ops/motd.h"

#include "core/text.h"
#include "protocol/text_file.h"

#include <stdlib.h>
#include <utf8proc.h>

enum { FILE_SIZE_MAX = 4096 };

bool motd_read_text(const char *text, char motd[CHAT_TEXT_SIZE], Error *error) {
    static const char BREAKS[] = " \t\r\n";
    if (utf8proc_decompose((const uint8_t *)text, 0, NULL, 0, UTF8PROC_NULLTERM) < 0) {
        return error_set(error, "the message is not UTF-8; save it as that");
    }
    Line words = {0}, line;
    for (size_t length; *(text += strspn(text, BREAKS)); text += length) {
        length = strcspn(text, BREAKS);
        words = line_of("%s %.*s", words.text, (int)length, text);
    }
    text_copy_trimmed(line.text, sizeof line.text, words.text);
    if (strlen(line.text) >= CHAT_TEXT_SIZE) {
        return error_set(error, "the message takes at most %d bytes", CHAT_TEXT_SIZE - 1);
    }
    text_copy(motd, CHAT_TEXT_SIZE, line.text);
    return true;
}

bool motd_read_file(const char *path, char motd[CHAT_TEXT_SIZE], Error *error) {
    char *text = text_file_read(path, FILE_SIZE_MAX, error);
    if (!text) { return false; }
    bool valid = motd_read_text(text, motd, error) || error_set(error, "%s: %s", path, error->text);
    free(text);
    return valid;
}
