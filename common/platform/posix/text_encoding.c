#include "platform/text_encoding.h"

#include <iconv.h>

Bytes text_from_encoding(Bytes text, const char *encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) { return (Bytes){0}; }
    size_t room = 3 * text.size;
    char *converted = allocate(room + 1, 1);
    char *end = converted;
    iconv(converter, &(char *){(char *)text.data}, &text.size, &end, &room);
    iconv_close(converter);
    return (Bytes){(uint8_t *)converted, (size_t)(end - converted)};
}
