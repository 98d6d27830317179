/* A short text file that a host wrote in any editor. */
#pragma once

#include "core/error.h"

/* Takes UTF-8, or UTF-16 with its byte order mark. The result is released with free(). NULL on failure. */
char *text_file_read(const char *path, size_t size_max, Error *error);
