#include "core/error.h"

#include "core/text.h"

bool error_set(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Line line = line_of_list(format, arguments);
    va_end(arguments);
    text_copy(error->text, sizeof error->text, line.text);
    return false;
}
