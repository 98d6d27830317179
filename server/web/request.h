/* The head of an HTTP/1 request, as far as this server cares. */
#pragma once

#include "core/basics.h"

enum { REQUEST_SIZE_MAX = 16 << 10, REQUEST_HEADERS_MAX = 64 };

typedef struct {
    const char *name, *value;
} HttpHeader;

/* It points into the text that it was read from. */
typedef struct {
    const char *method;
    const char *path; /* Without the query, and not decoded. */
    bool is_last;     /* The connection closes after its answer. */
    int header_count;
    HttpHeader headers[REQUEST_HEADERS_MAX];
} HttpRequest;

/* The size of the head with which the bytes begin, its empty line included; 0 while that has yet to come. */
size_t request_head_size(const char *bytes, size_t size);

/* Cuts a whole head into pieces, in place. False if it is malformed, has too many headers or announces a body. */
bool request_parse(char *head, size_t size, HttpRequest *request);

/* The last header of that name, or NULL. */
const char *request_header(const HttpRequest *request, const char *name);

typedef struct {
    char text[96]; /* Cut to fit. */
} HeaderItem;

/* Takes the next item from a list with commas, without the spaces around it. False at the end, and for NULL. */
bool header_next_item(const char **list, HeaderItem *item);

/* Whether that header lists `token`, in either case, and does not refuse it with ";q=0". */
bool request_lists(const HttpRequest *request, const char *name, const char *token);
