/* Why something failed, as one line for a person. Bad input returns an Error; only our own bugs assert. */
#pragma once

#include "core/basics.h"

typedef struct {
    char text[512];
} Error;

/* Sets the text and returns false, so that a function can `return error_set(...)`.
 * The arguments may include the error's own text. */
PRINTF_LIKE(2, 3) bool error_set(Error *error, const char *format, ...);
