#pragma once

typedef enum {
    HTTP_NOT_YET = 0, /* Never sent: the answer is for a PageMaker to make. */
    HTTP_SWITCHING = 101,
    HTTP_FINE = 200,
    HTTP_MOVED = 301,
    HTTP_UNCHANGED = 304,
    HTTP_MALFORMED = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_MISSING = 404,
    HTTP_WRONG_METHOD = 405,
    HTTP_NEEDS_UPGRADE = 426,
    HTTP_TOO_MANY = 429,
    HTTP_HEAD_TOO_LARGE = 431,
    HTTP_FAILED = 500,
    HTTP_UNAVAILABLE = 503,
} HttpStatus;
