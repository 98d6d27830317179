#include "web/request.h"

#include "core/text.h"

#include <stdio.h>
#include <string.h>

#define SPACES " \t"

size_t request_head_size(const char *bytes, size_t size) {
    for (size_t at = 1; at < size; at++) {
        if (bytes[at] != '\n') { continue; }
        if (bytes[at - 1] == '\n' || (at > 1 && bytes[at - 1] == '\r' && bytes[at - 2] == '\n')) { return at + 1; }
    }
    return 0;
}

/* Ends `text` at the first `mark`, and returns what follows. NULL if there is none. */
static char *cut_at(char *text, char mark) {
    char *found = text ? strchr(text, mark) : NULL;
    if (found) { *found++ = '\0'; }
    return found;
}

static void trim_end(char *text, const char *unwanted) {
    for (size_t length = strlen(text); length > 0 && strchr(unwanted, text[length - 1]);) { text[--length] = '\0'; }
}

static bool is_printable(const char *head, size_t size) {
    for (size_t at = 0; at < size; at++) {
        bool ends_line = head[at] == '\n' || (head[at] == '\r' && at + 1 < size && head[at + 1] == '\n');
        if ((unsigned char)head[at] < ' ' && head[at] != '\t' && !ends_line) { return false; }
    }
    return true;
}

static bool read_first_line(char *line, HttpRequest *request) {
    trim_end(line, "\r");
    char *path = cut_at(line, ' ');
    const char *version = cut_at(path, ' ');
    if (!version || path[0] != '/') { return false; }
    cut_at(path, '?');
    request->method = line;
    request->path = path;
    request->is_last = strcmp(version, "HTTP/1.0") == 0;
    return request->is_last || strcmp(version, "HTTP/1.1") == 0;
}

static bool read_header(char *line, HttpRequest *request) {
    trim_end(line, SPACES "\r");
    const char *value = cut_at(line, ':');
    if (!value || !line[0] || strpbrk(line, SPACES) || request->header_count == REQUEST_HEADERS_MAX) { return false; }
    value += strspn(value, SPACES);
    request->headers[request->header_count++] = (HttpHeader){line, value};
    return !text_equals_ignoring_case(line, "Transfer-Encoding") &&
           (!text_equals_ignoring_case(line, "Content-Length") || strcmp(value, "0") == 0);
}

bool request_parse(char *head, size_t size, HttpRequest *request) {
    request->header_count = 0;
    if (!is_printable(head, size)) { return false; }
    head[size - 1] = '\0';
    char *next = cut_at(head, '\n');
    if (!read_first_line(head, request)) { return false; }
    for (char *line = next; (next = cut_at(line, '\n')); line = next) {
        if (!read_header(line, request)) { return false; }
    }
    request->is_last |= request_lists(request, "Connection", "close");
    return true;
}

const char *request_header(const HttpRequest *request, const char *name) {
    for (int index = request->header_count - 1; index >= 0; index--) {
        if (text_equals_ignoring_case(request->headers[index].name, name)) { return request->headers[index].value; }
    }
    return NULL;
}

bool header_next_item(const char **list, HeaderItem *item) {
    if (!*list || !**list) { return false; }
    const char *start = *list + strspn(*list, SPACES);
    size_t length = strcspn(start, ",");
    *list = start + length + (start[length] == ',');
    snprintf(item->text, sizeof item->text, "%.*s", (int)length, start);
    trim_end(item->text, SPACES);
    return true;
}

bool request_lists(const HttpRequest *request, const char *name, const char *token) {
    HeaderItem item;
    for (const char *list = request_header(request, name); header_next_item(&list, &item);) {
        const char *weight = cut_at(item.text, ';');
        trim_end(item.text, SPACES);
        if (text_equals_ignoring_case(item.text, token)) { return !weight || strpbrk(weight, "123456789"); }
    }
    return false;
}
