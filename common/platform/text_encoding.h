/* Text in the older encodings that a file may declare. */
#pragma once

#include "platform/files.h"

/* As UTF-8, up to the first byte that is wrong. Without data if the system lacks the encoding. */
Bytes text_from_encoding(Bytes text, const char *encoding);
