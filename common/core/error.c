#include "core/error.h"

#include "core/text.h"

bool error_set(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_format_list(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    return false;
}
