/* The system's clipboard, as UTF-8 text. */
#pragma once

#include "core/error.h"

bool clipboard_write(const char *text, Error *error);

/* Released with free(). Empty when the clipboard holds no text. */
char *clipboard_read(void);
